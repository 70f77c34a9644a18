-- The rules that the limits in the units files cannot express, because they span units.

local function isIn(unit, category)
  for _, name in ipairs(unit.categories) do
    if name == category then return true end
  end
  return false
end

local leaders, followers, commands, levyCost = 0, 0, 0, 0

for _, unit in twArmy:units() do
  if isIn(unit, "Leaders") then
    leaders = leaders + 1
    -- "commands" is not among the displayFields, so only scripts see it.
    commands = commands + unit.extra.commands
  else
    followers = followers + 1
  end
  if isIn(unit, "Levy") then levyCost = levyCost + unit.cost end
end

if leaders == 0 then
  twError("A warband needs a leader. Add a Tide Warden or a Lantern Witch.")
elseif followers > commands then
  twError(string.format(
    "The leaders can command %g units, but the warband has %g. Add a leader or drop a unit.",
    commands, followers))
end

if levyCost < twArmy.cost / 4 then
  twError(string.format(
    "Levy must make up a quarter of the points: %g are needed, and the warband has %g.",
    twArmy.cost / 4, levyCost))
end

local unspent = twArmy.size - twArmy.cost
if unspent > twArmy.size / 10 then
  twNotice(string.format("%g points are still unspent.", unspent))
end
