//! The release packages. All three hold the same program.

pub mod vsix;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::project_root;
use crate::tools::{self, command};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const LICENSES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

#[derive(clap::Args)]
pub struct Args {
    /// Where the packages go
    #[arg(long, value_name = "DIR", default_value = "dist")]
    out_dir: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let out = std::path::absolute(args.out_dir)?;
    fs::create_dir_all(&out)?;
    let target =
        tools::output(command("rustc", project_root()).args(["--print", "host-tuple"]))?.trim().to_owned();
    let program = wheel(&target, &out)?;
    archive(&program, &target, &out)?;
    let extension = vsix::Extension::install(tools::path_with(&[])?)?;
    extension.package(&program, &out.join(format!("hipify-ls-{VERSION}-{}.vsix", vsix::platform())))?;
    println!("The packages are in {}", out.display());
    Ok(())
}

/// Builds the program, and returns its path.
fn wheel(target: &str, out: &Path) -> Result<PathBuf> {
    let programs = tools::pip("maturin", &["maturin[zig]>=1.9,<2"])?;
    let mut build = command(programs.join("maturin"), project_root());
    build
        .env("PATH", tools::path_with(&[&programs])?)
        .args(["build", "--release", "--target", target, "--out"])
        .arg(out);
    if target.ends_with("linux-gnu") {
        // Zig links against glibc 2.17, so that the program runs on old clusters too.
        build.args(["--zig", "--compatibility", "manylinux2014"]);
    }
    tools::run(&mut build)?;
    built_program(&Path::new(target).join("release"))
}

/// The program in a folder under cargo's target folder.
pub fn built_program(folder: &Path) -> Result<PathBuf> {
    let metadata = tools::output(command("cargo", project_root()).args([
        "metadata",
        "--no-deps",
        "--format-version=1",
    ]))?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    let target = Path::new(metadata["target_directory"].as_str().context("cargo names no target folder")?);
    Ok(target.join(folder).join(format!("hipify-ls{}", std::env::consts::EXE_SUFFIX)))
}

/// Laid out like `/usr/local`, so that unpacking it there installs it.
fn archive(program: &Path, target: &str, out: &Path) -> Result<()> {
    let (stage, name) = (tempfile::tempdir()?, format!("hipify-ls-{VERSION}-{target}"));
    let prefix = stage.path().join(&name);
    let generated: [(&str, &[&str]); 5] = [
        ("share/bash-completion/completions/hipify-ls", &["completions", "bash"]),
        ("share/fish/vendor_completions.d/hipify-ls.fish", &["completions", "fish"]),
        ("share/zsh/site-functions/_hipify-ls", &["completions", "zsh"]),
        ("share/man/man1/hipify-ls.1", &["man"]),
        ("share/doc/hipify-ls/hipify.schema.json", &["schema"]),
    ];
    for (path, args) in generated {
        generate(program, args, &prefix.join(path))?;
    }
    copy_into(program, &prefix.join("bin"))?;
    for license in LICENSES {
        copy_into(&project_root().join(license), &prefix.join("share/doc/hipify-ls"))?;
    }
    tools::run(command("tar", stage.path()).arg("-czf").arg(out.join(format!("{name}.tar.gz"))).arg(name))
}

fn generate(program: &Path, args: &[&str], path: &Path) -> Result<()> {
    fs::create_dir_all(path.parent().context("a file lies in a folder")?)?;
    Ok(fs::write(path, tools::output(command(program, project_root()).arg("generate").args(args))?)?)
}

fn copy_into(file: &Path, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let copy = folder.join(file.file_name().context("a file has a name")?);
    fs::copy(file, copy).map(drop).with_context(|| format!("cannot copy {}", file.display()))
}
