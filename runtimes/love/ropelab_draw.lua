-- Drawing a rope with LÖVE.

-- One mesh serves every rope, since each is drawn as soon as the mesh is filled.
local mesh, vertices, map = nil, {}, {}

--- Draws a rope in the present colour, with a texture if one is given. For a tileLength, set its wrap to "repeat".
---@param texture? love.Texture
---@param style? {widthScale?: number, tileLength?: number, smoothing?: integer, wholePixels?: boolean}
return function(rope, texture, style)
    rope:getStrip(style, vertices, map)
    if #map == 0 then
        return
    end
    if not mesh or mesh:getVertexCount() < #vertices then
        mesh = love.graphics.newMesh(2 * #vertices, "triangles", "stream")
    end
    mesh:setVertices(vertices)
    mesh:setVertexMap(map)
    mesh:setTexture(texture)
    love.graphics.draw(mesh)
end
