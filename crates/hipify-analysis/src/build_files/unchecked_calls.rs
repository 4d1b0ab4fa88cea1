use std::ops::Range;

use hipify_mapping::build::{self, FlagAction};

use super::text::Word;
use crate::{Edit, Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "build-unchecked-calls",
    severity: Severity::Info,
    summary: "`-Werror` in a build that may ignore the runtime's results",
    explanation: "`hipError_t` is `[[nodiscard]]` and `cudaError_t` is not, so every unchecked call draws a new \
        warning. Two flags keep those from being errors; compilers differ in which of them they go by.",
    example: Example::new(
        "NVCCFLAGS = -Xcompiler -Werror\n",
        "NVCCFLAGS = -Werror -Wno-error=unused-result -Wno-error=unused-value\n",
    )
    .in_file("Makefile"),
    look_alikes: &[
        "CFLAGS = -Werror\n",
        "NVCC = hipcc\nCFLAGS = -Werror=format $(filter-out -Werror,$(MORE))\n",
    ],
};

/// They work before `-Werror` and `-Wall` as well as after.
pub(super) const FLAGS: [&str; 2] = ["-Wno-error=unused-result", "-Wno-error=unused-value"];

/// Each `-Werror` among `words` that is for a C++ compiler, and not one of nvcc's with a value.
pub(super) fn strict_flags<'a>(words: &[Word<'a>]) -> Vec<Word<'a>> {
    const STRICT: &str = "-Werror";
    let mut flags = Vec::new();
    for (index, word) in words.iter().enumerate().filter(|(_, word)| word.text.contains(STRICT)) {
        let next = words.get(index + 1).map(|next| next.text);
        let has_value = next.is_some() && build::flags(word.text).iter().any(|flag| flag.value == next);
        let is_dropped = |text: &str| {
            build::flags(text).iter().any(|flag| flag.value == Some("*") && flag.action == FlagAction::Drop)
        };
        let option = word.text.split('=').next().unwrap_or_default();
        if has_value || is_dropped(option) || words[..index].last().is_some_and(|last| is_dropped(last.text))
        {
            continue;
        }
        let is_part = |letter: char| letter.is_ascii_alphanumeric() || letter == '-';
        for (at, _) in word.text.match_indices(STRICT) {
            let (before, after) = (&word.text[..at], &word.text[at + STRICT.len()..]);
            if !before.ends_with(is_part) && !after.starts_with(is_part) && !after.starts_with('=') {
                flags.push(word.part(at..at + STRICT.len()));
            }
        }
    }
    flags
}

pub(super) fn finding(range: Range<usize>, edit: Edit) -> Finding {
    let message = "HIP warns of every unchecked call, and this build makes errors of warnings";
    Finding::new(&RULE, range, message).edits([edit])
}
