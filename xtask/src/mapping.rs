//! Keeps `mapping-data/` and the tables compiled from it.

mod codegen;
mod import;
mod names;
mod tsv;
mod verify;

use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Task {
    /// Replace mapping-data/amd with AMD's support tables, then compile the tables
    Import {
        /// HIPIFY's docs/reference/tables
        dir: PathBuf,
    },
    /// Compile mapping-data into the tables of hipify-mapping
    Codegen,
    /// Check the tables with the compiler and the libraries of a ROCm release
    Verify(verify::Args),
}

pub fn run(task: Task) -> anyhow::Result<()> {
    match task {
        Task::Import { dir } => import::run(&dir).and_then(|()| codegen::run()),
        Task::Codegen => codegen::run(),
        Task::Verify(args) => verify::run(args),
    }
}

fn data_dir() -> PathBuf {
    crate::project_root().join("mapping-data")
}
