-- Drives `ail lsp` from a real Neovim, set up with the Lua block of docs/editor.md.
-- The lines that are asked about hold characters of two, three and four bytes before the position in question.
local folder = vim.fn.tempname() .. " é"
local TIMEOUT_MS = 60000

local library = {
  "(module shapes",
  '  (const sides (doc "Of a square.") (type (con Int)) (body 4)))',
}
local program = {
  "(module main (import shapes)",
  "  (fn main (type (fn-type (params) (ret (con Unit)) (effects IO))) (params)",
  '    (body (let _ "é😀") (let größe shapes.sides)',
  '      (app print (str "日本😀" größe gröse)))))',
}

local function same(found, wanted)
  assert(vim.deep_equal(found, wanted), "found " .. vim.inspect(found) .. ", wanted " .. vim.inspect(wanted))
end

local function contains(text, part)
  assert(text:find(part, 1, true), vim.inspect(text) .. " lacks " .. part)
end

local function open(name)
  vim.cmd("edit " .. vim.fn.fnameescape(folder .. "/" .. name))
  return vim.api.nvim_get_current_buf()
end

local function line(number)
  return vim.fn.getline(number)
end

-- The byte column, from 0, at which the text starts.
local function column(number, text)
  return line(number):find(text, 1, true) - 1
end

-- Waits until the buffer's one error says this, or without `words`, until it has none.
local function await_error(buffer, words)
  local function arrived()
    local errors = vim.diagnostic.get(buffer)
    return #errors == (words and 1 or 0) and (not words or errors[1].message:find(words, 1, true) ~= nil)
  end
  assert(vim.wait(TIMEOUT_MS, arrived), vim.inspect({ wanted = words, found = vim.diagnostic.get(buffer) }))
  return vim.diagnostic.get(buffer)[1]
end

local function request(method, params)
  local _, reply = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, TIMEOUT_MS)))
  return reply.result
end

local function request_at(method, number, text)
  vim.api.nvim_win_set_cursor(0, { number, column(number, text) })
  return request(method, vim.lsp.util.make_position_params())
end

local function labels_at(number, text)
  return vim.tbl_map(function(item)
    return item.label
  end, request_at("completion", number, text))
end

local function jump_from(number, text)
  vim.lsp.util.jump_to_location(request_at("definition", number, text), "utf-16")
end

local function an_error_is_marked_and_its_quick_fix_mends_it(main)
  local found = await_error(main, "unknown name `gröse`")
  same({ found.lnum, found.col, found.end_col }, { 3, column(4, "gröse"), column(4, "gröse") + #"gröse" })
  vim.api.nvim_win_set_cursor(0, { 4, found.col })
  vim.lsp.util.apply_workspace_edit(request("codeAction", vim.lsp.util.make_range_params())[1].edit, "utf-16")
  contains(line(4), '"日本😀" größe größe)')
  await_error(main)
end

local function hover_gives_types_and_docs()
  contains(request_at("hover", 4, "größe").contents.value, "größe : (con Int)")
  contains(request_at("hover", 3, "shapes.sides").contents.value, "Of a square.")
  contains(request_at("hover", 4, "print").contents.value, "print : (fn-type (params (con Str))")
  same(request_at("hover", 4, "日本"), nil)
end

local function definitions_are_found_here_in_imports_and_in_the_prelude()
  jump_from(4, "größe")
  same(vim.api.nvim_win_get_cursor(0), { 3, column(3, "größe") })
  jump_from(3, "shapes.sides")
  same({ vim.fn.expand("%:t"), vim.fn.expand("<cword>") }, { "shapes.ail", "sides" })
  open("main.ail")
  jump_from(4, "print")
  same({ vim.fn.expand("%:t"), vim.trim(line(".")) }, { "general.ail", "(fn print" })
  request("hover", vim.lsp.util.make_position_params()) -- its diagnostics come before the reply
  same(vim.diagnostic.get(0), {})
  open("main.ail")
end

local function completion_works_in_an_unfinished_line(main)
  vim.fn.append(3, "      (app list_pus grö shapes.s (do io/read_l (the (con Fl (for-y ;")
  same(labels_at(4, " grö"), { "list_push" })
  same(labels_at(4, " shapes"), { "größe" })
  same(labels_at(4, " (do"), { "shapes.sides" })
  same(labels_at(4, " (the"), { "io/read_line" })
  same(labels_at(4, " (for"), { "Float" })
  same(labels_at(4, " ;"), { "for-yield" })
  vim.cmd("4delete")
  await_error(main)
end

local function an_import_sees_unsaved_text(main)
  open("shapes.ail")
  vim.fn.setline(2, (library[2]:gsub("sides", "edges")))
  await_error(main, "shapes.sides")
  vim.fn.setline(2, (library[2]:gsub("4", "true")))
  open("main.ail")
  same(await_error(main, "shapes.ail:2: expected `(con Int)`").lnum, 0)
end

local function formatting_equals_ail_fmt(main)
  local wanted = vim.fn.systemlist({ "ail", "fmt", "-" }, vim.fn.getline(1, "$"))
  assert(#wanted > #program)
  vim.lsp.util.apply_text_edits(request("formatting", vim.lsp.util.make_formatting_params()), main, "utf-16")
  same(vim.fn.getline(1, "$"), wanted)
end

local function lines_typed_beside_a_stray_byte_survive_formatting(main)
  vim.fn.append(0, { "; typed", "; caf\233" })
  same(await_error(main, "byte 0xE9 is not valid UTF-8").lnum, 1)
  same(request("formatting", vim.lsp.util.make_formatting_params()), nil)
  vim.fn.setline(2, "; café   ")
  await_error(main, "shapes.ail:2")
  vim.lsp.util.apply_text_edits(request("formatting", vim.lsp.util.make_formatting_params()), main, "utf-16")
  same(vim.fn.getline(1, 2), { "; typed", "; café" })
end

local function run()
  vim.fn.mkdir(folder)
  vim.fn.writefile(library, folder .. "/shapes.ail")
  vim.fn.writefile(program, folder .. "/main.ail")
  vim.env.XDG_CACHE_HOME = folder .. "/cache"
  vim.o.hidden = true
  local page = table.concat(vim.fn.readfile("docs/editor.md"), "\n")
  assert(loadstring(page:match("```lua\n(.-)```")))()

  local main = open("main.ail")
  an_error_is_marked_and_its_quick_fix_mends_it(main)
  hover_gives_types_and_docs()
  definitions_are_found_here_in_imports_and_in_the_prelude()
  completion_works_in_an_unfinished_line(main)
  an_import_sees_unsaved_text(main)
  formatting_equals_ail_fmt(main)
  lines_typed_beside_a_stray_byte_survive_formatting(main)
end

local passed, failure = xpcall(run, debug.traceback)
io.stderr:write(passed and "passed\n" or failure .. "\n")
vim.fn.delete(folder, "rf")
vim.cmd(passed and "qall!" or "cquit!")
