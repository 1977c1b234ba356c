-- The wrapper's calls on the portable solver, for a game that has no native library. They are described in ropelab.lua.
-- This is plain Lua 5.1, with no FFI.

local addBuilding = require("ropelab_fallback_building")
local addRopes = require("ropelab_fallback_rope")
local portable = require("ropelab_portable")
local read = require("ropelab_fallback_preset").read

local EMPTY = {}
--- The least value of each key that cannot be 0, or that can be less.
local LEAST = { node_mass = 1e-9, stiffness = 1e-9, step_hz = 1, substeps = 1, gust_seconds = 1e-9, gust_size = 1e-9 }
LEAST.pixels_per_metre, LEAST.gravity, LEAST.gravity_scale, LEAST.wind = 1e-9, -1e15, -1e15, -1e15
local LENGTHS = " spring_equilibrium tear_distance min_length max_length teleport_distance radius "
    .. "gravity wind gust gust_size "

local function lacks(what)
    error("ropelab: " .. what .. " needs the native library, and this game is on the portable solver", 3)
end

--- `missing` lists the methods that only the native library has.
local function class(name, missing)
    local methods = { name = name }
    methods.__index = methods
    for method in (missing or ""):gmatch("%w+") do
        methods[method] = function()
            lacks(name .. ":" .. method)
        end
    end
    return methods
end

local World = class(
    "world",
    [[save getHash watch newSnapshot restore newWeight newCircleBody newRectangleBody newCapsuleBody newPolygonBody
    getBody getAttachment attach newHinge getPlayer getZone newRectangleZone newCircleZone newPolygonZone]]
)
local Rope, Anchor, Weight, Obstacle = class("rope"), class("anchor"), class("weight"), class("obstacle", "getForce")

local function number(name, value, low, high)
    if type(value) == "number" and value >= (low or -1e15) and value <= (high or 1e15) then
        return value
    end
    error(("ropelab: %s is %s, but must be from %g to %g"):format(name, tostring(value), low or -1e15, high or 1e15), 3)
end

local function present(thing)
    return thing.isRemoved and error(("ropelab: there is no %s %d"):format(thing.name, thing.id), 3) or thing
end

local function copy(from, into)
    into = into or {}
    for key, value in pairs(from) do
        into[key] = value
    end
    return into
end

--- Takes a thing out of a list, and gives the place that it had.
local function remove(list, thing)
    for place, listed in ipairs(list) do
        if listed == thing then
            table.remove(list, place).isRemoved = true
            return place
        end
    end
end

local function pose(degrees, x, y)
    return { x = x, y = y, degrees = number("angle", degrees) }
end

--- The pose of an anchor or an obstacle a share of the way through this frame, as x, y, a cosine and a sine.
local function between(thing, share)
    local start, goal, left = thing.start, thing.goal, 1 - share
    local angle = math.rad(goal.degrees + (start.degrees - goal.degrees) * left)
    return goal.x + (start.x - goal.x) * left, goal.y + (start.y - goal.y) * left, math.cos(angle), math.sin(angle)
end

--- A value for one of these keys, in the form in which a preset has it.
local function setting(world, keys, key, value)
    if not keys[key] or type(portable.Tuning.new()[key] or 0) ~= "number" then
        lacks("setting " .. tostring(key) .. " here")
    end
    local unit = LENGTHS:find(" " .. key .. " ", 1, true) and world.unit or 1
    return { number(key, value == nil and 0 or tonumber(value), LEAST[key] or 0) * unit }
end

local shared = { World = World, Rope = Rope, Anchor = Anchor, Weight = Weight, Obstacle = Obstacle }
shared.number, shared.present, shared.copy, shared.remove, shared.pose = number, present, copy, remove, pose
shared.between, shared.setting, shared.read, shared.portable = between, setting, read, portable
addRopes(shared)
addBuilding(shared)

function World:point(x, y)
    return number("x", x) * self.unit, number("y", y) * self.unit
end

function World:add(list, kind, thing)
    thing.world, thing.id = self, self.nextIds[list] or 0
    self.nextIds[list] = thing.id + 1
    table.insert(self[list], setmetatable(thing, kind))
    return thing
