//! `hipify-ls report`.

use crate::args::Report;
use crate::output::Output;
use crate::summary::{self, count};
use crate::terminal::Progress;
use crate::{Status, terminal};

pub fn run(args: &Report) -> anyhow::Result<Status> {
    let workspace = super::open(&args.input)?;
    let output = Output::named(&args.output, &workspace)?;
    let (snapshot, paths) = super::read(&workspace)?;
    let report = snapshot.report(&Progress::new())?;
    output.write(report.html.as_bytes())?;
    let status = summary::report_problems(&report.problems, &paths, "not checked");
    let mut text =
        format!("Wrote {output}: {} for {}.\n", count(report.tally.files, "file"), workspace.target());
    text += &format!("  `hipify-ls convert` makes {}.\n", summary::fixes(&report.tally));
    terminal::eprint_text(&(text + &summary::left(snapshot, &report.tally, report.problems.len(), "")));
    Ok(status)
}
