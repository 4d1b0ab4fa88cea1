use memchr::memmem;

use crate::port::File;
use crate::proposal::Proposal;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "source-in-string",
    severity: Severity::Warning,
    summary: "CUDA source or PTX held in a string",
    explanation: "Source that is compiled when the program runs is neither converted nor checked, so its includes, warp \
        intrinsics and `#if` tests are still CUDA's. Move it to a file, convert that, and embed the result. PTX must be \
        rewritten as HIP source.",
    example: Example::new(
        "const char* source = \"extern \\\"C\\\" __global__\\n\"\n  \"void k(float* v) { *v = 1; }\";\n",
        "",
    )
    .in_file("example.cpp"),
    look_alikes: &["const char* hint = \"mark the function __global__\";\n"],
};

const SIGNS: [(&str, &str); 2] = [
    ("__global__", "this string holds CUDA source, which is not converted"),
    (".target sm_", "this string holds PTX, which AMD GPUs cannot run"),
];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let mut reported = 0..0;
    for (sign, message) in SIGNS {
        for offset in memmem::find_iter(file.text(), sign) {
            let literal = file.token_at(offset);
            if reported.contains(&offset)
                || !literal.is_string()
                || !literal.bytes().contains(&offset)
                || !literal.is_active()
            {
                continue;
            }
            reported = literal.joined_strings().bytes();
            if file.text()[offset..reported.end].contains(&b'(') && file.dialect().may_be_from_cuda() {
                proposals.push(Proposal::new(&RULE, offset..offset + sign.len(), message));
            }
        }
    }
}
