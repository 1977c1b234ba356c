-- Reads the lines that an export adds to a preset for the fallback, which has no reader for the preset itself.
-- src/export/fallback.rs describes them.

local MARK = "// For the portable solver"
local SECTIONS = { world = "worlds", material = "materials", rope = "ropes", anchor = "anchors", weight = "weights" }
SECTIONS.obstacle = "obstacles"

local function checksum(text)
    local sum = 0
    for letter in text:gmatch("[!-~]") do
        sum = (sum * 31 + letter:byte()) % 1000003
    end
    return sum
end

local latestText, latest

--- Gives a list of each kind of section. A section has the numbers of its first line, and a list for each of its keys.
return function(text)
    if text ~= nil and text == latestText then
        return latest
    end
    local start = type(text) == "string" and text:find(MARK, 1, true)
    if not start or tonumber(text:match("//> checksum (%d+)", start)) ~= checksum(text:sub(1, start - 1)) then
        error("ropelab: with no library, a preset must be just as `ropelab export --to love` wrote it", 3)
    end
    local preset, sections = { lacks = text:match("//> lacks ([^\r\n]+)", start) }, {}
    for _, list in pairs(SECTIONS) do
        preset[list] = {}
    end
    for word, rest in text:sub(start):gmatch("//> (%S+)([^\n]*)") do
        local numbers = {}
        for number in rest:gmatch("%S+") do
            numbers[#numbers + 1] = tonumber(number)
        end
        if SECTIONS[word] then
            sections[#sections + 1], numbers.keys = numbers, {}
            table.insert(preset[SECTIONS[word]], numbers)
        elseif #sections > 0 then
            sections[#sections].keys[word] = numbers
        end
    end
    latestText, latest = text, preset
    return preset
end