end

for list, name in pairs({ ropes = "Rope", anchors = "Anchor", weights = "Weight", obstacles = "Obstacle" }) do
    World["get" .. name .. "s"] = function(self)
        return copy(self[list])
    end
    World["get" .. name] = function(self, place)
        for _, thing in ipairs(self[list]) do
            if thing.id + 1 == place then
                return thing
            end
        end
        error(("ropelab: there is no %s %s"):format(name:lower(), tostring(place)), 2)
    end
end

for _, name in ipairs({ "getBodies", "getAttachments", "getZones", "getBreaks" }) do
    World[name] = function()
        return {}
    end
end

--- Fills a tuning with the world's keys, and a rope's own over them.
function World:tune(tuning, own)
    for key, old in pairs(tuning) do
        local value = own[key] or self.material[key] or self.keys[key]
        if type(old) == "table" then
            tuning[key] = value
        elseif type(old) == "boolean" then
            tuning[key] = value[1] ~= 0
        else
            tuning[key] = value[1] * (key == "gravity" and self.down or 1)
        end
    end
    return tuning
end

local function retuneAll(world)
    world.sim.step_hz, world.tuning = world.keys.step_hz[1], world:tune(portable.Tuning.new(), EMPTY)
    for _, rope in ipairs(world.ropes) do
        rope:retune()
    end
end

function World:retune(preset)
    preset = read(preset)
    self.keys, self.material = copy(preset.worlds[1].keys), copy(preset.materials[1].keys)
    retuneAll(self)
end

function World:set(key, value)
    local keys = self.keys[key] and self.keys or self.material
    keys[key] = setting(self, keys, key, value)
    retuneAll(self)
end

function World:setSideGravity(acceleration)
    self.sideGravity = number("acceleration", acceleration) * self.unit
    retuneAll(self)
end

function World:getWind(x, y)
    x, y = self:point(x, y)
    return self.tuning:wind_at(x, y, self.time) / self.unit, 0
end

function World:getClock()
    return self.time, 1 / self.sim.step_hz, self.steps
end

function World.poll()
    return false
end

function World.release() end

function World:tear(rope, link, cause)
    local sim, twice = rope.sim, 2 * self.unit
    local x, y = (sim.x[link] + sim.x[link + 1]) / twice, (sim.y[link] + sim.y[link + 1]) / twice
    return { rope = rope, link = link, x = x, y = y, time = self.time, cause = cause }
end

function World:getTears()
    return copy(self.tears)
end

--- Takes a step that ends a share of the way through the frame.
local function step(world, share)
    for _, anchor in ipairs(world.anchors) do
        if anchor.rope then
            anchor:hold(share)
        end
    end
    for _, obstacle in ipairs(world.obstacles) do
        obstacle.before, obstacle.now = obstacle.now, share < 1 and obstacle:poseAt(share) or obstacle.goal
        if obstacle.before ~= obstacle.now then
            obstacle.sim:move_to(between(obstacle, share))
        end
    end
    world.sim.steps = world.time * world.sim.step_hz
    world.sim:step()
    world.time, world.steps = world.time + 1 / world.sim.step_hz, world.steps + 1
    for _, rope in ipairs(world.ropes) do
        if rope.sim.has_torn then
            local cause = rope.sim.tuning.tear_force > 0 and "force" or "distance"
            table.insert(world.tears, world:tear(rope, rope.sim.torn_link, cause))
        end
    end
end

local function endFrame(world, seconds)
    for _, anchor in ipairs(world.anchors) do
        copy(anchor.goal, anchor.start)
    end
    for _, obstacle in ipairs(world.obstacles) do
        obstacle.start = obstacle.goal
    end
    for _, weight in ipairs(world.weights) do
        weight:answer(seconds)
    end
end

function World:step()
    self.tears, self.cuts, self.owed, self.blend, self.followsGame = self.cuts, {}, 0, 1, false
    step(self, 1)
    endFrame(self, 1 / self.sim.step_hz)
end

