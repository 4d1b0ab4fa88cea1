//! Converts the probes, builds them, and holds the findings against what the compiler and the linker say.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use regex::Regex;
use serde_json::Value;

use super::probes::{MARK, Unit};
use super::toolchain::{ARCH, Toolchain};
use crate::tools;

/// Rules whose errors are about a program that builds, and fails when it runs.
const RUN_TIME_RULES: &[&str] = &["failing-call", "unsupported-value"];

/// The first message about each probe, by its number.
type Messages = BTreeMap<usize, String>;

pub fn faults(toolchain: &Toolchain, units: &[Unit]) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    for unit in units {
        let file = format!("{}/probes.cu", unit.name);
        let space = if unit.on_device { "__device__ " } else { "" };
        let lines =
            unit.probes.iter().enumerate().map(|(at, it)| format!("{space}void {MARK}{at}{}\n", it.code));
        let path = toolchain.write(&file, &(unit.opening.clone() + &lines.collect::<String>()))?;
        tools::output(&mut hipify(toolchain, unit.name, &["convert", "--in-place"]))?;
        let converted = fs::read_to_string(path)?;
        let owners = owners(&converted)?;

        let errors = reported_errors(toolchain, unit.name, &owners)?;
        let mut failures = compile(toolchain, unit, &file, &owners)?;
        if !unit.on_device {
            let is_linked = |at: usize| {
                !failures.contains_key(&at)
                    && unit.probes[at].library.is_none_or(|it| toolchain.has_binary(it))
            };
            let lines = converted.lines().zip(&owners).filter(|(_, owner)| owner.is_none_or(is_linked));
            let unlinked =
                link(toolchain, unit, &lines.flat_map(|(line, _)| [line, "\n"]).collect::<String>())?;
            failures.extend(unlinked);
        }
        println!("{}: {} probes, of which {} do not build", unit.name, unit.probes.len(), failures.len());
        for (at, probe) in unit.probes.iter().enumerate() {
            match (failures.get(&at), errors.get(&at)) {
                (Some(why), None) => faults.push(format!("fails with no error: {}\n    {why}", probe.code)),
                (None, Some(error)) if !RUN_TIME_RULES.iter().any(|code| error.starts_with(code)) => {
                    faults.push(format!("builds despite an error: {}\n    {error}", probe.code));
                }
                _ => {}
            }
        }
    }
    Ok(faults)
}

fn hipify(toolchain: &Toolchain, folder: &str, arguments: &[&str]) -> Command {
    let mut command = tools::command(env!("CARGO"), crate::project_root());
    command.args(["run", "--quiet", "--package", "hipify-ls", "--"]).args(arguments);
    command.args(["--arch", ARCH, "--rocm", &toolchain.rocm.to_string()]).arg(toolchain.folder.join(folder));
    command
}

/// The probe on each line of a converted file.
fn owners(converted: &str) -> Result<Vec<Option<usize>>> {
    let mark = Regex::new(&format!(r"{MARK}(\d+)"))?;
    Ok(converted.lines().map(|line| mark.captures(line)?[1].parse().ok()).collect())
}

fn reported_errors(toolchain: &Toolchain, folder: &str, owners: &[Option<usize>]) -> Result<Messages> {
    let output = hipify(toolchain, folder, &["check", "--format", "json"]).output()?;
    let findings: Vec<Value> =
        serde_json::from_slice(&output.stdout).context("`check` printed no findings")?;
    let error = |finding: &Value| {
        let message = format!("{}: {}", finding["code"].as_str()?, finding["message"].as_str()?);
        let owner = owners[usize::try_from(finding["line"].as_u64()?).ok()? - 1]?;
        (finding["severity"] == "error").then_some((owner, message))
    };
    Ok(findings.iter().filter_map(error).collect())
}

fn compiler(toolchain: &Toolchain, unit: &Unit) -> Command {
    let mut command = toolchain.command("amdclang++");
    command.args(["-std=c++17", "-w", "-ferror-limit=0", "-fno-caret-diagnostics", "-fno-spell-checking"]);
    command.arg(format!("--offload-arch={ARCH}"));
    command.arg(if unit.on_device { "--cuda-device-only" } else { "--cuda-host-only" }).args(["-x", "hip"]);
    command
}

/// An error in a header belongs to the probe that its notes lead to.
fn compile(toolchain: &Toolchain, unit: &Unit, file: &str, owners: &[Option<usize>]) -> Result<Messages> {
    let output = compiler(toolchain, unit).args(["-fsyntax-only", file]).output()?;
    let printed = String::from_utf8_lossy(&output.stderr);
    let (mut failures, mut unplaced) = (Messages::new(), None);
    for line in printed.lines() {
        if let Some((_, error)) = line.split_once(" error: ") {
            ensure!(unplaced.replace(error).is_none(), "an error belongs to no probe:\n{printed}");
        }
        let number = line.strip_prefix(file).and_then(|rest| rest.split(':').nth(1)?.parse::<usize>().ok());
        if let Some(owner) = number.and_then(|number| owners[number - 1])
            && let Some(error) = unplaced.take()
        {
            failures.entry(owner).or_insert(error.to_owned());
        }
    }
    ensure!(
        unplaced.is_none() && output.status.success() == failures.is_empty(),
        "{file} is broken:\n{printed}"
    );
    Ok(failures)
}

fn link(toolchain: &Toolchain, unit: &Unit, text: &str) -> Result<Messages> {
    let file = format!("{}/linked.cxx", unit.name);
    let path = toolchain.write(&file, text)?;
    tools::run(compiler(toolchain, unit).args(["-fPIC", "-c", &file, "-o", "linked.o"]))?;
    fs::remove_file(path)?;
    let flags = ["-shared", "-Wl,--no-undefined", "-o", "/dev/null", "linked.o"];
    let output = toolchain.command("g++").args(flags).args(toolchain.link_flags()).output()?;
    let printed = String::from_utf8_lossy(&output.stderr);
    let undefined = Regex::new(&format!(r"in function .{MARK}(\d+).*\n.*(undefined reference.*)"))?;
    let failures: Messages = undefined
        .captures_iter(&printed)
        .filter_map(|it| Some((it[1].parse().ok()?, it[2].to_owned())))
        .collect();
    ensure!(output.status.success() == failures.is_empty(), "the probes do not link:\n{printed}");
    Ok(failures)
}
