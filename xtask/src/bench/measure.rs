//! Timing a command, and printing the table.

use std::fmt::Display;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

use super::Bench;

impl Bench<'_> {
    pub fn command(&self, folder: &Path, words: &str) -> Command {
        let mut command = Command::new(self.program);
        command.current_dir(folder).args(words.split_whitespace());
        command
    }

    /// One run, with its output thrown away. Exit status 1 only means that a check found something.
    pub fn time(&self, command: &mut Command) -> anyhow::Result<Duration> {
        let log = self.scratch.join("errors.log");
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(&log)?);
        let start = Instant::now();
        let status = command.status().with_context(|| format!("cannot run {:?}", command.get_program()))?;
        let elapsed = start.elapsed();
        let allowed: &[i32] = if command.get_args().any(|word| word == "check") { &[0, 1] } else { &[0] };
        ensure!(
            status.code().is_some_and(|code| allowed.contains(&code)),
            "{:?} ended with {status}:\n{:.2000}",
            command.get_program(),
            String::from_utf8_lossy(&fs::read(&log)?),
        );
        Ok(elapsed)
    }

    /// The median of several runs, each of which `prepare` sets up outside the time.
    pub fn median(&self, mut prepare: impl FnMut() -> anyhow::Result<Command>) -> anyhow::Result<Duration> {
        let times: anyhow::Result<_> = (0..self.runs).map(|_| self.time(&mut prepare()?)).collect();
        Ok(Times::new(times?).percentile(50))
    }

    /// Peak resident memory in MB.
    pub fn peak_memory(&self, folder: &Path, words: &str) -> anyhow::Result<f64> {
        let figure = self.scratch.join("memory");
        let mut command = Command::new("time");
        command.current_dir(folder).args(["-q", "-f", "%M", "-o"]).arg(&figure);
        self.time(command.arg(self.program).args(words.split_whitespace()))
            .context("peak memory needs GNU time")?;
        Ok(megabytes(fs::read_to_string(figure)?.trim().parse::<usize>()? * 1024))
    }
}

pub struct Times(Vec<Duration>);

impl Times {
    pub fn new(mut times: Vec<Duration>) -> Self {
        times.sort();
        Self(times)
    }

    /// By nearest rank.
    pub fn percentile(&self, percent: usize) -> Duration {
        self.0[(self.0.len() * percent).div_ceil(100).max(1) - 1]
    }
}

pub fn megabytes(bytes: usize) -> f64 {
    bytes as f64 / 1e6
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

pub enum Goal {
    AtMost(f64),
    AtLeast(f64),
    None,
}

pub fn heading(title: impl Display) {
    println!("\n{title}");
}

pub fn row(work: impl Display, value: f64, unit: &str, goal: Goal) {
    let verdict =
        |sign, bound, is_met| format!("goal {sign} {bound}: {}", if is_met { "met" } else { "MISSED" });
    let goal = match goal {
        Goal::AtMost(bound) => verdict("<=", bound, value <= bound),
        Goal::AtLeast(bound) => verdict(">=", bound, value >= bound),
        Goal::None => String::new(),
    };
    println!("{}", format!("  {:<62}{value:>10.2} {unit:<6}{goal}", work.to_string()).trim_end());
}
