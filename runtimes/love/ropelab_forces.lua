-- Steady forces, and the pointer.

--- Adds them to the wrapper's classes.
return function(native, classes)
    local ffi = require("ffi")
    local C, check, fromOne = native.C, native.check, native.fromOne
    local World, Rope, Weight = classes.World, classes.Rope, classes.Weight
    local vec = ffi.typeof("RopelabVec2")

    --- Puts a steady force in newtons on a node, in place of its last, until it is set to 0.
    function Rope:setForce(node, x, y)
        check(C.ropelab_rope_set_force(self.handle, self.id, fromOne(node), vec(x, y)))
    end

    --- The same for a weight, whether it is loose or on a rope.
    function Weight:setForce(x, y)
        check(C.ropelab_weight_set_force(self.handle, self.id, vec(x, y)))
    end

    --- Gives gravity a part along x.
    function World:setSideGravity(acceleration)
        check(C.ropelab_set_side_gravity(self.handle, acceleration))
    end

    --- Puts the pointer at a point, and takes hold of the nearest weight, body or rope within reach.
    --- The pointer pulls with a limited force, which an anchor does not.
    ---@return boolean holds
    function World:grab(x, y, reach)
        local holds = ffi.new("bool[1]")
        check(C.ropelab_grab(self.handle, vec(x, y), reach, holds))
        return holds[0]
    end

    --- Says where the pointer is at the end of the next update or step.
    function World:movePointer(x, y)
        check(C.ropelab_move_pointer(self.handle, vec(x, y)))
    end

    --- Lets go of what the pointer holds, which keeps the velocity that it has.
    function World:letGo()
        check(C.ropelab_let_go(self.handle))
    end
end
