-- What the cases do to Neovim and ask of it.
local M = { notices = {} }

function M.run(case)
  vim.notify = function(message)
    table.insert(M.notices, message)
  end
  local passed, why = xpcall(case, debug.traceback)
  if not passed then
    io.write("\n", why, "\nnotices: ", vim.inspect(M.notices), "\n")
  end
  vim.cmd(passed and "qall!" or "cquit!")
end

function M.equal(actual, expected)
  assert(
    vim.deep_equal(actual, expected),
    ("expected %s, got %s"):format(vim.inspect(expected), vim.inspect(actual))
  )
end

function M.wait(condition)
  assert(vim.wait(60000, condition, 20), "timed out")
end

function M.text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), "\n")
end

function M.has(text, part)
  return text:find(part, 1, true) ~= nil
end

function M.wait_for_text(part)
  M.wait(function()
    return M.has(M.text(), part)
  end)
end

function M.wait_for_notice(part)
  M.wait(function()
    return M.has(table.concat(M.notices, "\n"), part)
  end)
  M.notices = {}
end

function M.wait_for_tree(expected)
  vim.wait(60000, function()
    return vim.deep_equal(M.tree(), expected)
  end, 20)
  M.equal(M.tree(), expected)
end

function M.wait_for_status(expected)
  M.wait(function()
    return require("hipify").status() == expected
  end)
end

function M.configure(...)
  vim.fn.writefile({ 'rocm = "6.4"', ... }, "hipify.toml")
end

function M.wait_for_diagnostics(path)
  local buffer = vim.fn.bufadd(path)
  M.wait(function()
    return #vim.diagnostic.get(buffer) > 0
  end)
  return vim.diagnostic.get(buffer)
end

function M.wait_for_server()
  M.wait(function()
    return #vim.lsp.get_clients({ name = "hipify", bufnr = 0 }) > 0
  end)
  return vim.lsp.get_clients({ name = "hipify", bufnr = 0 })[1]
end

-- Opens a file, and puts the cursor on `needle` if there is one.
function M.open(path, needle)
  vim.cmd.edit(vim.fn.fnameescape(path))
  M.wait_for_server()
  assert(not needle or vim.fn.search("\\V" .. needle, "c") > 0, "the file lacks the text")
end

function M.hover()
  vim.lsp.buf.hover()
  M.wait(function()
    return vim.b.lsp_floating_preview ~= nil
  end)
  return table.concat(vim.fn.getbufline(vim.fn.winbufnr(vim.b.lsp_floating_preview), 1, "$"), "\n")
end

-- Answers each coming menu with the item that holds the next of `parts`.
function M.will_choose(...)
  local parts = { ... }
  vim.ui.select = function(items, options, choose)
    local part = table.remove(parts, 1)
    local format = options.format_item or tostring
    local item = vim.iter(items):find(function(candidate)
      return M.has(format(candidate), part)
    end)
    choose(assert(item, "no " .. part .. " in the menu"))
  end
  return parts
end

-- The bytes of every file but the undo records.
function M.tree(root)
  root = root or "."
  local function enters(name)
    return name ~= ".hipify-undo"
  end
  local files = {}
  for name, kind in vim.fs.dir(root, { depth = 9, skip = enters }) do
    if kind == "file" then
      local file = assert(io.open(vim.fs.joinpath(root, name), "rb"))
      files[name] = file:read("*a")
      file:close()
    end
  end
  return files
end

-- What the command line makes of a copy of the project.
function M.converted(path)
  local copy = vim.fn.tempname()
  assert(vim.system({ "cp", "-r", ".", copy }):wait().code == 0, "the command failed")
  assert(
    vim.system({ vim.env.E2E_PROGRAM, "convert", "--in-place", path }, { cwd = copy }):wait().code == 0,
    "the command failed"
  )
  return M.tree(copy)
end

return M
