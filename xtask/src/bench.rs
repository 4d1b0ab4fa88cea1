//! `cargo xtask bench`: every speed goal, measured side by side in one run.

mod batch;
mod client;
mod deletions;
mod editor;
mod inputs;
mod measure;
mod scaling;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::ensure;
use hipify_analysis::FileKind;

#[derive(clap::Args)]
pub struct Args {
    /// A CUDA project. Its source and build files are copied to a scratch folder first
    folder: PathBuf,
    /// Projects that together make the large workspace, of about 100 MB [default: FOLDER]
    #[arg(long, value_name = "FOLDER")]
    large: Vec<PathBuf>,
    /// A shell command to compare with; repeatable. It runs in a copy of FOLDER's sources, with $OUT naming an
    /// empty folder and $SOURCES a file that lists the C, C++ and CUDA files, one a line
    #[arg(long, value_name = "NAME=COMMAND", value_parser = peer)]
    peer: Vec<(String, String)>,
    /// Measure only these groups
    #[arg(long, value_enum, value_delimiter = ',')]
    only: Vec<Group>,
    /// Runs of each of our commands, of which the median counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// The hipify-ls to measure [default: a release build of this checkout]
    #[arg(long)]
    program: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Group {
    Convert,
    Check,
    Editor,
    Scaling,
    Deletions,
    Limits,
}

/// What every group needs.
struct Bench<'a> {
    program: &'a Path,
    scratch: &'a Path,
    runs: usize,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let program = args.program.map_or_else(build, |program| Ok(program.canonicalize()?))?;
    let scratch = tempfile::Builder::new().prefix("hipify-bench").tempdir()?;
    let bench = Bench { program: &program, scratch: scratch.path(), runs: args.runs.into() };
    let wants = |group| args.only.is_empty() || args.only.contains(&group);
    println!("{} on {} cores", program.display(), std::thread::available_parallelism()?);

    let folder = [args.folder];
    if wants(Group::Convert) {
        // The peers do not convert build files, so the comparison is on the sources alone.
        let sources = inputs::Corpus::copy(&folder, bench.scratch.join("sources"), FileKind::is_source)?;
        batch::convert(&bench, &sources, &args.peer)?;
        batch::convert(&bench, &inputs::Corpus::copy(&folder, bench.scratch.join("whole"), |_| true)?, &[])?;
    }
    if wants(Group::Check) || wants(Group::Editor) {
        let folders = if args.large.is_empty() { &folder[..] } else { &args.large };
        let large = inputs::Corpus::copy(folders, bench.scratch.join("large"), |_| true)?;
        if wants(Group::Check) {
            batch::check(&bench, &large)?;
        }
        if wants(Group::Editor) {
            editor::run(&bench, &large)?;
        }
    }
    if wants(Group::Scaling) {
        scaling::tenfold(&bench)?;
    }
    if wants(Group::Deletions) {
        deletions::tenfold(&bench)?;
    }
    if wants(Group::Limits) {
        scaling::limits(&bench)?;
    }
    Ok(())
}

fn build() -> anyhow::Result<PathBuf> {
    let target =
        std::env::var_os("CARGO_TARGET_DIR").map_or(crate::project_root().join("target"), PathBuf::from);
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(crate::project_root()).args(["build", "--release", "--package", "hipify-ls"]);
    ensure!(cargo.status()?.success(), "the release build failed");
    Ok(crate::project_root().join(target).join("release/hipify-ls"))
}

fn peer(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, command)| (name.into(), command.into())).ok_or("expected NAME=COMMAND")
}
