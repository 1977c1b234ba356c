-- A demo of ropelab.lua. Put the native library here, and run `love .`

local ropelab = require("ropelab")

local BALL_RADIUS = 16
local PEG = { x = 460, y = 220, radius = 6 }
local world, rope, ball

function love.load()
    world = ropelab.newWorld("(physics: (stiffness: 1e5, air_friction: 0.1))", { empty = true })
    world:setWalls({ floor = love.graphics.getHeight() })
    world:newCircle(PEG.x, PEG.y, PEG.radius)
    rope = world:newRope(400, 100, 700, 100)
    rope:newAnchor(1, 400, 100)
    ball = rope:newWeight(rope:getNodeCount(), 5, BALL_RADIUS)
end

function love.update(dt)
    world:movePointer(love.mouse.getPosition())
    world:update(dt)
end

function love.mousepressed(x, y)
    world:grab(x, y, 16)
end

function love.mousereleased()
    world:letGo()
end

function love.keypressed(key)
    if key == "space" then
        rope:cut(math.floor(rope:getNodeCount() / 2))
    elseif key == "r" then
        love.load()
    end
end

function love.draw()
    love.graphics.print("Drag the rope or the ball.   Space: cut.   R: restart.", 16, 16)
    for _, piece in ipairs(rope:getPieces()) do
        love.graphics.line(piece)
    end
    love.graphics.circle("line", PEG.x, PEG.y, PEG.radius)
    local x, y = ball:getPoint()
    love.graphics.circle("fill", x, y, BALL_RADIUS)
end
