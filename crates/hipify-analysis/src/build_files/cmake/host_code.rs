use rustc_hash::FxHashSet;

use super::commands::{self, Command};
use super::{Needs, Script, source_language};
use crate::build_files::PLATFORM_MACRO;
use crate::build_files::project::is_host_code_with_hip;
use crate::build_files::text::Word;
use crate::{Example, Finding, Rule, Severity};

pub(in crate::build_files) static RULE: Rule = Rule {
    code: "cmake-host-code",
    severity: Severity::Info,
    summary: "C or C++ that a CMake build compiles with HIP's headers",
    explanation: "HIP's headers work with g++ and gcc only if `__HIP_PLATFORM_AMD__` is defined. The macro goes beside \
        the toolkit's include folders. A target whose C or C++ files use the runtime with neither is linked to \
        `hip::host`, which brings both; `hip::device` would compile every C++ file as HIP.",
    example: Example::new(
        "target_include_directories(app PUBLIC /usr/local/cuda/include)\n",
        "find_path(ROCM_PATH include/hip/hip_runtime.h HINTS ENV ROCM_PATH PATHS /opt/rocm /usr)\n\
         target_include_directories(app PUBLIC ${ROCM_PATH}/include)\n\
         target_compile_definitions(app PUBLIC __HIP_PLATFORM_AMD__)\n",
    )
    .in_file("CMakeLists.txt"),
    look_alikes: &["include_directories(${PROJECT_SOURCE_DIR}/cuda/include)\n"],
};

const SCOPES: [&str; 3] = ["PRIVATE", "PUBLIC", "INTERFACE"];

pub(super) fn check<'a>(script: &Script<'a>, needs: &mut Needs<'a>, findings: &mut Vec<Finding>) {
    if script.text.contains(PLATFORM_MACRO) {
        return;
    }
    let before = findings.len();
    findings.extend(script.commands.iter().filter_map(|command| beside_include_folder(script, command)));
    if findings.len() > before || !script.tree.here_or_above(|facts| facts.enables_cuda) {
        return;
    }
    let links = || script.commands.iter().filter(|command| command.name == "target_link_libraries");
    // In a build that finds the toolkit, any library of its own may pass the runtime on.
    let finds_toolkit = script.tree.anywhere(|facts| facts.finds_runtime);
    let brings_runtime = |value: Word| finds_toolkit || value.text.contains("cudart");
    let mut served: FxHashSet<_> =
        links().filter(|link| link.values().any(brings_runtime)).map(|link| link.value(0)).collect();
    let plain: FxHashSet<_> =
        links().filter(|link| !SCOPES.contains(&link.value(1))).map(|link| link.value(0)).collect();
    let host_lists: FxHashSet<_> = script
        .commands
        .iter()
        .filter_map(|command| command.assigned().filter(|_| lists_host_code(script, command)))
        .collect();
    for command in script.commands.iter().filter(|command| command.is(source_language::ADDERS)) {
        let has_host_code = lists_host_code(script, command)
            || command.values().flat_map(commands::references).any(|name| host_lists.contains(name.text));
        if has_host_code && served.insert(command.value(0)) {
            let scope = if plain.contains(command.value(0)) { "" } else { " PUBLIC" };
            let line = format!("target_link_libraries({}{scope} hip::host)", command.arguments[0].text);
            let finding = Finding::new(
                &RULE,
                command.name_word.range(),
                "C and C++ files that use the runtime need `hip::host`",
            );
            findings.push(finding.edits([script.lines_after(command, &[line])]));
            needs.push(("hip", command));
        }
    }
}

fn beside_include_folder(script: &Script, command: &Command) -> Option<Finding> {
    let is_folder = |value: Word| {
        let is_variable = |name: Word| {
            hipify_mapping::build::cmake_name(name.text)
                .is_some_and(|name| name.hip == Some("hip_INCLUDE_DIRS"))
        };
        commands::references(value).any(is_variable)
            || script.toolkit_path(value).is_some_and(|path| path.is_include_folder() && !path.is_converted())
    };
    let at = command
        .is(&["target_include_directories", "include_directories", "cuda_include_directories", "set", "list"])
        .then(|| command.values().position(is_folder))??;
    let line = match command.values().take(at).filter(|value| SCOPES.contains(&value.text)).last() {
        Some(scope) => format!(
            "target_compile_definitions({} {} {PLATFORM_MACRO})",
            command.arguments[0].text, scope.text
        ),
        None => format!("add_compile_definitions({PLATFORM_MACRO})"),
    };
    let message = "other compilers than Clang for HIP need `__HIP_PLATFORM_AMD__` to read HIP's headers";
    Some(
        Finding::new(&RULE, command.name_word.range(), message).edits([script.lines_after(command, &[line])]),
    )
}

fn lists_host_code(script: &Script, command: &Command) -> bool {
    let (project, from) = (script.input.project, script.input.path);
    let paths = command
        .values()
        .filter_map(|value| value.text.rsplit("}/").next())
        .filter(|path| path.contains(".c"));
    paths
        .filter_map(|path| project.resolve(from, path, true))
        .any(|index| is_host_code_with_hip(project, index))
}
