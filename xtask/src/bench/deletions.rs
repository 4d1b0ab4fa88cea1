//! Ten times the deletions, as a running server sees them after a checkout or a clean.

use std::time::{Duration, Instant};

use super::Bench;
use super::client::Client;
use super::inputs;
use super::measure::{Goal, heading, row};

const ONE_ERROR: &str =
    "#include <hip/hip_runtime.h>\nvoid f() { cudaGraphicsVDPAURegisterVideoSurface(); }\n";
const FEW: usize = 2_000;

pub fn tenfold(bench: &Bench) -> anyhow::Result<()> {
    heading("Ten times the deletions");
    for (name, per_folder) in [("files", 50), ("folders", 1)] {
        let [small, large] = [FEW, 10 * FEW].map(|count| delete_half(bench, count, per_folder));
        let (small, large) = (small?, large?);
        let work = format!("the server, {} deleted {name} ({large:.0?})", 10 * FEW);
        row(work, large.div_duration_f64(small), "times", Goal::AtMost(12.0));
    }
    Ok(())
}

/// The time from the first of `count` deletions until the server has cleared their findings.
fn delete_half(bench: &Bench, count: usize, per_folder: usize) -> anyhow::Result<Duration> {
    let root = bench.scratch.join(format!("deletions-{count}-{per_folder}"));
    let folder = |number: usize| root.join((number / per_folder).to_string());
    for number in 0..2 * count {
        inputs::write(&folder(number).join(format!("{number}.cu")), ONE_ERROR)?;
    }
    let mut client = Client::start(bench, &root)?;
    client.errors(2 * count)?;
    let start = Instant::now();
    (0..count).step_by(per_folder).try_for_each(|number| std::fs::remove_dir_all(folder(number)))?;
    Ok(client.errors(count)? - start)
}
