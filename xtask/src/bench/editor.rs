//! The language server, as an editor sees it.

use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::Bench;
use super::client::{self, Client};
use super::inputs::{self, Corpus};
use super::measure::{Goal, Times, heading, milliseconds, row};

const SAMPLES: usize = 300;
/// Typed over and over, so that the file is mostly broken, as it is while a person types.
const TYPED: &str = "cudaMemset(sums, 0, sizeof(float)); ";

struct Document {
    uri: String,
    version: u64,
    /// A line in the middle that starts with a CUDA name, after four spaces.
    line: usize,
    typed: usize,
}

impl Document {
    /// Returns once its first diagnostics have come, with their time.
    fn open(client: &mut Client, path: &Path, text: &str) -> anyhow::Result<(Self, Instant)> {
        let (uri, middle) = (client::uri(path), text.lines().count() / 2);
        let line =
            middle + text.lines().skip(middle).take_while(|line| !line.starts_with("    cudaMalloc")).count();
        let item = json!({ "uri": uri, "languageId": "cuda", "version": 1, "text": text });
        client.notify("textDocument/didOpen", json!({ "textDocument": item }))?;
        let time = client.diagnostics(&uri, 1)?;
        Ok((Self { uri, version: 1, line, typed: 0 }, time))
    }

    fn range(&self, line: usize, character: usize) -> Value {
        let position = json!({ "line": line, "character": character });
        json!({ "start": position, "end": position })
    }

    /// Types on the line below [`Self::line`].
    fn keystroke(&mut self, client: &mut Client) -> anyhow::Result<Duration> {
        let key = &TYPED[self.typed % TYPED.len()..][..1];
        let change = json!({ "range": self.range(self.line + 1, 4 + self.typed), "text": key });
        (self.version, self.typed) = (self.version + 1, self.typed + 1);
        let params = json!({ "textDocument": { "uri": self.uri, "version": self.version }, "contentChanges": [change] });
        let start = Instant::now();
        client.notify("textDocument/didChange", params)?;
        Ok(client.diagnostics(&self.uri, self.version)? - start)
    }
}

fn sample(mut once: impl FnMut() -> anyhow::Result<Duration>) -> anyhow::Result<Times> {
    Ok(Times::new((0..SAMPLES).map(|_| once()).collect::<anyhow::Result<_>>()?))
}

fn rows(work: &str, times: &Times, median: Goal, p99: f64) {
    row(format_args!("{work}: median"), milliseconds(times.percentile(50)), "ms", median);
    row(format_args!("{work}: p99"), milliseconds(times.percentile(99)), "ms", Goal::AtMost(p99));
}

pub fn run(bench: &Bench, corpus: &Corpus) -> anyhow::Result<()> {
    heading(format_args!("The server on a workspace of {corpus}, with generated files open"));
    let (short, long) = (inputs::program(1_000), inputs::program(10_000));
    let (short_path, long_path) = (corpus.root.join("bench_short.cu"), corpus.root.join("bench_long.cu"));
    inputs::write(&short_path, &short)?;
    inputs::write(&long_path, &long)?;

    let start_up = |_| {
        let start = Instant::now();
        Ok(Document::open(&mut Client::start(bench, &corpus.root)?, &short_path, &short)?.1 - start)
    };
    let starts = Times::new((0..bench.runs).map(start_up).collect::<anyhow::Result<_>>()?);
    row(
        "start to first diagnostics, 1,000 lines",
        milliseconds(starts.percentile(50)),
        "ms",
        Goal::AtMost(25.0),
    );

    for (lines, path, text) in [("1,000", &short_path, &short), ("10,000", &long_path, &long)] {
        let times = during_scan(bench, corpus, path, text)?;
        let work = format!("keystroke during the scan, {lines} lines, {} keys", times.len());
        rows(&work, &Times::new(times), Goal::None, 20.0);
    }

    let mut client = Client::start(bench, &corpus.root)?;
    let (mut document, _) = Document::open(&mut client, &short_path, &short)?;
    client.settle()?;
    row("memory when idle", client.memory()?, "MB", Goal::AtMost(100.0));
    rows("keystroke, 1,000 lines", &sample(|| document.keystroke(&mut client))?, Goal::AtMost(2.0), 10.0);
    let (mut document, _) = Document::open(&mut client, &long_path, &long)?;
    rows("keystroke, 10,000 lines", &sample(|| document.keystroke(&mut client))?, Goal::None, 20.0);

    let (id, range) = (json!({ "uri": document.uri }), document.range(document.line, 6));
    let hover = json!({ "textDocument": id, "position": range["start"] });
    let actions = json!({ "textDocument": id, "range": range, "context": { "diagnostics": [] } });
    for (work, method, params) in [("hover", "hover", hover), ("code actions", "codeAction", actions)] {
        let times = sample(|| client.request(&format!("textDocument/{method}"), params.clone()))?;
        rows(&format!("{work}, 10,000 lines"), &times, Goal::None, 10.0);
    }
    Ok(())
}

/// Types from the start of a server until its scan ends.
fn during_scan(bench: &Bench, corpus: &Corpus, path: &Path, text: &str) -> anyhow::Result<Vec<Duration>> {
    let mut times = Vec::new();
    for _ in 0..bench.runs {
        let mut client = Client::start(bench, &corpus.root)?;
        let (mut document, _) = Document::open(&mut client, path, text)?;
        for _ in 0..SAMPLES {
            times.push(document.keystroke(&mut client)?);
            if client.has_scanned {
                break;
            }
            // Without a pause, the typing would take a core from the scan.
            std::thread::sleep(Duration::from_millis(10));
        }
    }
    Ok(times)
}
