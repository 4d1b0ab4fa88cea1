//! Lints the editors' clients, and drives them in real Neovim and real VS Code.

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
    /// The linters, formatters and type checkers of both clients
    Lint,
    Neovim,
    /// The .vsix, in code-server under Chromium
    Vscode,
    /// Make docs/images/vscode.png again
    Screenshot,
}

pub fn run(args: Args) -> Result<()> {
    let parts = if args.parts.is_empty() { vec![Part::Lint, Part::Neovim, Part::Vscode] } else { args.parts };
    for part in parts {
        eprintln!("==== {part:?}");
        match part {
            Part::Lint => lint(),
            Part::Neovim => neovim(),
            Part::Vscode => vscode("e2e"),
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

fn neovim() -> Result<()> {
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
    let (program, extension, stage) = (program()?, extension()?, tempfile::tempdir()?);
    let vsix = stage.path().join("hipify-ls.vsix");
    extension.package(&program, &vsix)?;
    run_suite(
        extension.npm(&["run", "--silent", script]).env("E2E_VSIX", vsix).env("E2E_BROWSER", chromium()?),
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

fn chromium() -> Result<PathBuf> {
    let find = || {
        let path = std::env::var_os("PATH").unwrap_or_default();
        std::env::split_paths(&path).map(|folder| folder.join("chromium")).find(|program| program.is_file())
    };
    let advice =
        "the VS Code tests need `chromium` on PATH; on Debian, run `apt-get install chromium` as root";
    if find().is_none() {
        let mut install = command("sh", project_root());
        install.env("DEBIAN_FRONTEND", "noninteractive");
        tools::run(install.args(["-c", "apt-get update -qq && apt-get install -y -qq chromium"]))
            .context(advice)?;
    }
    find().context(advice)
}
