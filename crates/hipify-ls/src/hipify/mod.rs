//! `hipify-ls hipify`, and calls through links named `hipify-perl` and `hipify-clang`.

mod category;
pub mod flags;
mod stats;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, ensure};
use hipify_analysis::{Finding, Severity};
use hipify_workspace::{Analyzed, Lines, Unwatched, Workspace, replace_file, rewrite_file};
use rayon::prelude::*;

use crate::output::{self, Output};
use crate::paths::Paths;
use crate::{Status, summary, terminal};
use flags::{Dialect, Flags};
use stats::Stats;

/// A file of the command line.
struct Job<'a> {
    given: &'a Path,
    absolute: PathBuf,
    destination: Destination,
}

enum Destination {
    Nowhere,
    Stdout,
    InPlace,
    File(PathBuf),
}

struct Converted {
    /// Empty unless the file is rewritten.
    old: Vec<u8>,
    new: Vec<u8>,
    warnings: String,
    stats: Stats,
}

pub fn run(flags: &Flags, dialect: Dialect) -> anyhow::Result<Status> {
    let started = Instant::now();
    if flags.version {
        let rocm = Workspace::open(".".as_ref(), flags.overrides())?.target().rocm;
        let text = format!("HIP version {rocm}.0\nhipify-ls {}\n", env!("CARGO_PKG_VERSION"));
        if dialect == Dialect::Perl { terminal::eprint_text(&text) } else { terminal::print_text(&text)? }
    }
    let jobs = jobs(flags, dialect)?;
    if jobs.is_empty() {
        return Ok(Status::Done);
    }
    let paths: Vec<_> = jobs.iter().map(|job| job.given.to_owned()).collect();
    let workspace = Workspace::of_paths(&paths, flags.overrides())?;
    let by_path: HashMap<_, _> = jobs.iter().map(|job| (workspace.relative(&job.absolute), job)).collect();
    let scan = workspace.convert_standalone(&flags.include_folders(), &Unwatched, |analyzed, edits| {
        let job = by_path[&analyzed.file.path];
        let (warnings, count) = warnings(analyzed, job.given, flags);
        let wants_stats = flags.prints_stats() || csv_path(flags).is_some();
        let converted = Converted {
            old: if flags.inplace { analyzed.text.to_vec() } else { Vec::new() },
            new: hipify_analysis::apply(analyzed.text, edits),
            stats: if wants_stats { Stats::of(analyzed, edits, count) } else { Stats::default() },
            warnings,
        };
        (&job.absolute, converted)
    })?;
    let mut status = summary::report_problems(&scan.problems, &Paths::new(workspace.root()), "not converted");
    let results: HashMap<_, _> = scan.results.into_iter().collect();
    let done: Vec<_> = jobs.iter().filter_map(|job| Some((job, results.get(&job.absolute)?))).collect();
    let is_refused =
        |job: &Job| scan.problems.iter().any(|problem| by_path[&problem.path].given == job.given);
    for job in jobs.iter().filter(|job| !results.contains_key(&job.absolute) && !is_refused(job)) {
        terminal::note(format_args!("{}: passed over: a binary file", job.given.display()));
    }

    terminal::eprint_text(&done.iter().map(|(_, converted)| converted.warnings.as_str()).collect::<String>());
    let mut printed = done.iter().filter(|(job, _)| matches!(job.destination, Destination::Stdout));
    terminal::print(|out| printed.try_for_each(|(_, converted)| out.write_all(&converted.new)))?;
    let failures: Vec<_> =
        done.par_iter().filter_map(|(job, converted)| write(job, converted, flags).err()).collect();
    for failure in failures {
        terminal::error(failure);
        status = Status::Failure;
    }

    let files: Vec<_> = done.iter().map(|(job, converted)| (job.given, &converted.stats)).collect();
    let report = stats::Report { files, given: jobs.len(), elapsed: started.elapsed() };
    if flags.prints_stats() {
        terminal::eprint_text(&if dialect == Dialect::Perl { report.as_perl() } else { report.as_clang() });
    }
    if let Some(path) = csv_path(flags) {
        Output::named(&path, &workspace)?.write(&report.as_csv()?)?;
    }
    Ok(status)
}

