-- twArmy and the other tw names, built from the lists that army-data.ts writes.
-- What they call is held in locals, which no script can replace.

local emit, readData = ...
local G, type, select, tostring, ipairs, next = _G, type, select, tostring, ipairs, next
local setmetatable = setmetatable
local error, load, lower, rep = error, load, string.lower, string.rep
local getmetatable, rawget, concat, sort, gsub = getmetatable, rawget, table.concat, table.sort, string.gsub

local army, definitions, groups, items, hosts, moduleNumbers, modules
army, definitions, groups, items, hosts, G.twErrors, G.twWarnings, G.twNotices, moduleNumbers, modules = readData()

local function copy(t)
  local result = {}
  for key, value in next, t do result[key] = value end
  return result
end

local childrenOf, rowOf, itemAt = { [0] = {} }, {}, {}

-- Few scripts read these lists, so each is made when it is first asked for.
local LISTS = { tags = true, terms = true, profiles = true }
local traits = {}
function traits.__index(item, key)
  local row = rowOf[item]
  if key == "joins" then return itemAt[hosts[row] or 0] end
  if not (row and LISTS[key]) then return nil end
  item[key] = copy(definitions[items[row][1]][key] or {})
  return item[key]
end

-- Definitions are numbered in the order of their first items.
local taken = 0
for index, row in ipairs(items) do
  local definition, siblings = definitions[row[1]], childrenOf[row[2]] or {}
  local group = groups[row[5]]
  childrenOf[row[2]] = siblings
  -- The first item of a definition takes its tables, and the others copy them.
  local categories, extra = definition[6], definition[7]
  if row[1] > taken then taken = row[1] else categories, extra = copy(categories), copy(extra) end
  -- With over 16 keys here, every item would take twice the room.
  local item = {
    uid = definition[1], name = definition[2], defaultName = definition[2], description = definition[3],
    baseCost = definition[4], costPerUnit = definition[5],
    categories = categories, extra = extra, thumbnail = definition[8],
    count = row[3], cost = row[4], group = group and group[1], groupUid = group and group[2],
    groupPath = group and (group[3] or group[2]),
    bonuses = function() return ipairs(childrenOf[index] or {}) end,
  }
  if row.nickname or row.notes or definition.allied then
    item.nickname, item.notes, item.allied = row.nickname, row.notes, definition.allied
  end
  siblings[#siblings + 1], rowOf[item], itemAt[index] = setmetatable(item, traits), index, item
end
local units = childrenOf[0]
function army.units() return ipairs(units) end
G.twArmy = army

local function describe(value, depth)
  if type(value) == "string" then return value end
  local meta = getmetatable(value)
  if type(value) ~= "table" or (type(meta) == "table" and rawget(meta, "__tostring")) then return tostring(value) end
  if depth > 2 then return "{...}" end
  local parts, named = {}, {}
  for index, item in ipairs(value) do parts[index] = describe(item, depth + 1) end
  for key, item in next, value do
    if not parts[key] and type(item) ~= "function" then
      named[#named + 1] = describe(key, depth + 1) .. " = " .. describe(item, depth + 1)
    end
  end
  sort(named)
  for _, pair in ipairs(named) do parts[#parts + 1] = pair end
  return "{" .. concat(parts, ", ") .. "}"
end

local function writer(channel, separator)
  return function(...)
    local count = select("#", ...)
    if count == 1 and type((...)) == "string" then return emit(channel, ...) end
    local parts = { ... }
    for index = 1, count do parts[index] = describe(parts[index], 1) end
    emit(channel, concat(parts, separator))
  end
end
G.twError, G.twWarning, G.twNotice, G.twPrint = writer(0, " "), writer(1, " "), writer(2, " "), writer(3, "")

local function pointer(name, channel)
  return function(item, ...)
    if item ~= nil and not rowOf[item] then error(name .. " takes a unit or an option first, and then the message", 2) end
    writer(channel + 4 * (rowOf[item] or 0), " ")(...)
  end
end
G.twErrorAt, G.twWarningAt, G.twNoticeAt = pointer("twErrorAt", 0), pointer("twWarningAt", 1), pointer("twNoticeAt", 2)

local entities = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&#39;" }
function G.twEscape(text)
  if text == nil then return "" end
  return (gsub(describe(text, 1), [=[[&<>"']]=], entities))
end

-- A module is loaded under the script's own name, on the lines that job.ts set aside for it.
local loaded, LOADING = {}, {}
function G.require(name)
  local key = gsub(gsub(gsub(lower(tostring(name)), "%.lua$", ""), "[/\\]", "."), "^%.%.", "")
  local number = moduleNumbers[key]
  if not number then error('the ruleset has no Lua file "' .. tostring(name) .. '" to require', 2) end
  if loaded[number] == LOADING then error('"' .. name .. '" is required again before it has ended', 2) end
  if loaded[number] == nil then
    loaded[number] = LOADING
    local chunk, fault = load(rep("\n", modules[number][1]) .. modules[number][2], "=script")
    if not chunk then error(fault, 0) end
    local result = chunk(name)
    loaded[number] = result == nil or result
  end
  return loaded[number]
end
