-- Made by Muster from a sheet of rules. The rules stand at the end, after the words that they are written in.

-- Everything in the army, under each key that a rule can ask for. `times` is how often it is taken.
local taken = {}

local function note(key, entry)
  taken[key] = taken[key] or {}
  table.insert(taken[key], entry)
end

-- An option is known by its id, by its path in its unit, and by that path with the unit.
local function noteOptions(owner, unit, times, above)
  for _, item in owner:bonuses() do
    local entry = { item = item, unit = unit, times = times * item.count, points = times * item.cost }
    local path = above .. "/" .. (item.groupPath and item.groupPath .. "/" or "") .. item.uid
    note("option " .. item.uid, entry)
    note("option " .. path, entry)
    note("option " .. unit.uid .. path, entry)
    noteOptions(item, unit, times * item.count, path)
  end
end

for _, item in twArmy:units() do
  local entry = { item = item, unit = item, times = 1, points = item.cost, models = item.count }
  note("army", entry)
  note("unit " .. item.uid, entry)
  for _, name in ipairs(item.categories) do note("category " .. name, entry) end
  noteOptions(item, item, 1, "")
end

-- What a rule is about.

local function subject(kind)
  return function(name, keys)
    local entries = {}
    for _, key in ipairs(keys) do
      for _, entry in ipairs(taken[kind .. " " .. key] or {}) do table.insert(entries, entry) end
    end
    return { name = name, entries = entries, isOfUnits = kind == "category" }
  end
end
local category, unit, option = subject("category"), subject("unit"), subject("option")
local function army() return { entries = taken.army or {}, isOfUnits = true } end

-- How much of it. With `per`, so much for each full `per` points of the army's size.

local function digits(number) return string.format("%.12g", number) end

local function amount(measure)
  return function(number, per)
    if not per then return { measure = measure, limit = number, reason = "" } end
    local reason = " (" .. digits(number) .. " for each " .. digits(per) .. " points of its size)"
    return { measure = measure, limit = number * math.floor(twArmy.size / per + 1e-9), reason = reason }
  end
end
local times, points, models = amount("times"), amount("points"), amount("models")

local function percent(number)
  return { measure = "points", limit = twArmy.size * number / 100, reason = " (" .. digits(number) .. "% of its size)" }
end

local function phrase(what, bound)
  local noun = ({ points = "point", models = "model", times = what.isOfUnits and "unit" })[bound.measure]
  if not noun then return digits(bound.limit) .. " of " .. what.name .. bound.reason end
  local counted = digits(bound.limit) .. " " .. noun .. (bound.limit == 1 and "" or "s")
  return counted .. (what.name and " of " .. what.name or "") .. bound.reason
end

-- The sum, and the item that takes it past the limit.
local function total(what, bound)
  local sum, last = 0, nil
  for _, entry in ipairs(what.entries) do
    sum = sum + entry[bound.measure]
    if sum > bound.limit + 1e-9 then last = last or entry.item end
  end
  return sum, last
end

-- The kinds of rule.

local function atLeast(what, bound, message)
  local sum = total(what, bound)
  if sum < bound.limit - 1e-9 then
    twError(message or "The army needs at least " .. phrase(what, bound) .. ", but has " .. digits(sum) .. ".")
  end
end

local function atMost(what, bound, message)
  local sum, item = total(what, bound)
  if sum > bound.limit + 1e-9 then
    twErrorAt(item, message or "The army may have at most " .. phrase(what, bound) .. ", but has " .. digits(sum) .. ".")
  end
end

local function eachAtMost(all, bound, message)
  for _, what in ipairs(all) do atMost(what, bound, message) end
end

-- Calls `judge` for each item of `what`, with one of `other` that is not itself, until that gives true for its scope.
local function beside(what, other, inSameUnit, judge)
  local others, done = {}, {}
  for _, entry in ipairs(other.entries) do
    local scope = inSameUnit and entry.unit or twArmy
    others[scope] = others[scope] or {}
    table.insert(others[scope], entry.item)
  end
  for _, entry in ipairs(what.entries) do
    local scope = inSameUnit and entry.unit or twArmy
    local near = others[scope] or {}
    done[scope] = done[scope] or judge(entry.item, near[1] ~= entry.item and near[1] or near[2])
  end
end

local function requires(what, other, inSameUnit, message)
  beside(what, other, inSameUnit, function(item, found)
    if found then return false end
    twErrorAt(item, message or item.name .. " requires " .. other.name .. (inSameUnit and " in the same unit." or " in the army."))
    return true
  end)
end

local function excludes(what, other, inSameUnit, message)
  beside(what, other, inSameUnit, function(item, found)
    if not found then return false end
    twErrorAt(item, message or item.name .. " cannot be in the same " .. (inSameUnit and "unit" or "army") .. " as " .. found.name .. ".")
    return true
  end)
end

local IN_THE_ARMY, IN_THE_SAME_UNIT = false, true

-- The rules.

