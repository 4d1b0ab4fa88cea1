use hipify_mapping::build::{self, LinkLibrary};

use super::text::Word;
use super::unsupported;
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "build-library",
    severity: Severity::Info,
    summary: "A library of CUDA's that the build links",
    explanation: "The runtime and the driver are both `amdhip64`, and each maths library has its own counterpart. In \
        CMake, `CUDA::` targets, FindCUDA's variables and plain names all become ROCm's imported targets, and the \
        package that defines them is found first.",
    example: Example::new("LDLIBS = -lcublas -lcudart_static -lm\n", "LDLIBS = -lhipblas -lamdhip64 -lm\n")
        .in_file("Makefile"),
    look_alikes: &["LDLIBS = -lcuda_helpers -lcurl -ltoolkit\n"],
};

/// The library that a linker would take `word` for: `-lcublas`, or a path to `libcublas.so`.
pub(super) fn linked(word: &str) -> Option<&'static LinkLibrary> {
    let from_file = || {
        let (name, extension) = word.rsplit('/').next()?.strip_prefix("lib")?.split_once('.')?;
        matches!(extension.trim_end_matches(|end: char| end.is_ascii_digit() || end == '.'), "a" | "so")
            .then_some(name)
    };
    word.strip_prefix("-l").or_else(from_file).and_then(named)
}

/// What takes the place of `word`, which [`linked`] accepted, and the part of it that this replaces.
///
/// ROCm's folders differ between installations, so a path becomes `-l`, unless the build looks for the file.
pub(super) fn respelled<'a>(
    word: Word<'a>,
    library: &LinkLibrary,
    is_lookup: bool,
) -> (Word<'a>, Option<String>) {
    let file = word.from(word.text.rfind('/').map_or(0, |slash| slash + 1));
    if !word.text.starts_with("-l") && (is_lookup || file == word) {
        return (file, library.hip.map(|hip| format!("lib{hip}.so")));
    }
    (word, library.hip.map(|hip| format!("-l{hip}")))
}

/// The library with this file name.
pub(super) fn named(name: &str) -> Option<&'static LinkLibrary> {
    // `toolkit` is only a CMake target.
    build::link_library(name).filter(|library| name.starts_with(library.cuda) && library.cuda != "toolkit")
}

/// Replaces `word` with `hip`, or reports that the library has no counterpart.
pub(super) fn finding(word: Word, library: &LinkLibrary, hip: Option<&str>, is_conditional: bool) -> Finding {
    match hip {
        Some(hip) => {
            Finding::new(&RULE, word.range(), format!("`{}` is `{hip}` for HIP", word.text)).replace(hip)
        }
        None => unsupported::finding(word.range(), library.cuda, library.advice, is_conditional),
    }
}
