local editor = require("editor")
local equal, has = editor.equal, editor.has

local cases = {}
local function case(name, run)
  table.insert(cases, { name, run })
end

case("diagnostics, hover and a quick fix", function()
  editor.open("main.cu", "cudaMalloc")
  local diagnostic = editor.wait_for_diagnostics("main.cu")[2]
  equal(
    { diagnostic.code, diagnostic.lnum + 1, diagnostic.col + 1 },
    { "rename", vim.fn.line("."), vim.fn.col(".") }
  )

  equal(editor.hover():match("[^\n]*"), "`cudaMalloc` → `hipMalloc`")

  editor.will_choose("Convert to HIP: hipMalloc")
  vim.lsp.buf.code_action()
  editor.wait_for_text("/* é😀 */ hipMalloc(&p, 4);\n    cudaFree(p);")
end)

case("fix-all gives the command line's bytes", function()
  for _, path in ipairs({ "crlf é.cu", "kernels/warp.cu", "CMakeLists.txt", "Makefile" }) do
    local expected = editor.converted(path)
    editor.open(path)
    editor.wait_for_diagnostics(path)
    editor.will_choose("Convert file to HIP")
    vim.lsp.buf.code_action()
    editor.wait(function()
      return vim.bo.modified and vim.tbl_count(editor.tree()) == vim.tbl_count(expected)
    end)
    vim.cmd.write()
    equal(editor.tree(), expected)
  end
  assert(editor.tree()["hipify_support.h"], "no support header")
end)

case("a range, a preview and the whole buffer", function()
  editor.open("main.cu")
  vim.cmd("6Hipify convert")
  editor.wait_for_text("cudaMalloc(&p, 4);\n    hipFree(p);")
  vim.cmd("Hipify preview")
  editor.wait_for_text("+    /* é😀 */ hipMalloc")
  equal({ vim.bo.filetype, vim.bo.modifiable }, { "diff", false })
  vim.cmd.normal("q")
  vim.cmd("Hipify convert")
  editor.wait_for_text("hipMalloc")
  assert(not has(editor.text(), "cuda"), "CUDA is left")
end)

