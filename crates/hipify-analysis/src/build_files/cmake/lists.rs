//! Finds the flags, libraries and toolkit paths among CMake's arguments, for the rules shared with Make.

use std::cell::OnceCell;

use hipify_mapping::build::{self, FlagAction, LinkLibrary};

use super::commands::{self, Command};
use super::{Needs, Script, architecture, held_flags};
use crate::build_files::text::{self, Dialect, Word};
use crate::build_files::{flag, library, mpi, pkg_config, standard, toolkit_path};
use crate::{Edit, Finding};

pub(super) fn reaches_gpu_compiler(command: &Command) -> bool {
    let is_gpu = |text: &str| text::mentions(text, &["cuda", "nvcc", "hip"]);
    match command.assigned() {
        Some(variable) if is_gpu(variable) => text::mentions(variable, &["flag", "opt", "arg"]),
        _ if command.name.starts_with("cuda_") => true,
        _ => command.values().any(|value| {
            (value.text.contains("COMPILE_LANG") && is_gpu(value.text))
                || text::mentions(value.text, &["nvcc", "cuda_compiler}"])
        }),
    }
}

pub(super) fn check<'a>(script: &Script<'a>, needs: &mut Needs<'a>, findings: &mut Vec<Finding>) {
    if script.tree.anywhere(|facts| facts.enables_gpu()) {
        let years = script.commands.iter().flat_map(|command| standard_years(script, command));
        standard::check(years, script.tree.top, script.input, findings);
    }
    for command in script.commands.iter().filter(|command| !command.is(&["message", "option", "file"])) {
        // What follows is the variable's type and description.
        let arguments = &command.arguments[..command.position("CACHE").unwrap_or(command.arguments.len())];
        let items: Vec<_> = arguments.iter().flat_map(|argument| commands::items(*argument)).collect();
        if !command.is(&["if", "elseif", "else", "endif"]) && !is_search_and_replace(command) {
            let uses = flag::uses(&items, reaches_gpu_compiler(command));
            let mut dialect = Arguments::new(script, command);
            dialect.is_emptied = is_emptied(command, &items, &uses)
                && !uses.iter().any(|used| mpi::is_chosen_by(used, &dialect));
            flag::check(&uses, &dialect, findings);
            let architectures = uses.iter().filter(|used| used.flag.action == FlagAction::Architecture);
            findings.extend(architectures.map(|used| architecture::flag(used, &dialect)));
        }
        if command.assigned().is_some_and(|name| name.ends_with("CUDA_HOST_COMPILER"))
            && mpi::is_wrapper(command.value(1))
        {
            findings.push(mpi::finding(
                command.arguments[0].range(),
                command.value(0),
                command.is_conditional,
            ));
        }
        if command.is(&["pkg_check_modules", "pkg_search_module"]) {
            let is_optional = command.is_conditional || command.position("REQUIRED").is_none();
            pkg_config::check(command.values().skip(1), is_optional, findings);
        }
        for (index, &item) in items.iter().enumerate() {
            if let Some((linked, spelling)) = linked(script, command, item, index) {
                let (item, hip) = match spelling {
                    Spelling::Target => (item, linked.target.map(str::to_owned)),
                    Spelling::Flag => library::respelled(item, linked, !command.is(&["set", "list"])),
                    Spelling::Name => (item, linked.hip.map(str::to_owned)),
                };
                needs.extend(
                    linked.package.filter(|_| spelling == Spelling::Target).map(|package| (package, command)),
                );
                findings.push(library::finding(item, linked, hip.as_deref(), command.is_conditional));
            }
            if let Some(path) = script.toolkit_path(item) {
                toolkit_path::check(&path, super::rocm_path::REFERENCE, findings);
            }
        }
    }
}

