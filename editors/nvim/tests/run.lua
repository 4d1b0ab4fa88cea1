-- Runs each case of cases.lua in a Neovim of its own, which loads the plugin from the repository's
-- root as a plugin manager does. `cargo xtask e2e neovim` sets the environment.
local tests = vim.fs.joinpath(vim.fn.getcwd(), "tests")
local repository = vim.fs.normalize(tests .. "/../../..")
package.path = tests .. "/?.lua;" .. package.path

local failures = 0
for number, case in ipairs(require("cases")) do
  local project = ("%s/%d/my port é"):format(vim.env.E2E_SCRATCH, number)
  vim.fn.mkdir(vim.fs.dirname(project), "p")
  assert(vim.system({ "cp", "-r", vim.env.E2E_FIXTURE, project }):wait().code == 0, "cannot copy the project")
  local result = vim
    .system({
      vim.v.progpath,
      "--headless",
      "--clean",
      "--cmd",
      ("lua vim.opt.runtimepath:prepend(%q) package.path = %q"):format(repository, package.path),
      "-c",
      ("lua vim.schedule(function() require('editor').run(require('cases')[%d][2]) end)"):format(number),
    }, { cwd = project, timeout = 300000 })
    :wait()
  io.write(("%s Neovim %s: %s\n"):format(result.code == 0 and "ok    " or "FAILED", vim.version(), case[1]))
  if result.code ~= 0 then
    failures = failures + 1
    io.write(result.stderr, result.stdout, "\n")
  end
end
os.exit(failures == 0 and 0 or 1)