function World:update(dt)
    local frame = math.min(number("seconds", dt, 0), 0.25) * self.sim.step_hz
    self.tears, self.cuts, self.owed, self.followsGame = self.cuts, {}, self.owed + frame, true
    -- Sixty frames of 1/60 s must be sixty steps, however the sum rounds.
    while self.owed > 1 - 1e-9 do
        self.owed = self.owed > 1 + 1e-9 and self.owed - 1 or 0
        step(self, 1 - self.owed / frame)
    end
    self.blend = self.owed
    if dt > 0 then
        endFrame(self, dt)
    end
end

function World:setBlend(blend)
    self.blend, self.followsGame = number("blend", blend, 0, 1), false
end

function World:settle()
    for _, rope in ipairs(self.ropes) do
        rope:settle()
    end
end

--- Calls `use` with each whole link: its rope, its number, its first node, and the way to its second.
local function eachLink(world, use)
    for _, rope in ipairs(world.ropes) do
        local sim = rope.sim
        for i = 1, sim.count - 1 do
            if sim.intact[i] then
                use(rope, i, sim.x[i], sim.y[i], sim.x[i + 1] - sim.x[i], sim.y[i + 1] - sim.y[i])
            end
        end
    end
end

function World:cutAcross(x1, y1, x2, y2)
    local count, wayX, wayY = 0, self:point(x2 - x1, y2 - y1)
    x1, y1 = self:point(x1, y1)
    eachLink(self, function(rope, link, x, y, dx, dy)
        local cross = wayX * dy - wayY * dx
        local onCut, onLink = ((x - x1) * dy - (y - y1) * dx) / cross, ((x - x1) * wayY - (y - y1) * wayX) / cross
        if onCut >= 0 and onCut <= 1 and onLink >= 0 and onLink < 1 then
            rope:cut(link)
            count = count + 1
        end
    end)
    return count
end

function World:getNearest(pointX, pointY)
    local best
    pointX, pointY = self:point(pointX, pointY)
    eachLink(self, function(rope, link, x, y, dx, dy)
        local share = ((pointX - x) * dx + (pointY - y) * dy) / math.max(dx * dx + dy * dy, 1e-18)
        share = math.min(math.max(share, 0), 1)
        x, y = x + dx * share, y + dy * share
        local distance = math.sqrt((x - pointX) ^ 2 + (y - pointY) ^ 2) / self.unit
        if not best or distance < best.distance then
            local along = (link - 1 + share) / (rope.sim.count - 1)
            best = { rope = rope, along = along, x = x / self.unit, y = y / self.unit, distance = distance }
        end
    end)
    return best
end

function World:grab(x, y, reach)
    self:letGo()
    local place = self:getNearest(x, y)
    if not place then
        return false
    end
    local sim = place.rope.sim
    local node = math.floor(place.along * (sim.count - 1) + 1.5)
    for _, anchor in ipairs(place.rope.anchors) do
        node = anchor.node == node and (node < sim.count and node + 1 or node - 1) or node
    end
    self.hand = place.distance <= reach + sim.radius[node] / self.unit and { sim = sim, node = node } or nil
    self:movePointer(x, y)
    return self.hand ~= nil
end

function World:movePointer(x, y)
    if self.hand then
        self.hand.sim:pull(self.hand.node, self:point(x, y))
    end
end

function World:letGo()
    if self.hand then
        self.hand.sim:release(self.hand.node)
    end
    self.hand = nil
end

local ropelab = { isPortable = true, Rope = Rope }

function ropelab.newWorld(text, options)
    options = type(options) == "table" and options or EMPTY
    local preset = read(text)
    local world = setmetatable({ time = 0, steps = 0, owed = 0, blend = 1, sideGravity = 0 }, World)
    for list in ("ropes anchors weights obstacles slabs tears cuts nextIds"):gmatch("%w+") do
        world[list] = {}
    end
    world.unit = options.metres and preset.worlds[1].keys.pixels_per_metre[1] or 1
    world.sim, world.down = portable.World.new(60), options.yUp and -1 or 1
    world:retune(text)
    if not options.empty then
        world:addScene(preset)
        if preset.lacks then
            io.stderr:write("ropelab: on the portable solver: ", preset.lacks, "\n")
        end
    end
    return world
end

function ropelab.loadWorld()
    lacks("loadWorld")
end

return ropelab
