use super::statements::Statement;
use super::variables::{Holders, Variables};
use super::{Makefile, compiler, separable};
use crate::build_files::text::Word;
use crate::build_files::unsupported;
use crate::{Edit, Example, Finding, Rule, Severity};

pub(in crate::build_files) static RULE: Rule = Rule {
    code: "make-inputs",
    severity: Severity::Info,
    summary: "Input files that HIP's compiler would misread",
    explanation: "nvcc tells its inputs apart by their extensions. `amdclang++` takes a `.cu` file for CUDA unless \
        `-x hip` comes first, and links HIP's runtime only with `--hip-link`; hipcc accepts both flags. Either reads an \
        object or archive that follows a source as more source, until `-x none`. And where nvcc keeps `-std=c++17` from \
        C files, Clang refuses it, until a C standard follows.",
    example: Example::new(
        "NVCC = nvcc\napp: main.cu util.o\n\t$(NVCC) main.cu util.o -o $@\n%.o: %.c\n\t$(NVCC) -std=c++17 -c $<\n",
        "NVCC = hipcc\napp: main.cu util.o\n\t$(NVCC) -x hip main.cu -x none util.o -o $@\n\
         %.o: %.c\n\t$(NVCC) -std=c++17 -c -x c $< -std=gnu17\n",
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
    let language = variables
        .holders([], |word| matches!(word, "-x" | "--x" | "-std=gnu17" | "--hip-link").then_some(true));
    let no_link = variables.holders([], |word| separable::stops_before_linking(word).then_some(true));
    for (command, compiler) in file.gpu_commands().filter(|(command, _)| !language.any(&command.words)) {
        let is_link = !no_link.any(&command.words);
        let operands = operands(command);
        let kinds = |texts: &[&str]| {
            [&sources, &c_sources, &objects].map(|files| texts.iter().any(|text| files.holds(text)))
        };
        // hipcc stops telling sources apart at the first `-x`, so either all get one or none.
        let is_clear = |(_, texts): &(Word, Vec<&str>)| match kinds(texts) {
            [true, true, _] => false,
            [false, false, _] => true,
            _ => !is_link || texts.iter().all(|text| keeps_extension(file, text)),
        };
        let is_nvccs = compiler::may_be_nvcc(file, compiler) && !separable::is_device_link(command);
        let names_languages = is_nvccs && operands.iter().all(is_clear);
        let (mut has_source, mut has_c, mut has_object, mut current) = (false, false, false, None);
        for (word, texts) in &operands {
            let [is_source, is_c, is_object] = kinds(texts);
            let language = is_source.then_some("hip").or(is_c.then_some("c"));
            if let Some(language) = language.filter(|it| current.replace(*it) != Some(it) && names_languages)
            {
                let finding =
                    Finding::new(&RULE, word.range(), "amdclang++ must be told the language of this input");
                findings.push(finding.edits([Edit::insert(word.start, format!("-x {language} "))]));
            }
            if is_link && is_object && current.take().is_some() {
                findings.push(separate_objects(*word, language.is_some()));
            }
            (has_source, has_c, has_object) =
                (has_source || is_source, has_c || is_c, has_object || is_object);
        }
        if is_nvccs && is_link && has_object && !has_source {
            let finding = Finding::new(
                &RULE,
                compiler.range(),
                "amdclang++ links HIP's runtime only with `--hip-link`",
            );
            findings.push(finding.edits([Edit::insert(compiler.end(), " --hip-link")]));
        }
        if has_c && cpp_standard.any(&command.words) {
            findings.push(c_standard(command, compiler, has_source));
        }
    }
}

/// Whether the files behind `text` are surely those that its words name, and not objects that are named after them.
fn keeps_extension(file: &Makefile, text: &str) -> bool {
    let renames = |word: &str| {
        input(word) != Some(Input::Object) && [":", "subst", "basename"].iter().any(|it| word.contains(it))
    };
    !renames(text) && !file.variables.words_behind(text).iter().any(|word| renames(word.text))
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
