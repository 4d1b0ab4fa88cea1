-- The server's question before it writes files. It can wait while the user reads the diff.
local client = require("hipify.client")
local views = require("hipify.views")

local M = {}

local READ_DIFF = "Read the diff first"

---@param server vim.lsp.Client
---@param answer fun(agrees: boolean)
local function ask_over_diff(server, answer)
  client.execute(server, "previewConversion", nil, function(diff)
    views.diff(diff, answer)
  end)
end

---Neovim runs this in a coroutine, and sends what it returns. The first action agrees.
---@param params lsp.ShowMessageRequestParams
---@param context lsp.HandlerContext
---@return lsp.MessageActionItem|userdata
function M.ask(params, context)
  local agreement, handler = assert(params.actions)[1], coroutine.running()
  local answer = vim.schedule_wrap(function(agrees)
    coroutine.resume(handler, agrees)
  end)
  vim.ui.select({ agreement.title, READ_DIFF, "Cancel" }, { prompt = params.message }, function(choice)
    if choice == READ_DIFF then
      ask_over_diff(assert(vim.lsp.get_client_by_id(context.client_id)), answer)
    else
      answer(choice == agreement.title)
    end
  end)
  return coroutine.yield() and agreement or vim.NIL
end

return M
