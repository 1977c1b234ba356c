-- Strands, the triangles that ropes are drawn as, and air and water.

--- Adds them to the wrapper, given the parts of it that they share.
return function(native, wrapper)
    local ffi = require("ffi")
    local C, check, fromOne = native.C, native.check, native.fromOne
    local World, Rope, Anchor, Obstacle = wrapper.World, wrapper.Rope, wrapper.Anchor, wrapper.Obstacle
    local Zone, part, vectors = wrapper.class(), wrapper.part, wrapper.vectors
    local vec, pose, plainFluid = ffi.typeof("RopelabVec2"), ffi.typeof("RopelabPose"), ffi.typeof("RopelabFluid")
    local outId, outPose, outVec = ffi.new("uint32_t[1]"), pose(), vec()
    local NO_OPTIONS = {}

    --- Adds a rope of a preset's text, with its tuning, rest shape, weights and root. Its first node goes to x, y.
    --- It is flipped in x if it is mirrored, and then turned. index says which of the preset's ropes.
    ---@param options? {degrees?: number, mirrored?: boolean, index?: integer}
    function World:newPresetRope(preset, x, y, options)
        options = options or NO_OPTIONS
        local index, root = fromOne(options.index or 1), pose(vec(x, y), options.degrees or 0)
        check(C.ropelab_rope_add_preset(self.handle, preset, index, root, options.mirrored or false, outId))
        return part(Rope, self, outId[0])
    end

    --- The anchor that holds its first node. It raises an error if there is none.
    function Rope:getRoot()
        check(C.ropelab_rope_root(self.handle, self.id, outId))
        return part(Anchor, self, outId[0])
    end

    --- Says whether it holds its rope's direction as well as its end.
    function Anchor:clamp(clamps)
        check(C.ropelab_anchor_clamp(self.handle, self.id, clamps))
    end

    --- Flips in x and then turns the rest shape of the rope whose root it is, from how that was drawn.
    function Anchor:turn(degrees, mirrored)
        check(C.ropelab_anchor_turn(self.handle, self.id, degrees, mirrored or false))
    end

    --- x and y are where to draw it. rope and node are nil unless it holds a node.
    function Anchor:getState()
        local state = ffi.new("RopelabAnchorState")
        check(C.ropelab_anchor_state(self.handle, self.id, state))
        return {
            x = state.pose.at.x,
            y = state.pose.at.y,
            degrees = state.pose.angle,
            clamps = state.clamps,
            mirrored = state.mirrored,
            rope = state.holds and part(Rope, self, state.rope) or nil,
            node = state.holds and state.node + 1 or nil,
        }
    end

    --- Brings everything to rest at once. No time passes.
    function World:settle()
        check(C.ropelab_settle(self.handle))
    end

    --- Brings it to rest at once.
    function Rope:settle()
        check(C.ropelab_rope_settle(self.handle, self.id))
    end

    --- Gives it the tuning of a preset's text, or the world's own with nil.
    function Rope:setMaterial(material)
        check(C.ropelab_rope_set_material(self.handle, self.id, material))
    end

    --- Varies a key such as "radius" along it. With no points the key is even again.
    ---@param points number[] a share of the way from its first node, a factor on the key, and so on
    function Rope:setCurve(key, points)
        check(C.ropelab_rope_set_curve(self.handle, self.id, key, vectors(points)))
    end

    --- Where to draw a bone or a sprite, a share of the way from its first node.
    ---@return number x, number y, number degrees
    function Rope:getPose(along)
        check(C.ropelab_rope_pose(self.handle, self.id, along, outPose))
        return outPose.at.x, outPose.at.y, outPose.angle
    end

    --- Half its thickness, a share of the way from its first node.
    function Rope:getRadius(along)
        local radius = ffi.new("double[1]")
        check(C.ropelab_rope_radius(self.handle, self.id, along, radius))
        return radius[0]
    end

    local plainStyle, counts = ffi.new("RopelabStripStyle"), ffi.new("size_t[2]")
    local corners, cornerRoom, places, placeRoom = nil, 0, nil, 0

    local function readStrip(rope)
        counts[0], counts[1] = 0, 0
        local status = C.ropelab_rope_strip(
            rope.handle, rope.id, plainStyle, corners, cornerRoom, counts, places, placeRoom, counts + 1
        )
        if counts[0] <= cornerRoom and counts[1] <= placeRoom then
            return status
        end
        cornerRoom, placeRoom = 2 * tonumber(counts[0]), 2 * tonumber(counts[1])
        corners, places = ffi.new("RopelabVertex[?]", cornerRoom), ffi.new("uint32_t[?]", placeRoom)
        return readStrip(rope)
    end

    --- Triangles that follow its path and its thickness, as a Mesh takes them: each vertex is { x, y, u, v }, and the
    --- vertex map has three places for each triangle. Pass the last tables again, and they are refilled.
    ---@param style? {widthScale?: number, tileLength?: number, smoothing?: integer, wholePixels?: boolean}
    ---@return number[][] vertices, integer[] map
    function Rope:getStrip(style, vertices, map)
        style, vertices, map = style or NO_OPTIONS, vertices or {}, map or {}
        plainStyle.width_scale, plainStyle.tile_length = style.widthScale or 1, style.tileLength or 0
        plainStyle.smoothing, plainStyle.whole_pixels = fromOne(style.smoothing or 1) + 1, style.wholePixels or false
        check(readStrip(self))
        local cornerCount, placeCount = tonumber(counts[0]), tonumber(counts[1])
        for i = 1, cornerCount do
            local vertex, corner = vertices[i] or {}, corners[i - 1]
            vertices[i], vertex[1], vertex[2], vertex[3], vertex[4] = vertex, corner.x, corner.y, corner.u, corner.v
        end
        for i = #vertices, cornerCount + 1, -1 do
            vertices[i] = nil
        end
        for i = 1, math.max(placeCount, #map) do
            map[i] = i <= placeCount and places[i - 1] + 1 or nil
        end
        return vertices, map
    end

    --- A soft obstacle brushes ropes aside and lets them slip past, as a character does grass.
    function Obstacle:setSoft(soft)
        check(C.ropelab_obstacle_set_soft(self.handle, self.id, soft))
    end

    --- The wind with its gusts at a point, now.
    ---@return number vx, number vy
    function World:getWind(x, y)
        check(C.ropelab_wind_at(self.handle, vec(x, y), outVec))
        return outVec.x, outVec.y
    end

    local function writeFluid(fluid)
        return plainFluid(fluid.density or 0, fluid.drag or 0, vec(fluid.flowX or 0, fluid.flowY or 0))
    end

    --- Adds water or moving air, which lifts and drags what is inside it. x and y are its centre.
    ---@param fluid {density?: number, drag?: number, flowX?: number, flowY?: number} water's density is 1
    function World:newRectangleZone(x, y, width, height, fluid, degrees)
        local at = pose(vec(x, y), degrees or 0)
        check(C.ropelab_zone_add_rect(self.handle, at, vec(width, height), writeFluid(fluid), outId))
        return part(Zone, self, outId[0])
    end

    function World:newCircleZone(x, y, radius, fluid)
        check(C.ropelab_zone_add_circle(self.handle, pose(vec(x, y), 0), radius, writeFluid(fluid), outId))
        return part(Zone, self, outId[0])
    end

    ---@param outline number[] x1, y1, x2, y2 and so on, about x and y
    function World:newPolygonZone(x, y, outline, fluid)
        local array, count = vectors(outline)
        check(C.ropelab_zone_add_polygon(self.handle, pose(vec(x, y), 0), array, count, writeFluid(fluid), outId))
        return part(Zone, self, outId[0])
    end

    --- Gives it another place and fluid. It keeps its shape.
    function Zone:set(x, y, fluid, degrees)
        check(C.ropelab_zone_set(self.handle, self.id, pose(vec(x, y), degrees or 0), writeFluid(fluid)))
    end

    wrapper.addKind(Zone, "getZone", "getZones", C.ropelab_zones, C.ropelab_zone_remove)
end