/// With no standard of its own, HIP takes that of C++, and FindCUDA passes on C++'s flags.
fn standard_years<'a>(script: &Script, command: &Command<'a>) -> Vec<Word<'a>> {
    let tree = &script.tree;
    let follows_cpp = || !tree.assigns("CMAKE_CUDA_STANDARD") && !tree.assigns("CMAKE_HIP_STANDARD");
    let flags = || command.items().filter_map(standard::in_flag).collect();
    match command.assigned() {
        Some("CMAKE_CUDA_STANDARD" | "CMAKE_HIP_STANDARD") => command.values().skip(1).collect(),
        Some("CMAKE_CXX_STANDARD") if follows_cpp() => command.values().skip(1).collect(),
        Some("CMAKE_CXX_FLAGS") if tree.anywhere(|facts| facts.is_from_find_cuda) => flags(),
        _ if reaches_gpu_compiler(command) || command.is(&["add_compile_options", "add_definitions"]) => {
            flags()
        }
        _ => {
            let property = ["CUDA_STANDARD", "HIP_STANDARD", "CXX_STANDARD"]
                .iter()
                .find_map(|name| command.property(name));
            Vec::from_iter(property.and_then(|property| Some(property.get(1)?.unquoted())))
        }
    }
}

/// Whether the command only adds flags, and all of them go.
fn is_emptied(command: &Command, items: &[Word], uses: &[flag::Use]) -> bool {
    let opening = match command.name.as_str() {
        "add_compile_options" => 0,
        "target_compile_options" => 2,
        "list" | "string" if command.assigned().is_some() => 2,
        "set" if items.get(1).is_some_and(|item| item.text == format!("${{{}}}", command.value(0))) => 2,
        _ => return false,
    };
    let removed =
        uses.iter().filter(|used| matches!(used.flag.action, FlagAction::Drop | FlagAction::Architecture));
    let words: usize = removed.map(|used| 1 + usize::from(used.separate_value().is_some())).sum();
    opening + words == items.len() && command.position("CACHE").is_none()
}

/// Its flags are patterns, and taking one out would shift the other arguments.
fn is_search_and_replace(command: &Command) -> bool {
    command.is(&["string", "list"])
        && matches!(command.value(0), "REPLACE" | "REGEX" | "FIND" | "FILTER" | "REMOVE_ITEM")
}

#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    Target,
    Flag,
    Name,
}

fn linked(
    script: &Script,
    command: &Command,
    item: Word,
    index: usize,
) -> Option<(&'static LinkLibrary, Spelling)> {
    if let Some(name) = item.text.strip_prefix("CUDA::") {
        return Some((build::link_library(name)?, Spelling::Target));
    }
    if let Some(variable) = item.text.strip_prefix("${").and_then(|rest| rest.strip_suffix('}')) {
        let name = match variable {
            "CUDA_LIBRARIES" => "cudart",
            _ => variable.strip_prefix("CUDA_")?.rsplit_once("_LIBRAR")?.0,
        };
        return Some((
            build::link_library(name).filter(|_| !script.tree.assigns(variable))?,
            Spelling::Target,
        ));
    }
    let links = command.is(&["link_libraries"]) || (index > 0 && command.is(&["target_link_libraries"]));
    if let Some(linked) = library::linked(item.text) {
        return Some((linked, if links { Spelling::Target } else { Spelling::Flag }));
    }
    let linked = library::named(item.text)?;
    let spelling = match command.assigned() {
        _ if script.tree.anywhere(|facts| facts.targets.contains(item.text)) => return None,
        // After `PATHS` or `PATH_SUFFIXES`, `cuda` is a folder.
        Some(_) if command.name == "find_library" => {
            let is_name = |value: &Word| !value.text.contains("PATH") && value.text != "HINTS";
            command.values().take_while(is_name).any(|value| value == item).then_some(Spelling::Name)?
        }
        Some(variable)
            if text::mentions(variable, &["lib"])
                && command.is(&["set", "list"])
                && item.text != variable =>
        {
            Spelling::Target
        }
        _ => links.then_some(Spelling::Target)?,
    };
    Some((linked, spelling))
}

struct Arguments<'a> {
    script: &'a Script<'a>,
    command: &'a Command<'a>,
    is_emptied: bool,
    /// A property needs a value, and so does a variable that goes in the cache.
    needs_value: bool,
    /// The flags make one string, not a list.
    is_command_line: bool,
    is_expanded_in_a_string: OnceCell<bool>,
}

