//! Runs other programs, and installs those that the editor tests and the packages need.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub fn command(program: impl AsRef<OsStr>, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).stdin(Stdio::null());
    command
}

pub fn run(command: &mut Command) -> Result<()> {
    output(command.stdout(Stdio::inherit())).map(drop)
}

pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {program}"))?;
    let args: Vec<_> = command.get_args().map(OsStr::to_string_lossy).collect();
    ensure!(output.status.success(), "`{program} {}` failed: {}", args.join(" "), output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// The folder of the tool `name` in the user's cache, made by `install` unless it holds `packages` already.
fn cached(name: &str, packages: &[&str], install: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let cache =
        env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
    let folder = cache.context("there is no home folder for the tools")?.join("hipify-ls-xtask").join(name);
    let (stamp, wanted) = (folder.join("packages.txt"), packages.join("\n"));
    if std::fs::read_to_string(&stamp).ok().as_ref() != Some(&wanted) {
        eprintln!("Installing {} in {}", packages.join(" "), folder.display());
        std::fs::remove_dir_all(&folder).ok();
        install(&folder)?;
        std::fs::write(stamp, wanted)?;
    }
    Ok(folder)
}

/// The prefix of an environment with these packages of conda-forge.
pub fn conda(name: &str, packages: &[&str]) -> Result<PathBuf> {
    cached(name, packages, |prefix| {
        let mut create = command("micromamba", crate::project_root());
        create.args([
            "create",
            "--yes",
            "--quiet",
            "--override-channels",
            "--channel",
            "conda-forge",
            "--prefix",
        ]);
        run(create.arg(prefix).args(packages))
            .context("the editors come from conda-forge, and need micromamba on PATH")
    })
}

/// The folder of the programs of these packages of PyPI.
pub fn pip(name: &str, packages: &[&str]) -> Result<PathBuf> {
    let (python, programs) = if cfg!(windows) { ("python", "Scripts") } else { ("python3", "bin") };
    let venv = cached(name, packages, |venv| {
        run(command(python, crate::project_root()).args(["-m", "venv"]).arg(venv))
            .context("the wheel needs Python 3 with venv")?;
        run(command(venv.join(programs).join("pip"), venv).args(["install", "--quiet"]).args(packages))
    })?;
    Ok(venv.join(programs))
}

/// `PATH` with `folders` in front.
pub fn path_with(folders: &[&Path]) -> Result<std::ffi::OsString> {
    let rest = env::var_os("PATH").unwrap_or_default();
    Ok(env::join_paths(folders.iter().map(PathBuf::from).chain(env::split_paths(&rest)))?)
}
