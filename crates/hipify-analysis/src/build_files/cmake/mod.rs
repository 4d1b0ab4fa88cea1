//! `CMakeLists.txt` and CMake modules.

pub(super) mod architecture;
mod commands;
pub(super) mod find_cuda;
mod held_flags;
pub(super) mod host_code;
mod host_headers;
pub(super) mod language;
mod lists;
pub(super) mod name;
pub(super) mod openmp;
pub(super) mod package;
mod rocm_path;
pub(super) mod separable;
pub(super) mod source_language;
mod template;
mod tree;
mod unchecked_calls;

use commands::Command;
use lists::reaches_gpu_compiler;
use package::Needs;
use tree::Tree;
pub(super) use tree::{Facts, facts};

use super::setting_macro;
use super::text::{self, Word};
use super::toolkit_path::{self, ToolkitPath, Variable};
use crate::build_files::Input;
use crate::{Edit, Finding};

struct Script<'a> {
    text: &'a str,
    input: &'a Input<'a>,
    commands: &'a [Command<'a>],
    tree: Tree<'a>,
}

pub(super) fn check(text: &str, input: &Input, findings: &mut Vec<Finding>) {
    if tree::is_foreign(input.path) {
        return;
    }
    let commands = commands::read(text);
    let own = Facts::new(text, &commands);
    let script = Script { text, input, commands: &commands, tree: Tree::new(&own, input) };
    if script.tree.here_or_above(|facts| facts.chooses_vendor) {
        return;
    }
    let mut needs = Needs::default();
    architecture::check(&script, findings);
    language::check(&script, findings);
    separable::check(&script, findings);
    openmp::check(&script, findings);
    source_language::check(&script, findings);
    template::check(&script, findings);
    host_headers::check(&script, findings);
    unchecked_calls::check(&script, findings);
    find_cuda::check(&script, &mut needs, findings);
    lists::check(&script, &mut needs, findings);
    name::check(&script, &mut needs, findings);
    host_code::check(&script, &mut needs, findings);
    package::check(&script, &needs, findings);
    let defined = commands.iter().flat_map(Command::defined_macros);
    setting_macro::check(setting_macro::in_flags(text).chain(defined), findings);
    rocm_path::check(&script, findings);
}

impl<'a> Script<'a> {
    fn lines_before(&self, command: &Command, lines: &[impl AsRef<str>]) -> Edit {
        text::lines_before(self.text, command.range.start, lines)
    }

    fn lines_after(&self, command: &Command, lines: &[impl AsRef<str>]) -> Edit {
        text::lines_after(self.text, command.range.clone(), lines)
    }

    /// Deletes a command, and an `if` that holds nothing else.
    fn delete(&self, command: &Command) -> Edit {
        let alone_in_if = command.block.and_then(|block| match self.commands.get(block..block + 3)? {
            [open, only, close]
                if open.name == "if" && close.name == "endif" && only.range == command.range =>
            {
                Some(open.range.start..close.range.end)
                    .filter(|range| !self.text[range.clone()].contains('#'))
            }
            _ => None,
        });
        text::delete_lines(self.text, alone_in_if.unwrap_or(command.range.clone()))
    }

    /// Deletes arguments with the white space before each.
    fn delete_arguments(&self, arguments: &[Word]) -> Vec<Edit> {
        let delete = |argument: &Word| {
            let before = self.text[..argument.start].trim_ascii_end();
            // Joining the line to a comment would comment it out.
            let follows_comment = self.text[before.len()..argument.start].contains('\n')
                && before.rsplit('\n').next().is_some_and(|line| line.contains('#'));
            Edit::delete(if follows_comment { argument.range() } else { before.len()..argument.end() })
        };
        arguments.iter().map(delete).collect()
    }

    /// Gives the link a flag that `command` gives to the compiler alone.
    fn link_too(&self, command: &Command, flag: &str) -> Option<Edit> {
        let line = match command.name.as_str() {
            "target_compile_options" | "cuda_add_executable" | "cuda_add_library" => {
                link_target_with(command.arguments[0], flag)
            }
            // The language's own variables reach the link already.
            _ if command.assigned().is_some_and(|variable| variable.starts_with("CMAKE_")) => return None,
            "set" | "list" | "string" | "add_compile_options" => link_folder_with(flag),
            _ => return None,
        };
        let is_there = self.text[command.range.end..].lines().take(2).any(|below| below.trim() == line);
        (!is_there).then(|| self.lines_after(command, &[line]))
    }

    fn toolkit_path(&self, word: Word<'a>) -> Option<ToolkitPath<'a>> {
        toolkit_path::find(word, |name| match &self.tree {
            tree if word.text.contains("$ENV") || !tree.assigns(name) => Variable::Inherited,
            tree if tree.anywhere(|facts| facts.toolkit_roots.contains(name)) => Variable::Root,
            _ => Variable::Other,
        })
    }
}

/// Limits a compile option to HIP sources.
fn for_hip(option: &str) -> String {
    format!("$<$<COMPILE_LANGUAGE:HIP>:{option}>")
}

/// Limits each of `flags`, which blanks part, to links by HIP's compiler.
fn for_hip_links(flags: &str) -> String {
    Vec::from_iter(flags.split(' ').map(|flag| format!("$<$<LINK_LANGUAGE:HIP>:{flag}>"))).join(" ")
}

fn link_target_with(target: Word, flags: &str) -> String {
    format!("target_link_options({} PUBLIC {})", target.text, for_hip_links(flags))
}

/// Unlike a link option of the folder, this reaches whatever links the folder's libraries.
fn link_folder_with(flags: &str) -> String {
    format!("link_libraries({})", for_hip_links(flags))
}
