//! The command line on real projects.

use std::process::Command;

use super::Bench;
use super::inputs::{self, Corpus};
use super::measure::{Goal, heading, megabytes, milliseconds, row};

pub fn convert(bench: &Bench, corpus: &Corpus, peers: &[(String, String)]) -> anyhow::Result<()> {
    let what = if corpus.sources.len() < corpus.files { "sources and build files" } else { "sources" };
    heading(format_args!("Converting {what}: {corpus}"));
    // Every run gets folders of its own: ext4 is slow to make files just after many were removed.
    let mut folders = (0..).map(|number| corpus.root.with_extension(format!("run-{number}")));
    let mut fresh_folder = || folders.next().expect("the numbers never end");
    let original = std::slice::from_ref(&corpus.root);

    let check = bench.median(|| Ok(bench.command(&corpus.root, "check")))?;
    row("check", milliseconds(check), "ms", Goal::None);
    let copy = bench.median(|| {
        let mut command = bench.command(&corpus.root, "convert --out-dir");
        command.arg(fresh_folder());
        Ok(command)
    })?;
    row("convert --out-dir", milliseconds(copy), "ms", Goal::None);
    let in_place = bench.median(|| {
        Ok(bench.command(&Corpus::copy(original, fresh_folder(), |_| true)?.root, "convert --in-place"))
    })?;
    row("convert --in-place, with its undo record", milliseconds(in_place), "ms", Goal::None);

    let list = bench.scratch.join("sources.txt");
    inputs::write(
        &list,
        corpus.sources.iter().map(|path| format!("{}\n", path.display())).collect::<String>(),
    )?;
    for (name, script) in peers {
        let (input, output) = (Corpus::copy(original, fresh_folder(), |_| true)?, fresh_folder());
        std::fs::create_dir(&output)?;
        let mut shell = Command::new("sh");
        shell.current_dir(input.root).env("OUT", output).env("SOURCES", &list).args(["-c", script]);
        let time = bench.time(&mut shell)?;
        row(format_args!("{name}, one run"), milliseconds(time), "ms", Goal::None);
        row(format_args!("  {name} / convert --out-dir"), time.div_duration_f64(copy), "times", Goal::None);
        row(
            format_args!("  {name} / convert --in-place"),
            time.div_duration_f64(in_place),
            "times",
            Goal::None,
        );
    }
    Ok(())
}

pub fn check(bench: &Bench, corpus: &Corpus) -> anyhow::Result<()> {
    heading(format_args!("Checking {corpus}"));
    let check = bench.median(|| Ok(bench.command(&corpus.root, "check")))?;
    row("check", milliseconds(check), "ms", Goal::None);
    row("  throughput", megabytes(corpus.bytes) / check.as_secs_f64(), "MB/s", Goal::AtLeast(60.0));
    row("  peak memory", bench.peak_memory(&corpus.root, "check")?, "MB", Goal::AtMost(200.0));

    let others = [
        ("check --format json", &[][..], Goal::None),
        ("report -o ../report.html", &[], Goal::AtMost(2.0)),
        ("header --out-dir ../headers", &[], Goal::AtMost(2.0)),
        ("hipify -print-stats", &corpus.sources, Goal::AtMost(2.0)),
    ];
    for (words, files, goal) in others {
        let time = bench.median(|| {
            let mut command = bench.command(&corpus.root, words);
            command.args(files);
            Ok(command)
        })?;
        row(format_args!("{words} / check"), time.div_duration_f64(check), "times", goal);
    }
    Ok(())
}