fn jobs(flags: &Flags, dialect: Dialect) -> anyhow::Result<Vec<Job<'_>>> {
    ensure!(
        flags.output.is_none() || flags.files.len() < 2,
        "conflict: -o and multiple source files are specified"
    );
    let resolved = |paths: &[std::ffi::OsString]| -> HashSet<_> {
        paths.iter().filter_map(|path| hipify_workspace::resolve(path.as_ref()).ok()).collect()
    };
    let (excluded_files, excluded_folders) = (resolved(&flags.exclude_files), resolved(&flags.exclude_dirs));
    let (mut jobs, mut inputs, mut outputs) = (Vec::new(), HashSet::new(), HashSet::new());
    for given in &flags.files {
        let (absolute, shown) = (hipify_workspace::resolve(given)?, given.display());
        ensure!(absolute.is_file(), "{shown} is not a file; `hipify-ls convert` takes folders");
        if let Some(folder) = absolute.parent().filter(|folder| excluded_folders.contains(*folder)) {
            let folder = folder.display();
            terminal::eprint_text(&format!(
                "Skipping the file: {shown} in the excluded directory: {folder} \n"
            ));
        } else if excluded_files.contains(&absolute) {
            terminal::eprint_text(&format!("Skipping the excluded file: {shown} \n"));
        } else if inputs.insert(absolute.clone()) {
            let destination = destination(given, flags, dialect)?;
            if let Destination::File(path) = &destination {
                output::protect_settings(path)?;
                ensure!(
                    outputs.insert(path.clone()),
                    "conflict: two files would be written to {}",
                    path.display()
                );
            }
            jobs.push(Job { given, absolute, destination });
        }
    }
    // A link is never written through, but nothing is missed if its target is rewritten too.
    let is_alias =
        |path: &Path| path.is_symlink() && dunce::canonicalize(path).is_ok_and(|to| inputs.contains(&to));
    jobs.retain(|job| !(flags.inplace && is_alias(&job.absolute)));
    Ok(jobs)
}

fn destination(file: &Path, flags: &Flags, dialect: Dialect) -> anyhow::Result<Destination> {
    let name = Path::new(file.file_name().with_context(|| format!("{} is not a file", file.display()))?);
    Ok(match (&flags.output, &flags.o_dir) {
        _ if !flags.writes_code() => Destination::Nowhere,
        _ if flags.inplace => Destination::InPlace,
        (Some(output), _) if output == Path::new("-") => Destination::Stdout,
        (Some(output), _) => Destination::File(in_output_folder(output, flags)),
        (None, Some(folder)) => Destination::File(folder.join(name.with_added_extension("hip"))),
        (None, None) if dialect == Dialect::Clang => Destination::File(file.with_added_extension("hip")),
        (None, None) => Destination::Stdout,
    })
}

fn csv_path(flags: &Flags) -> Option<PathBuf> {
    let name = match (&flags.o_stats, &flags.files[..]) {
        (Some(path), _) => path.clone(),
        (None, _) if !flags.print_stats_csv => return None,
        (None, [file]) => Path::new(file.file_name()?).with_added_extension("csv"),
        (None, _) => "sum_stat.csv".into(),
    };
    Some(in_output_folder(&name, flags))
}

fn in_output_folder(path: &Path, flags: &Flags) -> PathBuf {
    flags.o_dir.as_deref().unwrap_or(Path::new("")).join(path)
}

fn write(job: &Job, converted: &Converted, flags: &Flags) -> hipify_workspace::Result<()> {
    match &job.destination {
        Destination::Nowhere | Destination::Stdout => Ok(()),
        Destination::File(path) => replace_file(path, &converted.new),
        Destination::InPlace => {
            let backup_suffix = (!flags.no_backup).then_some("prehip");
            let notes = rewrite_file(&job.absolute, &converted.old, &converted.new, backup_suffix)?;
            summary::report_notes(&notes, &Paths::new(Path::new("")), "converted");
            Ok(())
        }
    }
}

/// What is left for a person, and how many lines that is. As in HIPIFY, an unsupported name is a warning.
fn warnings(analyzed: &Analyzed, given: &Path, flags: &Flags) -> (String, usize) {
    let is_listed = |finding: &Finding| {
        flags.whitelist.iter().any(|name| analyzed.text[finding.range.clone()] == *name.as_bytes())
    };
    let is_due = |finding: &&Finding| {
        finding.fix.is_none() && finding.severity > Severity::Info && !is_listed(finding)
    };
    let due: Vec<_> =
        analyzed.analysis.findings.iter().filter(|_| !flags.quiet_warnings).filter(is_due).collect();
    let lines = std::cell::LazyCell::new(|| Lines::new(analyzed.text));
    let line = |finding: &&Finding| {
        let (line, Finding { message, rule, .. }) = (lines.position(finding.range.start).line, finding);
        let unsupported = finding.entry.filter(|_| finding.severity == Severity::Error);
        let opening = unsupported.map(|entry| format!("unsupported HIP identifier: {} - ", entry.cuda));
        let text = format!(
            "  {}:{line}: warning: {}{message} [{}]",
            given.display(),
            opening.unwrap_or_default(),
            rule.code
        );
        terminal::inert_line(text) + "\n"
    };
    (due.iter().map(line).collect(), due.len())
}
