use super::statements::{Kind, Statement};
use super::variables::{Holders, Variables};
use super::{Makefile, words};
use crate::build_files::text::{self, Word};
use crate::build_files::unsupported;
use crate::{Example, Finding, Rule, Severity};

pub(in crate::build_files) static RULE: Rule = Rule {
    code: "make-compiler",
    severity: Severity::Info,
    summary: "nvcc in a Makefile",
    explanation: "It becomes `hipcc`, found on `PATH`. Variables keep their names, so `make NVCC=...` still \
        chooses the compiler, which may be `amdclang++`. A recipe that names nvcc itself gets `$(HIPCC)`. A Makefile that already chooses between nvcc and hipcc is left alone, with the files \
        that it includes.",
    example: Example::new("NVCC ?= $(CUDA_HOME)/bin/nvcc\n", "NVCC ?= hipcc\n").in_file("Makefile"),
    look_alikes: &[
        "check:\n\t@echo nvcc is needed\n\t./tools/nvcc_wrapper --help\n",
        "ifdef USE_HIP\nGPUCC = hipcc\nelse\nGPUCC = nvcc\nFLAGS = -arch=sm_70\nendif\n",
    ],
};

pub(super) const VARIABLE: &str = "HIPCC";
pub(super) const REFERENCE: &str = "$(HIPCC)";

pub(super) type Compilers<'a> = Holders<'a, fn(&str) -> Option<bool>>;

/// The variables that hold nvcc or hipcc. `NVCC` does even if only the environment sets it.
pub(super) fn holders<'a>(variables: &Variables<'a>) -> Compilers<'a> {
    fn is_compiler(text: &str) -> Option<bool> {
        if words::sole_reference(text).is_some() {
            return None;
        }
        let is_lookup = text.contains("which ") || text.contains("command -v ") || text.contains("wildcard ");
        let finds_it =
            is_lookup && !text.contains("dir") && (text.contains("nvcc") || text.contains("hipcc"));
        Some(
            finds_it || ["nvcc", "hipcc"].iter().any(|name| program(Word { start: 0, text }, name).is_some()),
        )
    }
    variables.holders(["NVCC"], is_compiler)
}

/// Whether a command with this compiler was not written for hipcc. A relative that names it may be converted already.
pub(super) fn may_be_nvcc(file: &Makefile, compiler: Word) -> bool {
    let is_assigned_here =
        |name| file.statements.iter().any(|statement| statement.kind == Kind::Assignment(name));
    let mut texts =
        file.variables.words_behind(compiler.text).into_iter().chain([compiler]).map(|word| word.text);
    texts.any(|text| {
        text.contains("nvcc") || words::sole_reference(text).is_some_and(|name| !is_assigned_here(name))
    })
}

/// The variables that hold a compiler for the host alone.
pub(super) fn host_holders<'a>(file: &Makefile<'a>) -> Compilers<'a> {
    let built_in = ["CC", "CXX"].into_iter().filter(|name| !file.compilers.names.contains(name));
    file.variables
        .holders(built_in, |word| words::sole_reference(word).is_none().then(|| is_host_compiler(word)))
}

fn is_host_compiler(word: &str) -> bool {
    let name = word
        .rsplit('/')
        .next()
        .unwrap_or(word)
        .trim_end_matches(|end: char| end.is_ascii_digit() || end == '-');
    matches!(
        name,
        "cc" | "c++" | "gcc" | "g++" | "clang" | "clang++" | "icx" | "icpx" | "mpicc" | "mpicxx" | "mpic++"
    )
}

/// Whether these statements build for either vendor already.
pub(super) fn is_chosen_by_vendor(statements: &[Statement]) -> bool {
    let names =
        |name| statements.iter().flat_map(Statement::all_words).any(|word| program(word, name).is_some());
    let conditions = statements.iter().filter(|statement| statement.kind == Kind::Condition);
    conditions.flat_map(|condition| &condition.words).any(|word| text::chooses_vendor(*word))
        || (names("hipcc") && names("nvcc"))
}

/// The path in `word`, if it is that of the program `name`. The word may be a setting such as `CC=nvcc`.
fn program<'a>(word: Word<'a>, name: &str) -> Option<Word<'a>> {
    if !word.text.contains(name) {
        return None;
    }
    let path = word.from(word.text.rfind('=').map_or(0, |equals| equals + 1)).unquoted();
    let folder = path.text.trim_end_matches(".exe").strip_suffix(name)?;
    let is_whole =
        ['"', '\''].iter().all(|quote| folder.matches(*quote).count() % 2 == 0) && !folder.starts_with('-');
    let is_folder =
        is_whole && (folder.ends_with(['/', '\\']) || folder.ends_with([')', '}']) && folder.contains('$'));
    (folder.is_empty() || is_folder).then_some(path)
}

pub(super) fn check(file: &Makefile, findings: &mut Vec<Finding>) {
    let convert = |path: Word, hipcc: &str| {
        Finding::new(&RULE, path.range(), "HIP is compiled by `hipcc`").replace(hipcc)
    };
    for statement in file.statements {
        for path in statement.words.iter().filter_map(|word| program(*word, "nvcc")) {
            let is_run = matches!(statement.kind, Kind::Command(_));
            findings.push(convert(path, if is_run { REFERENCE } else { "hipcc" }));
        }
        for (call, words) in
            statement.calls.iter().flat_map(|call| call.lists().map(move |words| (call, words)))
        {
            for path in words.iter().filter_map(|word| program(*word, "nvcc")) {
                // A test that the file exists needs its whole path.
                let name = path.text.rfind("nvcc").filter(|_| call.function == "wildcard");
                findings.push(convert(path.from(name.unwrap_or(0)), "hipcc"));
            }
            if call.function != "shell" {
                continue;
            }
            let asks_version = file.compiler_in(&words).is_some()
                && words.iter().any(|word| matches!(word.text, "--version" | "-V"));
            if asks_version || words.iter().any(|word| word.text == "nvidia-smi") {
                let message = "this reads CUDA's version or asks for NVIDIA GPUs, and gets no such answer on AMD; \
                    check what depends on it";
                findings.push(unsupported::warning(call.whole.range(), message));
            }
        }
    }
}
