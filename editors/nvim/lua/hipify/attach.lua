-- Attaches the server to files that Neovim does not know as sources: those with a rare ending, and those
-- that `extensions` in hipify.toml adds. The server says which they are.
local client = require("hipify.client")

local M = {}

---Endings of headers that are worth starting a server for, even without a hipify.toml.
local RARE_ENDINGS = { "icc", "inc", "ipp", "tcc", "tpp", "txx" }

---@param buffer integer
---@return boolean
local function is_candidate(buffer)
  return vim.api.nvim_buf_is_loaded(buffer)
    and vim.bo[buffer].buftype == ""
    and not vim.list_contains(vim.lsp.config.hipify.filetypes or {}, vim.bo[buffer].filetype)
    and #vim.lsp.get_clients({ name = "hipify", bufnr = buffer }) == 0
end

---@param server vim.lsp.Client
---@param buffer integer
---@return boolean
local function is_in_workspace(server, buffer)
  local path = vim.api.nvim_buf_get_name(buffer)
  return path ~= "" and server.root_dir ~= nil and server.root_dir == client.project_root(path)
end

---@param server vim.lsp.Client
---@param buffer integer
local function attach_if_read(server, buffer)
  local params = { command = "hipify.readsFile", arguments = { { uri = vim.uri_from_bufnr(buffer) } } }
  server:request("workspace/executeCommand", params, function(_, is_read)
    if is_read and is_candidate(buffer) then
      vim.lsp.buf_attach_client(buffer, server.id)
    end
  end)
end

---After the server has read its settings, at the start or anew.
---@param server vim.lsp.Client
function M.all_buffers(server)
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if is_candidate(buffer) and is_in_workspace(server, buffer) then
      attach_if_read(server, buffer)
    end
  end
end

---@param buffer integer
function M.opened(buffer)
  if not is_candidate(buffer) or vim.lsp.is_enabled and not vim.lsp.is_enabled("hipify") then
    return
  end
  for _, server in ipairs(vim.lsp.get_clients({ name = "hipify" })) do
    if is_in_workspace(server, buffer) then
      return attach_if_read(server, buffer)
    end
  end
  local path = vim.api.nvim_buf_get_name(buffer)
  local may_be_read = vim.fs.root(path, "hipify.toml")
    or vim.list_contains(RARE_ENDINGS, vim.fn.fnamemodify(path, ":e"):lower())
  local root = may_be_read and client.project_root(path)
  if root and not client.program_fault() then
    client.start(root)
  end
end

return M
