use hipify_mapping::Status;

use crate::context::{File, Report};
use crate::{Example, Finding, Rule, Severity};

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

pub(super) fn check(file: &File, report: &mut Report) {
    if !file.settings.strings || file.keeps_cuda_spelling() {
        return;
    }
    for content in file.strings().map(|at| file.string_content(at)) {
        let mut start = content.start;
        for mut word in file.bytes[content].split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_') {
            let end = start + word.len();
            if file.bytes[start - 1] == b'\\' {
                word = word.get(1..).unwrap_or_default();
            }
            if let Some(entry) = hipify_mapping::name(word).filter(|entry| super::has_cuda_prefix(entry.cuda))
                && let Status::Renamed(hip) = super::status(file, entry)
            {
                let message = format!("`{}` is `{hip}` in HIP", entry.cuda);
                report.push(Finding::new(&RULE, end - word.len()..end, message).entry(entry).replace(hip));
            }
            start = end + 1;
        }
    }
}
