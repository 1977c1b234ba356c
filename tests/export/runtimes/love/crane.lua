-- Plays the game of crane.rs.

local ropelab = require("ropelab")

local function show(...)
    for _, number in ipairs({ ... }) do
        io.write(("%.17g "):format(number))
    end
end

local function run(world, steps)
    for _ = 1, steps do
        world:step()
        for _, one in ipairs(world:getBreaks()) do
            assert(not one.cameOff and one.attachment == world:getAttachment(3))
            show(one.attachment.id, one.time, one.x)
        end
    end
end

local function refuses(words, call, ...)
    local passed, message = pcall(call, ...)
    assert(not passed and message:find(words, 1, true), message)
end

function love.load()
    local world = ropelab.newWorld((love.filesystem.read("level.ron")))
    world:set("reeling", "Spool")
    world:set("stretch_limit_percent", 0.1)
    local hoist, line, player, air = world:getRope(1), world:getRope(2), world:getPlayer(), { drag = 0.5 }

    local load = world:newRectangleBody(10, 215, 40, 30, 200, { degrees = 5, drag = 0.5 })
    local trolley = world:newCapsuleBody(340, 20, 5, 20, 5, air)
    local lamp = world:newCircleBody(150, -100, 10, 2, air)
    local wedge = world:newPolygonBody(200, -900, { 0, 0, 30, 0, 0, 20 }, 3, air)
    local hook = world:attach({ rope = hoist, node = 11 }, { body = load, x = -10, y = -15 })
    local eye = world:attach({ rope = line, along = 0.1 }, { body = trolley, y = -10 }, { friction = 0.05 })
    local nail = world:attach({ x = 150, y = -120 }, { body = lamp, y = -20 }, { breakForce = 5 })

    wedge:push(300, 0, 200, -890)
    wedge:spin(500)
    line:setNumberedLoad(4, 0.5, 4)
    line:setNumberedLoad(5, 0.7, 6)
    hoist:reel(-50)
    line:setForce(16, 3, -20)
    wedge:setForce(2, -1, 0.05)
    world:newWeight(-900, 0, 1, 5):setForce(-4, 0)
    world:setSideGravity(20)
    assert(not world:grab(0, -500, 10) and world:grab(660, 92, 10))
    world:movePointer(660, 95)
    player:hold()
    player:steer(-0.3, 1)
    run(world, 60)
    world:setBlend(0.5)

    local turned, _, y, degrees = wedge:getState(), load:getPose()
    show(y, degrees, turned.x, turned.degrees, turned.centreY, turned.vx)
    show(turned.spin, turned.mass, turned.inertia, hoist:getNodesPaidOut())
    local hooked, slid = hook:getState(), eye:getState()
    assert(hooked.intact and not nail:getState().intact and slid.a.rope == line and slid.b.body == trolley)
    show(hooked.a.node - 1, slid.a.along, slid.b.y, hooked.forceY, slid.points[1], slid.points[4])
    local climber = player:getState()
    assert(climber.rope == world:getRope(3) and not climber.rides)
    show(climber.y, climber.vx, climber.height, climber.along)

    world:letGo()
    player:ride()
    run(world, 5)
    assert(player:getState().rides)
    player:letGo()
    assert(player:getState().rope == nil)
    wedge:remove()
    nail:remove()
    refuses("body", wedge.spin, wedge, 1)
    refuses("an end needs", world.attach, world, {}, { body = load })
    refuses("whole number", world.attach, world, { rope = hoist }, { body = load })
    run(world, 5)
    local own = trolley:getState()
    trolley:handIn(6, 300, own.centreX, own.centreY, own.degrees, own.vx, own.vy, 90)
    run(world, 1)
    show(trolley:getImpulse())
    assert(world:getBodies()[2] == world:getBody(2))
    show(#world:getBodies(), #world:getAttachments())
    print("\n" .. world:getHash())
    love.event.quit()
end
