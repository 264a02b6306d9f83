-- Counting words in a table.
local letter = {}
for i = 0, 25 do
  letter[i] = string.char(97 + i)
end

local function spell(rest)
  local word = "w"
  while rest > 0 do
    word, rest = word .. letter[rest % 26], rest // 26
  end
  return word
end

local seed, counts = 1, {}
for i = 0, tonumber(arg[1]) - 1 do
  seed = seed * 48271 % 2147483647
  local word = spell(seed % (1 + i % 100000))
  counts[word] = (counts[word] or 0) + 1
end
local distinct, letters, most = 0, 0, 0
for word, seen in pairs(counts) do
  distinct, letters = distinct + 1, letters + seen * #word
  if seen > most then most = seen end
end
print(distinct .. " " .. letters .. " " .. most)
