-- Opens sample.ail, and writes each run of highlighted text to groups.txt as `GROUP text`.
vim.cmd("edit sample.ail")
local runs = {}
for number, text in ipairs(vim.fn.getline(1, "$")) do
  local previous = ""
  for column = 1, #text do
    local group = vim.fn.synIDattr(vim.fn.synID(number, column, true), "name")
    if group ~= "" and group ~= previous then
      table.insert(runs, group .. " ")
    end
    if group ~= "" then
      runs[#runs] = runs[#runs] .. text:sub(column, column)
    end
    previous = group
  end
end
vim.fn.writefile(runs, "groups.txt")
