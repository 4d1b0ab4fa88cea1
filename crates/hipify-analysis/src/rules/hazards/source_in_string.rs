use memchr::memmem;

use crate::context::{File, Report};
use crate::syntax::Kind;
use crate::{Example, Finding, Rule, Severity};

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

pub(super) fn check(file: &File, report: &mut Report) {
    let kernel = memmem::find_iter(file.bytes, "__global__")
        .map(|offset| (offset, "this string holds CUDA source, which is not converted"));
    let ptx = memmem::find_iter(file.bytes, ".target sm_")
        .map(|offset| (offset, "this string holds PTX, which AMD GPUs cannot run"));
    let mut covered = 0..0;
    for (offset, message) in kernel.chain(ptx).filter(|_| file.file_kind != crate::FileKind::Hip) {
        let at = file.token_at(offset);
        if covered.contains(&at)
            || file.kind(at) != Kind::String
            || !file.range(at).contains(&offset)
            || !file.is_seen(at)
        {
            continue;
        }
        covered = at..(at..).find(|at| file.kind(*at) != Kind::String).unwrap_or(at);
        if file.bytes[offset..file.end(covered.end - 1)].contains(&b'(') {
            report.push(Finding::new(&RULE, offset..offset + "__global__".len(), message));
        }
    }
}
