-- The names and habits of Lua 5.1 that 5.4 dropped. What they call is held in locals, which no script can replace.

local G, type, select, next, unpack, gsub = _G, type, select, next, table.unpack, string.gsub
local floor, ceil, log, format, random = math.floor, math.ceil, math.log, string.format, math.random
local function whole(n)
  if type(n) ~= "number" then return n end
  return n < 0 and ceil(n) or floor(n)
end

G.unpack, G.loadstring, string.gfind = unpack, G.load, string.gmatch
function G.getfenv() return G end
G.gcinfo = G.collectgarbage

math.mod, math.atan2 = math.fmod, math.atan
function math.pow(x, y) return x ^ y end
function math.log10(x) return log(x, 10) end
function math.ldexp(m, e) return m * 2.0 ^ e end
function math.frexp(x)
  local e = x == 0 and 0 or floor(log(x < 0 and -x or x, 2)) + 1
  return x / 2.0 ^ e, e
end
local exp = math.exp
function math.sinh(x) return (exp(x) - exp(-x)) / 2 end
function math.cosh(x) return (exp(x) + exp(-x)) / 2 end
function math.tanh(x) return 1 - 2 / (exp(2 * x) + 1) end
local function onNumbers(choose)
  return function(...)
    local values = { ... }
    for index = 1, select("#", ...) do values[index] = values[index] + 0 end
    return choose(unpack(values))
  end
end
math.max, math.min = onNumbers(math.max), onNumbers(math.min)
function math.random(m, n)
  if n then return random(whole(m), whole(n)) elseif m then return random(whole(m)) end
  return random()
end

function table.getn(t) return #t end
function table.setn() end
local insert, remove = table.insert, table.remove
function table.insert(t, ...)
  local position, value = ...
  if select("#", ...) == 2 and position > #t then t[position] = value else insert(t, ...) end
end
function table.remove(t, position)
  if not position or (position >= 1 and position <= #t) then return remove(t, position) end
end
function table.maxn(t)
  local most = 0
  for key in next, t do
    if type(key) == "number" and key > most then most = key end
  end
  return most
end
local function visitor(iterate)
  return function(t, visit)
    for key, value in iterate(t) do
      local result = visit(key, value)
      if result ~= nil then return result end
    end
  end
end
table.foreach, table.foreachi = visitor(G.pairs), visitor(ipairs)

local rep, sub, gmatch, find = string.rep, string.sub, string.gmatch, string.find
function string.rep(s, n, separator) return rep(s, whole(n), separator) end
function string.sub(s, i, j) return sub(s, whole(i), whole(j)) end
function string.gsub(s, pattern, replacement, n)
  if type(replacement) == "string" then
    replacement = gsub(replacement, "%%(.)", function(after) return find(after, "[^%d%%]") and after end)
  end
  return gsub(s, pattern, replacement, n)
end
function string.format(pattern, ...)
  -- Only a conversion of whole numbers needs the work below.
  if type(pattern) ~= "string" or not find(pattern, "%%[-+ #%d.]*[cdioxX]") then return format(pattern, ...) end
  local values, at = { ... }, 0
  for conversion in gmatch(pattern, "%%[-+ #%d.]*(.)") do
    if conversion ~= "%" then at = at + 1 end
    if find("cdioxX", conversion, 1, true) then values[at] = whole(values[at]) end
  end
  return format(pattern, unpack(values, 1, select("#", ...)))
end
