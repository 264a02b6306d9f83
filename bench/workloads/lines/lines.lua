-- Line-by-line IO.
local match, write, tonumber, total = string.match, io.write, tonumber, 0
for line in io.lines() do
  local id, name, quantity, price = match(line, "^([^,]*),([^,]*),([^,]*),([^,]*)$")
  local cost = tonumber(quantity) * tonumber(price)
  write(name .. " #" .. id .. ": " .. cost .. "\n")
  total = total + cost
end
write("total ", total, "\n")
