use hipify_mapping::build::{self, CMakeKind, CMakeName};

use super::commands::Command;
use super::{Needs, Script, architecture};
use crate::build_files::text::Word;
use crate::build_files::unsupported;
use crate::{Example, Finding, Rule, Severity};

pub(in crate::build_files) static RULE: Rule = Rule {
    code: "cmake-name",
    severity: Severity::Info,
    summary: "A CMake variable, property or command for CUDA",
    explanation: "Most have a twin for HIP. A choice of `CMAKE_CUDA_COMPILER` goes, because CMake finds Clang itself \
        and refuses hipcc. A comparison of CUDA's version is made with Clang's, which is higher than any, so the \
        branch for the newest CUDA is taken.",
    example: Example::new(
        "set(CMAKE_CUDA_COMPILER /usr/bin/nvcc)\nset(CMAKE_CUDA_STANDARD 17)\n",
        "set(CMAKE_HIP_STANDARD 17)\n",
    )
    .in_file("CMakeLists.txt"),
    look_alikes: &[
        "set(CUDA_STANDARD 17)\nset(CUDA_INCLUDE_DIRS include)\nmessage(\"set CMAKE_CUDA_FLAGS for ${CUDA_INCLUDE_DIRS}\")\n",
    ],
};

pub(super) fn check<'a>(script: &Script<'a>, needs: &mut Needs<'a>, findings: &mut Vec<Finding>) {
    for command in script.commands {
        if let Some(name) = build::cmake_name(&command.name).filter(|name| name.kind == CMakeKind::Command) {
            findings.push(rename(command.name_word, name, command));
        }
        if command.name == "set" && command.value(0) == "CMAKE_CUDA_COMPILER" {
            let finding = Finding::new(&RULE, command.range.clone(), "CMake finds the HIP compiler itself");
            findings.push(finding.edits([script.delete(command)]));
        }
        for (index, value) in command.values().enumerate() {
            for word in value.names() {
                let is_expanded =
                    script.text[..word.start].ends_with("${") && script.text[word.end()..].starts_with('}');
                let Some(name) = build::cmake_name(word.text).filter(|_| is_expanded || word == value) else {
                    continue;
                };
                let site = Site {
                    command,
                    index,
                    word,
                    is_read: is_expanded || command.is(&["if", "elseif", "else", "endif"]),
                };
                let finding = convert(script, &site, name);
                needs.extend(
                    finding.as_ref().filter(|_| name.kind == CMakeKind::Result).map(|_| ("hip", command)),
                );
                findings.extend(finding);
            }
            let tests_compiler = index >= 2 && command.value(index - 2).contains("CMAKE_CUDA_COMPILER_ID");
            let hip = match value.text {
                "NVIDIA" if tests_compiler => "Clang",
                "nvcc" if command.name == "find_program" => "hipcc",
                // `CMAKE_HIP_COMPILER` is Clang, which takes a `.cu` file for CUDA.
                "nvcc" | "${CMAKE_CUDA_COMPILER}" if command.value(index.wrapping_sub(1)) == "COMMAND" => {
                    "hipcc"
                }
                _ => continue,
            };
            findings
                .push(Finding::new(&RULE, value.range(), format!("HIP's compiler is `{hip}`")).replace(hip));
        }
    }
}

struct Site<'a> {
    command: &'a Command<'a>,
    /// Of the argument that holds `word`.
    index: usize,
    word: Word<'a>,
    is_read: bool,
}

fn convert(script: &Script, site: &Site, name: &CMakeName) -> Option<Finding> {
    let Site { command, index, word, is_read } = *site;
    let is_wanted = match name.kind {
        // What is written to these means nothing to Clang, so it stays where it does no harm.
        CMakeKind::Compiler => is_read,
        CMakeKind::Name if word.text == architecture::VARIABLE && command.is(&["list", "foreach"]) => {
            command.assigned() != Some(word.text)
        }
        CMakeKind::Name => is_read || (word.text != architecture::VARIABLE && command.name != "message"),
        CMakeKind::Result => is_read && !script.tree.assigns(word.text),
        CMakeKind::Property => {
            command.name.ends_with("_property")
                && !is_read
                && command.value(index.wrapping_sub(1)) == "PROPERTY"
                || command.name == "get_target_property" && index == 2
                || command.properties().iter().any(|property| property[0].unquoted() == word)
        }
        CMakeKind::Version if is_read && !script.tree.assigns(word.text) && command.name != "message" => {
            let is_compared = ["LESS", "GREATER"].iter().any(|test| command.value(index + 1).contains(test));
            if !is_compared || !script.tree.anywhere(|facts| facts.enables_gpu()) {
                let message = format!("`{}` is empty in a HIP build; check what depends on it", word.text);
                return Some(unsupported::warning(word.range(), message));
            }
            true
        }
        CMakeKind::Version | CMakeKind::Command | CMakeKind::Package => false,
    };
    is_wanted.then(|| rename(word, name, command))
}

fn rename(word: Word, name: &CMakeName, command: &Command) -> Finding {
    match name.hip {
        Some(hip) => {
            Finding::new(&RULE, word.range(), format!("`{}` is `{hip}` for HIP", word.text)).replace(hip)
        }
        None => unsupported::finding(word.range(), word.text, name.advice, command.is_conditional),
    }
}
