//! Maintenance tasks, run as `cargo xtask`.

mod bench;
mod dist;
mod e2e;
mod mapping;
mod rules_page;
mod tools;

use std::path::Path;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    #[command(flatten)]
    Mapping(mapping::Task),
    /// Write docs/rules.md
    RulesPage,
    /// Time the product on a folder, beside peer commands
    Bench(bench::Args),
    /// Drive the real editors
    E2e(e2e::Args),
    /// Build the release archive, the .vsix and the wheel
    Dist(dist::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Mapping(task) => mapping::run(task),
        Task::RulesPage => rules_page::run(),
        Task::Bench(args) => bench::run(args),
        Task::E2e(args) => e2e::run(args),
        Task::Dist(args) => dist::run(args),
    }
}

fn project_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the project root")
}
