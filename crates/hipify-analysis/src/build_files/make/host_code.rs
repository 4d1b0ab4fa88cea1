use std::cell::LazyCell;

use super::inputs::{self, Input};
use super::{Makefile, ROCM_PATH, compiler};
use crate::build_files::text::Word;
use crate::build_files::{
    PLATFORM_MACRO,
    project::{clang_only_header, folder_of, is_host_code_with_hip},
    unsupported,
};
use crate::{Edit, Example, FileKind, Finding, Rule, Severity};

pub(in crate::build_files) static RULE: Rule = Rule {
    code: "make-host-code",
    severity: Severity::Info,
    summary: "C or C++ that a Makefile compiles with HIP's headers",
    explanation: "HIP's headers work with g++ and gcc only if `__HIP_PLATFORM_AMD__` is defined. The macro goes beside \
        the toolkit's include path or, where there is none, into the commands that compile such files.",
    example: Example::new(
        "CXXFLAGS = -O2 -I/usr/local/cuda/include\n",
        "# Where ROCm is installed.\nROCM_PATH ?= /opt/rocm\n\nCXXFLAGS = -O2 -I$(ROCM_PATH)/include -D__HIP_PLATFORM_AMD__\n",
    )
    .in_file("Makefile"),
    look_alikes: &["CXXFLAGS = -Icuda/include\nmain.o: main.cpp\n\tg++ $(CXXFLAGS) -c $<\n"],
};

const MESSAGE: &str = "other compilers than hipcc need `__HIP_PLATFORM_AMD__` to read HIP's headers";

pub(super) fn check(file: &Makefile, findings: &mut Vec<Finding>) {
    let is_toolkit_include =
        |text: &str| file.toolkit_path(Word { start: 0, text }).is_some_and(|path| path.is_include_folder());
    let folders = file.variables.holders([], |word| is_toolkit_include(word).then_some(true));
    if !file.text.contains(PLATFORM_MACRO) {
        for statement in file.statements {
            let before = std::iter::once("").chain(statement.words.iter().map(|word| word.text));
            let is_flag = |(before, word): &(&str, &Word)| {
                (word.text.starts_with("-I") || matches!(*before, "-I" | "-isystem"))
                    && folders.holds(word.text)
            };
            findings.extend(
                before.zip(&statement.words).filter(is_flag).map(|(_, word)| define_after(*word, "")),
            );
        }
    }
    if file.uses_gpu_compiler() {
        check_commands(file, |word| folders.holds(word) && word.starts_with("-I"), findings);
        check_clang_only_headers(file, findings);
    }
}

/// Warns at the host compiler's commands that name a C++ file whose headers it will refuse.
fn check_clang_only_headers(file: &Makefile, findings: &mut Vec<Finding>) {
    let project = file.input.project;
    let sources = project.files_below(folder_of(file.input.path));
    let sources = sources.filter(|index| FileKind::of(project.path(*index)) == Some(FileKind::Cpp));
    let needs: Vec<_> = sources
        .filter_map(|index| {
            Some((project.path(index).file_name()?.to_str()?, clang_only_header(file.input, index)?))
        })
        .collect();
    let host_compilers = compiler::host_holders(file);
    for command in
        file.commands().filter(|command| !needs.is_empty() && host_compilers.holds(command.words[0].text))
    {
        let operands: Vec<_> = inputs::operands(command).into_iter().flat_map(|(_, texts)| texts).collect();
        let names = |name: &str| {
            let fits = |text: &str| {
                text.ends_with(name) || text.rsplit_once('%').is_some_and(|(_, end)| name.ends_with(end))
            };
            operands
                .iter()
                .any(|text| fits(text) || file.variables.words_behind(text).iter().any(|it| fits(it.text)))
        };
        if let Some((name, header)) = needs.iter().find(|(name, _)| names(name)) {
            let message = format!(
                "`{name}` includes `{header}`, which only HIP's compiler accepts; give that file a rule with it"
            );
            findings.push(unsupported::warning(command.words[0].range(), message));
        }
    }
}

/// For builds that rely on CUDA's headers being on the compiler's own path.
fn check_commands(file: &Makefile, gets_macro: impl Fn(&str) -> bool, findings: &mut Vec<Finding>) {
    let variables = file.variables;
    let settled =
        variables.holders([], |word| (word.contains(PLATFORM_MACRO) || gets_macro(word)).then_some(true));
    let host_compilers = compiler::host_holders(file);
    let (cpp, c) = (inputs::files(variables, &[Input::Cpp]), inputs::files(variables, &[Input::C]));
    let cpp_needs_it = LazyCell::new(|| has_host_code_with_hip(file, FileKind::Cpp));
    let c_needs_it = LazyCell::new(|| has_host_code_with_hip(file, FileKind::C));
    for command in file.commands().filter(|command| !settled.any(&command.words)) {
        let gpu_compiler = file.compiler_in(&command.words);
        let host_compiler =
            command.words.iter().take(2).copied().find(|word| host_compilers.holds(word.text));
        let Some(compiler) = gpu_compiler.or(host_compiler) else { continue };
        // hipcc compiles C++ as HIP, but C as C.
        let checks_cpp = gpu_compiler.is_none() && *cpp_needs_it;
        let needs_it = |text: &str| (checks_cpp && cpp.holds(text)) || (*c_needs_it && c.holds(text));
        if (checks_cpp || *c_needs_it)
            && inputs::operands(command).into_iter().flat_map(|(_, texts)| texts).any(needs_it)
        {
            findings.push(define_after(compiler, &format!(" -I{ROCM_PATH}/include")));
        }
    }
}

fn define_after(word: Word, more: &str) -> Finding {
    Finding::new(&RULE, word.range(), MESSAGE)
        .edits([Edit::insert(word.end(), format!(" -D{PLATFORM_MACRO}{more}"))])
}

/// Whether the Makefile's folder has such a file.
fn has_host_code_with_hip(file: &Makefile, kind: FileKind) -> bool {
    let (project, folder) = (file.input.project, folder_of(file.input.path));
    project
        .files_below(folder)
        .any(|index| FileKind::of(project.path(index)) == Some(kind) && is_host_code_with_hip(project, index))
}
