use super::commands::Command;
use super::{Script, architecture, for_hip, link_folder_with, link_target_with};
use crate::build_files::text;
use crate::{Edit, Example, Finding, Rule, Severity};

pub(in crate::build_files) static RULE: Rule = Rule {
    code: "cmake-separable",
    severity: Severity::Info,
    summary: "Separable compilation in CMake",
    explanation: "CMake accepts `HIP_SEPARABLE_COMPILATION` and does nothing with it. Device code that calls across \
        files needs `-fgpu-rdc` to compile, and again in every link that takes its objects, so a library passes \
        the link option on.",
    example: Example::new(
        "set_target_properties(maths PROPERTIES CUDA_SEPARABLE_COMPILATION ON)\n",
        "target_compile_options(maths PRIVATE $<$<COMPILE_LANGUAGE:HIP>:-fgpu-rdc>)\n\
         target_link_options(maths PUBLIC $<$<LINK_LANGUAGE:HIP>:-fgpu-rdc>)\n",
    )
    .in_file("CMakeLists.txt"),
    look_alikes: &["set_target_properties(maths PROPERTIES CUDA_SEPARABLE_COMPILATION OFF)\n"],
};

const PROPERTY: &str = "CUDA_SEPARABLE_COMPILATION";
const FLAG: &str = "-fgpu-rdc";

pub(super) fn check(script: &Script, findings: &mut Vec<Finding>) {
    for command in script.commands {
        let edits = for_folder(script, command)
            .or_else(|| for_targets(script, command))
            .or_else(|| for_flag(script, command));
        let message = "relocatable device code needs `-fgpu-rdc` to compile and to link";
        findings.extend(edits.map(|edits| Finding::new(&RULE, command.range.clone(), message).edits(edits)));
    }
}

fn is_off(value: &str) -> bool {
    ["", "0", "OFF", "NO", "FALSE", "N"].iter().any(|off| value.eq_ignore_ascii_case(off))
}

fn for_folder(script: &Script, command: &Command) -> Option<Vec<Edit>> {
    let sets_it = command.name == "set" && command.value(0).trim_start_matches("CMAKE_") == PROPERTY;
    let lines = || [format!("add_compile_options({})", for_hip(FLAG)), link_folder_with(FLAG)];
    (sets_it && !is_off(command.value(1))).then(|| vec![replace(script, command, &lines())])
}

fn for_flag(script: &Script, command: &Command) -> Option<Vec<Edit>> {
    command
        .items()
        .find(|item| matches!(item.text, "-rdc=true" | "--relocatable-device-code=true" | "-dc"))?;
    Some(vec![script.link_too(command, FLAG)?])
}

fn for_targets(script: &Script, command: &Command) -> Option<Vec<Edit>> {
    let property = command
        .property(PROPERTY)
        .filter(|property| property.get(1).is_some_and(|value| !is_off(value.unquoted().text)))?;
    let lines = command.property_owners().flat_map(|target| {
        [
            format!("target_compile_options({} PRIVATE {})", target.text, for_hip(FLAG)),
            link_target_with(target, FLAG),
        ]
    });
    let lines: Vec<_> = lines.collect();
    let goes = |other: &&[text::Word]| matches!(other[0].unquoted().text, PROPERTY | architecture::PROPERTY);
    if command.properties().iter().all(goes) {
        return Some(vec![replace(script, command, &lines)]);
    }
    let mut edits = script.delete_arguments(property);
    edits.push(script.lines_after(command, &lines));
    Some(edits)
}

fn replace(script: &Script, command: &Command, lines: &[String]) -> Edit {
    Edit::replace(command.range.clone(), lines.join(&text::line_break(script.text, command.range.start)))
}
