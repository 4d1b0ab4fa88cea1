use rustc_hash::FxHashSet;

use super::Script;
use super::commands::{self, Command};
use crate::build_files::renamed_file;
use crate::build_files::text::{FOREIGN, Word};
use crate::{Example, Finding, Rule, Severity};

pub(in crate::build_files) static RULE: Rule = Rule {
    code: "cmake-source-language",
    severity: Severity::Info,
    summary: "`.cu` sources of a CMake target",
    explanation: "CMake passes over a `.cu` file without a word unless it has the property `LANGUAGE HIP`; the first \
        sign is a missing symbol. Files that are named get it directly. Where they come from variables or globs, \
        the target is asked for its sources. Files that no target lists, such as those only included, are left out.",
    example: Example::new(
        "set(CMAKE_BUILD_TYPE Release)\nproject(demo CXX CUDA)\nadd_executable(app main.cpp kernels.cu)\n",
        "set(CMAKE_BUILD_TYPE Release)\nproject(demo CXX HIP)\nadd_executable(app main.cpp kernels.cu)\n\
         set_source_files_properties(kernels.cu PROPERTIES LANGUAGE HIP)\n",
    )
    .in_file("CMakeLists.txt"),
    look_alikes: &[
        "project(demo CXX HIP)\nfile(GLOB HOST *.cpp)\nadd_executable(app ${HOST} kernels.cuh)\n",
        "project(demo CXX)\nadd_executable(app main.cpp notes.cu)\n",
    ],
};

/// The commands that give a target its sources.
pub(super) const ADDERS: &[&str] = &[
    "add_executable",
    "add_library",
    "target_sources",
    "nanobind_add_module",
    "pybind11_add_module",
    "python3_add_library",
    "python_add_library",
    "qt_add_executable",
    "qt_add_library",
];

fn names_cu_files(value: Word) -> bool {
    value.names().any(|name| name.text == "cu" && value.text[..name.start - value.start].ends_with('.'))
}

/// The variables that may list `.cu` files. `is_known` names those of other files.
pub(super) fn cu_lists<'a>(commands: &[Command<'a>], is_known: impl Fn(&str) -> bool) -> FxHashSet<&'a str> {
    let mut lists = FxHashSet::default();
    for (command, variable) in commands.iter().filter_map(|command| Some((command, command.assigned()?))) {
        let is_wide_glob = |value: Word| {
            command.name == "file"
                && (value.text.ends_with('*') && !value.text.ends_with(".h*") || value.text.ends_with(']'))
        };
        let reads_list =
            |value| commands::references(value).any(|name| lists.contains(name.text) || is_known(name.text));
        if command.name == "aux_source_directory"
            || command.values().any(|value| names_cu_files(value) || is_wide_glob(value) || reads_list(value))
        {
            lists.insert(variable);
        }
    }
    lists
}

pub(super) fn check(script: &Script, findings: &mut Vec<Finding>) {
    let tree = &script.tree;
    let languages = || {
        script.commands.iter().filter_map(|command| Some((command, command.property("LANGUAGE")?.get(1)?)))
    };
    // A file's fixes land together, so one marked source means that all are.
    if languages().any(|(_, language)| language.unquoted().text == "HIP") {
        return;
    }
    // FindCUDA compiles only what its own macros are given.
    let compiles_all = tree.anywhere(|facts| facts.enables_cuda)
        || (tree.anywhere(|facts| facts.enables_hip) && !tree.anywhere(|facts| facts.is_from_find_cuda));
    let is_known = |name: &str| tree.others.iter().any(|(_, facts)| facts.cu_lists.contains(name));
    let lists = cu_lists(script.commands, is_known);
    let settled: FxHashSet<_> = languages()
        .flat_map(|(command, _)| command.property_owners())
        .map(|source| source.unquoted().text)
        .collect();
    for command in script.commands {
        let is_find_cuda = command.is(&["cuda_add_executable", "cuda_add_library"]);
        let is_built = ["ALIAS", "IMPORTED", "INTERFACE"].iter().all(|keyword| command.value(1) != *keyword);
        let property = sources_property(command);
        if !(is_find_cuda || compiles_all && (command.is(ADDERS) && is_built || property.is_some())) {
            continue;
        }
        let sources = property
            .unwrap_or(&command.arguments)
            .iter()
            .skip(1)
            .take_while(|source| source.text != "OPTIONS");
        // The property cannot be set on a generator expression, only on the names inside it.
        let sources = sources.flat_map(|source| {
            if source.text.contains("$<") { commands::items(*source) } else { vec![*source] }
        });
        let (mut named, others): (Vec<Word>, Vec<Word>) = sources
            .filter(|source| !settled.contains(source.unquoted().text))
            .partition(|source| source.unquoted().text.ends_with(".cu") && !source.text.contains(FOREIGN));
        let may_be_cu =
            |name: Word| command.is_in_function || lists.contains(name.text) || is_known(name.text);
        let renames = script.input.settings.rename_files;
        named.retain(|source| {
            !renames
                || renamed_file::keeps_its_name(source.unquoted().text.trim_end_matches("cu"), script.input)
        });
        let has_more = !renames
            && others
                .iter()
                .any(|source| names_cu_files(*source) || commands::references(*source).any(may_be_cu));
        if has_more || !named.is_empty() {
            let mut lines = marking(command, &named, has_more);
            if !is_find_cuda && !command.is_conditional && tree.here_or_above(|facts| facts.is_optional) {
                lines = lines.iter().map(|line| format!("  {line}")).collect();
                lines.insert(0, "if(CMAKE_HIP_COMPILER_LOADED)".into());
                lines.push("endif()".into());
            }
            let finding = Finding::new(
                &RULE,
                command.name_word.range(),
                "CMake compiles `.cu` files as HIP only if told to",
            );
            findings.push(finding.edits([script.lines_after(command, &lines)]));
        }
    }
}

/// The `SOURCES` that the command sets on a target, after that name.
fn sources_property<'a, 'c>(command: &'c Command<'a>) -> Option<&'c [Word<'a>]> {
    let is_of_target = command.name == "set_target_properties" || command.value(0) == "TARGET";
    command.property("SOURCES").filter(|_| is_of_target && command.property_owners().next().is_some())
}

pub(super) fn marking(command: &Command, named: &[Word], has_more: bool) -> Vec<String> {
    let owner = sources_property(command).and_then(|_| command.property_owners().next());
    let target = owner.unwrap_or(command.arguments[0]).text;
    // The property must be set where the target was made.
    let scope = if command.name == "target_sources" || owner.is_some() {
        format!(" TARGET_DIRECTORY {target}")
    } else {
        String::new()
    };
    let mut sources: Vec<_> = named.iter().map(|source| source.text).collect();
    let mut lines = Vec::new();
    if has_more {
        lines.push(format!("get_target_property(cu_sources {target} SOURCES)"));
        lines.push(r#"list(FILTER cu_sources INCLUDE REGEX "\\.cu$")"#.into());
        sources.insert(0, "${cu_sources}");
    }
    lines.push(format!("set_source_files_properties({}{scope} PROPERTIES LANGUAGE HIP)", sources.join(" ")));
    lines
}
