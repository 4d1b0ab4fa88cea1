use hipify_mapping::Status;

use crate::port::File;
use crate::port::names::has_cuda_prefix;
use crate::proposal::{OneSource, Proposal};
use crate::semantic::Token;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "rename-in-string",
    severity: Severity::Info,
    summary: "A CUDA name inside a string literal",
    explanation: "Only with `strings = true`. It suits messages such as `\"cudaMalloc failed\"`. It is off by default \
        because a string may be compared with recorded data, or name a symbol in a library.",
    example: Example::new(
        "const char* why = \"\\ncudaMalloc failed\";\n",
        "const char* why = \"\\nhipMalloc failed\";\n",
    )
    .with(|settings| settings.strings = true),
    look_alikes: &["const char* why = \"my_cudaMalloc failed with MAJOR_VERSION\"; // cudaMalloc\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    if !file.settings.strings {
        return;
    }
    let text = file.text();
    for content in file.strings().map(Token::string_content) {
        let mut start = content.start;
        for mut word in text[content].split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_') {
            let end = start + word.len();
            // The `n` of `\ncudaMalloc` belongs to the escape.
            if text[start - 1] == b'\\' {
                word = word.get(1..).unwrap_or_default();
            }
            if let Some(entry) = hipify_mapping::name(word).filter(|entry| has_cuda_prefix(entry.cuda))
                && let Status::Renamed(hip) = file.status(entry)
            {
                let proposal = Proposal::new(
                    &RULE,
                    end - word.len()..end,
                    format!("`{}` is `{hip}` in HIP", entry.cuda),
                );
                proposals.push(proposal.entry(entry).rename(hip).in_one_source(OneSource::Nothing));
            }
            start = end + 1;
        }
    }
}
