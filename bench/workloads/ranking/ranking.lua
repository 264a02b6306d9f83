-- The library's sort, on records. The order is total, so it need not be stable.
local function outranks(a, b)
  local first, second = a.score, b.score
  if first ~= second then return first > second end
  return a.number < b.number
end

local seed = 1
for _ = 1, tonumber(arg[1]) do
  local players, hash = {}, 0
  for i = 1, 50000 do
    seed = seed * 48271 % 2147483647
    players[i] = { number = i - 1, score = seed % 10000 }
  end
  table.sort(players, outranks)
  for i = 1, #players do
    hash = (hash * 31 + players[i].number) % 1000000007
  end
  print(hash)
end
