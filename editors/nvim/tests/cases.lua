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

case("another program than the server gets the same advice, once", function()
  vim.lsp.config("hipify", { cmd = { "true", "serve" } })
  vim.cmd("edit main.cu | edit blocked.cu")
  editor.wait(function()
    return #editor.notices > 0
  end)
  equal(#editor.notices, 1)
  assert(
    has(editor.notices[1], "true is not hipify-ls") and has(editor.notices[1], "cmd ="),
    editor.notices[1]
  )
end)

case("a save that trims does not stand in the way of undo", function()
  vim.cmd([[autocmd BufWritePre * %s/\s\+$//e]])
  local before = editor.tree()
  editor.open("main.cu")
  vim.fn.append("$", "cudaEvent_t unsaved;  ")
  vim.cmd("Hipify workspace")
  editor.wait_for_notice("Converted")
  vim.cmd.write()
  vim.cmd("Hipify undo")
  editor.wait_for_notice("Restored")
  equal(
    editor.tree(),
    vim.tbl_extend("force", before, { ["main.cu"] = before["main.cu"] .. "cudaEvent_t unsaved;  \n" })
  )
end)

case("windows follow renamed files, there and back", function()
  editor.configure("rename-files = true")
  local before, expected = editor.tree(), editor.converted(".")
  editor.open("blocked.cu")
  editor.open("main.cu", "cudaFree")
  local function wait_for_name(name)
    editor.wait(function()
      return vim.fn.expand("%:t") == name
    end)
  end
  editor.will_choose("Convert")
  vim.cmd("Hipify workspace")
  wait_for_name("main.hip")
  equal({ vim.fn.line("."), vim.fn.buflisted("blocked.hip"), vim.fn.bufexists("main.cu") }, { 6, 1, 0 })
  vim.cmd("Hipify workspace")
  editor.wait_for_notice("Nothing is left")
  equal(editor.tree(), expected)
  vim.cmd("Hipify undo")
  wait_for_name("main.cu")
  equal(editor.tree(), before)
  editor.wait_for_diagnostics("main.cu")
end)

case("another release keeps the saved GPUs", function()
  local gpus = 'arch = ["gfx942", "gfx90a:xnack+"]'
  editor.configure(gpus)
  editor.open("main.cu")
  local function wait_for_settings(release, arch)
    editor.wait(function()
      return editor.tree()["hipify.toml"] == ('rocm = "%s"\n%s\n'):format(release, arch)
    end)
  end
  editor.will_choose("7.0", "keep")
  vim.cmd("Hipify target")
  wait_for_settings("7.0", gpus)
  vim.cmd("Hipify target 6.2")
  wait_for_settings("6.2", gpus)
  vim.cmd("Hipify target 6.3 any")
  wait_for_settings("6.3", "arch = []")
end)

case("the question waits in the diff, and comes again after that is closed", function()
  for number = 1, 291 do
    vim.fn.writefile({ "cudaEvent_t e;" }, ("kernels/%d.cu"):format(number))
  end
  local before, expected = editor.tree(), editor.converted(".")
  local function read_diff()
    editor.will_choose("Read the diff first")
    vim.cmd("Hipify workspace")
    editor.wait_for_text("+++ b/kernels/291.cu")
    equal(editor.tree(), before)
  end
  read_diff()
  vim.cmd.normal("q")
  read_diff()
  vim.cmd.normal("\r")
  editor.wait_for_notice("Converted")
  equal(editor.tree(), expected)
end)

case("u takes the support header back, and redo brings it again", function()
  local before = editor.tree()
  editor.open("kernels/warp.cu")
  vim.cmd("Hipify convert")
  editor.wait_for_notice("Wrote hipify_support.h")
  local with_header = editor.tree()
  vim.cmd.undo()
  editor.wait_for_tree(before)
  vim.cmd.redo()
  editor.wait_for_tree(with_header)
end)

case("an .icc file and one of `extensions` have findings, and other files are left alone", function()
  editor.configure("[extensions]", 'kernel = "cuda"')
  vim.cmd.edit("latin1.txt")
  for _, path in ipairs({ "a.icc", "b.kernel" }) do
    vim.fn.writefile({ "cudaEvent_t e;" }, path)
    editor.open(path)
    editor.wait_for_diagnostics(path)
  end
  equal(vim.lsp.get_clients({ bufnr = vim.fn.bufnr("latin1.txt") }), {})
end)

case("the status says that nothing is left, or that the settings are broken", function()
  vim.fn.delete("blocked.cu")
  vim.system({ vim.env.E2E_PROGRAM, "convert", "--in-place" }):wait()
  editor.open("main.cu")
  editor.wait_for_status("ROCm 6.4: nothing left")
  editor.configure("exclud = []")
  editor.wait_for_status("hipify.toml has an error")
end)

case("several ranges are all converted, and an excluded file says so", function()
  editor.configure('exclude = ["kernels"]')
  editor.open("main.cu")
  vim.cmd("global/Malloc\\|Free/.Hipify convert")
  editor.wait_for_text("hipMalloc(&p, 4);\n    hipFree(p);")
  equal(editor.notices, {})
  editor.open("kernels/warp.cu")
  vim.cmd("Hipify preview")
  editor.wait_for_notice("kernels/warp.cu is excluded")
end)

case("beside clangd, both servers answer and the bytes are the same", function()
  vim.lsp.config("clangd", { cmd = { "clangd" }, filetypes = { "cuda", "cpp" } })
  vim.lsp.enable("clangd")
  local expected = editor.converted(".")
  editor.open("main.cu", "cudaMalloc")
  local function has_diagnostic_from(source)
    return vim.iter(vim.diagnostic.get(0)):any(function(diagnostic)
      return diagnostic.source == source
    end)
  end
  editor.wait(function()
    return has_diagnostic_from("clang") and has_diagnostic_from("hipify")
  end)
  assert(has(editor.hover(), "`cudaMalloc` → `hipMalloc`"), "the hover lacks our part")
  editor.will_choose("Convert to HIP: hipMalloc")
  vim.lsp.buf.code_action()
  editor.wait_for_text("/* é😀 */ hipMalloc(&p, 4);")
  vim.cmd.write()
  vim.cmd("Hipify workspace")
  editor.wait_for_notice("Converted")
  equal(editor.tree(), expected)
  editor.wait(function()
    return has_diagnostic_from("clang") and not has_diagnostic_from("hipify")
  end)
end)

return cases
