-- In a checkout of ropelab, build target/release/libropelab.so (.dylib, ropelab.dll), and put it beside main.lua:
--     __BUILD__
local ropelab = require("ropelab")
local world = ropelab.newWorld(require("__NAME__"))

function love.update(dt)
    world:update(dt)
end

function love.draw()
    for _, rope in ipairs(world:getRopes()) do
        for _, piece in ipairs(rope:getPieces()) do
            love.graphics.line(piece)
        end
    end
end
