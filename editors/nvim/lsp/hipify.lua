---@type vim.lsp.Config
return {
  cmd = { "hipify-ls", "serve" },
  filetypes = { "cuda", "hip", "c", "cpp", "cmake", "make", "python" },
  root_dir = function(buffer, attach)
    require("hipify.client").root_dir(buffer, attach)
  end,
  capabilities = {
    workspace = { workspaceEdit = { documentChanges = true } },
    experimental = { hipifyStatus = true },
  },
  handlers = {
    ["workspace/applyEdit"] = function(_, params, context)
      return require("hipify.edits").apply(params, context)
    end,
    ["window/showMessage"] = function(_, params)
      require("hipify.client").show_message(params)
    end,
    ["window/showMessageRequest"] = function(_, params, context)
      return require("hipify.question").ask(params, context)
    end,
    ["hipify/status"] = function(_, status, context)
      require("hipify").on_status(context.client_id, status)
    end,
  },
}
