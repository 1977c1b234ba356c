-- The triangles of a rope in the fallback, by the method of src/sim/world/strip.rs.

local MITRE_COSINE, FAN_ANGLE = 0.5, math.pi / 4

--- The unit vector from one point of a line to the next, if there are both.
local function direction(line, i)
    local from, to = line[i], line[i + 1]
    if from and to then
        local dx, dy = to.x - from.x, to.y - from.y
        local length = math.max(math.sqrt(dx * dx + dy * dy), 1e-12)
        return dx / length, dy / length, length
    end
end

--- The mean of a link's direction and a neighbour's. At a free end it is the mirror image of the other end's.
local function tangent(line, i, side)
    local x, y = direction(line, i)
    local nearX, nearY = direction(line, i + side)
    if nearX then
        return (x + nearX) / 2, (y + nearY) / 2
    end
    local farX, farY = direction(line, i - side)
    farX, farY = (x + (farX or x)) / 2, (y + (farY or y)) / 2
    local twice = 2 * (farX * x + farY * y)
    return x * twice - farX, y * twice - farY
end

local function smooth(line, pieces)
    local smoothed = { line[1] }
    for i = 1, #line - 1 do
        local from, to, x, y, length = line[i], line[i + 1], direction(line, i)
        local startX, startY = tangent(line, i, -1)
        local endX, endY = tangent(line, i, 1)
        for piece = 1, pieces do
            local t, point = piece / pieces, {}
            for key, value in pairs(from) do
                point[key] = value + (to[key] - value) * t
            end
            point.x = point.x + ((startX - x) * (1 - t) - (endX - x) * t) * length * t * (1 - t)
            point.y = point.y + ((startY - y) * (1 - t) - (endY - y) * t) * length * t * (1 - t)
            smoothed[#smoothed + 1] = point
        end
    end
    return smoothed
end

local function round(number)
    return math.floor(number + 0.5)
end

--- Adds two corners, across a line that runs this way.
local function addRung(strip, point, wayX, wayY)
    local width = 2 * strip.radiusAt(point.along) * strip.widthScale
    local x, y, dx, dy
    if strip.wholePixels then
        width = math.max(round(width), 1)
        dx, dy = round(-wayY * width), round(wayX * width)
        x, y = round(point.x - dx / 2), round(point.y - dy / 2)
    else
        dx, dy = -wayY * width, wayX * width
        x, y = point.x - dx / 2, point.y - dy / 2
    end
    for side = 0, 1 do
        strip.count = strip.count + 1
        local vertex = strip.vertices[strip.count] or {}
        vertex[1], vertex[2] = (x + dx * side) / strip.unit, (y + dy * side) / strip.unit
        strip.vertices[strip.count], vertex[3], vertex[4] = vertex, point.u, strip.mirrored and 1 - side or side
    end
end

local function addTriangle(strip, a, b, c)
    local map, p, q, r = strip.map, strip.vertices[a], strip.vertices[b], strip.vertices[c]
    if (q[1] - p[1]) * (r[2] - p[2]) < (q[2] - p[2]) * (r[1] - p[1]) then
        b, c = c, b
    end
    map[#map + 1], map[#map + 2], map[#map + 3] = a, b, c
end

--- Adds one unbroken line of points, each with x, y, along and u, to a strip that has the style's keys.
return function(strip, line)
    line = strip.smoothing > 1 and smooth(line, strip.smoothing) or line
    local first = strip.count
    for i, point in ipairs(line) do
        local inX, inY = direction(line, math.max(i - 1, 1))
        local outX, outY = direction(line, math.min(i, #line - 1))
        local cosine = inX * outX + inY * outY
        if cosine >= MITRE_COSINE then
            addRung(strip, point, (inX + outX) / (1 + cosine), (inY + outY) / (1 + cosine))
        else
            local turn = math.atan2(inX * outY - inY * outX, cosine)
            local gaps = math.max(math.ceil(math.abs(turn) / FAN_ANGLE), 1)
            for gap = 0, gaps do
                local angle = math.atan2(inY, inX) + turn * gap / gaps
                addRung(strip, point, math.cos(angle), math.sin(angle))
            end
        end
    end
    for corner = first + 3, strip.count, 2 do
        addTriangle(strip, corner - 2, corner, corner - 1)
        addTriangle(strip, corner - 1, corner, corner + 1)
    end
end
