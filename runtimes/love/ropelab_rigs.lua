-- Bodies that turn, the attachments that join things, and the player.

--- Adds them to the wrapper, given the parts of it that they share.
return function(native, wrapper)
    local ffi = require("ffi")
    local C, check, fromOne = native.C, native.check, native.fromOne
    local World, Rope, part, vectors = wrapper.World, wrapper.Rope, wrapper.part, wrapper.vectors
    local Body, Attachment, Player = wrapper.class(), wrapper.class(), wrapper.class()
    local vec, pose, plainEnd = ffi.typeof("RopelabVec2"), ffi.typeof("RopelabPose"), ffi.typeof("RopelabEndpoint")
    local readBreaks = native.lister("RopelabBreakage")
    local outId = ffi.new("uint32_t[1]")

    --- Adds a body, whose shape is the arguments after options.
    ---@param options? {degrees?: number, drag?: number} drag is air friction in kg/s
    local function newBody(world, add, x, y, mass, options, ...)
        options = options or {}
        local arguments, count = { ... }, select("#", ...)
        arguments[count + 1], arguments[count + 2], arguments[count + 3] = mass, options.drag or 0, outId
        return add(world.handle, pose(vec(x, y), options.degrees or 0), unpack(arguments, 1, count + 3))
    end

    --- Adds a body that moves and turns under forces. options may have degrees, and drag in kg/s.
    function World:newCircleBody(x, y, radius, mass, options)
        check(newBody(self, C.ropelab_body_add_circle, x, y, mass, options, radius))
        return part(Body, self, outId[0])
    end

    --- x and y are its centre.
    function World:newRectangleBody(x, y, width, height, mass, options)
        check(newBody(self, C.ropelab_body_add_rect, x, y, mass, options, vec(width, height)))
        return part(Body, self, outId[0])
    end

    --- A bar with round ends, whose centres are length apart. At 0 degrees it lies along x.
    function World:newCapsuleBody(x, y, radius, length, mass, options)
        check(newBody(self, C.ropelab_body_add_capsule, x, y, mass, options, radius, length))
        return part(Body, self, outId[0])
    end

    ---@param corners number[] x1, y1, x2, y2 and so on of a convex outline, about x and y
    function World:newPolygonBody(x, y, corners, mass, options)
        check(newBody(self, C.ropelab_body_add_polygon, x, y, mass, options, vectors(corners)))
        return part(Body, self, outId[0])
    end

    wrapper.addKind(Body, "getBody", "getBodies", C.ropelab_bodies, C.ropelab_body_remove)
    wrapper.addKind(Attachment, "getAttachment", "getAttachments", C.ropelab_attachments, C.ropelab_attachment_remove)

    --- Where to draw it, so that it meets the ropes as they are drawn.
    ---@return number x, number y, number degrees
    function Body:getPose()
        local drawn = pose()
        check(C.ropelab_body_pose(self.handle, self.id, drawn))
        return drawn.at.x, drawn.at.y, drawn.angle
    end

    --- Sets the steady force in N through its centre of mass, and the torque in N·m.
    function Body:setForce(x, y, torque)
        check(C.ropelab_body_set_force(self.handle, self.id, vec(x, y), torque or 0))
    end

    --- After the latest step. vx and vy are of its centre of mass, and spin is in degrees a second.
    function Body:getState()
        local state = ffi.new("RopelabBodyState")
        check(C.ropelab_body_state(self.handle, self.id, state))
        return {
            x = state.pose.at.x,
            y = state.pose.at.y,
            degrees = state.pose.angle,
            centreX = state.centre.x,
            centreY = state.centre.y,
            vx = state.velocity.x,
            vy = state.velocity.y,
            spin = state.spin,
            mass = state.mass,
            inertia = state.inertia,
            asleep = state.asleep,
        }
    end

    --- Strikes it with an impulse in kg·px/s, at a point of the world.
    function Body:push(impulseX, impulseY, x, y)
        check(C.ropelab_body_push(self.handle, self.id, vec(impulseX, impulseY), vec(x, y)))
    end

    --- Gives it an angular impulse. Over its inertia, that is radians a second.
    function Body:spin(impulse)
        check(C.ropelab_body_spin(self.handle, self.id, impulse))
    end

    --- Makes it stand for the game's own body, as setBody does a weight. Afterwards apply getImpulse().
    --- x, y, vx and vy are of the centre of mass, and spin is in degrees a second.
    function Body:handIn(mass, inertia, x, y, degrees, vx, vy, spin)
        check(C.ropelab_body_hand_in(self.handle, self.id, mass, inertia, pose(vec(x, y), degrees), vec(vx, vy), spin))
    end

    --- All that acted on it but gravity in the latest update or step, if it was handed in.
    ---@return number x, number y, number angular
    function Body:getImpulse()
        local impulse = ffi.new("RopelabImpulse")
        check(C.ropelab_body_impulse(self.handle, self.id, impulse))
        return impulse.linear.x, impulse.linear.y, impulse.angular
    end

    local function writeEnd(point)
        local at = vec(point.x or 0, point.y or 0)
        if point.body then
            return plainEnd(at, 0, C.ROPELAB_END_KIND_BODY, point.body.id, 0)
        elseif point.rope and point.along then
            return plainEnd(at, point.along, C.ROPELAB_END_KIND_SLIDE, point.rope.id, 0)
        elseif point.rope then
            return plainEnd(at, 0, C.ROPELAB_END_KIND_NODE, point.rope.id, fromOne(point.node))
        elseif not (point.x and point.y) then
            error("ropelab: an end needs a rope, a body, or x and y", 3)
        end
        return plainEnd(at, 0, C.ROPELAB_END_KIND_WORLD, 0, 0)
    end

    local function readEnd(owner, point)
        if point.kind == C.ROPELAB_END_KIND_NODE then
            return { rope = part(Rope, owner, point.id), node = point.node + 1 }
        elseif point.kind == C.ROPELAB_END_KIND_SLIDE then
            return { rope = part(Rope, owner, point.id), along = point.along }
        end
        local body = point.kind == C.ROPELAB_END_KIND_BODY and part(Body, owner, point.id) or nil
        return { body = body, x = point.at.x, y = point.at.y }
    end

    --- Joins two ends. Each is a node { rope, node }, a slide { rope, along }, a point in a body's own frame
    --- { body, x, y }, or a fixed point { x, y }, with those names as keys.
    ---@param options? {breakForce?: number, friction?: number} friction is for a slide
    function World:attach(a, b, options)
        options = options or {}
        local strength, friction = options.breakForce or math.huge, options.friction or 0
        check(C.ropelab_attachment_add(self.handle, writeEnd(a), writeEnd(b), strength, friction, outId))
        return part(Attachment, self, outId[0])
    end

    --- Joins a body to another or to a fixed point. low and high are the least and the most that b turns against a,
    --- in degrees from how they start, and damping is in N·m·s/rad.
    ---@param options {low?: number, high?: number, damping?: number, breakForce?: number}
    function World:newHinge(a, b, options)
        local low, high = options.low or -math.huge, options.high or math.huge
        local hinge = ffi.new("RopelabHinge", low, high, options.damping or 0)
        check(C.ropelab_hinge_add(self.handle, writeEnd(a), writeEnd(b), options.breakForce or math.huge, hinge, outId))
        return part(Attachment, self, outId[0])
    end

    --- After the latest step. points is where to draw the two ends, and the force is on end b.
    ---@return {a: table, b: table, points: number[], forceX: number, forceY: number, intact: boolean}
    function Attachment:getState()
        local state = ffi.new("RopelabAttachmentState")
        check(C.ropelab_attachment_state(self.handle, self.id, state))
        return {
            a = readEnd(self, state.a),
            b = readEnd(self, state.b),
            points = { state.point_a.x, state.point_a.y, state.point_b.x, state.point_b.y },
            forceX = state.force.x,
            forceY = state.force.y,
            intact = state.intact,
        }
    end

    --- The attachments that broke, or came off at a tear, in the latest update or step.
    ---@return {attachment: table, x: number, y: number, time: number, cameOff: boolean}[]
    function World:getBreaks()
        local breaks, array, count = {}, readBreaks(C.ropelab_breaks, self.handle)
        for i = 1, count do
            local one = array[i - 1]
            local attachment = part(Attachment, self, one.attachment)
            breaks[i] = { attachment = attachment, x = one.at.x, y = one.at.y, time = one.time, cameOff = one.came_off }
        end
        return breaks
    end

    --- The player's box. Calls on it raise an error if the scene has none.
    function World:getPlayer()
        return part(Player, self)
    end

    local function sign(number)
        return number > 0 and 1 or number < 0 and -1 or 0
    end

    --- Says which keys are now held, by the signs. On a rope, up and down climb.
    function Player:steer(right, up)
        check(C.ropelab_player_steer(self.handle, sign(right), sign(up)))
    end

    -- hold takes the nearest rope within reach, if there is one. ride does so by a slide, as on a zip line.
    local acts = { hold = C.ropelab_player_hold, ride = C.ropelab_player_ride, letGo = C.ropelab_player_let_go }
    for name, act in pairs(acts) do
        Player[name] = function(self)
            check(act(self.handle))
        end
    end

    --- x and y are where to draw its centre. rope and along are nil unless it holds a rope.
    function Player:getState()
        local state = ffi.new("RopelabPlayerState")
        check(C.ropelab_player_state(self.handle, state))
        return {
            x = state.point.x,
            y = state.point.y,
            vx = state.velocity.x,
            vy = state.velocity.y,
            width = state.size.x,
            height = state.size.y,
            rope = state.holds and part(Rope, self, state.rope) or nil,
            along = state.holds and state.along or nil,
            rides = state.rides,
        }
    end
end
