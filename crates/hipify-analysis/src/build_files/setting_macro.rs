use hipify_mapping::SETTING_MACROS;

use super::text::{self, Word};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "build-setting-macro",
    severity: Severity::Info,
    summary: "A macro that the build defines to configure CUDA",
    explanation: "HIP's headers read a macro of their own for the same setting, and would pass over CUDA's in silence.",
    example: Example::new(
        "CXXFLAGS = -DCUDA_API_PER_THREAD_DEFAULT_STREAM=1\n",
        "CXXFLAGS = -DHIP_API_PER_THREAD_DEFAULT_STREAM=1\n",
    )
    .in_file("Makefile"),
    look_alikes: &["# -DCUDA_API_PER_THREAD_DEFAULT_STREAM\nCUDA_NO_HALF = 1\nFLAGS = $(CUDA_NO_HALF)\n"],
};

/// What Clang defines when it is asked for a default stream for each thread.
const PER_THREAD: &str = "HIP_API_PER_THREAD_DEFAULT_STREAM";

/// The macros after `-D` or `-U`.
pub(super) fn in_flags(text: &str) -> impl Iterator<Item = Word<'_>> {
    let names = text::code_lines(text).flat_map(Word::names);
    names
        .filter(|name| name.text.starts_with(['D', 'U']) && text[..name.start].ends_with('-'))
        .map(|name| name.from(1))
}

pub(super) fn check<'a>(macros: impl Iterator<Item = Word<'a>>, findings: &mut Vec<Finding>) {
    for name in macros {
        if let Some((cuda, hip)) = SETTING_MACROS.iter().find(|(cuda, _)| *cuda == name.text) {
            findings
                .push(Finding::new(&RULE, name.range(), format!("`{cuda}` is `{hip}` in HIP")).replace(*hip));
        }
    }
}

/// Adds the macros that the build will define once it is converted.
pub(super) fn add_implied(text: &str, defines: &mut Vec<String>) {
    let renamed = SETTING_MACROS.iter().filter(|(cuda, _)| defines.iter().any(|name| name == cuda));
    let implied: Vec<_> = renamed.map(|(_, hip)| (*hip).to_owned()).collect();
    defines.extend(implied);
    let asks = |line: Word| line.text.contains("default-stream") && line.text.contains("per-thread");
    defines.extend(text::code_lines(text).any(asks).then(|| PER_THREAD.to_owned()));
}