case("the workspace is converted and restored, with no file open", function()
  local before, expected = editor.tree(), editor.converted(".")
  vim.cmd("Hipify workspace")
  editor.wait_for_notice("Converted")
  equal(editor.tree(), expected)
  equal(#vim.fn.getbufinfo({ bufloaded = 1 }), 1)
  vim.cmd("Hipify undo")
  editor.wait_for_notice("Restored")
  equal(editor.tree(), before)
end)

case("an unsaved buffer is converted and stays unsaved", function()
  local before, expected = editor.tree(), editor.converted(".")
  editor.open("crlf é.cu")
  editor.open("kernels/no-end.cuh")
  editor.open("main.cu")
  vim.fn.append("$", "cudaEvent_t unsaved;")
  local typed = editor.text()
  vim.cmd("Hipify workspace")
  editor.wait_for_notice("Converted")
  assert(
    vim.bo.modified and has(editor.text(), "hipEvent_t unsaved;"),
    "the buffer is saved or not converted"
  )
  equal(editor.tree(), vim.tbl_extend("force", expected, { ["main.cu"] = before["main.cu"] }))
  vim.cmd("Hipify undo")
  editor.wait_for_notice("Restored")
  equal(editor.text(), typed)
  equal(editor.tree(), before)
end)

case("the server writes a Latin-1 file, after one question", function()
  vim.fn.rename("latin1.txt", "latin1.cu")
  local before, expected = editor.tree(), editor.converted(".")
  editor.open("latin1.cu")
  local unasked = editor.will_choose("Convert")
  vim.cmd("Hipify workspace")
  editor.wait_for_notice("Converted")
  equal(unasked, {})
  equal(editor.tree(), expected)
  editor.wait_for_text("/* é */ hipFree")
  vim.cmd("Hipify undo")
  editor.wait_for_notice("Restored")
  equal(editor.tree(), before)
end)

case("a lone carriage return does not shift an edit", function()
  vim.fn.writefile({ "#include <hip/hip_runtime.h>", "/* a\rb */", "cudaEvent_t e;" }, "odd.cu")
  local expected = editor.converted("odd.cu")
  editor.open("odd.cu")
  vim.cmd("Hipify convert")
  editor.wait_for_text("hipEvent_t")
  vim.cmd.write()
  equal(editor.tree(), expected)
end)

case("an edit for an earlier text is refused whole", function()
  local before = editor.tree()
  editor.open("main.cu")
  local handlers = editor.wait_for_server().handlers
  local apply = handlers["workspace/applyEdit"]
  handlers["workspace/applyEdit"] = function(...)
    vim.fn.append(0, "// typed meanwhile")
    return apply(...)
  end
  vim.cmd("Hipify workspace")
  editor.wait_for_notice("main.cu changed in the meantime")
  equal(editor.tree(), before)
  assert(has(editor.text(), "cudaMalloc"), "the buffer was converted")
end)

case("closed files, the quickfix list and the status", function()
  editor.open("plain.cpp")
  equal(editor.wait_for_diagnostics("blocked.cu")[1].code, "unsupported")
  equal(vim.diagnostic.get(0), {})
  editor.wait(function()
    return require("hipify").status():match("^ROCm 6.4: %d+ automatic, 1 by hand$") ~= nil
  end)
  vim.fn.writefile(vim.fn.readfile("blocked.cu"), "kernels/new.cu")
  editor.wait_for_diagnostics("kernels/new.cu")

  vim.cmd("Hipify todo")
  editor.wait_for_text("kernels/new.cu|2 col 12 error|")
  equal(#vim.fn.getqflist(), 2)
  vim.cmd.cfirst()
  editor.wait_for_server()
  assert(
    has(editor.hover(), editor.wait_for_diagnostics("blocked.cu")[1].message),
    "the hover lacks the advice"
  )
end)

case("the target, completion, the report and a restart", function()
  editor.open("main.cu")
  equal(vim.fn.getcompletion("Hipify re", "cmdline"), { "report", "restart" })
  equal(vim.fn.getcompletion("Hipify target 6.4 gfx94", "cmdline"), { "gfx942" })
  editor.will_choose("7.0", "gfx90a")
  vim.cmd("Hipify target")
  editor.wait(function()
    return has(require("hipify").status(), "ROCm 7.0 gfx90a")
  end)
  equal(editor.tree()["hipify.toml"], 'rocm = "7.0"\narch = ["gfx90a"]\n')

  local opened
  vim.ui.open = function(path)
    opened = table.concat(vim.fn.readfile(path))
  end
  vim.cmd("Hipify report")
  editor.wait_for_notice("The report is in")
  assert(has(opened, "cudaGraphicsVDPAURegisterVideoSurface"), "the report lacks the error")

  local first = editor.wait_for_server().id
  vim.cmd("Hipify restart")
  assert(editor.wait_for_server().id ~= first, "the server is the same")
  editor.wait_for_diagnostics("main.cu")
  vim.cmd("Hipify log")
  editor.wait_for_text("ROCm 7.0")
end)

case("the hip filetype, the help and the health check", function()
  editor.open("ported.hip")
  equal({ vim.bo.filetype, vim.b.current_syntax }, { "hip", "cuda" })
  vim.cmd("help :Hipify")
  assert(has(editor.text(), ":Hipify workspace"), "no help")
  vim.cmd("checkhealth hipify")
  editor.wait_for_text("OK hipify-ls 0.")
end)

case("a missing server gets advice", function()
  vim.lsp.config("hipify", { cmd = { "no-such-program", "serve" } })
  vim.cmd("Hipify workspace")
  editor.wait_for_notice("cannot run no-such-program. Put the hipify-ls program on PATH")
end)

return cases
