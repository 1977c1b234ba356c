local ropelab = require("ropelab")

local STEP, MASS = 1 / 60, 70
local physics = love.physics.newWorld(0, 981) -- The preset's gravity.
local player = love.physics.newBody(physics, 200, 250, "dynamic")
player:setMass(MASS)

local ropes = ropelab.newWorld(require("grappling_swing_preset"), { empty = true }) -- The tuning, without the scene.
local rope = ropes:newRope(400, 50, player:getPosition())
rope:newAnchor(1, 400, 50)
local grip = rope:newWeight(rope:getNodeCount(), MASS, 0)
local owed = 0

function love.update(dt)
    owed = math.min(owed + dt, 0.25)
    while owed >= STEP do
        owed = owed - STEP
        local right = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
        player:applyLinearImpulse(right * 200 * MASS * STEP, 0)
        if grip then
            grip:setBody(MASS, player:getX(), player:getY(), player:getLinearVelocity())
        end
        ropes:update(STEP)
        if grip then
            player:applyLinearImpulse(grip:getBodyImpulse())
        end
        physics:update(STEP)
    end
end

function love.keypressed(key)
    if key == "space" and grip then
        grip:remove()
        grip = nil
    end
end

function love.draw()
    for _, piece in ipairs(rope:getPieces()) do
        love.graphics.line(piece)
    end
    love.graphics.circle("fill", player:getX(), player:getY(), 14)
end
