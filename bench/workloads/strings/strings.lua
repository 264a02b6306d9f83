-- Build, split, join and replace.
local find, sub, byte, upper, concat = string.find, string.sub, string.byte, string.upper, table.concat

local function split(text, separator)
  local parts, count, start = {}, 1, 1
  while true do
    local first, last = find(text, separator, start, true)
    if not first then break end
    parts[count], count, start = sub(text, start, first - 1), count + 1, last + 1
  end
  parts[count] = sub(text, start)
  return parts
end

local seed, bytes, shouted, seven = 1, 0, 0, byte("7")
for _ = 1, tonumber(arg[1]) do
  local pieces = { "start" }
  for i = 2, 2001 do
    seed = seed * 48271 % 2147483647
    pieces[i] = seed % 100000
  end
  local words = split(concat(pieces, " item"), " ")
  for i = 1, #words do
    if byte(words[i], -1) == seven then words[i] = upper(words[i]) end
  end
  local joined = concat(words, ", "):gsub("item1", "#")
  bytes, shouted = bytes + #joined, shouted + #split(joined, "ITEM") - 1
end
print(bytes .. " " .. shouted)
