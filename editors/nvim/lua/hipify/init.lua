-- What a status line needs.
local M = {}

---@class hipify.Status
---@field target string
---@field automatic integer
---@field warnings integer
---@field errors integer
---@field scan 'running'|'cancelled'|'done'
---@field isPort boolean There is CUDA, HIP or a hipify.toml
---@field settingsError? { message: string, uri?: string }

---The latest status of each client, by its id.
---@type table<integer, hipify.Status>
M.statuses = {}

---@param client_id integer
---@param status hipify.Status
function M.on_status(client_id, status)
  local before, server = M.statuses[client_id], vim.lsp.get_client_by_id(client_id)
  M.statuses[client_id] = status
  -- Each change of the settings starts a scan.
  if server and (not before or before.scan ~= status.scan) then
    require("hipify.attach").all_buffers(server)
  end
  vim.cmd.redrawstatus({ bang = true })
end

---The target and how much is left, or "" where there is no GPU code.
---@return string
function M.status()
  local path = vim.api.nvim_buf_get_name(0)
  local client = vim.lsp.get_clients({ name = "hipify", bufnr = 0 })[1]
    or vim.iter(vim.lsp.get_clients({ name = "hipify" })):find(function(server)
      return path ~= "" and server.root_dir and vim.fs.relpath(server.root_dir, path) ~= nil
    end)
  local status = client and M.statuses[client.id]
  if status and status.settingsError then
    return status.settingsError.uri and "hipify.toml has an error" or "the hipify settings have an error"
  elseif not status or not status.isPort then
    return ""
  elseif status.automatic + status.warnings + status.errors == 0 then
    return ("%s: %s"):format(
      status.target,
      status.scan == "done" and "nothing left" or "scan " .. status.scan
    )
  end
  return ("%s: %d automatic, %d by hand"):format(
    status.target,
    status.automatic,
    status.warnings + status.errors
  )
end

return M
