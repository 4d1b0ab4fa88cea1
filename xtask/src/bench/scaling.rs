//! Ten times the input, and inputs at the limits.

use std::path::PathBuf;
use std::process::Command;

use super::Bench;
use super::inputs::{self, PREAMBLE};
use super::measure::{Goal, heading, milliseconds, row};

/// Makes the files of a project of the given size.
type Shape = fn(usize) -> Vec<String>;

const SHAPES: [(&str, usize, Shape); 6] = [
    ("files", 1_000, |count| vec![inputs::program(80); count]),
    ("lines of one file", 50_000, |lines| vec![inputs::program(lines)]),
    ("renames in one function", 30_000, |count| in_function(&"    cudaFree(p);\n".repeat(count))),
    ("errors in one function", 10_000, |count| {
        in_function(&"    cudaGraphConditionalHandleCreate();\n".repeat(count))
    }),
    ("bytes of one line", 500_000, long_line),
    ("nested brackets", 10_000, nested),
];

fn in_function(body: &str) -> Vec<String> {
    vec![format!("{PREAMBLE}__global__ void k(int*);\nvoid f(int* p) {{\n{body}\n}}\n")]
}

fn long_line(bytes: usize) -> Vec<String> {
    let statements = "cudaMalloc(&p, 4 * sizeof(int)); k<<<1, 32>>>(p); cudaFree(p); ";
    in_function(&statements.repeat(bytes / statements.len()))
}

fn nested(depth: usize) -> Vec<String> {
    in_function(&format!("k<<<1, 32>>>({}p + cudaSuccess{});", "(".repeat(depth), ")".repeat(depth)))
}

fn initialiser(bytes: usize) -> Vec<String> {
    let line = "    0x1f, 0x2e, 0x3d, 0x4c, 0x5b, 0x6a, 0x79, 0x88,\n";
    vec![format!(
        "{PREAMBLE}__device__ const char table[] = {{\n{}}};\ncudaError_t e;\n",
        line.repeat(bytes / line.len())
    )]
}

fn project(bench: &Bench, name: &str, files: Vec<String>) -> anyhow::Result<PathBuf> {
    let root = bench.scratch.join(name);
    for (number, text) in files.iter().enumerate() {
        inputs::write(&root.join(format!("{}/{number}.cu", number / 50)), text)?;
    }
    Ok(root)
}

pub fn tenfold(bench: &Bench) -> anyhow::Result<()> {
    heading("Ten times the input");
    for (name, size, shape) in SHAPES {
        let [small, large] =
            [size, 10 * size].map(|size| project(bench, &format!("{size} {name}"), shape(size)));
        let (small, large) = (small?, large?);
        for words in ["check", "convert"] {
            let [small, large] = [&small, &large].map(|root| bench.median(|| Ok(bench.command(root, words))));
            let (small, large) = (small?, large?);
            let work = format!("{words}, {} {name} ({large:.0?})", 10 * size);
            row(work, large.div_duration_f64(small), "times", Goal::AtMost(12.0));
        }
    }
    Ok(())
}

pub fn limits(bench: &Bench) -> anyhow::Result<()> {
    heading("Converting under a memory cap of 1 GB");
    let cases = [
        ("a 10 MB array initialiser", initialiser(10_000_000)),
        ("a 5 MB line", long_line(5_000_000)),
        ("100,000 nested brackets", nested(100_000)),
    ];
    for (name, files) in cases {
        let root = project(bench, name, files)?;
        let time = bench.median(|| {
            let mut shell = Command::new("sh");
            shell
                .current_dir(&root)
                .args(["-c", "ulimit -v 1000000 && exec \"$0\" convert"])
                .arg(bench.program);
            Ok(shell)
        })?;
        row(name, milliseconds(time), "ms", Goal::AtMost(1000.0));
    }
    Ok(())
}
