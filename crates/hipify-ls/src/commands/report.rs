//! `hipify-ls report`.

use crate::args::Report;
use crate::summary::{self, count};
use crate::terminal::Progress;
use crate::{Status, terminal};

pub fn run(args: &Report) -> anyhow::Result<Status> {
    let workspace = super::open(&args.input)?;
    let output = args.output.display();
    // `report -o main.cu` is a slip, never a wish.
    anyhow::ensure!(workspace.kind(&args.output).is_none(), "{output} is the name of a source or build file");
    let (snapshot, paths) = super::read(&workspace)?;
    let report = snapshot.report(&Progress::new())?;
    hipify_workspace::replace_file(&args.output, report.html.as_bytes())?;
    let status = summary::report_problems(&report.problems, &paths, "not checked");
    let mut text =
        format!("Wrote {output}: {} for {}.\n", count(report.tally.files, "file"), workspace.target());
    text += &format!("  `hipify-ls convert` makes {}.\n", summary::fixes(&report.tally));
    terminal::eprint_text(&(text + &summary::left(&report.tally, report.problems.len(), "")));
    Ok(status)
}
