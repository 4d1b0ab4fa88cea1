use hipify_mapping::Version;

use super::commands::Command;
use super::{Script, find_cuda};
use crate::build_files::project::folder_of;
use crate::build_files::text::{self, Word};
use crate::{Edit, Example, Finding, Rule, Severity};

pub(in crate::build_files) static RULE: Rule = Rule {
    code: "cmake-language",
    severity: Severity::Info,
    summary: "CUDA as a language of a CMake build",
    explanation: "It becomes `HIP`, which needs CMake 3.21: in `project`, `enable_language`, source properties and \
        generator expressions. Programs that link HIP code are linked as HIP, so the top folder enables the language \
        too. nvcc optimises device code even with no build type and Clang does not, so such builds get `-O3`. A \
        build that already chooses between CUDA and HIP is left alone.",
    example: Example::new(
        "cmake_minimum_required(VERSION 3.18)\nproject(demo LANGUAGES CXX CUDA)\n",
        "cmake_minimum_required(VERSION 3.21)\nproject(demo LANGUAGES CXX HIP)\n\
         add_compile_options($<$<AND:$<COMPILE_LANGUAGE:HIP>,$<CONFIG:>>:-O3>)\n",
    )
    .in_file("CMakeLists.txt"),
    look_alikes: &[
        "cmake_minimum_required(VERSION 3.10)\nproject(CUDA DESCRIPTION CUDA LANGUAGES CXX)\n",
        "if(USE_HIP)\n  enable_language(HIP)\nelse()\n  enable_language(CUDA)\nendif()\n",
    ],
};

const FIRST_WITH_HIP: Version = Version::new(3, 21);

/// The argument with which `command` enables or looks for `language`.
pub(super) fn named<'a>(command: &Command<'a>, language: &str) -> Option<Word<'a>> {
    let skipped = match command.name.as_str() {
        "enable_language" | "check_language" => 0,
        "project" => command.position("LANGUAGES").unwrap_or(1),
        "set" | "list" if command.assigned().is_some_and(is_language_list) => 1,
        _ => return None,
    };
    command.values().skip(skipped).find(|value| value.text == language)
}

fn is_language_list(variable: &str) -> bool {
    text::mentions(variable, &["languages", "langs"])
}

/// The commands at which the converted file enables HIP.
pub(super) fn enablers<'a>(script: &Script<'a>) -> Vec<&'a Command<'a>> {
    let enables = |command: &&Command| {
        (named(command, "CUDA").is_some() && command.name != "check_language")
            || find_cuda::enables_hip(script, command)
            || adds_gpu_library(script, command)
    };
    script.commands.iter().filter(enables).collect()
}

/// Whether the top file leaves it to a subdirectory to enable CUDA for a library that others may link.
fn adds_gpu_library(script: &Script, command: &Command) -> bool {
    let tree = &script.tree;
    if command.name != "add_subdirectory" || !tree.is_top || tree.here_or_above(|facts| facts.enables_gpu()) {
        return false;
    }
    let folder = folder_of(script.input.path).join(command.value(0).trim_start_matches("./"));
    let below = || tree.others.iter().filter(|(path, _)| path.starts_with(&folder)).map(|(_, facts)| facts);
    below().any(|facts| (facts.enables_cuda || facts.finds_cuda) && !facts.is_optional)
        && below().any(|facts| facts.adds_library)
}

pub(super) fn check(script: &Script, findings: &mut Vec<Finding>) {
    let convert = |word: Word, hip| Finding::new(&RULE, word.range(), "the language is `HIP`").replace(hip);
    for command in script.commands {
        if let Some(cuda) = named(command, "CUDA") {
            // ROCm's packages look for threads, which takes C or C++.
            let lacks_host =
                command.name == "project" && named(command, "CXX").or(named(command, "C")).is_none();
            findings.push(convert(cuda, if lacks_host { "CXX HIP" } else { "HIP" }));
        }
        let properties =
            ["LANGUAGE", "LINKER_LANGUAGE"].iter().filter_map(|name| command.property(name)?.get(1));
        let values = properties.map(|value| value.unquoted()).filter(|value| value.text == "CUDA");
        findings.extend(values.map(|cuda| convert(cuda, "HIP")));
        let is_tested =
            |at: usize| command.value(at + 1) == "IN_LIST" && is_language_list(command.value(at + 2));
        let tested =
            command.values().enumerate().filter(|(at, value)| value.text == "CUDA" && is_tested(*at));
        findings.extend(tested.map(|(_, cuda)| convert(cuda, "HIP")));
        for argument in command.values().filter(|argument| argument.text.contains("$<")) {
            findings.extend(in_expressions(argument).map(|(word, hip)| convert(word, hip)));
        }
    }
    let enablers = enablers(script);
    for command in enablers.iter().filter(|command| command.name == "add_subdirectory") {
        let message = "whatever links this folder's HIP code needs the language too";
        let edit = script.lines_before(command, &["enable_language(HIP)"]);
        findings.push(Finding::new(&RULE, command.name_word.range(), message).edits([edit]));
    }
    if !enablers.is_empty() {
        findings.extend(script.commands.iter().filter_map(minimum_version));
    }
    let optimises = script.tree.here_or_above(|facts| facts.optimises);
    if let Some(command) =
        enablers.iter().find(|command| command.name != "add_subdirectory").filter(|_| !optimises)
    {
        let message = "with no build type, nvcc optimises device code and Clang does not";
        let line = "add_compile_options($<$<AND:$<COMPILE_LANGUAGE:HIP>,$<CONFIG:>>:-O3>)";
        findings.push(
            Finding::new(&RULE, command.name_word.range(), message)
                .edits([script.lines_after(command, &[line])]),
        );
    }
}

/// The words of generator expressions that name CUDA or its compiler.
fn in_expressions(argument: Word<'_>) -> impl Iterator<Item = (Word<'_>, &'static str)> {
    let mut expression = "";
    argument.names().filter_map(move |name| {
        match argument.text[..name.start - argument.start].chars().next_back() {
            Some('<') => expression = name.text,
            Some(':' | ',') if !argument.text[..name.start - argument.start - 1].ends_with('>') => {}
            _ => expression = "",
        }
        let tests_language = expression.starts_with("COMPILE_LANG") || expression.starts_with("LINK_LANG");
        match name.text {
            "CUDA" if tests_language => Some((name, "HIP")),
            "CUDA_COMPILER_ID" if expression == name.text => Some((name, "HIP_COMPILER_ID")),
            "CUDA_COMPILER_VERSION" if expression == name.text => Some((name, "HIP_COMPILER_VERSION")),
            "NVIDIA" if tests_language || expression == "CUDA_COMPILER_ID" => Some((name, "Clang")),
            _ => None,
        }
    })
}

fn minimum_version(command: &Command) -> Option<Finding> {
    let versions = command.values().nth(1).filter(|_| command.name == "cmake_minimum_required")?;
    let (oldest, newest) = versions.text.split_once("...").unwrap_or((versions.text, versions.text));
    let is_older = |version: &str| version.parse::<Version>().is_ok_and(|version| version < FIRST_WITH_HIP);
    let range = if is_older(newest) { versions } else { versions.part(0..oldest.len()) }.range();
    let message = format!("the HIP language needs CMake {FIRST_WITH_HIP}");
    is_older(oldest).then(|| {
        Finding::new(&RULE, range.clone(), message).edits([Edit::replace(range, FIRST_WITH_HIP.to_string())])
    })
}
