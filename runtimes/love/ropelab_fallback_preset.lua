-- Reads the lines that an export adds to a preset for the fallback, which has no reader for the preset itself.
-- src/export/fallback.rs describes them.

local MARK = "// For the portable solver"
local EDITED = "ropelab: this preset was edited after its export, so it cannot run where there is no library. "
    .. "Make the change in its source and export again, or call world:set"
local SECTIONS = { world = "worlds", material = "materials", rope = "ropes", anchor = "anchors", weight = "weights" }
SECTIONS.obstacle = "obstacles"

local function checksum(text)
    local sum = 0
    for letter in text:gmatch("[!-~]") do
        sum = (sum * 31 + letter:byte()) % 1000003
    end
    return sum
end

--- Whether a preset's text has changed since an export listed it.
local function isEdited(text)
    local start = type(text) == "string" and text:find(MARK, 1, true)
    return start and tonumber(text:match("//> checksum (%d+)", start)) ~= checksum(text:sub(1, start - 1))
end

local latestText, latest

--- Gives a list of each kind of section. A section has the numbers of its first line, and a list for each of its keys.
local function read(text)
    if text ~= nil and text == latestText then
        return latest
    end
    local start = type(text) == "string" and text:find(MARK, 1, true)
    if not start then
        error("ropelab: with no library, a preset must come from `ropelab export --to love`", 3)
    elseif isEdited(text) then
        error(EDITED, 3)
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

local hasWarned = false

--- For a game that has the library here, and would first meet the refusal once it has shipped.
local function warnIfEdited(text)
    if not hasWarned and isEdited(text) then
        hasWarned = true
        io.stderr:write(EDITED, "\n")
    end
end

return { read = read, warnIfEdited = warnIfEdited }
