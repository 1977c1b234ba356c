-- Carries errors, lists and indices across to the native library and back.

--- Gives them, for the loaded library.
return function(C)
    local ffi = require("ffi")

    local listed = ffi.new("size_t[1]")

    local function lastError()
        return ffi.string(C.ropelab_last_error())
    end

    local function check(status)
        if status ~= C.ROPELAB_STATUS_OK then
            error("ropelab: " .. lastError(), 3)
        end
    end

    --- Returns a reader of C lists. It keeps its array between calls, and gives that and the count.
    local function lister(itemType)
        local arrayType, array, room = ffi.typeof(itemType .. "[?]"), nil, 0
        local function call(list, handle, id)
            if id then
                return list(handle, id, array, room, listed)
            end
            return list(handle, array, room, listed)
        end
        return function(list, handle, id)
            listed[0] = 0
            local status = call(list, handle, id)
            local count = tonumber(listed[0])
            if count > room then
                room = count
                array = arrayType(room)
                status = call(list, handle, id)
            end
            check(status)
            return array, count
        end
    end

    --- Turns a Lua index into a C one. It is checked here, since the FFI would truncate a fraction or wrap a negative.
    local function fromOne(index)
        if type(index) ~= "number" or index < 1 or index > 2 ^ 32 or index % 1 ~= 0 then
            error("ropelab: " .. tostring(index) .. " is not a whole number from 1", 3)
        end
        return index - 1
    end

    return { C = C, check = check, lastError = lastError, lister = lister, fromOne = fromOne }
end
