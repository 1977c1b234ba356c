function love.conf(config)
    for _, module in ipairs({ "audio", "graphics", "joystick", "sound", "window" }) do
        config.modules[module] = false
    end
end

function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
end
