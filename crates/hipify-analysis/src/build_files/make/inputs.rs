use super::Makefile;
use super::statements::Statement;
use super::variables::{Holders, Variables};
use crate::build_files::text::Word;
use crate::build_files::unsupported;
use crate::{Edit, Example, Finding, Rule, Severity};

pub(in crate::build_files) static RULE: Rule = Rule {
    code: "make-inputs",
    severity: Severity::Info,
    summary: "Input files that hipcc would misread",
    explanation: "nvcc tells its inputs apart by their extensions. hipcc reads an object or archive that follows a \
        source as more source, until `-x none`. And where nvcc keeps `-std=c++17` from C files, Clang refuses it, \
        until a C standard follows.",
    example: Example::new(
        "app: main.cu util.o\n\tnvcc main.cu util.o -o $@\n%.o: %.c\n\tnvcc -std=c++17 -c $<\n",
        "app: main.cu util.o\n\thipcc main.cu -x none util.o -o $@\n%.o: %.c\n\thipcc -std=c++17 -c $< -std=gnu17\n",
    )
    .in_file("Makefile"),
    look_alikes: &["SOURCES = a.cu\napp: $(SOURCES:.cu=.o) b.a\n\thipcc $^ -o $@\nb.o: b.cu\n\thipcc -c b.cu -o b.o\n"],
};

const OBJECT_PATTERNS: &str = "%.o %.a %.so";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Input {
    Cuda,
    Cpp,
    C,
    Object,
}

/// What kind of file a word stands for, if its own text says.
fn input(word: &str) -> Option<Input> {
    // Substitutions such as `$(SOURCES:.cu=.o)` and `$(patsubst %.cu,%.o,...)` name their result last.
    let ends = word.rmatch_indices('.').map(|(dot, _)| &word[dot + 1..]);
    let mut extensions = ends.filter_map(|end| end.split([')', '}', ',', ' ', '\'', '"']).next());
    let is_call = word.starts_with('$') && word.ends_with([')', '}']);
    let kind = |extension| match extension {
        "cu" | "hip" => Some(Input::Cuda),
        "cpp" | "cc" | "cxx" => Some(Input::Cpp),
        "c" => Some(Input::C),
        "o" | "a" | "so" => Some(Input::Object),
        _ => None,
    };
    if is_call { extensions.find_map(kind) } else { extensions.next().and_then(kind) }
}

/// The words and variables that stand for files of these kinds.
pub(super) fn files<'a>(
    variables: &Variables<'a>,
    kinds: &'static [Input],
) -> Holders<'a, impl Fn(&str) -> Option<bool> + use<>> {
    variables.holders([], |word| match word.starts_with('-') {
        true => Some(false),
        false => input(word).map(|kind| kinds.contains(&kind)),
    })
}

/// Each word of a command that may name inputs, with the text that `$<` and `$^` stand for.
pub(super) fn operands<'a>(command: &Statement<'a>) -> Vec<(Word<'a>, Vec<&'a str>)> {
    let prerequisites = std::cell::LazyCell::new(|| command.prerequisites());
    let pairs = command.words.iter().zip(&command.words[1..]);
    let inputs = pairs.filter(|(before, _)| !matches!(before.text, "-o" | "-MT" | "-MF" | ">"));
    let expand = |word: Word<'a>| match word.text {
        "$<" => prerequisites.iter().take(1).copied().collect(),
        "$^" | "$+" | "$?" => prerequisites.clone(),
        text => vec![text],
    };
    inputs.map(|(_, word)| (*word, expand(*word))).collect()
}

pub(super) fn check(file: &Makefile, findings: &mut Vec<Finding>) {
    let variables = file.variables;
    let sources = files(variables, &[Input::Cuda, Input::Cpp]);
    let (c_sources, objects) = (files(variables, &[Input::C]), files(variables, &[Input::Object]));
    let cpp_standard = variables.holders([], |word| word.contains("std=c++").then_some(true));
    let language = variables.holders([], |word| matches!(word, "-x" | "--x" | "-std=gnu17").then_some(true));
    let compiles_only = variables.holders([], |word| matches!(word, "-c" | "-dc").then_some(true));
    for (command, compiler) in file.gpu_commands().filter(|(command, _)| !language.any(&command.words)) {
        let is_link = !compiles_only.any(&command.words);
        if !is_link && !cpp_standard.any(&command.words) {
            continue;
        }
        let (mut has_source, mut has_c, mut needs_break) = (false, false, is_link);
        for (word, texts) in operands(command) {
            let is_source = texts.iter().any(|text| sources.holds(text));
            let is_c = texts.iter().any(|text| c_sources.holds(text));
            let is_object = needs_break && texts.iter().any(|text| objects.holds(text));
            if is_object && (is_source || is_c || has_source || has_c) {
                findings.push(separate_objects(word, is_source || is_c));
                needs_break = false;
            }
            (has_source, has_c) = (has_source || is_source, has_c || is_c);
        }
        if has_c && cpp_standard.any(&command.words) {
            findings.push(c_standard(command, compiler, has_source));
        }
    }
}

fn separate_objects(word: Word, has_sources_too: bool) -> Finding {
    let finding = Finding::new(&RULE, word.range(), "hipcc reads an object that follows a source as source");
    if !has_sources_too {
        return finding.edits([Edit::insert(word.start, "-x none ")]);
    }
    finding.edits([
        Edit::insert(word.start, format!("$(filter-out {OBJECT_PATTERNS},")),
        Edit::insert(word.end(), format!(") -x none $(filter {OBJECT_PATTERNS},{})", word.text)),
    ])
}

fn c_standard(command: &Statement, compiler: Word, has_cpp_too: bool) -> Finding {
    if has_cpp_too {
        let message =
            "Clang refuses a C++ standard for C files; if this command has both, compile the C files apart";
        return unsupported::warning(compiler.range(), message);
    }
    let end = command.words.last().map_or(compiler.end(), |word| word.end());
    Finding::new(
        &RULE,
        compiler.range(),
        "Clang refuses a C++ standard for C files, unless a C standard follows",
    )
    .edits([Edit::insert(end, " -std=gnu17")])
}
