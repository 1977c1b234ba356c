local solver = require("ropelab_portable")
local NODES, STEPS, SUBSTEPS, sqrt = 51, 180, tonumber(os.getenv("SUBSTEPS")), math.sqrt

local function start()
  local x, y = {}, {}
  for i = 1, NODES do x[i], y[i] = 10 * (i - 1), 0 end
  return x, y
end

local function portable()
  local tuning, level = solver.Tuning.new(), {}
  tuning.node_mass, tuning.air_friction, tuning.spring_equilibrium, tuning.stiffness = 0.02, 0, 10, 4e6
  local rope = solver.Rope.new(tuning, start())
  rope:pin(1, 0, 0)
  rope:set_weight(NODES, 100, 0, 0)
  return function() rope:step(1 / 60, 0, level) end, rope.x, rope.y
end

local function verlet()
  local x, y = start()
  local old_x, old_y = start()
  local inverse, fall = { 0 }, 981 / (60 * SUBSTEPS) ^ 2
  for i = 2, NODES do inverse[i] = 1 / (i == NODES and 100.02 or 0.02) end
  return function()
    for _ = 1, SUBSTEPS do
      for i = 2, NODES do
        local px, py = x[i], y[i]
        x[i], y[i], old_x[i], old_y[i] = px + (px - old_x[i]), py + (py - old_y[i] + fall), px, py
      end
      for i = 1, NODES - 1 do
        local dx, dy, a, b = x[i + 1] - x[i], y[i + 1] - y[i], inverse[i], inverse[i + 1]
        local length = sqrt(dx * dx + dy * dy)
        local pull = (length - 10) / (length * (a + b))
        x[i], y[i] = x[i] + dx * pull * a, y[i] + dy * pull * a
        x[i + 1], y[i + 1] = x[i + 1] - dx * pull * b, y[i + 1] - dy * pull * b
      end
    end
  end, x, y
end

local function measure(make, swings)
  local longest, best = 0, math.huge
  for _ = 1, 3 do
    local before = os.clock()
    for _ = 1, swings do
      local step = make()
      for _ = 1, STEPS do step() end
    end
    best = math.min(best, os.clock() - before)
  end
  local step, x, y = make()
  for _ = 1, STEPS do
    step()
    local length = 0
    for i = 2, NODES do length = length + sqrt((x[i] - x[i - 1]) ^ 2 + (y[i] - y[i - 1]) ^ 2) end
    longest = math.max(longest, length)
  end
  return (longest / 5 - 100) .. " " .. 1e6 * best / (swings * STEPS)
end

print(measure(portable, 20) .. " " .. measure(verlet, 1))
