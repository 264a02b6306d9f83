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
local function await_error(buffer, words, severity)
  local filter = { severity = severity or vim.diagnostic.severity.ERROR }
  local function arrived()
    local errors = vim.diagnostic.get(buffer, filter)
    return #errors == (words and 1 or 0) and (not words or errors[1].message:find(words, 1, true) ~= nil)
  end
  assert(vim.wait(TIMEOUT_MS, arrived), vim.inspect({ wanted = words, found = vim.diagnostic.get(buffer) }))
  return vim.diagnostic.get(buffer, filter)[1]
end

local function reply_to(method, params)
  local _, reply = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, TIMEOUT_MS)))
  return reply
end

local function request(method, params)
  local reply = reply_to(method, params)
  same(reply.error, nil)
  return reply.result
end

local function params_at(number, text, more)
  vim.api.nvim_win_set_cursor(0, { number, column(number, text) })
  return vim.tbl_extend("error", vim.lsp.util.make_position_params(), more or {})
end

local function request_at(method, number, text, more)
  return request(method, params_at(number, text, more))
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

local function a_warning_is_marked_and_its_quick_fix_mends_it(main)
  vim.fn.setline(1, "(module main (import shapes) (import std/json)")
  vim.api.nvim_win_set_cursor(0, { 1, await_error(main, "json", vim.diagnostic.severity.WARN).col })
  vim.lsp.util.apply_workspace_edit(request("codeAction", vim.lsp.util.make_range_params())[1].edit, "utf-16")
  same(line(1), program[1])
  await_error(main, nil, vim.diagnostic.severity.WARN)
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

-- Only geo.ail is opened. user.ail finds `units` beside the entry file, which is in another folder.
local project = {
  ["app/lib/geo.ail"] = {
    "(module geo (import std/path)",
    "  (data Shape (ctor Box (field wide (con Int)) (field high (con Int))))",
    "  (class Sized (param a) (method size (fn-type (params a) (ret (con Int)))))",
    "  (instance Sized (con Shape) (method size (params s) (body (get s wide))))",
    '  (fn area (doc "Inside.") (type (fn-type (params (con Shape) (con Int)) (ret (con Int)))) (params shape times)',
    "    (body (let one 1) (let two 2) (match shape",
    "      (case (or (Box n 0) (Box 0 n)) (app max n one))",
    "      (case _ (app * times (app size shape))))))",
    '  (test "" (app assert_eq (app path.join "a" "b") (str (app area (app Box 1 2) 3)))))',
  },
  ["app/start.ail"] = {
    "\239\187\191(module start (import lib/geo (as g)) (import lib/user) (const a (type (con Int)) (body (app g.area user.b 1)))\r",
    '  (const area (type (con Str)) (body (str "😀 g.area" (app g.area user.b (get user.b wide))))))\r',
  },
  ["app/lib/user.ail"] = {
    "(module user (import geo) (import units) (const b (type (con geo.Shape)) (body (app geo.Box units.area 2))))",
  },
  ["app/units.ail"] = { "(module units (const area (type (con Int)) (body 1)))" },
  ["unrelated.ail"] = { "(module unrelated (area" },
}

local function references_reach_files_that_are_not_open()
  local function references(number, text, with_declaration)
    return vim.tbl_map(function(location)
      return location.uri:match("[^/]*$") .. ":" .. location.range.start.line + 1
    end, request_at("references", number, text, { context = { includeDeclaration = with_declaration } }))
  end
  same(references(5, "area", true), { "geo.ail:5", "geo.ail:9", "start.ail:1", "start.ail:2" })
  same(references(2, "wide", false), { "geo.ail:4", "start.ail:2" })
  same(references(4, "size", true), { "geo.ail:3", "geo.ail:4", "geo.ail:8" })
  same(references(7, "n one", true), { "geo.ail:7", "geo.ail:7", "geo.ail:7" })
end

local function symbols_outline_the_file()
  local function outline(symbols)
    return table.concat(vim.tbl_map(function(symbol)
      return symbol.name .. (next(symbol.children or {}) and "(" .. outline(symbol.children) .. ")" or "")
    end, symbols), " ")
  end
  local symbols = request("documentSymbol", { textDocument = vim.lsp.util.make_text_document_params() })
  same(outline(symbols), 'Shape(Box(wide high)) Sized(size) Sized(size) area ""')
end

