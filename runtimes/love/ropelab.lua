-- ropelab's engine for LÖVE, or any LuaJIT: pixels, seconds, kilograms, newtons and degrees.
--
-- As in all Lua, things count from 1: nodes, links, and what a preset lists. A refused call raises an
-- error and changes nothing. Worlds and snapshots are freed by the collector, or at once by release().
--
-- With no native library, the same calls run on the portable solver, and ropelab.isPortable is true.

local draw = require("ropelab_draw")
local library = not os.getenv("ROPELAB_PORTABLE") and pcall(require, "ffi") and require("ropelab_library")
if not library then
    local fallback = require("ropelab_fallback")
    fallback.Rope.draw, fallback.Rope = draw, nil
    return fallback
end

local addForces = require("ropelab_forces")
local addRigs = require("ropelab_rigs")
local addStrands = require("ropelab_strands")
local native = require("ropelab_native")(library)
local warnIfEdited = require("ropelab_fallback_preset").warnIfEdited
local ffi = require("ffi")

local C, check, lastError, lister, fromOne = native.C, native.check, native.lastError, native.lister, native.fromOne
local vec = ffi.typeof("RopelabVec2")
local CAUSES = { [0] = "distance", "force", "cut", "crushed" }

-- Out-parameters, shared by all calls.
local outId, outCount, outVec = ffi.new("uint32_t[1]"), ffi.new("size_t[1]"), ffi.new("RopelabVec2[1]")

local readIds, readPoints, readBytes = lister("uint32_t"), lister("RopelabVec2"), lister("uint8_t")
local readLinks, readTears, readPieces = lister("RopelabLink"), lister("RopelabTear"), lister("RopelabPiece")

local function class()
    local methods = {}
    methods.__index = methods
    function methods.__eq(a, b)
        return a.handle == b.handle and a.id == b.id
    end
    return methods
end

local World, Snapshot, Rope, Anchor, Weight, Obstacle = class(), class(), class(), class(), class(), class()

--- Wraps the id of a rope, anchor, weight or obstacle in an object of its class.
local function part(kind, owner, id)
    return setmetatable({ handle = owner.handle, id = id }, kind)
end

--- Makes a method that reads one vector of a part, as x and y.
local function vectorOf(read)
    return function(self)
        check(read(self.handle, self.id, outVec))
        return outVec[0].x, outVec[0].y
    end
end

local ropelab = { isPortable = false, version = ffi.string(C.ropelab_version()) }
local outWorld = ffi.new("RopelabWorld *[1]")

local function madeWorld()
    return setmetatable({ handle = ffi.gc(outWorld[0], C.ropelab_world_free) }, World)
end

--- Starts a world from the text of a preset. empty takes only its tuning. With metres, read "m" for "px" everywhere.
---@param preset string
---@param options? {yUp?: boolean, metres?: boolean, empty?: boolean, playTake?: boolean}
function ropelab.newWorld(preset, options)
    -- Anything else is ignored, such as the size that love.filesystem.read gives after the text.
    options = type(options) == "table" and options or {}
    local flags = (options.yUp and C.ROPELAB_Y_UP or 0)
        + (options.metres and C.ROPELAB_METRES or 0)
        + (options.empty and C.ROPELAB_EMPTY or 0)
        + (options.playTake and C.ROPELAB_PLAY_TAKE or 0)
    check(C.ropelab_world_new(preset, flags, outWorld))
    warnIfEdited(preset)
    return madeWorld()
end

