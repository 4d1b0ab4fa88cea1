//! Each rule's example is a program: nvcc accepts it, and hipcc accepts what it becomes unless an error or an edit is left.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use hipify_analysis::{Mode, Rule, Settings, Style, Warp};
use hipify_tests::{ARCH, rocm};

use crate::project::Project;

/// They show what the toolkit cannot have: a name from a later CUDA, cuDNN, and files that are missing.
const BEYOND_THE_TOOLKIT: &[&str] = &["unknown-name", "needs-rewrite", "unread-include", "include-spelling"];

fn source_examples() -> impl Iterator<Item = &'static Rule> {
    let is_source = |rule: &&Rule| {
        let endings = [".cu", ".cuh", ".hip", ".c", ".cpp", ".h"];
        !rule.example.before.is_empty() && endings.iter().any(|ending| rule.example.file.ends_with(ending))
    };
    Rule::all().into_iter().filter(is_source)
}

fn project(rule: &Rule) -> Project {
    let mut settings = Settings::default();
    (rule.example.configure)(&mut settings);
    let choices = [
        (settings.mode == Mode::Header, "mode = \"header\"\n"),
        (settings.warp == Warp::Native, "warp = \"native\"\n"),
        (settings.style == Style::Macros, "style = \"macros\"\n"),
        (settings.style == Style::LaunchMacro, "style = \"launch-macro\"\n"),
        (settings.strings, "strings = true\n"),
    ];
    let lines: String = choices.iter().filter(|(is_chosen, _)| *is_chosen).map(|(_, line)| *line).collect();
    Project::new(&[(rule.example.file, rule.example.before)]).with(&lines)
}

#[test]
#[ignore = "needs nvcc"]
fn nvcc_accepts_every_example() {
    let nvcc =
        env::var_os("HIPIFY_CUDA_ROOT").map_or("nvcc".into(), |root| PathBuf::from(root).join("bin/nvcc"));
    let is_cuda =
        |rule: &&Rule| !rule.example.file.ends_with(".hip") && !BEYOND_THE_TOOLKIT.contains(&rule.code);
    let refusal = |rule: &Rule| {
        let (project, file) = (project(rule), rule.example.file);
        let language: &[&str] = if file.ends_with(".h") { &["-x", "cu"] } else { &[] };
        let mut command = Command::new(&nvcc);
        let output = command
            .args(language)
            .args(["-arch=sm_90", "-rdc=true", "-c", file])
            .current_dir(project.root())
            .output();
        let output = output.expect("this test needs nvcc: set HIPIFY_CUDA_ROOT to what .ci/cuda-root prints");
        (!output.status.success()).then(|| format!("{}:\n{}", rule.code, rocm::printed(&output)))
    };
    let refusals: Vec<_> = source_examples().filter(is_cuda).filter_map(refusal).collect();
    assert!(refusals.is_empty(), "{}", refusals.join("\n"));
}

#[test]
#[ignore = "needs hipcc"]
fn hipcc_accepts_every_converted_example_that_has_no_error() {
    let refusal = |rule: &Rule| {
        let (project, file) = (project(rule).converted(), rule.example.file);
        let is_left = |problem: &String| problem.starts_with("error") || problem.contains("needs-edit");
        if project.problems().iter().any(is_left) || BEYOND_THE_TOOLKIT.contains(&rule.code) {
            return None;
        }
        let language =
            if file.ends_with(".c") { &["-x", "c", "-D__HIP_PLATFORM_AMD__"][..] } else { &["-x", "hip"] };
        let mut command = rocm::command("hipcc", project.root());
        command.args(
            [&format!("--offload-arch={ARCH}"), "-std=c++17"].into_iter().filter(|_| !file.ends_with(".c")),
        );
        let output =
            command.args(["-fsyntax-only", "-w"]).args(language).arg(file).output().expect("hipcc starts");
        (!output.status.success()).then(|| format!("{}:\n{}", rule.code, rocm::printed(&output)))
    };
    let refusals: Vec<_> = source_examples().filter_map(refusal).collect();
    assert!(refusals.is_empty(), "{}", refusals.join("\n"));
}
