-- :checkhealth hipify
local client = require("hipify.client")

local M = {}

local function check_program()
  local fault, cmd = client.program_fault(), vim.lsp.config.hipify.cmd
  if fault then
    vim.health.error(fault, client.INSTALL_ADVICE)
  elseif type(cmd) ~= "table" then
    vim.health.info("The server is started by a function of yours")
  else
    vim.health.ok(("%s at %s"):format(client.versions[table.concat(cmd, " ")], vim.fn.exepath(cmd[1])))
  end
end

function M.check()
  vim.health.start("hipify-ls")
  check_program()
  local servers = vim.lsp.get_clients({ name = "hipify" })
  if #servers == 0 then
    vim.health.info("No server is running. One starts with the first source or build file.")
  end
  for _, server in ipairs(servers) do
    local status = require("hipify").statuses[server.id]
    if status and status.settingsError then
      vim.health.error(status.settingsError.message)
    else
      vim.health.ok(
        ("Serving %s for %s"):format(server.root_dir or "single files", status and status.target or "ROCm")
      )
    end
  end
end

return M
