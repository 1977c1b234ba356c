-- A rope of the fallback, with its anchors and weights. Inside, lengths are px and `sim` is the portable solver's rope.

local addToStrip = require("ropelab_fallback_strip")

--- Adds their methods, given the parts of the fallback that they share.
return function(shared)
    local Rope, Anchor, Weight = shared.Rope, shared.Anchor, shared.Weight
    local number, present = shared.number, shared.present
    local EMPTY = {}

    local function length(x, y)
        return math.sqrt(x * x + y * y)
    end

    local function index(name, value, count)
        if type(value) ~= "number" or value < 1 or value > count or value % 1 ~= 0 then
            error(("ropelab: %s is %s, not a whole number from 1 to %d"):format(name, tostring(value), count), 3)
        end
        return value
    end

    --- The link that is a share of the way along, and the share of the way along that link.
    local function linkAt(sim, along)
        local place = number("along", along, 0, 1) * (sim.count - 1)
        local link = math.max(math.min(math.floor(place + 1e-9), sim.count - 2), 0)
        return link + 1, math.min(link + 2, sim.count), math.max(place - link, 0)
    end

    local function restLength(sim, link)
        local tuning = sim.tuning
        local asDrawn = tuning.rests_as_drawn and length(sim.drawn_x[link], sim.drawn_y[link])
        return (asDrawn or tuning.spring_equilibrium) * sim.reel_scale
    end

    --- Gives the solver each node's weights, loads and steady forces.
    function Rope:weigh()
        local sim, world = self.sim, self.world
        for node = 1, sim.count do
            local mass, radius, drag, lift, force = 0, 0, 0, 0, self.forces[node] or EMPTY
            local forceX, forceY = force[1] or 0, force[2] or 0
            for _, weight in ipairs(self.weights) do
                if weight.node == node then
                    mass, radius, drag = mass + weight.mass, math.max(radius, weight.radius), drag + weight.drag
                    forceX, forceY = forceX + (weight.forceX or 0), forceY + (weight.forceY or 0)
                    lift = lift + weight.mass * (weight.gravityScale - 1) * sim.tuning.gravity
                end
            end
            for _, load in pairs(self.loads) do
                mass = mass + load.mass * math.max(1 - math.abs(load.along * (sim.count - 1) - (node - 1)), 0)
            end
            sim:set_weight(node, mass, radius, drag)
            sim.force_x[node] = forceX * sim.tuning.pixels_per_metre + sim.mass[node] * world.sideGravity
            sim.force_y[node] = forceY * sim.tuning.pixels_per_metre + lift
        end
    end

    function Rope:retune()
        self.world:tune(self.sim.tuning, self.keys)
        self.sim:retune()
        self:weigh()
    end

    function Rope:set(key, value)
        present(self).keys[key] = shared.setting(self.world, self.world.material, key, value)
        self:retune()
    end

    function Rope:setMaterial(material)
        local restsAsDrawn = present(self).keys.rests_as_drawn
        self.keys = shared.copy(material and shared.read(material).materials[1].keys or EMPTY)
        self.keys.rests_as_drawn = restsAsDrawn
        self:retune()
    end

    function Rope:setCurve(key, points)
        if not present(self).sim.tuning[key .. "_curve"] then
            error("ropelab: " .. key .. " cannot have a curve", 2)
        end
        for i = 1, #points, 2 do
            number("along", points[i], points[i - 2] or 0, 1)
            number("factor", points[i + 1], 0, 100)
        end
        self.keys[key .. "_curve"] = shared.copy(points)
        self:retune()
    end

    function Rope:getNodeCount()
        return present(self).sim.count
    end

    function Rope:getRoot()
        for _, anchor in ipairs(present(self).anchors) do
            if anchor.node == 1 then
                return anchor
            end
        end
        error("ropelab: no anchor holds the first node of rope " .. self.id, 2)
    end

    --- Where to draw each node, in px. A held node is drawn where the game has its anchor or its body, and that offset
    --- fades out toward the next anchor or the end of the piece.
    local xs, ys, held = {}, {}, {}
    local function drawn(rope)
        local sim, world = present(rope).sim, rope.world
        for i = 1, sim.count do
            xs[i] = sim.last_x[i] + (sim.x[i] - sim.last_x[i]) * world.blend
            ys[i], held[i] = sim.last_y[i] + (sim.y[i] - sim.last_y[i]) * world.blend, false
        end
        for _, holders in ipairs(world.followsGame and { rope.weights, rope.anchors } or EMPTY) do
            for _, holder in ipairs(holders) do
                held[holder.node] = holder.goal or held[holder.node]
            end
        end
        local from, fromX, fromY = 0, 0, 0
        for to = 1, sim.count do
            if held[to] or not sim.intact[to] or not sim.intact[to - 1] then
                local toX, toY = held[to] and held[to].x - xs[to] or 0, held[to] and held[to].y - ys[to] or 0
                for i = from + 1, to do
                    local share = (i - from) / (to - from)
                    xs[i], ys[i] = xs[i] + fromX + (toX - fromX) * share, ys[i] + fromY + (toY - fromY) * share
                end
                from, fromX, fromY = to, toX, toY
            end
        end
        return sim, world.unit
    end

    --- Calls `use` with the first node and the last of each unbroken piece.
    local function eachPiece(sim, use)
        local first = 1
        for node = 1, sim.count do
            if not sim.intact[node] then
                if node > first then
                    use(first, node)
                end
                first = node + 1
            end
        end
    end

    local function coordinates(first, last, unit)
        local numbers = {}
        for node = first, last do
            numbers[#numbers + 1], numbers[#numbers + 2] = xs[node] / unit, ys[node] / unit
        end
        return numbers
    end

    function Rope:getPoints()
        local sim, unit = drawn(self)
        return coordinates(1, sim.count, unit)
    end

    function Rope:getPieces(pieces)
        pieces = pieces or {}
        local sim, unit = drawn(self)
        for i = #pieces, 1, -1 do
            pieces[i] = nil
        end
        eachPiece(sim, function(first, last)
            pieces[#pieces + 1] = coordinates(first, last, unit)
        end)
        return pieces
    end

    function Rope:getPose(along)
        local sim, unit = drawn(self)
        local a, b, share = linkAt(sim, along)
        share = sim.intact[a] and share or math.floor(share + 0.5)
        local dx, dy = xs[b] - xs[a], ys[b] - ys[a]
        return (xs[a] + dx * share) / unit, (ys[a] + dy * share) / unit, math.deg(math.atan2(dy, dx))
    end

    function Rope:getRadius(along)
        local tuning = present(self).sim.tuning
        return tuning.radius * tuning:factor(tuning.radius_curve, number("along", along, 0, 1)) / self.world.unit
    end

    function Rope:getStrip(style, vertices, map)
        style, vertices, map = style or EMPTY, vertices or {}, map or {}
        local sim, unit = drawn(self)
        local strip = { vertices = vertices, map = map, count = 0, unit = unit, mirrored = self.mirrored }
        strip.widthScale, strip.wholePixels = number("widthScale", style.widthScale or 1, 0), style.wholePixels
        strip.smoothing = index("smoothing", style.smoothing or 1, 32)
        function strip.radiusAt(along)
            return self:getRadius(math.min(along, 1)) * unit
        end
        for i = #map, 1, -1 do
            map[i] = nil
        end
        local tile, distances = number("tileLength", style.tileLength or 0, 0) * unit, { 0 }
        for link = 1, sim.count - 1 do
            distances[link + 1] = distances[link] + restLength(sim, link)
        end
        eachPiece(sim, function(first, last)
            local line = {}
            for node = first, last do
                local along = (node - 1) / (sim.count - 1)
                local u = tile > 0 and distances[node] / tile or along
                line[#line + 1] = { x = xs[node], y = ys[node], along = along, u = u }
            end
            addToStrip(strip, line)
        end)
        for i = #vertices, strip.count + 1, -1 do
            vertices[i] = nil
        end
        return vertices, map
    end

    function Rope:getLinks()
        local links, sim, unit = {}, present(self).sim, self.world.unit
        for i = 1, sim.count - 1 do
            links[i] = {
                length = length(sim.x[i + 1] - sim.x[i], sim.y[i + 1] - sim.y[i]) / unit,
                restLength = restLength(sim, i) / unit,
                tension = sim.tension[i] / sim.tuning.pixels_per_metre,
                intact = sim.intact[i],
            }
        end
        return links
    end

    function Rope:reel(speed)
        present(self).sim.reel_speed = number("speed", speed) * self.world.unit
    end

    function Rope.getNodesPaidOut()
        return 0
    end

    function Rope:teleport(dx, dy)
        dx, dy = present(self).world:point(dx, dy)
        for node = 1, self.sim.count do
            self.sim:shift(node, dx, dy)
        end
        for _, anchor in ipairs(self.anchors) do
            for _, pose in ipairs({ anchor.start, anchor.goal }) do
                pose.x, pose.y = pose.x + dx, pose.y + dy
            end
        end
    end

    function Rope:applyImpulse(along, x, y)
        local sim = present(self).sim
        local a, b, share = linkAt(sim, along)
        x, y = self.world:point(x, y)
        sim:add_velocity(a, x * (1 - share) / sim.mass[a], y * (1 - share) / sim.mass[a])
        sim:add_velocity(b, x * share / sim.mass[b], y * share / sim.mass[b])
    end

    function Rope:setForce(node, x, y)
        present(self).forces[index("node", node, self.sim.count)] = { number("force", x), number("force", y) }
        self:weigh()
    end

    function Rope:setNumberedLoad(name, along, mass)
        present(self).loads[name] = { along = number("along", along, 0, 1), mass = number("mass", mass, 0) }
        self:weigh()
    end

    function Rope:setLoad(along, mass)
        self:setNumberedLoad(1, along, mass)
    end

    function Rope:cut(link)
        if present(self).sim.intact[index("link", link, self.sim.count - 1)] then
            self.sim:cut(link)
            table.insert(self.world.cuts, self.world:tear(self, link, "cut"))
        end
    end

    function Rope:stop()
        for node = 1, self.sim.count do
            self.sim:add_velocity(node, -self.sim.vx[node], -self.sim.vy[node])
        end
    end

    --- Lets it move until its speed has peaked, stops it, and does that again until it is still.
    function Rope:settle()
        local sim, world, peak = present(self).sim, self.world, 0
        local reelSpeed, still = sim.reel_speed, 0.001 * sim.tuning.pixels_per_metre
        for _, anchor in ipairs(self.anchors) do
            anchor:hold(1)
        end
        sim.reel_speed = 0
        for _ = 1, 10 * world.sim.step_hz do
            sim:step(1 / world.sim.step_hz, world.time, world.sim.obstacles)
            local speed = 0
            for node = 1, sim.count do
                speed = speed + sim.vx[node] ^ 2 + sim.vy[node] ^ 2
            end
            if speed <= peak then
                self:stop()
                if peak < still * still * sim.count then
                    break
                end
            end
            peak = speed > peak and speed or 0
        end
        self:stop()
        sim.reel_speed, sim.last_x, sim.last_y = reelSpeed, shared.copy(sim.x), shared.copy(sim.y)
    end

    function Rope:remove()
        for _, weight in ipairs(present(self).weights) do
            shared.remove(self.world.weights, weight)
        end
        for _, anchor in ipairs(self.anchors) do
            anchor.rope = nil
        end
        table.remove(self.world.sim.ropes, shared.remove(self.world.ropes, self))
    end

    function Rope:newAnchor(node, x, y)
        index("node", node, present(self).sim.count)
        return self.world:addAnchor(self, node, shared.pose(0, self.world:point(x, y)))
    end

    function Rope:newWeight(node, mass, radius)
        local weight = { rope = self, node = index("node", node, present(self).sim.count), drag = 0, gravityScale = 1 }
        weight.mass, weight.radius = number("mass", mass, 1e-9), number("radius", radius, 0) * self.world.unit
        table.insert(self.weights, self.world:add("weights", Weight, weight))
        self:weigh()
        return weight
    end

    --- Pins its node a share of the way through this frame's move.
    function Anchor:hold(share)
        local x, y, cosine, sine = shared.between(self, share)
        self.rope.sim:pin(self.node, x, y)
        if self.node == 1 then
            self.rope.sim:turn_root(cosine, sine, self.mirrored)
            self.rope.sim.is_clamped, self.rope.mirrored = self.clamps, self.mirrored
        end
    end

    function Anchor:move(x, y)
        local goal, rope = present(self).goal, self.rope
        x, y = self.world:point(x, y)
        local limit = rope and self.node == 1 and #rope.anchors == 1 and rope.sim.tuning.teleport_distance or 0
        if limit > 0 and length(x - goal.x, y - goal.y) > limit then
            rope:teleport((x - goal.x) / self.world.unit, (y - goal.y) / self.world.unit)
            rope:stop()
        end
        goal.x, goal.y = x, y
    end

    function Anchor:turn(degrees, mirrored)
        present(self).goal.degrees, self.mirrored = number("angle", degrees), mirrored or false
    end

    function Anchor:clamp(clamps)
        present(self).clamps = clamps
    end

    function Anchor:getState()
        local goal, unit = present(self).goal, self.world.unit
        local state = { x = goal.x / unit, y = goal.y / unit, degrees = goal.degrees, rope = self.rope }
        state.clamps, state.mirrored, state.node = self.clamps, self.mirrored, self.rope and self.node
        return state
    end

    function Anchor:getForce()
        if not present(self).rope then
            return 0, 0
        end
        local sim, node = self.rope.sim, self.node
        local x, y = sim.force_x[node], sim.force_y[node] + sim.mass[node] * sim.tuning.gravity
        for other = math.max(node - 1, 1), math.min(node + 1, sim.count) do
            local dx, dy = sim.x[other] - sim.x[node], sim.y[other] - sim.y[node]
            local pull = sim.tension[math.min(node, other)] / math.max(length(dx, dy), 1e-9)
            x, y = x + pull * dx, y + pull * dy
        end
        return x / sim.tuning.pixels_per_metre, y / sim.tuning.pixels_per_metre
    end

    function Anchor:remove()
        shared.remove(self.world.anchors, present(self))
        if self.rope then
            shared.remove(self.rope.anchors, self)
            self.rope.sim:release(self.node)
        end
    end

    function Weight:getPoint()
        local _, unit = drawn(present(self).rope)
        return xs[self.node] / unit, ys[self.node] / unit
    end

    function Weight:setForce(x, y)
        present(self).forceX, self.forceY = number("force", x), number("force", y)
        self.rope:weigh()
    end

    --- Where its node will be when the time that has not been stepped yet has passed.
    local function forecast(weight)
        local sim, ahead = weight.rope.sim, weight.world.owed / weight.world.sim.step_hz
        return sim.x[weight.node] + sim.vx[weight.node] * ahead, sim.y[weight.node] + sim.vy[weight.node] * ahead
    end

    --- Passes on to the node only what the game did that its last impulse does not explain.
    function Weight:setBody(mass, x, y, vx, vy)
        local sim, node, body = present(self).rope.sim, self.node, {}
        body.x, body.y = self.world:point(x, y)
        body.vx, body.vy = self.world:point(vx, vy)
        if number("mass", mass, 1e-9) ~= self.mass then
            self.mass = mass
            self.rope:weigh()
        end
        local expected = self.goal or { vx = sim.vx[node], vy = sim.vy[node] }
        if not self.goal then
            expected.x, expected.y = forecast(self)
        end
        sim:shift(node, body.x - expected.x, body.y - expected.y)
        sim:add_velocity(node, body.vx - expected.vx, body.vy - expected.vy)
        self.body = body
    end

    --- Finds the impulse that takes the game's body to its node in so many seconds.
    function Weight:answer(seconds)
        local body, world = self.body, self.world
        self.body, self.goal, self.impulseX, self.impulseY = nil, nil, 0, 0
        if body then
            local x, y = forecast(self)
            self.goal = { x = x, y = y, vx = (x - body.x) / seconds, vy = (y - body.y) / seconds }
            self.impulseX = self.mass * (self.goal.vx - body.vx - world.sideGravity * seconds)
            self.impulseY = self.mass * (self.goal.vy - body.vy - self.rope.sim.tuning.gravity * seconds)
        end
    end

    function Weight:getBodyImpulse()
        return (present(self).impulseX or 0) / self.world.unit, (self.impulseY or 0) / self.world.unit
    end

    function Weight:remove()
        shared.remove(self.world.weights, present(self))
        shared.remove(self.rope.weights, self)
        self.rope:weigh()
    end
end
