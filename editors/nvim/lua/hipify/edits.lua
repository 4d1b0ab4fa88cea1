-- Applies the server's edits. Neovim's own handler checks the version of the first document only,
-- and leaves every file of a workspace conversion loaded and unsaved.
local M = {}

---@param document lsp.OptionalVersionedTextDocumentIdentifier
---@return string? why The edit would garble this document
local function conflict(document)
  local buffer = vim.uri_to_bufnr(document.uri)
  local name = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ":.")
  if not vim.api.nvim_buf_is_loaded(buffer) then
    return nil
  elseif type(document.version) == "number" then
    local changed = vim.lsp.util.buf_versions[buffer] ~= document.version
    return changed and name .. " changed in the meantime. Try again." or nil
  end
  -- The server read the file from disk.
  vim.cmd.checktime(buffer)
  return vim.bo[buffer].modified and name .. " has unsaved changes. Save it and try again." or nil
end

---Edits one document. It is saved unless it had unsaved changes, and unloaded if it was not loaded.
---@param change lsp.TextDocumentEdit
---@param encoding 'utf-8'|'utf-16'|'utf-32'
local function edit_and_save(change, encoding)
  local buffer = vim.uri_to_bufnr(change.textDocument.uri)
  local was_loaded, was_listed = vim.api.nvim_buf_is_loaded(buffer), vim.bo[buffer].buflisted
  if not was_loaded then
    -- No filetype, so no other language server or plugin starts on each file.
    vim.cmd(("noautocmd call bufload(%d)"):format(buffer))
  end
  local options = vim.bo[buffer]
  local was_modified, fixed_end = options.modified, options.fixendofline
  vim.lsp.util.apply_text_edits(change.edits, buffer, encoding)
  if was_modified or vim.fn.filereadable(vim.api.nvim_buf_get_name(buffer)) == 0 then
    return
  end

  options.fixendofline = false
  local saved, why = pcall(vim.api.nvim_buf_call, buffer, function()
    -- Without autocommands, so that no formatter adds changes of its own.
    vim.cmd("silent noautocmd write")
  end)
  options.fixendofline = fixed_end
  if not saved then
    require("hipify.client").notify(
      ("%s is changed but not saved: %s"):format(vim.fn.bufname(buffer), why),
      vim.log.levels.WARN
    )
  elseif not was_loaded then
    vim.cmd(("noautocmd bunload %d"):format(buffer))
    options.buflisted = was_listed
  end
end

---@param params lsp.ApplyWorkspaceEditParams|{ metadata?: { isRefactoring?: boolean } }
---@param context lsp.HandlerContext
---@return lsp.ApplyWorkspaceEditResult
function M.apply(params, context)
  local encoding = assert(vim.lsp.get_client_by_id(context.client_id)).offset_encoding
  local changes = params.edit.documentChanges --[[@as lsp.TextDocumentEdit[] ]]
  for _, change in ipairs(changes) do
    local reason = conflict(change.textDocument)
    if reason then
      return { applied = false, failureReason = reason }
    end
  end

  if params.metadata and params.metadata.isRefactoring then
    for _, change in ipairs(changes) do
      edit_and_save(change, encoding)
    end
  else
    vim.lsp.util.apply_workspace_edit(params.edit, encoding)
  end
  return { applied = true }
end

return M
