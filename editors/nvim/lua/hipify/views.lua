-- Shows the server's answers: a diff, the work that is left, the report.
local client = require("hipify.client")

local M = {}

---Makes the current preview stand for a question, which is answered when it closes.
---@param answer fun(agrees: boolean)
local function wait_for_answer(answer)
  local agrees = false
  vim.wo[0][0].winbar = "Convert as shown?  <Enter> converts, q cancels"
  vim.keymap.set("n", "<CR>", function()
    agrees = true
    vim.cmd.close()
  end, { buffer = 0, desc = "Convert as shown" })
  vim.api.nvim_create_autocmd("BufWipeout", {
    buffer = 0,
    callback = function()
      answer(agrees)
    end,
  })
end

---@param diff string
---@param answer? fun(agrees: boolean) Asks whether to convert
function M.diff(diff, answer)
  if diff == "" then
    if answer then
      answer(false)
    end
    return client.notify("Nothing is left to convert automatically.")
  end
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(diff, "\r?\n", { trimempty = true }))
  vim.cmd("tab sbuffer " .. buffer)
  vim.bo.bufhidden, vim.bo.filetype, vim.bo.modifiable = "wipe", "diff", false
  vim.api.nvim_buf_set_name(buffer, ("hipify://%d/preview.diff"):format(buffer))
  vim.keymap.set("n", "q", "<Cmd>close<CR>", { buffer = buffer, desc = "Close the preview" })
  if answer then
    wait_for_answer(answer)
  end
end

---@class hipify.Task
---@field uri string
---@field diagnostic lsp.Diagnostic

---@param tasks hipify.Task[]
function M.quickfix(tasks)
  local items = vim.tbl_map(function(task)
    local diagnostic = task.diagnostic
    return {
      filename = vim.uri_to_fname(task.uri),
      lnum = diagnostic.range.start.line + 1,
      -- In bytes, since the server picks UTF-8 when it is offered.
      col = diagnostic.range.start.character + 1,
      type = diagnostic.severity == vim.diagnostic.severity.ERROR and "E" or "W",
      text = ("%s [%s]"):format(diagnostic.message, diagnostic.code),
    }
  end, tasks)
  vim.fn.setqflist({}, " ", { title = "hipify: left for a person", items = items })
  if #items == 0 then
    return client.notify("No warnings or errors are left for a person.")
  end
  vim.cmd("botright copen")
end

---@param html string
function M.report(html)
  local folder = vim.fn.stdpath("cache") --[[@as string]]
  local path = vim.fs.joinpath(folder, "hipify-report.html")
  vim.fn.mkdir(folder, "p")
  vim.fn.writefile(vim.split(html, "\n"), path, "b")
  vim.ui.open(path)
  client.notify("The report is in " .. path)
end

return M
