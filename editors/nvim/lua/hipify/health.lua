-- :checkhealth hipify
local client = require("hipify.client")

local M = {}

local function check_program()
  local missing, cmd = client.missing_program(), vim.lsp.config.hipify.cmd
  if missing then
    return vim.health.error("Cannot run " .. missing, client.INSTALL_ADVICE)
  elseif type(cmd) ~= "table" then
    return vim.health.info("The server is started by a function of yours")
  end
  local version = vim.system({ cmd[1], "--version" }, { text = true }):wait()
  if version.code == 0 then
    vim.health.ok(("%s at %s"):format(vim.trim(version.stdout or ""), vim.fn.exepath(cmd[1])))
  else
    vim.health.error(("%s --version failed: %s"):format(cmd[1], version.stderr), client.INSTALL_ADVICE)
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
    vim.health.ok(
      ("Serving %s for %s"):format(server.root_dir or "single files", status and status.target or "ROCm")
    )
  end
end

return M
