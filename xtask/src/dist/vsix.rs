//! The VS Code extension, with the server inside.

use std::env::consts::{ARCH, OS};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::{LICENSES, copy_into, generate};
use crate::project_root;
use crate::tools::{self, command};

/// This machine, as the marketplace names it.
pub fn platform() -> String {
    let os = OS.replace("macos", "darwin").replace("windows", "win32");
    format!("{os}-{}", ARCH.replace("x86_64", "x64").replace("aarch64", "arm64"))
}

/// The extension's sources, with their packages installed.
pub struct Extension {
    folder: PathBuf,
    path: OsString,
}

impl Extension {
    /// `path` is the `PATH` on which Node.js is.
    pub fn install(path: OsString) -> Result<Self> {
        let extension = Self { folder: project_root().join("editors/vscode"), path };
        let modified =
            |file: &str| extension.folder.join(file).metadata().and_then(|found| found.modified()).ok();
        if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
            let mut install = extension.npm(&["ci", "--ignore-scripts", "--loglevel=error"]);
            tools::run(&mut install).context("the extension needs Node.js 20 or later, with npm")?;
        }
        Ok(extension)
    }

    pub fn npm(&self, args: &[&str]) -> Command {
        let mut npm = command(if cfg!(windows) { "npm.cmd" } else { "npm" }, &self.folder);
        npm.env("PATH", &self.path).args(args);
        npm
    }

    pub fn package(&self, program: &Path, vsix: &Path) -> Result<()> {
        tools::run(&mut self.npm(&["run", "--silent", "build"]))?;
        let stage = tempfile::tempdir()?;
        for file in [
            "package.json",
            "README.md",
            "language-configuration.json",
            "out/extension.js",
            "syntaxes/hip.json",
        ] {
            copy_into(&self.folder.join(file), &stage.path().join(file).with_file_name(""))?;
        }
        copy_into(program, &stage.path().join("server"))?;
        generate(program, &["schema"], &stage.path().join("hipify.schema.json"))?;
        fs::write(stage.path().join("LICENSE.txt"), self.licenses()?)?;

        let mut vsce = command("node", stage.path());
        vsce.env("PATH", &self.path).arg(self.folder.join("node_modules/@vscode/vsce/vsce"));
        vsce.args([
            "package",
            "--no-dependencies",
            "--allow-missing-repository",
            "--target",
            &platform(),
            "--out",
        ]);
        tools::output(vsce.arg(vsix)).map(drop)
    }

    /// Ours, and those of the packages that the bundle holds.
    fn licenses(&self) -> Result<String> {
        let mut files = LICENSES.map(|name| ("hipify-ls".into(), project_root().join(name))).to_vec();
        for package in
            tools::output(&mut self.npm(&["ls", "--omit=dev", "--all", "--parseable"]))?.lines().skip(1)
        {
            let name = Path::new(package).file_name().unwrap_or_default().to_string_lossy();
            let is_license = |file: &fs::DirEntry| {
                file.file_name().to_string_lossy().to_lowercase().starts_with("license")
            };
            files.extend(
                fs::read_dir(package)?
                    .flatten()
                    .filter(is_license)
                    .map(|file| (name.to_string(), file.path())),
            );
        }
        files
            .iter()
            .map(|(name, file)| Ok(format!("==== {name}\n\n{}\n", fs::read_to_string(file)?)))
            .collect()
    }
}
