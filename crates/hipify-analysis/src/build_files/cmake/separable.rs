use super::commands::Command;
use super::{Script, architecture, for_hip, link_folder_with, link_target_with};
use crate::build_files::{text, unsupported};
use crate::{Edit, Example, Finding, Rule, Severity};

pub(in crate::build_files) static RULE: Rule = Rule {
    code: "cmake-separable",
    severity: Severity::Info,
    summary: "Separable compilation in CMake",
    explanation: "CMake accepts `HIP_SEPARABLE_COMPILATION` and does nothing with it. Device code that calls across \
        files needs `-fgpu-rdc` to compile, and again in every link that takes its objects, so a library passes \
        the link option on. Only Clang can make that link, so a `LINKER_LANGUAGE` of C or C++ becomes `HIP`.",
    example: Example::new(
        "set_target_properties(maths PROPERTIES CUDA_SEPARABLE_COMPILATION ON)\n",
        "target_compile_options(maths PRIVATE $<$<COMPILE_LANGUAGE:HIP>:-fgpu-rdc>)\n\
         target_link_options(maths PUBLIC $<$<LINK_LANGUAGE:HIP>:-fgpu-rdc> $<$<LINK_LANGUAGE:HIP>:--hip-link>)\n",
    )
    .in_file("CMakeLists.txt"),
    look_alikes: &["set_target_properties(maths PROPERTIES CUDA_SEPARABLE_COMPILATION OFF)\n"],
};

const PROPERTY: &str = "CUDA_SEPARABLE_COMPILATION";
const FLAG: &str = "-fgpu-rdc";
/// CMake adds `--hip-link` itself only to a target with HIP sources of its own.
const LINK_FLAGS: &str = "-fgpu-rdc --hip-link";

pub(super) fn check(script: &Script, findings: &mut Vec<Finding>) {
    for command in script.commands {
        let edits = for_folder(script, command)
            .or_else(|| for_targets(script, command))
            .or_else(|| for_flag(script, command));
        let message = "relocatable device code needs `-fgpu-rdc` to compile and to link";
        findings.extend(edits.map(|edits| Finding::new(&RULE, command.range.clone(), message).edits(edits)));
        findings.extend(linker(script, command));
    }
}

/// Whether the command asks for relocatable device code, in either vendor's words.
pub(super) fn is_asked_for(command: &Command) -> bool {
    let is_property = |at: usize| command.value(at).ends_with(PROPERTY) && !is_off(command.value(at + 1));
    (0..command.arguments.len()).any(is_property)
        || command.items().any(|item| item.text == FLAG || is_nvccs(item.text))
}

fn is_nvccs(flag: &str) -> bool {
    matches!(flag, "-rdc=true" | "--relocatable-device-code=true" | "-dc")
}

/// With nvcc a step of its own links the device code, so any compiler can link the program.
fn linker(script: &Script, command: &Command) -> Option<Finding> {
    let language = command.property("LINKER_LANGUAGE")?.get(1)?.unquoted();
    let tree = &script.tree;
    if !matches!(language.text, "C" | "CXX" | "Fortran")
        || !tree.anywhere(|facts| facts.is_relocatable)
        || command.property_owners().all(|target| is_host_only(script, target.text))
    {
        return None;
    }
    let message = "only a link by HIP's compiler takes relocatable device code";
    let has_hip = tree.here_or_above(|facts| facts.enables_gpu() && !facts.is_optional);
    Some(if has_hip && language.text != "Fortran" {
        Finding::new(&RULE, language.range(), message).replace("HIP")
    } else {
        unsupported::warning(language.range(), format!("{message}; where this target has some, choose `HIP`"))
    })
}

/// Whether this file makes the target of C and C++ files that it names, and links nothing to it.
fn is_host_only(script: &Script, target: &str) -> bool {
    let about = || script.commands.iter().filter(|command| command.value(0) == target);
    let may_be_gpu = |value: text::Word| {
        value.text.contains('$') || value.text.ends_with(".cu") || value.text.ends_with(".hip")
    };
    about().any(|command| command.name.contains("add_"))
        && !about().any(|command| command.name == "target_link_libraries" || command.values().any(may_be_gpu))
}

fn is_off(value: &str) -> bool {
    ["", "0", "OFF", "NO", "FALSE", "N"].iter().any(|off| value.eq_ignore_ascii_case(off))
}

fn for_folder(script: &Script, command: &Command) -> Option<Vec<Edit>> {
    let sets_it = command.name == "set" && command.value(0).trim_start_matches("CMAKE_") == PROPERTY;
    let lines = || [format!("add_compile_options({})", for_hip(FLAG)), link_folder_with(LINK_FLAGS)];
    (sets_it && !is_off(command.value(1))).then(|| vec![replace(script, command, &lines())])
}

fn for_flag(script: &Script, command: &Command) -> Option<Vec<Edit>> {
    command.items().find(|item| is_nvccs(item.text))?;
    Some(vec![script.link_too(command, LINK_FLAGS)?])
}

fn for_targets(script: &Script, command: &Command) -> Option<Vec<Edit>> {
    let property = command
        .property(PROPERTY)
        .filter(|property| property.get(1).is_some_and(|value| !is_off(value.unquoted().text)))?;
    let lines = command.property_owners().flat_map(|target| {
        [
            format!("target_compile_options({} PRIVATE {})", target.text, for_hip(FLAG)),
            link_target_with(target, LINK_FLAGS),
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
