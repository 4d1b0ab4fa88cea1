-- Where the server attaches, and how to talk to it.
local M = {}

M.INSTALL_ADVICE = "Put the hipify-ls program on PATH, or name it: "
  .. "vim.lsp.config('hipify', { cmd = { '/path/to/hipify-ls', 'serve' } })"

---@param message string
---@param level? integer One of vim.log.levels
function M.notify(message, level)
  vim.notify("hipify: " .. message, level)
end

---@param params lsp.ShowMessageParams
function M.show_message(params)
  local levels = { vim.log.levels.ERROR, vim.log.levels.WARN }
  M.notify(params.message, levels[params.type])
end

---What each command printed for `--version`, once it has proved to be the server.
---@type table<string, string>
M.versions = {}

---Why the configured program is not the server, if it is not.
---@return string?
function M.program_fault()
  local cmd = vim.lsp.config.hipify.cmd
  if type(cmd) ~= "table" or M.versions[table.concat(cmd, " ")] then
    return nil
  elseif vim.fn.executable(cmd[1]) == 0 then
    return "cannot run " .. cmd[1]
  end
  -- The words before `serve` may start a wrapper, such as a container.
  local program = vim.list_slice(cmd, 1, math.max(1, vim.fn.index(cmd, "serve")))
  local ran, result = pcall(function()
    return vim.system(vim.list_extend(program, { "--version" }), { text = true }):wait(20000)
  end)
  local version = ran and (result.stdout or ""):match("hipify%-ls %d%S*") or nil
  M.versions[table.concat(cmd, " ")] = version
  return not version and cmd[1] .. " is not hipify-ls" or nil
end

---The working folder, unless it is too wide to be a project or `path` is not in it.
---@param path string
---@return string?
local function working_folder(path)
  local folder = vim.fs.normalize(vim.fn.getcwd())
  local holds_home = vim.fs.relpath(folder, vim.fs.normalize("~"))
  return not holds_home and vim.fs.relpath(folder, path) and folder or nil
end

---@param path string
---@return string?
function M.project_root(path)
  return vim.fs.root(path, "hipify.toml") or vim.fs.root(path, ".git") or working_folder(path)
end

---Calls `attach` with the project's root, for the buffers that the server should see.
---@param buffer integer
---@param attach fun(root?: string)
function M.root_dir(buffer, attach)
  local path, filetype = vim.api.nvim_buf_get_name(buffer), vim.bo[buffer].filetype
  -- All unnamed buffers share one URI, so a server could not tell them apart.
  if path == "" or (filetype == "python" and vim.fs.basename(path) ~= "setup.py") then
    return
  end
  local fault = M.program_fault()
  if not fault then
    attach(M.project_root(path))
  elseif filetype == "cuda" or filetype == "hip" then
    vim.notify_once(("hipify: %s. %s"):format(fault, M.INSTALL_ADVICE), vim.log.levels.WARN)
  end
end

---Starts a server for `root` unless one runs, and attaches no buffer.
---@param root? string
function M.start(root)
  local config = vim.deepcopy(vim.lsp.config.hipify) --[[@as vim.lsp.ClientConfig]]
  config.root_dir = root
  vim.lsp.start(config, { attach = false })
end

---The current buffer's client, else the one of the working folder, else any.
---@return vim.lsp.Client?
local function running()
  local clients = vim.lsp.get_clients({ name = "hipify" })
  return vim.lsp.get_clients({ name = "hipify", bufnr = 0 })[1]
    or vim.iter(clients):find(function(client)
      return client.root_dir and vim.fs.relpath(client.root_dir, vim.fn.getcwd()) ~= nil
    end)
    or clients[1]
end

---Calls `use` with the client. Before any source file is open, it starts one for the working folder.
---@param use fun(client: vim.lsp.Client)
function M.with(use)
  local client = running()
  if client then
    return use(client)
  end
  local fault = M.program_fault()
  if fault then
    return M.notify(("%s. %s"):format(fault, M.INSTALL_ADVICE), vim.log.levels.ERROR)
  end
  M.start(M.project_root(vim.fn.getcwd()))
  if vim.wait(10000, function()
    return running() ~= nil
  end) then
    return M.with(use)
  end
  M.notify("the server did not start. See :Hipify log", vim.log.levels.ERROR)
end

---Runs one of the server's commands, and shows its error if it fails.
---@param client vim.lsp.Client
---@param name string Without the `hipify.` prefix
---@param argument? table
---@param on_result? fun(result: any)
function M.execute(client, name, argument, on_result)
  local params = { command = "hipify." .. name, arguments = { argument } }
  -- A buffer that is behind its file would pass for one with unsaved changes.
  vim.cmd.checktime()
  client:request("workspace/executeCommand", params, function(err, result)
    if err then
      M.notify(err.message, vim.log.levels.ERROR)
    elseif on_result then
      on_result(result)
    end
    -- The server may have written files that are open. This comes last: Neovim would warn of renamed ones.
    vim.cmd.checktime()
  end)
end

return M