impl<'a> Arguments<'a> {
    fn new(script: &'a Script<'a>, command: &'a Command<'a>) -> Self {
        let has = |keywords: [&str; 2]| command.values().any(|value| keywords.contains(&value.text));
        let is_command_line = command.name == "string"
            || command.assigned().is_some_and(|variable| variable.starts_with("CMAKE_"))
            || has(["COMPILE_FLAGS", "LINK_FLAGS"]);
        Self {
            script,
            command,
            is_emptied: false,
            needs_value: has(["PROPERTIES", "CACHE"]),
            is_command_line,
            is_expanded_in_a_string: OnceCell::new(),
        }
    }

    fn find_expansion(&self) -> bool {
        self.command
            .assigned()
            .is_some_and(|variable| self.script.text.contains(&format!(" ${{{variable}}}\"")))
    }

    /// Whether each item becomes one compile option, here or through the variable that it goes in.
    fn gives_options(&self) -> bool {
        let takes_options = |command: &Command| {
            command.name.ends_with("_compile_options")
                || command.value(0) == "TARGET" && command.property("COMPILE_OPTIONS").is_some()
        };
        let Some(variable) = self.command.assigned() else { return takes_options(self.command) };
        let values =
            self.script.commands.iter().filter(|command| takes_options(command)).flat_map(Command::values);
        let mut read = values.filter(|value| !value.text.contains("SHELL:")).flat_map(commands::references);
        !self.is_command_line && read.any(|name| name.text == variable)
    }

    fn around(&self, word: Word) -> Word<'a> {
        let arguments = &self.command.arguments;
        arguments[arguments.partition_point(|argument| argument.start <= word.start) - 1]
    }
}

impl Dialect for Arguments<'_> {
    fn remove_with_value(&self, flag: Word, value: Word) -> Vec<Edit> {
        let mut edits = vec![self.remove(flag), self.remove(value)];
        edits.dedup();
        edits
    }

    fn remove(&self, word: Word) -> Edit {
        if self.is_emptied {
            return self.script.delete(self.command);
        }
        let argument = self.around(word);
        if argument.unquoted() == word {
            return match self.needs_value {
                true => Edit::replace(argument.range(), "\"\""),
                false => self.script.delete_arguments(&[argument]).remove(0),
            };
        }
        let gaps = [' ', '\t', ';'];
        let before = argument.text[..word.start - argument.start].trim_end_matches(gaps);
        let after = argument.text[word.end() - argument.start..].trim_start_matches(gaps);
        match argument.start + before.len() {
            start if start < word.start => Edit::delete(start..word.end()),
            _ => Edit::delete(word.start..argument.end() - after.len()),
        }
    }

    fn separator(&self, word: Word) -> &'static str {
        let argument = self.around(word);
        let is_quoted = argument.text.starts_with('"');
        let is_spaced = argument.text.contains(' ') || argument.text.contains("SHELL:");
        match (is_quoted, self.is_command_line || is_spaced) {
            (false, true) if !is_spaced => "\\ ",
            (true, false) if !*self.is_expanded_in_a_string.get_or_init(|| self.find_expansion()) => ";",
            _ => " ",
        }
    }

    fn host_only(&self, flag: Word) -> String {
        let argument = self.around(flag);
        // CMake drops an option that it has seen, and so every `-Xarch_host` but the first.
        let is_option = !argument.text.contains("SHELL:") && self.gives_options();
        match (is_option, argument.text.starts_with('"')) {
            (true, true) => "SHELL:-Xarch_host ".into(),
            (true, false) => "SHELL:-Xarch_host\\ ".into(),
            (false, _) => format!("-Xarch_host{}", self.separator(flag)),
        }
    }

    fn unwrap_variable(&self, word: Word) -> Option<Vec<Edit>> {
        (!held_flags::are_in(word, &self.script.tree)).then(Vec::new)
    }

    fn is_conditional(&self) -> bool {
        self.command.is_conditional
    }
}
