-- Adding ropes, a level and a whole scene to a world of the fallback.

local EMPTY = {}
--- A wall is a rectangle that reaches this far, in px.
local FAR = 1e7

--- Flips a vector in x if it is mirrored, and then turns it.
local function turned(x, y, degrees, mirrored)
    local cosine, sine = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
    x = mirrored and -x or x
    return cosine * x - sine * y, sine * x + cosine * y
end

--- Adds the methods, given the parts of the fallback that they share.
return function(shared)
    local World, Rope, Anchor, Obstacle = shared.World, shared.Rope, shared.Anchor, shared.Obstacle
    local number, present, copy, remove = shared.number, shared.present, shared.copy, shared.remove
    local pose, between, read, portable = shared.pose, shared.between, shared.read, shared.portable

    local function addRope(world, keys, xs, ys)
        local rope = { keys = keys, anchors = {}, weights = {}, loads = {}, forces = {}, mirrored = false }
        rope.sim = portable.Rope.new(world:tune(portable.Tuning.new(), keys), xs, ys)
        table.insert(world.sim.ropes, rope.sim)
        world:add("ropes", Rope, rope):weigh()
        return rope
    end

    function World:addAnchor(rope, node, at)
        local anchor = { rope = rope, node = node, start = at, goal = copy(at), clamps = false, mirrored = false }
        table.insert(rope and rope.anchors or {}, anchor)
        return self:add("anchors", Anchor, anchor)
    end

    --- The angle that each of so many equal links takes up on a circle, for the ends to be `span` links apart.
    local function arcAngle(links, span)
        local low, high = 0, math.pi / links
        for _ = 1, 50 do
            local half = (low + high) / 2
            if math.sin(links * half) / math.sin(half) > span then
                low = half
            else
                high = half
            end
        end
        return low + high
    end

    function World:newRope(x1, y1, x2, y2, options)
        options = options or EMPTY
        x1, y1 = self:point(x1, y1)
        x2, y2 = self:point(x2, y2)
        local keys = copy(options.material and read(options.material).materials[1].keys or EMPTY)
        local span = math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
        local tuned = self:tune(portable.Tuning.new(), keys).spring_equilibrium
        local length = options.length and number("length", options.length, 0) * self.unit
            or span * (1 + number("slack", options.slack or 0, 0))
        local links = math.max(math.floor(length / (tuned > 0 and tuned or 20) + 0.5), 1)
        number("the count of links", links, 1, 1e5)
        local isSlack = length > span and links > 1
        local link = (isSlack and length or span) / links
        local turn = isSlack and arcAngle(links, span / link) * self.down * (x2 < x1 and 1 or -1) or 0
        local xs, ys, heading = { x1 }, { y1 }, math.atan2(y2 - y1, x2 - x1) - turn * (links + 1) / 2
        for i = 1, links do
            heading = heading + turn
            xs[i + 1], ys[i + 1] = xs[i] + link * math.cos(heading), ys[i] + link * math.sin(heading)
        end
        local rope = addRope(self, keys, xs, ys)
        rope.sim.reel_scale = tuned > 0 and math.max(length, 1e-9) / links / tuned or 1
        rope.sim:restart()
        return rope
    end

    --- Adds a rope that a preset lists. `place` gives each of its points, and `shape` each link of its rest shape.
    local function addListedRope(world, listed, keys, place, shape)
        local xs, ys, nodes = {}, {}, listed.keys
        for i = 1, #nodes.x do
            xs[i], ys[i] = place(nodes.x[i], nodes.y[i])
        end
        local rope = addRope(world, copy(nodes, keys), xs, ys)
        local sim, originX, originY = rope.sim, place(0, 0)
        for i = 1, sim.count do
            local vx, vy = place(nodes.vx[i] or 0, nodes.vy[i] or 0)
            sim.vx[i], sim.vy[i] = vx - originX, vy - originY
            sim.drawn_x[i], sim.drawn_y[i] = shape(nodes.drawn_x[i], nodes.drawn_y[i])
        end
        for _, link in ipairs(nodes.torn) do
            sim:cut(link + 1)
        end
        sim:retune()
        sim:restart()
        return rope
    end

    local function addListedAnchor(world, rope, listed, at, mirrored)
        local anchor = world:addAnchor(rope, listed[2] + 1, at)
        anchor.clamps, anchor.mirrored = listed[6] ~= 0, mirrored
        if rope and anchor.node == 1 then
            rope.sim:set_root(math.cos(math.rad(at.degrees)), math.sin(math.rad(at.degrees)), mirrored)
            rope.mirrored = mirrored
        end
    end

    local function addListedWeight(rope, listed)
        local weight = rope:newWeight(listed[2] + 1, listed[3], listed[4] / rope.world.unit)
        weight.drag, weight.gravityScale = listed[5], listed[6]
        rope:weigh()
    end

    function World:newPresetRope(text, x, y, options)
        options = options or EMPTY
        local preset, mirrored = read(text), options.mirrored or false
        local root = pose(options.degrees or 0, self:point(x, y))
        local place = math.floor(number("index", options.index or 1, 1, #preset.ropes))
        local listed = preset.ropes[place]
        local function posed(pointX, pointY)
            local dx, dy = pointX - listed.keys.x[1], (pointY - listed.keys.y[1]) * self.down
            dx, dy = turned(dx, dy, root.degrees, mirrored)
            return root.x + dx, root.y + dy
        end
        -- At 0 degrees it stands as it does in the preset, however its root is turned there.
        local rope = addListedRope(self, listed, copy(preset.materials[1].keys), posed, function(linkX, linkY)
            linkX, linkY = turned(linkX, linkY, listed[1], listed[2] ~= 0)
            return linkX, linkY * self.down
        end)
        for _, anchor in ipairs(preset.anchors) do
            if anchor[1] + 1 == place then
                addListedAnchor(self, rope, anchor, pose(root.degrees, posed(anchor[3], anchor[4])), mirrored)
            end
        end
        if listed[3] ~= 0 then
            addListedAnchor(self, rope, { place - 1, 0, 0, 0, 0, 0 }, root, mirrored)
        end
        for _, weight in ipairs(preset.weights) do
            if weight[1] + 1 == place then
                addListedWeight(rope, weight)
            end
        end
        return rope
    end

    --- Its corners are in px about its pose.
    local function addObstacle(world, at, xs, ys, radius, isClosed)
        number("the count of points", #xs, isClosed and 3 or 1)
        local obstacle = { start = at, goal = at, now = at, before = at }
        obstacle.sim = portable.Obstacle.new(xs, ys, radius, isClosed)
        obstacle.sim:move_to(between(obstacle, 1))
        obstacle.sim:stop()
        table.insert(world.sim.obstacles, obstacle.sim)
        world:wake()
        return world:add("obstacles", Obstacle, obstacle)
    end

    local function addOutline(world, x, y, degrees, numbers, radius, isClosed)
        local xs, ys = {}, {}
        for i = 1, math.ceil(#numbers / 2) do
            xs[i], ys[i] = world:point(numbers[2 * i - 1], numbers[2 * i])
        end
        local at = pose(degrees or 0, world:point(x, y))
        return addObstacle(world, at, xs, ys, number("radius", radius, 0) * world.unit, isClosed)
    end

    function World:newCircle(x, y, radius)
        return addOutline(self, x, y, 0, { 0, 0 }, radius, false)
    end

    function World:newCapsule(x, y, radius, length, degrees)
        return addOutline(self, x, y, degrees, { -length / 2, 0, length / 2, 0 }, radius, false)
    end

    function World:newRectangle(x, y, width, height, degrees)
        local right, bottom = width / 2, height / 2
        local corners = { -right, -bottom, right, -bottom, right, bottom, -right, bottom }
        return addOutline(self, x, y, degrees, corners, 0, true)
    end

    function World:newPolygon(x, y, corners)
        return addOutline(self, x, y, 0, corners, 0, true)
    end

    function World:newPolyline(x, y, points)
        return addOutline(self, x, y, 0, points, 0, false)
    end

    local function mix(from, to, share)
        local mixed = {}
        for key, value in pairs(from) do
            mixed[key] = value + (to[key] - value) * share
        end
        return mixed
    end

    function Obstacle:poseAt(share)
        return self.start == self.goal and self.goal or mix(self.start, self.goal, share)
    end

    function Obstacle:move(x, y, degrees)
        present(self).goal = pose(degrees, self.world:point(x, y))
    end

    function Obstacle:getPose()
        local drawn = mix(present(self).before, self.now, self.world.blend)
        return drawn.x / self.world.unit, drawn.y / self.world.unit, drawn.degrees
    end

    function Obstacle:setSoft(soft)
        present(self).sim.is_soft = soft
        self.world:wake()
    end

    function Obstacle:remove()
        remove(self.world.obstacles, present(self))
        remove(self.world.sim.obstacles, self.sim)
        self.world:wake()
    end

    function World:wake()
        for _, rope in ipairs(self.sim.ropes) do
            rope:wake()
        end
    end

    function World:setWalls(walls)
        for _, slab in ipairs(self.slabs) do
            remove(self.sim.obstacles, slab)
        end
        self.slabs = {}
        local outwards = { left = -1, right = 1, floor = self.down, ceiling = -self.down }
        -- In a fixed order, so that a run repeats.
        for _, side in ipairs({ "left", "right", "floor", "ceiling" }) do
            local outward = outwards[side]
            if walls[side] and math.abs(walls[side]) < math.huge then
                local face = walls[side] * self.unit
                local xs, ys = { face, face, face + outward * FAR, face + outward * FAR }, { -FAR, FAR, FAR, -FAR }
                if side == "floor" or side == "ceiling" then
                    xs, ys = ys, xs
                end
                local slab = portable.Obstacle.new(xs, ys, 0, true)
                slab.is_wall = true
                table.insert(self.slabs, slab)
                table.insert(self.sim.obstacles, slab)
            end
        end
        self:wake()
    end

    function World.addScene(world, preset)
        local down, walls = world.down, {}
        local function upright(x, y)
            return x, y * down
        end
        for side, flip in pairs({ left = 1, right = 1, floor = down, ceiling = down }) do
            walls[side] = preset.worlds[1].keys[side] and preset.worlds[1].keys[side][1] * flip / world.unit
        end
        world:setWalls(walls)
        for _, listed in ipairs(preset.obstacles) do
            local ys = {}
            for i, y in ipairs(listed.keys.y) do
                ys[i] = y * down
            end
            local at = pose(listed[3] * down, upright(listed[1], listed[2]))
            addObstacle(world, at, listed.keys.x, ys, listed[4], listed[5] ~= 0):setSoft(listed[6] ~= 0)
        end
        for _, listed in ipairs(preset.ropes) do
            addListedRope(world, listed, {}, upright, upright)
        end
        for _, listed in ipairs(preset.anchors) do
            local at = pose(listed[5] * down, upright(listed[3], listed[4]))
            addListedAnchor(world, world.ropes[listed[1] + 1], listed, at, listed[7] ~= 0)
        end
        for _, listed in ipairs(preset.weights) do
            addListedWeight(world.ropes[listed[1] + 1], listed)
        end
    end
end
