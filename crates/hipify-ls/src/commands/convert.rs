//! `hipify-ls convert`.

use std::io::{self, IsTerminal};
use std::path::Path;

use annotate_snippets::renderer::{DEFAULT_ADDITION_STYLE, DEFAULT_REMOVAL_STYLE, Style};
use hipify_workspace::{PlacedDiff, Plan, Snapshot, Tally, Workspace};

use crate::args::Convert;
use crate::paths::Paths;
use crate::summary::{self, count};
use crate::terminal::Progress;
use crate::{Status, terminal};

const SEE_CHECK: &str = "; `hipify-ls check` lists them";

pub fn run(args: &Convert) -> anyhow::Result<Status> {
    let workspace = super::open(&args.input)?;
    if workspace.settings().mode == hipify_analysis::Mode::Header {
        terminal::note(
            "`mode = \"header\"` keeps CUDA's spelling; `hipify-ls header` generates what maps it",
        );
    }
    if let Some(folder) = &args.out_dir {
        return copy(workspace, folder);
    }
    if args.in_place && hipify_workspace::finish_interrupted(workspace.root())? {
        terminal::note("completed the conversion that an earlier run began; `hipify-ls undo` takes it back");
    }
    let (snapshot, paths) = super::read(&workspace)?;
    let plan = snapshot.plan(&Progress::new())?;
    if args.in_place { write(snapshot, &plan, &paths) } else { preview(snapshot, &plan, &paths) }
}

fn preview(snapshot: &Snapshot, plan: &Plan, paths: &Paths) -> anyhow::Result<Status> {
    let workspace = snapshot.workspace();
    let PlacedDiff { text: diff, folder } = plan.diff_for(paths.current());
    // A pipe gets the exact bytes, so that the diff applies.
    terminal::print(|out| if io::stdout().is_terminal() { show(&diff, out) } else { out.write_all(&diff) })?;
    if folder != paths.current() && !plan.is_empty() {
        terminal::warning(format_args!("the diff's paths start at {}, so apply it there", folder.display()));
    }
    let status = summary::report_problems(&plan.problems, paths, "not converted");
    let mut text = format!("Read {} for {}.\n", count(plan.tally.files, "file"), workspace.target());
    text += &if plan.is_empty() {
        "  There is nothing to convert.\n".to_owned()
    } else {
        format!("  `--in-place` or `--out-dir DIR` makes these {}.\n", summary::fixes(&plan.tally))
    };
    terminal::eprint_text(&(text + &summary::left(snapshot, &plan.tally, plan.problems.len(), SEE_CHECK)));
    Ok(status)
}

fn show(diff: &[u8], out: &mut dyn io::Write) -> io::Result<()> {
    let has_colour = terminal::stdout_has_colour();
    terminal::inert(&String::from_utf8_lossy(diff)).lines().try_for_each(|line| {
        let style = match line.as_bytes().first() {
            Some(b'+') if has_colour => DEFAULT_ADDITION_STYLE,
            Some(b'-') if has_colour => DEFAULT_REMOVAL_STYLE,
            _ => Style::new(),
        };
        writeln!(out, "{style}{line}{style:#}")
    })
}

fn write(snapshot: &Snapshot, plan: &Plan, paths: &Paths) -> anyhow::Result<Status> {
    let workspace = snapshot.workspace();
    let outcome = plan.write(|_| true)?;
    summary::report_notes(&outcome.notes, paths, "converted");
    let problems = [plan.problems.as_slice(), &outcome.failed].concat();
    let status = summary::report_problems(&problems, paths, "not converted");
    let is_written =
        |path: &Path| outcome.written.binary_search_by(|other| other.as_path().cmp(path)).is_ok();
    let written: Vec<_> = plan.files.iter().filter(|file| is_written(file.new_path())).collect();

    let mut text = format!("Read {} for {}.\n", count(plan.tally.files, "file"), workspace.target());
    if !written.is_empty() {
        let made: Tally = written.iter().map(|file| file.tally).sum();
        let root = paths.shown(Path::new(""));
        let is_found_from_here = paths.current().starts_with(workspace.root());
        let place = if is_found_from_here { String::new() } else { format!(" {}", root.display()) };
        text += &format!("  Made {}; `hipify-ls undo{place}` takes them back.\n", summary::fixes(&made));
    } else if plan.is_empty() && problems.is_empty() {
        text += "  There is nothing to convert.\n";
    }
    let renamed = written.iter().filter(|file| file.renamed_to.is_some()).count();
    if renamed > 0 {
        text += &format!("  Renamed {} to .hip.\n", count(renamed, "file"));
    }
    if let Some(support) = plan.support.as_ref().filter(|support| is_written(&support.path)) {
        let path = paths.shown(&support.path);
        text +=
            &format!("  Wrote {}, which holds what HIP lacks; keep it with the sources.\n", path.display());
    }
    terminal::print_text(&(text + &summary::left(snapshot, &plan.tally, problems.len(), SEE_CHECK)))?;
    Ok(status)
}

fn copy(mut workspace: Workspace, folder: &Path) -> anyhow::Result<Status> {
    let absolute = workspace.reserve_output(folder)?;
    let workspace = workspace.for_copy()?;
    let (snapshot, paths) = super::read(&workspace)?;
    let copy = snapshot.write_copy(&absolute, &Progress::new())?;
    summary::report_notes(&copy.outcome.notes, &Paths::new(&absolute), "written");
    let status = summary::report_problems(&copy.problems, &paths, "not converted, and not in the copy")
        .max(summary::report_problems(&copy.outcome.failed, &Paths::new(&absolute), "not written"));

    let folder = folder.display();
    let mut text = format!("Read {} for {}.\n", count(copy.tally.files, "file"), workspace.target());
    text += &format!("  The copy in {folder} has {}.\n", summary::fixes(&copy.tally));
    if copy.outcome.recorded {
        text +=
            &format!("  It replaced files that were there; `hipify-ls undo {folder}` brings them back.\n");
    }
    let refused = copy.problems.len() + copy.outcome.failed.len();
    text +=
        &summary::left(snapshot, &copy.tally, refused, &format!("; `hipify-ls check {folder}` lists them"));
    terminal::print_text(&text)?;
    Ok(status)
}
