-- Finds and loads the native library, once for each Lua state, and checks its version. It gives false if none loads.

local ffi = require("ffi")
local declarations = require("ropelab_cdef")

local FILE = ({ Windows = "ropelab.dll", OSX = "libropelab.dylib" })[ffi.os] or "libropelab.so"
local ADVICE = "`ropelab export --to love --with-library` puts the right " .. FILE .. " beside ropelab.lua."
local files = love and love.filesystem

--- The folder of this file, as its loader names it: within the game under LÖVE, and else on the disk.
local folder = debug.getinfo(1, "S").source:match("^@(.*[/\\])") or ""

--- Such as "linux-x86_64". LuaJIT calls Android "Linux" too, so LÖVE is asked first.
local function platform()
    local system = (love and love.system and love.system.getOS() or ffi.os):lower():gsub("^os ?x$", "macos")
    return system .. "-" .. (({ x64 = "x86_64", x86 = "x86_32", arm = "arm32" })[ffi.arch] or ffi.arch)
end

--- On Windows, ffi.load reads a path in the system's old code page, and LÖVE's paths are UTF-8. So the library is
--- loaded by its wide path first. Windows then finds it again by its bare name.
local function loadFrom(path)
    local name = path:match("[/\\]([^/\\]+)$")
    if ffi.os ~= "Windows" or not files or not name then
        return ffi.load(path)
    end
    ffi.cdef([[
        int __stdcall ropelab_widen(unsigned, unsigned long, const char *, int, wchar_t *, int)
            __asm__("MultiByteToWideChar");
        void *__stdcall ropelab_load_wide(const wchar_t *) __asm__("LoadLibraryW");
    ]])
    local utf8, wide = 65001, ffi.new("wchar_t[?]", #path + 1)
    ffi.C.ropelab_widen(utf8, 0, (path:gsub("/", "\\")), -1, wide, #path + 1)
    -- If that fails, ffi.load fails too, and gives the system's reason.
    return ffi.load(ffi.C.ropelab_load_wide(wide) ~= nil and name or path)
end

--- A path that the system can load, for a file of the game. One in an archive is copied to the save directory.
local function onDisk(path)
    local real = files.getRealDirectory(path) .. "/" .. path
    local file = io.open(real, "rb")
    if file then
        file:close()
        return real
    end
    local bytes, copy = assert(files.read(path)), "ropelab-" .. declarations.version .. "-" .. FILE
    -- An equal copy is left alone, since another run of the game may have it loaded.
    if files.read(copy) ~= bytes then
        files.remove(copy)
        assert(files.write(copy, bytes))
    end
    return files.getSaveDirectory() .. "/" .. copy
end

--- Looks in this platform's folder, beside this file, beside main.lua, beside a .love file or a fused game, and where
--- the system keeps libraries.
---@return ffi.namespace*? library, string? path
local function find()
    local paths, problems, own = {}, {}, folder .. platform() .. "/" .. FILE
    if files then
        for _, path in ipairs({ own, folder .. FILE, folder ~= "" and FILE or nil }) do
            if files.getInfo(path) then
                local copied, result = pcall(onDisk, path)
                table.insert(copied and paths or problems, result)
            else
                table.insert(problems, path .. " is not in " .. files.getSource())
            end
        end
        table.insert(paths, files.getSourceBaseDirectory() .. "/" .. FILE)
    else
        table.insert(paths, own)
        table.insert(paths, (folder == "" and "./" or folder) .. FILE)
    end
    table.insert(paths, "ropelab")
    for _, path in ipairs(paths) do
        local loaded, result = pcall(loadFrom, path)
        if loaded then
            return result, path
        end
        table.insert(problems, result)
    end
    local reasons = table.concat(problems, "\n  ")
    io.stderr:write("ropelab: no library loads, so it uses its portable solver:\n  ", reasons, "\n", ADVICE, "\n")
end

--- A version as a number that sorts as it does.
local function rank(version)
    local major, minor, patch = version:match("^(%d+)%.(%d+)%.(%d+)")
    return (major * 1e4 + minor) * 1e4 + patch
end

--- Refuses a library that is older than this wrapper, and warns of a newer one.
local function checkVersion(library, path)
    local hasVersion, version = pcall(function()
        return ffi.string(library.ropelab_version())
    end)
    local found = hasVersion and "is version " .. version or "has no version"
    local mismatch = ("ropelab: %s %s, but ropelab.lua is %s. %s"):format(path, found, declarations.version, ADVICE)
    if not hasVersion or rank(version) < rank(declarations.version) then
        error(mismatch, 0)
    elseif rank(version) > rank(declarations.version) then
        io.stderr:write(mismatch, "\n")
    end
end

-- This outlives a reload of the module. The FFI takes a declaration only once, and if the library were collected it
-- would be unloaded from under the worlds that still use it.
local kept = debug.getregistry()
if not kept.ropelab then
    ffi.cdef(declarations.text)
    kept.ropelab = { version = declarations.version }
elseif kept.ropelab.version ~= declarations.version then
    error(("ropelab: %s is loaded; restart to use %s"):format(kept.ropelab.version, declarations.version), 0)
end
if kept.ropelab.library == nil then
    local library, path = find()
    if library then
        checkVersion(library, path)
    end
    kept.ropelab.library = library or false
end

return kept.ropelab.library
