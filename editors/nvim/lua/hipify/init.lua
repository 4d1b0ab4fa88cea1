-- What a status line needs.
local M = {}

---@class hipify.Status
---@field target string
---@field automatic integer
---@field warnings integer
---@field errors integer
---@field scan 'running'|'cancelled'|'done'

---The latest status of each client, by its id.
---@type table<integer, hipify.Status>
M.statuses = {}

---@param client_id integer
---@param status hipify.Status
function M.on_status(client_id, status)
  M.statuses[client_id] = status
  vim.cmd.redrawstatus({ bang = true })
end

---The target and how much is left, or "" where there is nothing to port.
---@return string
function M.status()
  local client = vim.lsp.get_clients({ name = "hipify", bufnr = 0 })[1]
  local status = client and M.statuses[client.id]
  if not status or status.automatic + status.warnings + status.errors == 0 then
    return ""
  end
  return ("%s: %d automatic, %d by hand"):format(
    status.target,
    status.automatic,
    status.warnings + status.errors
  )
end

return M
