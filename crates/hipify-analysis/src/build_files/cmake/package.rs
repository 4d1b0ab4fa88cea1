use hipify_mapping::build::{self, CMakeKind};
use rustc_hash::FxHashSet;

use super::commands::Command;
use super::{Script, find_cuda};
use crate::build_files::toolkit_path::{DEFAULT_ROOT, VARIABLE};
use crate::build_files::unsupported;
use crate::{Edit, Example, Finding, Rule, Severity};

pub(in crate::build_files) static RULE: Rule = Rule {
    code: "cmake-package",
    severity: Severity::Info,
    summary: "Finding the CUDA toolkit in CMake",
    explanation: "`CUDAToolkit` and `CUDA` become the package `hip`, without their version and components. Each maths \
        library is a package of its own in ROCm, and is found before its first use.",
    example: Example::new(
        "find_package(CUDAToolkit 12 REQUIRED)\ntarget_link_libraries(app PRIVATE CUDA::cudart CUDA::cufft)\n",
        "list(APPEND CMAKE_PREFIX_PATH $ENV{ROCM_PATH} /opt/rocm)\nfind_package(hip REQUIRED)\nfind_package(hipfft REQUIRED)\n\
         target_link_libraries(app PRIVATE hip::host hip::hipfft)\n",
    )
    .in_file("CMakeLists.txt"),
    look_alikes: &["find_package(OpenCV COMPONENTS cudaarithm)\n"],
};

/// From deeper blocks a package is found again, which does no harm.
const MAX_DEPTH: usize = 16;

/// The packages that converted commands use.
pub(super) type Needs<'a> = Vec<(&'static str, &'a Command<'a>)>;

pub(super) fn check(script: &Script, needs: &Needs, findings: &mut Vec<Finding>) {
    let tree = &script.tree;
    let search_path = format!("list(APPEND CMAKE_PREFIX_PATH $ENV{{{VARIABLE}}} {DEFAULT_ROOT})");
    let has_runtime_above = tree.above.iter().any(|facts| facts.finds_runtime);
    for command in script.commands {
        if find_cuda::is_search(command) || command.finds(&["CUDAToolkit"]) {
            let mut edits = find_hip(script, command);
            edits.extend((!has_runtime_above).then(|| script.lines_before(command, &[&search_path])));
            findings.push(
                Finding::new(&RULE, command.arguments[0].range(), "HIP's runtime is the package `hip`")
                    .edits(edits),
            );
        } else if command.name == "find_package"
            && let Some(name) =
                build::cmake_name(command.value(0)).filter(|name| name.kind == CMakeKind::Package)
        {
            let is_optional = command.is_conditional || command.position("REQUIRED").is_none();
            findings.push(unsupported::finding(
                command.arguments[0].range(),
                command.value(0),
                name.advice,
                is_optional,
            ));
        }
    }

    let has_runtime = has_runtime_above || tree.own.finds_runtime;
    let mut needs = needs.clone();
    needs.retain(|(package, _)| !(*package == "hip" && has_runtime));
    needs.sort_by_key(|(_, command)| command.range.start);
    // Each package, and the search path, with the block that finds it, which covers the rest of that block.
    let mut found = FxHashSet::default();
    for (package, command) in needs {
        let blocks =
            std::iter::successors(Some(command.block), |block| block.map(|at| script.commands[at].block));
        let is_found =
            |package| blocks.clone().take(MAX_DEPTH).any(|block| found.contains(&(package, block)));
        // Nothing can go before an `elseif`, only before its `if`.
        if command.is(&["elseif", "else", "endif"]) || is_found(package) {
            continue;
        }
        let needs_path = !has_runtime && !is_found(VARIABLE);
        found.insert((VARIABLE, command.block));
        let lines = Vec::from_iter(
            needs_path
                .then(|| search_path.clone())
                .into_iter()
                .chain([format!("find_package({package} REQUIRED)")]),
        );
        found.insert((package, command.block));
        let finding =
            Finding::new(&RULE, command.name_word.range(), format!("this needs the package `{package}`"));
        findings.push(finding.edits([script.lines_before(command, &lines)]));
    }
}

fn find_hip(script: &Script, command: &Command) -> Vec<Edit> {
    let stays = |argument: &str| matches!(argument, "REQUIRED" | "QUIET" | "GLOBAL");
    let for_cuda: Vec<_> =
        command.arguments[1..].iter().copied().filter(|argument| !stays(argument.text)).collect();
    let mut edits = script.delete_arguments(&for_cuda);
    edits.push(Edit::replace(command.arguments[0].range(), "hip"));
    edits.extend(
        (command.name == "include").then(|| Edit::replace(command.name_word.range(), "find_package")),
    );
    edits
}
