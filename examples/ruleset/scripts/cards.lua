-- One card for each unit. The layout is made of tables, so that it survives conversion to PDF.

local FIELDS = { "Move", "Fight", "Shoot", "Save", "Wounds", "Nerve" }

local STYLE = [[
<style>
  h1 { color: #1f6473; }
  h2 { color: #1f6473; font-size: 18px; border-bottom: 2px solid #e5b04a; }
  th { color: #f7f0dc; background: #1d2b33; text-align: center; }
  td { color: #1d2b33; }
  .stat { background: #f7f0dc; text-align: center; }
  .model { background: #f7f0dc; font-weight: bold; text-align: left; }
  .aside { color: #5b6670; font-size: 13px; }
  .errors { color: #a8432f; }
  .warnings { color: #7a5433; }
  .notices { color: #1f6473; }
</style>
]]

local function tag(name, text, class)
  local attribute = class and ' class="' .. class .. '"' or ""
  return "<" .. name .. attribute .. ">" .. twEscape(tostring(text)) .. "</" .. name .. ">"
end

local function points(cost)
  if cost == 0 then return "free" end
  return string.format("%g pts", cost)
end

local function counted(name, count)
  if count == 1 then return name end
  return string.format("%g × %s", count, name)
end

local function printFindings(title, class, messages)
  if #messages == 0 then return end
  twPrint(tag("h3", title, class), "<ul>")
  for _, message in ipairs(messages) do twPrint(tag("li", message, class)) end
  twPrint("</ul>")
end

-- Mounts and companions are options with fields of their own, at any depth.
local function printStatRows(item)
  if next(item.extra) then
    twPrint("<tr>", tag("td", item.defaultName, "model"))
    for _, field in ipairs(FIELDS) do twPrint(tag("td", item.extra[field] or "-", "stat")) end
    twPrint("</tr>")
  end
  for _, option in item.bonuses() do printStatRows(option) end
end

-- An item's cost holds all that is under it. Each line shows its own share, so that a card adds up to its heading.
-- The options of a unit are paid for once; those of an option, once for each of it.
local function ownCost(item, each)
  local cost = item.cost
  for _, option in item.bonuses() do cost = cost - option.cost * each end
  return cost
end

local function optionList(item, copies)
  local lines = {}
  for _, option in item.bonuses() do
    local count = option.count * copies
    lines[#lines + 1] = string.format("<li>%s (%s) %s%s</li>",
      tag("b", counted(option.name, count)), points(ownCost(option, option.count) * copies),
      tag("span", option.description, "aside"), optionList(option, count))
  end
  if #lines == 0 then return "" end
  return "<ul>" .. table.concat(lines) .. "</ul>"
end

local function printCard(unit)
  twPrint(tag("h2", counted(unit.name, unit.count) .. " · " .. points(unit.cost)))
  twPrint('<table><tr><td><img src="', twEscape(unit.thumbnail), '" alt="" width="72" height="72"></td>')
  twPrint("<td>", tag("b", table.concat(unit.categories, ", ")), tag("p", unit.description, "aside"))
  twPrint("</td></tr></table>")

  twPrint("<table><tr>", tag("th", "Model"))
  for _, field in ipairs(FIELDS) do twPrint(tag("th", field)) end
  twPrint("</tr>")
  printStatRows(unit)
  twPrint("</table>")
  local options = optionList(unit, 1)
  if options ~= "" then twPrint(tag("p", "Base cost: " .. points(ownCost(unit, 1))), options) end
end

twPrint(STYLE, tag("h1", twArmy.name))
twPrint(tag("p", string.format("%s · %g of %g points", twArmy.ruleset.name, twArmy.cost, twArmy.size), "aside"))
printFindings("Errors", "errors", twErrors)
printFindings("Warnings", "warnings", twWarnings)
printFindings("Notices", "notices", twNotices)
for _, unit in twArmy:units() do printCard(unit) end
