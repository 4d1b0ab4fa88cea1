use super::commands::{self, Command};
use super::{Script, language};
use crate::build_files::flag::Use;
use crate::build_files::text::{Dialect, Word};
use crate::build_files::{target_gpus, unsupported};
use crate::{Edit, Example, Finding, Rule, Severity};

pub(in crate::build_files) static RULE: Rule = Rule {
    code: "cmake-architecture",
    severity: Severity::Info,
    summary: "NVIDIA GPUs that a CMake build compiles for",
    explanation: "Their variables, properties and flags go, and `CMAKE_HIP_ARCHITECTURES` alone names the GPUs. Those \
        that the conversion names become its default. With none, CMake takes the GPUs of the machine that it runs \
        on; on a machine with no GPU, pass yours, as in `-DCMAKE_HIP_ARCHITECTURES=gfx90a`.",
    example: Example::new(
        "set(CMAKE_BUILD_TYPE Release)\nproject(demo CXX CUDA)\nset(CMAKE_CUDA_ARCHITECTURES 70 80)\n",
        "set(CMAKE_BUILD_TYPE Release)\nset(CMAKE_HIP_ARCHITECTURES gfx90a CACHE STRING \"AMD GPUs to build for\")\n\
         project(demo CXX HIP)\n",
    )
    .in_file("CMakeLists.txt")
    .with(|settings| settings.archs = vec!["gfx90a".into()]),
    look_alikes: &["set(CUDA_ARCHITECTURES 70)\nadd_compile_options(-arch x86_64)\n"],
};

pub(super) const VARIABLE: &str = "CMAKE_CUDA_ARCHITECTURES";
pub(super) const PROPERTY: &str = "CUDA_ARCHITECTURES";
/// Marks the line that a conversion wrote.
const HELP: &str = "AMD GPUs to build for";
const MESSAGE: &str =
    "AMD GPUs are named in `CMAKE_HIP_ARCHITECTURES`; unset, CMake takes those of its machine";

pub(super) fn flag(used: &Use, dialect: &impl Dialect) -> Finding {
    Finding::new(&RULE, used.range(), MESSAGE).edits(used.replace("", dialect))
}

pub(super) fn check(script: &Script, findings: &mut Vec<Finding>) {
    for command in script.commands {
        findings.extend(
            removal(script, command)
                .map(|edits| Finding::new(&RULE, command.range.clone(), MESSAGE).edits(edits)),
        );
    }
    let lists =
        script.commands.iter().filter(|it| it.name == "set" && it.value(0) == "CMAKE_HIP_ARCHITECTURES");
    for command in lists {
        let is_converted = command.position(HELP).is_some();
        let values = command.arguments[1..].iter().take_while(|value| value.text != "CACHE");
        let listed: Vec<_> = values.flat_map(|value| commands::items(*value)).collect();
        if is_converted || !command.is_conditional {
            findings.extend(target_gpus::check(&listed, is_converted, script.input.settings));
        }
    }
    // A file that tests for AMD's names knows what the list holds.
    let knows_amd = (script.commands.iter().filter(|command| command.name != "set"))
        .any(|command| command.values().any(|value| value.text.contains("gfx")));
    for command in script.commands.iter().filter(|command| !knows_amd && takes_numbers(command)) {
        let message = "`CMAKE_HIP_ARCHITECTURES` holds names such as `gfx90a`, not NVIDIA's numbers; check what \
            depends on this";
        findings.push(unsupported::warning(command.name_word.range(), message));
    }
    // Enabling the language fills the variable, so its default must come first.
    let archs = &script.input.settings.archs;
    let is_set_above = script.tree.above.iter().any(|facts| facts.enables_gpu() && !facts.is_optional);
    if let Some(first) = language::enablers(script).first().filter(|_| !archs.is_empty() && !is_set_above) {
        let line = format!("set(CMAKE_HIP_ARCHITECTURES {} CACHE STRING \"{HELP}\")", archs.join(" "));
        let finding =
            Finding::new(&RULE, first.range.clone(), format!("the build is for {}", archs.join(" and ")));
        findings.push(finding.edits([script.lines_before(first, &[line])]));
    }
}

/// Whether the command looks into the list of GPUs, or hands it to the sources.
fn takes_numbers(command: &Command) -> bool {
    let is_list = |name: &str| name == VARIABLE || name == "CMAKE_HIP_ARCHITECTURES";
    let looks = match command.name.as_str() {
        "if" | "elseif" => (0..command.arguments.len()).any(|at| {
            let (test, operand) = (command.value(at), command.value(at + 1));
            let is_compared =
                ["LESS", "GREATER"].iter().any(|order| operand.contains(order)) || operand == "EQUAL";
            is_compared && is_list(test.trim_matches(['$', '{', '}']))
                || test == "IN_LIST" && is_list(operand)
        }),
        "list" => matches!(command.value(0), "GET" | "FIND" | "POP_BACK" | "POP_FRONT"),
        name => matches!(name, "foreach" | "math" | "string") || name.ends_with("_definitions"),
    };
    looks
        && !command.assigned().is_some_and(is_list)
        && command.values().flat_map(Word::names).any(|name| is_list(name.text))
}

fn removal(script: &Script, command: &Command) -> Option<Vec<Edit>> {
    let sets_variable = command.is(&["set", "list", "string"]) && command.assigned() == Some(VARIABLE);
    if sets_variable || command.name == "cuda_select_nvcc_arch_flags" {
        return Some(vec![script.delete(command)]);
    }
    let property = command.property(PROPERTY)?;
    Some(if command.properties().len() == 1 {
        vec![script.delete(command)]
    } else {
        script.delete_arguments(property)
    })
}
