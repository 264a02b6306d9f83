-- A table with integer keys.
local seed, total, size, entries = 1, 0, 0, {}
for i = 0, tonumber(arg[1]) - 1 do
  seed = seed * 48271 % 2147483647
  local key = seed % 400000 * 7919
  local value = entries[key]
  if value then
    total, size, entries[key] = total + value, size - 1, nil
  else
    size, entries[key] = size + 1, i
  end
end
print(size .. " " .. total)
