/** The names and habits of Lua 5.1 that 5.4 dropped. */
export const LUA_51: string = `
local floor, ceil, log, format, random = math.floor, math.ceil, math.log, string.format, math.random
local function whole(n)
  if type(n) ~= "number" then return n end
  return n < 0 and ceil(n) or floor(n)
end

G.unpack, G.loadstring, string.gfind = unpack, G.load, string.gmatch
function G.getfenv() return G end

math.mod, math.atan2 = math.fmod, math.atan
function math.pow(x, y) return x ^ y end
function math.log10(x) return log(x, 10) end
function math.ldexp(m, e) return m * 2.0 ^ e end
function math.random(m, n)
  if n then return random(whole(m), whole(n)) elseif m then return random(whole(m)) end
  return random()
end

function table.getn(t) return #t end
function table.setn() end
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
function string.format(pattern, ...)
  local values, at = { ... }, 0
  for conversion in gmatch(pattern, "%%[-+ #%d.]*(.)") do
    if conversion ~= "%" then at = at + 1 end
    if find("cdioxX", conversion, 1, true) then values[at] = whole(values[at]) end
  end
  return format(pattern, unpack(values, 1, select("#", ...)))
end
`;