--- Makes a world from the string that world:save() gave. It goes on exactly as that one would.
function ropelab.loadWorld(bytes)
    check(C.ropelab_load(bytes, type(bytes) == "string" and #bytes or 0, outWorld))
    return madeWorld()
end

--- Its whole state as a string of bytes, for a saved game or a network.
function World:save()
    return ffi.string(readBytes(C.ropelab_save, self.handle))
end

function World:release()
    C.ropelab_world_free(ffi.gc(self.handle, nil))
end

--- Takes as many steps as fit into a frame's time, and keeps the remainder.
function World:update(dt)
    check(C.ropelab_advance(self.handle, dt))
end

--- Takes one fixed step.
function World:step()
    check(C.ropelab_step(self.handle))
end

--- For a game that calls step itself: draws things a share of the way from the state before the latest
--- step (0) to the latest state (1).
function World:setBlend(blend)
    check(C.ropelab_set_blend(self.handle, blend))
end

---@return number time, number stepSeconds, integer steps
function World:getClock()
    local clock = ffi.new("RopelabClock")
    check(C.ropelab_clock(self.handle, clock))
    return clock.time, clock.step_seconds, tonumber(clock.steps)
end

---@return string hash 16 hexadecimal digits, as `ropelab run` prints them
function World:getHash()
    local hash = ffi.new("uint64_t[1]")
    check(C.ropelab_hash(self.handle, hash))
    return require("bit").tohex(hash[0], 16)
end

--- The links that parted in the latest update or step.
---@return {rope: table, link: integer, x: number, y: number, time: number, cause: string}[]
function World:getTears()
    local tears, array, count = {}, readTears(C.ropelab_tears, self.handle)
    for i = 1, count do
        local tear = array[i - 1]
        local rope, cause = part(Rope, self, tear.rope), CAUSES[tonumber(tear.cause)]
        tears[i] = { rope = rope, link = tear.link + 1, x = tear.at.x, y = tear.at.y, time = tear.time, cause = cause }
    end
    return tears
end

--- Takes another preset's tuning without stopping the motion.
function World:retune(preset)
    check(C.ropelab_retune(self.handle, preset))
end

local function asText(value)
    return type(value) == "number" and ("%.17g"):format(value) or value == nil and "None" or tostring(value)
end

--- Sets one physics key. nil turns a limit off.
function World:set(key, value)
    check(C.ropelab_set(self.handle, key, asText(value)))
end

--- Sets one material key for this rope alone.
function Rope:set(key, value)
    check(C.ropelab_rope_set(self.handle, self.id, key, asText(value)))
end

---@param walls {left?: number, right?: number, floor?: number, ceiling?: number}
function World:setWalls(walls)
    local left, right = walls.left or math.huge, walls.right or math.huge
    check(C.ropelab_set_walls(self.handle, left, right, walls.floor or math.huge, walls.ceiling or math.huge))
end

--- Starts the live link to a preset file, by its real path. See poll.
function World:watch(path)
    check(C.ropelab_watch(self.handle, path))
end

--- Retunes the world if the watched file has changed. A broken file leaves the old values in force.
---@return boolean retuned, string? problem
function World:poll()
    local retuned = ffi.new("bool[1]")
    local status = C.ropelab_poll(self.handle, retuned)
    if status == C.ROPELAB_STATUS_PRESET then
        return false, lastError()
    end
    check(status)
    return retuned[0]
end

function World:newSnapshot()
    local snapshot = ffi.new("RopelabSnapshot *[1]")
    check(C.ropelab_snapshot_new(self.handle, snapshot))
    return setmetatable({ handle = ffi.gc(snapshot[0], C.ropelab_snapshot_free) }, Snapshot)
end

function World:restore(snapshot)
    check(C.ropelab_restore(self.handle, snapshot.handle))
end

function Snapshot:release()
    C.ropelab_snapshot_free(ffi.gc(self.handle, nil))
end

--- Gives a kind of thing its remove method, and the world two: one that gets what the preset lists by its place, and
--- one that gets them all, oldest first.
local function addKind(kind, getOne, getAll, list, remove)
    World[getOne] = function(self, place)
        return part(kind, self, fromOne(place))
    end
    World[getAll] = function(self)
        local all, array, count = {}, readIds(list, self.handle)
        for i = 1, count do
            all[i] = part(kind, self, array[i - 1])
        end
        return all
    end
    function kind:remove()
        check(remove(self.handle, self.id))
    end
end

addKind(Rope, "getRope", "getRopes", C.ropelab_ropes, C.ropelab_rope_remove)
addKind(Anchor, "getAnchor", "getAnchors", C.ropelab_anchors, C.ropelab_anchor_remove)
addKind(Weight, "getWeight", "getWeights", C.ropelab_weights, C.ropelab_weight_remove)
addKind(Obstacle, "getObstacle", "getObstacles", C.ropelab_obstacles, C.ropelab_obstacle_remove)

--- Adds a rope between two points, held by nothing yet. Without a length or a slack it is just taut.
---@param options? {length?: number, slack?: number, material?: string} material is another preset's text
function World:newRope(x1, y1, x2, y2, options)
    options = options or {}
    local add = options.length and C.ropelab_rope_add or C.ropelab_rope_add_slack
    check(add(self.handle, vec(x1, y1), vec(x2, y2), options.length or options.slack or 0, options.material, outId))
    return part(Rope, self, outId[0])
end

--- Adds a weight that falls, bounces and rests on ropes.
function World:newWeight(x, y, mass, radius)
    check(C.ropelab_weight_add_loose(self.handle, mass, radius, vec(x, y), outId))
    return part(Weight, self, outId[0])
end

function World:newCircle(x, y, radius)
    check(C.ropelab_obstacle_add_circle(self.handle, vec(x, y), radius, outId))
    return part(Obstacle, self, outId[0])
end

--- x and y are its centre.
function World:newRectangle(x, y, width, height, degrees)
    check(C.ropelab_obstacle_add_rect(self.handle, vec(x, y), vec(width, height), degrees or 0, outId))
    return part(Obstacle, self, outId[0])
end

--- A bar with round ends, whose centres are length apart. At 0 degrees it lies along x.
function World:newCapsule(x, y, radius, length, degrees)
    check(C.ropelab_obstacle_add_capsule(self.handle, vec(x, y), radius, length, degrees or 0, outId))
    return part(Obstacle, self, outId[0])
end

--- Turns x1, y1, x2, y2 and so on into a C list and its count.
local function vectors(numbers)
    local count = math.ceil(#numbers / 2)
    local array = ffi.new("RopelabVec2[?]", count)
    for i = 1, count do
        array[i - 1] = vec(numbers[2 * i - 1], numbers[2 * i])
    end
    return array, count
end

---@param corners number[] x1, y1, x2, y2 and so on, about x and y
function World:newPolygon(x, y, corners)
    local array, count = vectors(corners)
    check(C.ropelab_obstacle_add_polygon(self.handle, vec(x, y), array, count, outId))
    return part(Obstacle, self, outId[0])
end

--- An open line that is solid from both sides.
---@param points number[] x1, y1, x2, y2 and so on, about x and y
function World:newPolyline(x, y, points)
    local array, count = vectors(points)
    check(C.ropelab_obstacle_add_polyline(self.handle, vec(x, y), array, count, outId))
    return part(Obstacle, self, outId[0])
end

--- Cuts every link that crosses a line, and returns how many.
function World:cutAcross(x1, y1, x2, y2)
    check(C.ropelab_cut_across(self.handle, vec(x1, y1), vec(x2, y2), outCount))
    return tonumber(outCount[0])
end

--- The nearest place on any rope, or nil if there is no rope. along runs from 0 to 1.
---@return {rope: table, along: number, x: number, y: number, distance: number}?
function World:getNearest(x, y)
    if #self:getRopes() == 0 then
        return nil
    end
    local place = ffi.new("RopelabPlace")
    check(C.ropelab_nearest(self.handle, vec(x, y), place))
    local rope = part(Rope, self, place.rope)
    return { rope = rope, along = place.along, x = place.at.x, y = place.at.y, distance = place.distance }
end

function Rope:getNodeCount()
    check(C.ropelab_rope_points(self.handle, self.id, nil, 0, outCount))
    return tonumber(outCount[0])
end

--- Turns count points of a C list, from its place first, into x1, y1, x2, y2 and so on.
local function shortened(list, length)
    for i = #list, length + 1, -1 do
        list[i] = nil
    end
    return list
end

local function coordinates(array, count, first, numbers)
    numbers = numbers or {}
    for i = 1, count do
        local point = array[(first or 0) + i - 1]
        numbers[2 * i - 1], numbers[2 * i] = point.x, point.y
    end
    return shortened(numbers, 2 * count)
end

--- Where to draw each node, smoothly at any frame rate, as x1, y1, x2, y2 and so on.
---@return number[]
function Rope:getPoints()
    return coordinates(readPoints(C.ropelab_rope_points, self.handle, self.id))
end

--- A line for love.graphics.line along each unbroken run of links, with their bends round corners and pegs.
--- Pass the last table again, and it is refilled.
---@param pieces? number[][]
---@return number[][]
function Rope:getPieces(pieces)
    pieces = pieces or {}
    local path = readPoints(C.ropelab_rope_path, self.handle, self.id)
    local array, count = readPieces(C.ropelab_rope_pieces, self.handle, self.id)
    for i = 1, count do
        pieces[i] = coordinates(path, array[i - 1].count, array[i - 1].first, pieces[i])
    end
    return shortened(pieces, count)
end

--- Link i joins nodes i and i + 1.
---@return {length: number, restLength: number, tension: number, intact: boolean}[]
function Rope:getLinks()
    local links, array, count = {}, readLinks(C.ropelab_rope_links, self.handle, self.id)
    for i = 1, count do
        local link = array[i - 1]
        links[i] = { length = link.length, restLength = link.rest_length, tension = link.tension, intact = link.intact }
    end
    return links
end

--- Adds an anchor that holds a node.
function Rope:newAnchor(node, x, y)
    check(C.ropelab_anchor_add(self.handle, vec(x, y), self.id, fromOne(node), outId))
    return part(Anchor, self, outId[0])
end

--- Hangs a weight on a node.
function Rope:newWeight(node, mass, radius)
    check(C.ropelab_weight_add(self.handle, mass, radius, self.id, fromOne(node), outId))
    return part(Weight, self, outId[0])
end

--- Lets it out at a speed, or takes it in below 0, until the speed is set to 0.
function Rope:reel(speed)
    check(C.ropelab_rope_reel(self.handle, self.id, speed))
end

--- Moves it with its weights and anchors, keeping its shape and speed.
function Rope:teleport(dx, dy)
    check(C.ropelab_rope_teleport(self.handle, self.id, vec(dx, dy)))
end

--- Strikes it, a share of the way from its first node, with an impulse in kg·px/s.
function Rope:applyImpulse(along, x, y)
    check(C.ropelab_rope_apply_impulse(self.handle, self.id, along, vec(x, y)))
end

--- Rests a mass on it, in place of its last load. A mass of 0 takes it off.
function Rope:setLoad(along, mass)
    check(C.ropelab_rope_set_load(self.handle, self.id, along, mass))
end

--- As setLoad, but replaces only the load that the game gave this number. setLoad sets load 1.
function Rope:setNumberedLoad(number, along, mass)
    check(C.ropelab_rope_set_numbered_load(self.handle, self.id, fromOne(number), along, mass))
end

--- How many nodes a spool has added after the first, or taken away if it is below 0.
function Rope:getNodesPaidOut()
    local nodes = ffi.new("int32_t[1]")
    check(C.ropelab_rope_nodes_paid_out(self.handle, self.id, nodes))
    return nodes[0]
end

function Rope:cut(link)
    check(C.ropelab_rope_cut(self.handle, self.id, fromOne(link)))
end

--- Says where it is at the end of the next update or step.
function Anchor:move(x, y)
    check(C.ropelab_anchor_move(self.handle, self.id, vec(x, y)))
end

--- Makes it stand for the game's own body. In each physics step of the game: call this, call world:update
--- with that step's length, and then apply getBodyImpulse() to the body.
function Weight:setBody(mass, x, y, vx, vy)
    check(C.ropelab_weight_set_body(self.handle, self.id, mass, vec(x, y), vec(vx, vy)))
end

--- Sweeps it to a position and an angle during the next update or step.
function Obstacle:move(x, y, degrees)
    check(C.ropelab_obstacle_move(self.handle, self.id, vec(x, y), degrees))
end

--- Where to draw it, so that it meets the ropes and weights as they are drawn.
---@return number x, number y, number degrees
function Obstacle:getPose()
    local pose = ffi.new("RopelabPose")
    check(C.ropelab_obstacle_pose(self.handle, self.id, pose))
    return pose.at.x, pose.at.y, pose.angle
end

Anchor.getForce = vectorOf(C.ropelab_anchor_force)
Obstacle.getForce = vectorOf(C.ropelab_obstacle_force)
Weight.getPoint = vectorOf(C.ropelab_weight_point)
Weight.getBodyImpulse = vectorOf(C.ropelab_weight_body_impulse)

Rope.draw = draw

local shared = { World = World, Rope = Rope, Anchor = Anchor, Weight = Weight, Obstacle = Obstacle }
shared.class, shared.part, shared.vectors, shared.addKind = class, part, vectors, addKind
addRigs(native, shared)
addForces(native, shared)
addStrands(native, shared)

return ropelab
