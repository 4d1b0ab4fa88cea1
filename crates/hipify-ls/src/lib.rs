//! The command line: arguments, terminal output and exit codes. Holds no rule logic.

mod allocator;
mod args;
mod commands;
mod format;
mod hipify;
mod output;
mod paths;
mod summary;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Cli, Task};

/// The whole command line, for completions and manual pages.
pub fn command() -> clap::Command {
    Cli::command()
}

/// How a run ended, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    Findings = 1,
    Failure = 2,
}

pub fn main() -> ExitCode {
    let (dialect, args) = hipify::flags::normalise(std::env::args_os().collect());
    let task = Cli::parse_from(args).task;
    hipify_workspace::start_threads();
    let result = match task {
        Task::Serve { .. } => {
            allocator::tune_for_a_long_life();
            return hipify_server::serve();
        }
        Task::Check(args) => commands::check::run(&args),
        Task::Convert(args) => commands::convert::run(&args),
        Task::Undo(args) => commands::undo::run(&args),
        Task::Explain(args) => commands::explain::run(&args),
        Task::Header(args) => commands::header::run(&args),
        Task::Report(args) => commands::report::run(&args),
        Task::Hipify(flags) => hipify::run(&flags, dialect),
        Task::Generate(what) => commands::generate::run(&what),
    };
    let status = result.unwrap_or_else(|error| {
        terminal::error(format_args!("{error:#}"));
        Status::Failure
    });
    ExitCode::from(status as u8)
}
