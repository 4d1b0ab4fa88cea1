//! `hipify-ls check`.

use hipify_analysis::{Finding, Severity};
use hipify_workspace::{Lines, Tally};

use crate::args::{Check, Format, Threshold};
use crate::format::{self, FileFindings};
use crate::summary::{self, count};
use crate::terminal::Progress;
use crate::{Status, terminal};

struct Checked {
    tally: Tally,
    worst: Option<Severity>,
    output: Vec<u8>,
}

pub fn run(args: &Check) -> anyhow::Result<Status> {
    let workspace = super::open(&args.input)?;
    let (snapshot, paths) = super::read(&workspace)?;
    let formatter = format::formatter(args.format, &paths);
    let lists_all =
        args.all || args.fail_on == Threshold::Info || matches!(args.format, Format::Json | Format::Sarif);
    let is_listed =
        |finding: &&Finding| lists_all || finding.severity > Severity::Info || finding.fix.is_none();

    let scan = snapshot.scan(&Progress::new(), |analyzed| {
        let all = &analyzed.analysis.findings;
        let findings: Vec<_> = all.iter().filter(is_listed).collect();
        let mut output = Vec::new();
        if !findings.is_empty() {
            let file = FileFindings { path: &analyzed.file.path, lines: Lines::new(analyzed.text), findings };
            formatter.file(&file, &mut output);
            output.shrink_to_fit();
        }
        Checked {
            tally: Tally::of_file(all),
            worst: all.iter().map(|finding| finding.severity).max(),
            output,
        }
    })?;
    let parts = scan.results.iter().map(|file| file.output.as_slice()).filter(|part| !part.is_empty());
    terminal::print(|out| formatter.document(parts.collect(), &scan.problems, out))?;
    let refusals = summary::report_problems(&scan.problems, &paths, "not checked");

    let tally: Tally = scan.results.iter().map(|file| file.tally).sum();
    let mut text = format!("Checked {} for {}.\n", count(tally.files, "file"), workspace.target());
    if tally.fixable > 0 {
        let listing = if lists_all { "" } else { "; `--all` lists them" };
        text += &format!("  `hipify-ls convert` makes {}{listing}.\n", summary::fixes(&tally));
    }
    text += &summary::left(snapshot, &tally, scan.problems.len(), "");
    if args.format == Format::Text {
        terminal::print_text(&text)?;
    } else {
        terminal::eprint_text(&text);
    }
    let fails = scan.results.iter().any(|file| file.worst >= Some(args.fail_on.into()));
    Ok(refusals.max(if fails { Status::Findings } else { Status::Done }))
}
