-- Floyd and Warshall's algorithm.
local n, seed, total, distance = tonumber(arg[1]), 1, 0, {}
for i = 1, n do
  local row = {}
  for j = 1, n do
    seed = seed * 48271 % 2147483647
    row[j] = i == j and 0 or 1 + seed % 10000
  end
  distance[i] = row
end
for k = 1, n do
  local onward = distance[k]
  for i = 1, n do
    local row = distance[i]
    local first_leg = row[k]
    for j = 1, n do
      local through = first_leg + onward[j]
      if through < row[j] then row[j] = through end
    end
  end
end
for _, row in ipairs(distance) do
  for j = 1, n do
    total = total + row[j]
  end
end
print(total)
