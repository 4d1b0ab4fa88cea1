-- Moves windows and buffers along with the files that the server has renamed.
local M = {}

---@class hipify.Changed
---@field files integer
---@field renamed { oldUri: string, newUri: string }[]

---@param old integer A buffer
---@param path string
local function replace_buffer(old, path)
  local new = vim.fn.bufadd(vim.fn.fnamemodify(path, ":."))
  vim.bo[new].buflisted = vim.bo[old].buflisted
  for _, window in ipairs(vim.fn.win_findbuf(old)) do
    vim.api.nvim_win_call(window, function()
      local view = vim.fn.winsaveview()
      vim.cmd("keepalt buffer " .. new)
      vim.fn.winrestview(view)
    end)
  end
  vim.api.nvim_buf_delete(old, {})
end

---@param changed? hipify.Changed
function M.follow(changed)
  local new_paths = {} ---@type table<string, string>
  for _, rename in ipairs(changed and changed.renamed or {}) do
    new_paths[vim.uri_to_fname(rename.oldUri)] = vim.uri_to_fname(rename.newUri)
  end
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    local path = vim.api.nvim_buf_is_valid(buffer) and new_paths[vim.api.nvim_buf_get_name(buffer)]
    if path and not vim.bo[buffer].modified then
      replace_buffer(buffer, path)
    end
  end
end

return M
