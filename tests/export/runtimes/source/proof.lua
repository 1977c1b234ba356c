local function drive(world, t)
  local strand, rope, held = unpack(world.ropes)
  strand:pin(1, 2 * t + (t < 80 and 0 or 300), 0)
  strand:turn_root(t < 20 and 1 or math.cos(math.pi / 2), t < 20 and 0 or 1, t >= 50)
  for _, obstacle in ipairs(world.obstacles) do
    if not obstacle.is_wall then obstacle:move_to(t, -t, 1, 0) end
  end
  rope.reel_speed = -30
  if t == 100 then rope:cut(3) end
  held:pull(1, -450, -200)
end

local first
for _, name in ipairs({ WORLDS }) do
  local world, words = require(name)(), {}
  first = first or world
  for t = 0, math.floor(2 * world.step_hz + 0.5) - 1 do
    if world == first then drive(world, t) end
    world:step()
  end
  for _, rope in ipairs(world.ropes) do
    for i = 1, rope.count do
      table.insert(words, ("%.17g %.17g %.17g %.17g"):format(rope.x[i], rope.y[i], rope.vx[i], rope.vy[i]))
    end
    for i = 1, rope.count - 1 do table.insert(words, rope.intact[i] and "intact" or "torn") end
  end
  print(table.concat(words, " "))
end

-- The compiler's own traces would count as garbage.
if jit then jit.off(); jit.flush() end
for _ = 1, 300 do first:step() end
collectgarbage("stop")
local before = collectgarbage("count")
for _ = 1, 60 do first:step() end
assert(collectgarbage("count") == before, "a step makes garbage")