local function signature_help_marks_the_argument_at_the_cursor()
  local function marked(number, text)
    local help = request_at("signatureHelp", number, text)
    local signature = help.signatures[1]
    local span = signature.parameters[help.activeParameter + 1].label
    local first, last = vim.str_byteindex(signature.label, span[1], true), vim.str_byteindex(signature.label, span[2], true)
    return signature.label:sub(first + 1, last), signature.documentation
  end
  same({ marked(9, "3)") }, { "(times (con Int))", "Inside." })
  same(marked(9, "2)"), "(high (con Int))")
  same(request_at("signatureHelp", 6, "one"), nil)
  vim.fn.append(5, "    (body (var v 1) (update v fläche 1 ;")
  vim.fn.setline(7, (line(7):gsub("%(body", "")))
  same(marked(6, "1 ;"), "(times (con Int))")
  vim.fn.setline(6, "    (body (app fläche (app Rect 1 2)  ;")
  same(marked(6, " ;"), "(times (con Int))")
  vim.cmd("edit!")
end

local function a_rename_that_would_change_the_meaning_is_refused()
  local function refused(number, text, name, reason)
    contains(reply_to("rename", params_at(number, text, { newName = name })).error.message, reason)
  end
  refused(6, "two", "one", "would change what `one` means")
  refused(6, "one", "times", "would change what `times` means")
  refused(6, "two", "max", "`max`")
  refused(5, "area", "size", "defined twice")
  refused(5, "area", "assert_eq", "would cause an error")
  refused(5, "area", "main", "would start at `main`")
  refused(2, "wide", "high", "defined twice")
  refused(7, "n 0", "None", "must not start with a capital")
  refused(6, "two", "unit", "would cause an error")
  refused(7, "max", "most", "belongs to the prelude")
  refused(2, "Int", "Whole", "belongs to the prelude")
  refused(9, "path.join", "glue", "belongs to the standard library")
  refused(1, "std/path", "way", "named like its file")
  for _, name in ipairs({ "", "a b", "a)", "12", "g.area", "a;" }) do
    refused(5, "area", name, "not a plain name")
  end
  vim.fn.writefile({ "(module late (import lib/geo) (const c (type (con Int)) (body geo.area)))" }, "app/late.ail")
  refused(5, "area", "surface", "late.ail:1")
  vim.fn.delete("app/late.ail")
end

local function a_rename_edits_every_importer()
  same(request_at("prepareRename", 9, "area").start.character, column(9, "area"))
  for _, rename in ipairs({ { 5, "area", "fläche" }, { 2, "wide", "w" }, { 2, "Box", "Rect" }, { 8, "size", "extent" }, { 7, "n))", "side" } }) do
    vim.lsp.util.apply_workspace_edit(request_at("rename", rename[1], rename[2], { newName = rename[3] }), "utf-16")
    vim.cmd("silent wall")
  end
  contains(line(7), "(or (Rect side 0) (Rect 0 side)) (app max side one)")
  local start = table.concat(vim.fn.readfile("app/start.ail"), "\n")
  contains(start, "(app g.fläche user.b 1)")
  contains(start, '(const area (type (con Str)) (body (str "😀 g.area" (app g.fläche user.b (get user.b w))')
  local report = vim.fn.system({ "ail", "check", "app/start.ail" })
  assert(vim.v.shell_error == 0, report)
end

local function run()
  vim.fn.mkdir(folder)
  vim.fn.writefile(library, folder .. "/shapes.ail")
  vim.fn.writefile(program, folder .. "/main.ail")
  vim.env.XDG_CACHE_HOME = folder .. "/cache"
  vim.o.hidden = true
  local page = table.concat(vim.fn.readfile("docs/editor.md"), "\n")
  vim.fn.chdir(folder)
  assert(loadstring(page:match("```lua\n(.-)```")))()

  local main = open("main.ail")
  an_error_is_marked_and_its_quick_fix_mends_it(main)
  a_warning_is_marked_and_its_quick_fix_mends_it(main)
  hover_gives_types_and_docs()
  definitions_are_found_here_in_imports_and_in_the_prelude()
  completion_works_in_an_unfinished_line(main)
  an_import_sees_unsaved_text(main)
  formatting_equals_ail_fmt(main)
  lines_typed_beside_a_stray_byte_survive_formatting(main)

  vim.fn.mkdir("app/lib", "p")
  for name, lines in pairs(project) do
    vim.fn.writefile(lines, name)
  end
  open("app/lib/geo.ail")
  references_reach_files_that_are_not_open()
  symbols_outline_the_file()
  a_rename_that_would_change_the_meaning_is_refused()
  a_rename_edits_every_importer()
  signature_help_marks_the_argument_at_the_cursor()
end

local passed, failure = xpcall(run, debug.traceback)
io.stderr:write(passed and "passed\n" or failure .. "\n")
vim.fn.delete(folder, "rf")
vim.cmd(passed and "qall!" or "cquit!")
