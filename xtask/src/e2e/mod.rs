//! Lints the editors' clients, and drives them in real Neovim and real VS Code, and the report in a browser.

mod fixture;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::dist::{self, vsix::Extension};
use crate::project_root;
use crate::tools::{self, command};

/// The oldest release that the plugin supports, and a recent one.
const NEOVIM_RELEASES: [&str; 2] = ["0.11", "0.12"];

#[derive(clap::Args)]
pub struct Args {
    /// The parts to run [default: all but the screenshot]
    #[arg(value_enum)]
    parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Part {
    /// The linters, formatters and type checkers of both clients and the report
    Lint,
    Neovim,
    /// The .vsix, in code-server under Chromium
    Vscode,
    /// The porting report, in Chromium
    Report,
    /// Make docs/images/vscode.png again
    Screenshot,
}

pub fn run(args: Args) -> Result<()> {
    let parts = if args.parts.is_empty() {
        vec![Part::Lint, Part::Neovim, Part::Vscode, Part::Report]
    } else {
        args.parts
    };
    for part in parts {
        eprintln!("==== {part:?}");
        match part {
            Part::Lint => lint(),
            Part::Neovim => neovim(),
            Part::Vscode => vscode("e2e"),
            Part::Report => report(),
            Part::Screenshot => vscode("screenshot"),
        }?;
    }
    Ok(())
}

fn program() -> Result<PathBuf> {
    tools::run(command("cargo", project_root()).args(["build", "--quiet", "--package", "hipify-ls"]))?;
    dist::built_program("debug".as_ref())
}

fn neovim_prefix(release: &str) -> Result<PathBuf> {
    tools::conda(&format!("neovim-{release}"), &[&format!("nvim={release}")])
}

/// code-server brings the Node.js that the extension is built with.
fn extension() -> Result<Extension> {
    let code_server = tools::conda("code-server", &["code-server=4.114"])?;
    Extension::install(tools::path_with(&[&code_server.join("bin")])?)
}

fn lint() -> Result<()> {
    tools::run(&mut extension()?.npm(&["run", "--silent", "lint"]))?;
    lint_report()?;

    let programs = tools::conda("lua", &["lua-language-server=3.17", "selene=0.29", "stylua=2"])?.join("bin");
    let lua = |name: &str| command(programs.join(name), &project_root().join("editors/nvim"));
    let sources = [".", "../../plugin"];
    tools::run(lua("stylua").args(["--check", "--config-path", ".stylua.toml"]).args(sources))?;
    tools::run(lua("selene").args(sources))?;
    let log = tempfile::tempdir()?;
    let mut checker = lua("lua-language-server");
    checker.env("VIMRUNTIME", neovim_prefix(NEOVIM_RELEASES[0])?.join("share/nvim/runtime"));
    tools::run(checker.args(["--check", ".", "--checklevel", "Hint", "--logpath"]).arg(log.path()))
}

/// The page's scripts share one scope, so they are checked as the one file that they become.
fn lint_report() -> Result<()> {
    let (extension, folder) = (extension()?, project_root().join("crates/hipify-workspace/src/report/page"));
    let files = std::fs::read_dir(&folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    let mut scripts: Vec<_> =
        files.iter().filter(|file| file.extension().is_some_and(|it| it == "js")).collect();
    scripts.sort();
    let tool =
        |args: &str| extension.npm(&["exec", "--"].into_iter().chain(args.split(' ')).collect::<Vec<_>>());
    tools::run(tool("prettier --check --log-level=warn --config .prettierrc.json").args(&scripts))?;
    // A folder without types keeps those of Node.js out.
    let checker = "tsc --noEmit --allowJs --checkJs --strict --target esnext --typeRoots";
    tools::run(tool(checker).arg(&folder).args(&scripts))?;

    let joined = tempfile::NamedTempFile::new()?;
    std::fs::write(&joined, scripts.iter().map(std::fs::read_to_string).collect::<Result<String, _>>()?)?;
    tools::run(tool("eslint --stdin --stdin-filename page.js").stdin(joined.reopen()?))
}

fn report() -> Result<()> {
    debian_program("pdftotext", "poppler-utils")?;
    let mut suite = extension()?.npm(&["run", "--silent", "e2e-report"]);
    run_suite(suite.env("E2E_BROWSER", debian_program("chromium", "chromium")?), &program()?)
}

fn neovim() -> Result<()> {
    debian_program("clangd", "clangd")?;
    let program = program()?;
    let path = tools::path_with(&[program.parent().context("a program lies in a folder")?])?;
    for release in NEOVIM_RELEASES {
        let mut editor =
            command(neovim_prefix(release)?.join("bin/nvim"), &project_root().join("editors/nvim"));
        editor.env("PATH", &path).args(["--headless", "--clean", "-l", "tests/run.lua"]);
        run_suite(&mut editor, &program)?;
    }
    Ok(())
}

fn vscode(script: &str) -> Result<()> {
    debian_program("clangd", "clangd")?;
    let (program, extension, stage) = (program()?, extension()?, tempfile::tempdir()?);
    let vsix = stage.path().join("hipify-ls.vsix");
    extension.package(&program, &vsix)?;
    run_suite(
        extension
            .npm(&["run", "--silent", script])
            .env("E2E_VSIX", vsix)
            .env("E2E_BROWSER", debian_program("chromium", "chromium")?),
        &program,
    )
}

/// The suite finds a project to copy, and a scratch folder that also takes what the editor stores.
fn run_suite(suite: &mut Command, program: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let project = scratch.path().join("fixture");
    fixture::write(&project)?;
    for kind in ["CONFIG", "DATA", "STATE", "CACHE"] {
        suite.env(format!("XDG_{kind}_HOME"), scratch.path().join(kind.to_lowercase()));
    }
    tools::run(
        suite.env("E2E_PROGRAM", program).env("E2E_FIXTURE", project).env("E2E_SCRATCH", scratch.path()),
    )
}

/// A program on `PATH`. If it is missing, Debian's `package` is installed.
fn debian_program(name: &str, package: &str) -> Result<PathBuf> {
    let find = || {
        let path = std::env::var_os("PATH").unwrap_or_default();
        std::env::split_paths(&path).map(|folder| folder.join(name)).find(|program| program.is_file())
    };
    let advice =
        || format!("the tests need `{name}` on PATH; on Debian, run `apt-get install {package}` as root");
    if find().is_none() {
        let mut install = command("sh", project_root());
        install.env("DEBIAN_FRONTEND", "noninteractive");
        tools::run(install.args(["-c", &format!("apt-get update -qq && apt-get install -y -qq {package}")]))
            .with_context(advice)?;
    }
    find().with_context(advice)
}
