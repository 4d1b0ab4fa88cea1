//! Standard output, messages and the progress bar.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use annotate_snippets::renderer::{DEFAULT_ERROR_STYLE, DEFAULT_NOTE_STYLE, DEFAULT_WARNING_STYLE, Style};
use anyhow::Context;
use hipify_workspace::{Monitor, Phase};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Users' text with nothing that a terminal would obey, apart from tabs and line ends.
pub fn inert(text: &str) -> Cow<'_, str> {
    let is_active = |c: char| c.is_control() && !matches!(c, '\t' | '\n');
    if text.contains(is_active) {
        text.replace("\r\n", "\n").replace(is_active, "\u{FFFD}").into()
    } else {
        text.into()
    }
}

/// [`inert`], and on one line.
pub fn inert_line(text: impl Display) -> String {
    text.to_string().replace(char::is_control, "\u{FFFD}")
}

pub fn stdout_has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Buffered. A reader that has left, as `head` does, is no failure.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub fn print_text(text: &str) -> anyhow::Result<()> {
    print(|out| out.write_all(inert(text).as_bytes()))
}

/// There is nowhere left to report a failure of standard error.
pub fn eprint_text(text: &str) {
    io::stderr().write_all(inert(text).as_bytes()).ok();
}

pub fn error(message: impl Display) {
    labelled("error", DEFAULT_ERROR_STYLE, message);
}

pub fn warning(message: impl Display) {
    labelled("warning", DEFAULT_WARNING_STYLE, message);
}

pub fn note(message: impl Display) {
    labelled("note", DEFAULT_NOTE_STYLE, message);
}

fn labelled(label: &str, style: Style, message: impl Display) {
    writeln!(anstream::stderr(), "{style}{label}{style:#}: {}", inert(&message.to_string())).ok();
}

/// Draws on standard error if that is a terminal, and clears itself when dropped.
pub struct Progress(Option<ProgressBar>);

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{prefix:>9} [{bar:40}] {pos}/{len}");
        let style = style.expect("the template is valid").progress_chars("=> ");
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Self(Some(bar).filter(|bar| !bar.is_hidden()))
    }
}

impl Monitor for Progress {
    fn progress(&self, phase: Phase, done: usize, total: usize) {
        let Some(bar) = &self.0 else { return };
        if done == 1 {
            bar.set_prefix(if phase == Phase::Reading { "Reading" } else { "Analysing" });
            bar.set_length(total as u64);
        }
        bar.set_position(done as u64);
    }
}
