-- The actions of :Hipify. The server does the work; these gather its arguments and show its answers.
local client = require("hipify.client")
local renames = require("hipify.renames")
local views = require("hipify.views")

local M = {}

---@class hipify.Targets
---@field rocm string[]
---@field arch { name: string, description: string }[]
---@field saved? { rocm: string, arch: string[] }

---@alias hipify.Command vim.api.keyset.create_user_command.command_args

---The current file for commands that are about its project, if the server knows it.
---@param server vim.lsp.Client
---@return table?
local function current_project(server)
  return vim.lsp.buf_is_attached(0, server.id) and { uri = vim.uri_from_bufnr(0) } or nil
end

---@param server vim.lsp.Client
---@param rocm string
---@param arch? string[] Without it, the saved GPUs stay
local function set_target(server, rocm, arch)
  client.execute(
    server,
    "setTarget",
    vim.tbl_extend("keep", { rocm = rocm, arch = arch }, current_project(server) or {})
  )
end

---@param words string[] GPUs, `any`, or `keep` or none for those that are saved
---@return string[]?
local function gpus_named(words)
  if words[1] == "any" then
    return {}
  end
  return words[1] and words[1] ~= "keep" and words or nil
end

---@param server vim.lsp.Client
---@param targets hipify.Targets
local function choose_target(server, targets)
  local gpus = vim.list_extend({ { name = "any", description = "suit both wave sizes" } }, targets.arch)
  local saved = type(targets.saved) == "table" and targets.saved or { arch = {} }
  if #saved.arch > 0 then
    table.insert(gpus, 1, { name = "keep", description = table.concat(saved.arch, ", ") })
  end
  local function describe(gpu)
    return ("%-8s %s"):format(gpu.name, gpu.description)
  end
  local function mark_current(rocm)
    return rocm == saved.rocm and rocm .. " (current)" or rocm
  end
  vim.ui.select(targets.rocm, { prompt = "ROCm release", format_item = mark_current }, function(rocm)
    if not rocm then
      return
    end
    vim.ui.select(gpus, { prompt = "GPU", format_item = describe }, function(gpu)
      if gpu then
        set_target(server, rocm, gpus_named({ gpu.name }))
      end
    end)
  end)
end

---@type table<string, fun(server: vim.lsp.Client, command: hipify.Command)>
local actions = {}

---The ranges that wait to be converted, by buffer.
---@type table<integer, lsp.Range[]>
local waiting = {}

function actions.convert(server, command)
  local buffer, uri = vim.api.nvim_get_current_buf(), vim.uri_from_bufnr(0)
  if command.range == 0 then
    return client.execute(server, "convertDocument", { uri = uri })
  end
  -- :global runs this for each line, and the first edit would outdate the other ranges.
  if not waiting[buffer] then
    waiting[buffer] = {}
    vim.schedule(function()
      local ranges = waiting[buffer]
      waiting[buffer] = nil
      client.execute(server, "convertDocument", { uri = uri, ranges = ranges })
    end)
  end
  table.insert(
    waiting[buffer],
    { start = { line = command.line1 - 1, character = 0 }, ["end"] = { line = command.line2, character = 0 } }
  )
end

function actions.workspace(server)
  local first_tried = vim.o.fileencodings:gsub("^ucs%-bom,", ""):match("^[^,]*")
  client.execute(
    server,
    "convertWorkspace",
    { otherEncoding = not first_tried:match("^utf%-?8$") },
    renames.follow
  )
end

function actions.preview(server, command)
  local scope = command.fargs[2] ~= "workspace" and { uri = vim.uri_from_bufnr(0) } or nil
  client.execute(server, "previewConversion", scope, views.diff)
end

function actions.undo(server)
  client.execute(server, "undoConversion", nil, renames.follow)
end

function actions.todo(server)
  client.execute(server, "remainingWork", nil, views.quickfix)
end

function actions.report(server)
  client.execute(server, "report", current_project(server), views.report)
end

function actions.target(server, command)
  if command.fargs[2] then
    return set_target(server, command.fargs[2], gpus_named(vim.list_slice(command.fargs, 3)))
  end
  client.execute(server, "listTargets", current_project(server), function(targets)
    choose_target(server, targets)
  end)
end

function actions.restart(server)
  local buffers = vim.tbl_keys(server.attached_buffers)
  server:stop()
  vim.wait(2000, function()
    return vim.lsp.get_client_by_id(server.id) == nil
  end)
  local config = vim.deepcopy(vim.lsp.config.hipify) --[[@as vim.lsp.ClientConfig]]
  config.root_dir = server.root_dir
  vim.lsp.start(config, { attach = false })
  for _, buffer in ipairs(buffers) do
    vim.lsp.start(config, { bufnr = buffer })
  end
end

---@return string[]
local function names()
  local all = vim.list_extend(vim.tbl_keys(actions), { "log" })
  table.sort(all)
  return all
end

---@param command hipify.Command
function M.run(command)
  local name = command.fargs[1] or (command.range > 0 and "convert")
  if not name then
    vim.ui.select(names(), { prompt = "Hipify" }, function(choice)
      if choice then
        vim.cmd.Hipify(choice)
      end
    end)
  elseif name == "log" then
    vim.cmd.tabedit(vim.fn.fnameescape(vim.lsp.log.get_filename()))
  elseif actions[name] then
    client.with(function(server)
      actions[name](server, command)
    end)
  else
    client.notify(("%s is none of %s"):format(name, table.concat(names(), ", ")), vim.log.levels.ERROR)
  end
end

---@param position integer 1 for the release, more for the GPUs
---@return string[]
local function target_words(position)
  local server = vim.lsp.get_clients({ name = "hipify" })[1]
  local reply = server and server:request_sync("workspace/executeCommand", { command = "hipify.listTargets" })
  local targets = reply and reply.result or { rocm = {}, arch = {} } ---@type hipify.Targets
  return position == 1 and targets.rocm or vim.tbl_map(function(gpu)
    return gpu.name
  end, targets.arch)
end

---@param lead string The word so far
---@param line string The whole command line
---@return string[]
function M.complete(lead, line)
  local words = vim.split(line:match("H%a*%s+(.*)") or "", "%s+")
  local choices = {} ---@type string[]
  if #words == 1 then
    choices = names()
  elseif words[1] == "preview" and #words == 2 then
    choices = { "workspace" }
  elseif words[1] == "target" then
    choices = target_words(#words - 1)
  end
  return vim.tbl_filter(function(choice)
    return vim.startswith(choice, lead)
  end, choices)
end

return M
