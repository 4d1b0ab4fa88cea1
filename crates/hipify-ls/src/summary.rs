//! The closing lines of a run.

use hipify_workspace::{Problem, Snapshot, Tally};

use crate::paths::Paths;
use crate::{Status, terminal};

/// Such as "1 file" and "2 files".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Such as "12 fixes in 3 files".
pub fn fixes(tally: &Tally) -> String {
    let noun = if tally.fixable == 1 { "fix" } else { "fixes" };
    format!("{} {noun} in {}", tally.fixable, count(tally.files_with_fixes, "file"))
}

/// What a person must still do, with `advice` on where to see it. Never says "nothing" of a partial run.
pub fn left(snapshot: &Snapshot, tally: &Tally, refused: usize, advice: &str) -> String {
    let passed_over = snapshot.notes().len();
    let mut text = String::new();
    if tally.errors + tally.warnings > 0 {
        let (errors, warnings) = (count(tally.errors, "error"), count(tally.warnings, "warning"));
        text += &format!("  Left for a person: {errors} and {warnings}{advice}.\n");
    } else if refused + passed_over == 0 {
        text += "  Nothing is left for a person.\n";
    }
    if refused > 0 {
        text += &format!("  Incomplete: {} left as before, for the reasons above.\n", count(refused, "file"));
    }
    if passed_over > 0 {
        text += &format!("  Passed over: {}, as noted above.\n", count(passed_over, "path"));
    }
    text
}

fn describe(problem: &Problem, paths: &Paths, what: &str) -> String {
    terminal::inert_line(format_args!(
        "{}: {what}: {}",
        paths.shown(&problem.path).display(),
        problem.message
    ))
}

/// Prints each as a note. `what` says what happened to the file.
pub fn report_notes(notes: &[Problem], paths: &Paths, what: &str) {
    notes.iter().for_each(|note| terminal::note(describe(note, paths, what)));
}

/// Prints each problem as an error. `what` says what did not happen to the file.
pub fn report_problems(problems: &[Problem], paths: &Paths, what: &str) -> Status {
    problems.iter().for_each(|problem| terminal::error(describe(problem, paths, what)));
    if problems.is_empty() { Status::Done } else { Status::Failure }
}
