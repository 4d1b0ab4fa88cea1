//! The commands that name no GPU. nvcc's default runs on any newer GPU, but Clang's code runs on one alone.

use hipify_mapping::build::{self, FlagAction};

use super::Makefile;
use super::inputs::{self, Input};
use super::statements::{Kind, Statement};
use crate::build_files::text::Word;

fn names_gpus(word: &str) -> bool {
    word.split([' ', ',', '=', '"', '\'', ')']).any(|flag| {
        matches!(flag, "--offload-arch" | "--amdgpu-target")
            || flag.starts_with('-')
                && build::flags(flag).iter().any(|known| known.action == FlagAction::Architecture)
    })
}

/// The compilers that need the user's GPUs after them.
pub(super) fn compilers<'a>(file: &Makefile<'a>) -> Vec<Word<'a>> {
    let has_flag = |statement: &Statement| statement.words.iter().any(|word| names_gpus(word.text));
    // Where `$(eval ...)` puts a flag is not known.
    let is_evaluated = |statement: &Statement| statement.kind == Kind::Expression && has_flag(statement);
    if file.input.settings.archs.is_empty() || file.family.iter().any(is_evaluated) {
        return Vec::new();
    }
    if !file.family.iter().any(|statement| file.runs_gpu_compiler(statement) || has_flag(statement)) {
        // Make's built-in rules run these.
        let built_in = file.statements.iter().filter(|it| matches!(it.kind, Kind::Assignment("CC" | "CXX")));
        return built_in.filter_map(|statement| file.compiler_in(&statement.words)).collect();
    }
    let settled = file.variables.holders([], |word| {
        let makes_no_code = matches!(word, "-E" | "-M" | "-MM" | "-dlink" | "--device-link");
        (makes_no_code || names_gpus(word)).then_some(true)
    });
    let sources = inputs::files(file.variables, &[Input::Cuda, Input::Cpp]);
    let builds = |command: &Statement<'a>| {
        let is_empty =
            command.words.windows(2).any(|pair| pair[0].text == "-c" && pair[1].text == "/dev/null");
        let mut operands = std::iter::once(command).flat_map(inputs::operands).flat_map(|(_, texts)| texts);
        let has_output = command.words.iter().any(|word| matches!(word.text, "-o" | "-c" | "-dc"));
        !is_empty && (has_output || operands.any(|text| sources.holds(text)))
    };
    (file.gpu_commands().filter(|(command, _)| !settled.any(&command.words) && builds(command)))
        .map(|(_, compiler)| compiler)
        .collect()
}
