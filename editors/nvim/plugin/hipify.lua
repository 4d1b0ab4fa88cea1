if vim.g.loaded_hipify then
  return
end
vim.g.loaded_hipify = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("hipify-ls needs Neovim 0.11 or later", vim.log.levels.ERROR)
  return
end

vim.filetype.add({ extension = { hip = "hip" } })
vim.lsp.enable("hipify")

vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  group = vim.api.nvim_create_augroup("hipify", {}),
  -- Scheduled, so that the filetype is known.
  callback = vim.schedule_wrap(function(event)
    require("hipify.attach").opened(event.buf)
  end),
})

vim.api.nvim_create_user_command("Hipify", function(command)
  require("hipify.actions").run(command)
end, {
  desc = "Port CUDA to HIP",
  nargs = "*",
  range = true,
  complete = function(lead, line)
    return require("hipify.actions").complete(lead, line)
  end,
})
