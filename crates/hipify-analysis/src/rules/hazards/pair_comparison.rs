use crate::context::{File, Report};
use crate::syntax::Kind;
use crate::{Example, FileKind, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "pair-comparison",
    severity: Severity::Warning,
    summary: "A comparison of two `half2` or `bfloat162`, whose operator means something else in HIP",
    explanation: "In CUDA such a comparison holds if it holds for both elements. HIP's `!=` needs only one, as do its \
        `<=` and `>=` on `half2`, and its orderings of `bfloat162` never read the left side's second element. Compare \
        the elements, or call the function that the message names. Only variables whose declaration the file shows \
        are found.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n#include <hip/hip_fp16.h>\n__device__ bool differ(half2 a, half2 b) { return a != b; }\n",
        "",
    ),
    look_alikes: &[
        "__device__ bool f(half2 a, half2 b) { return a == b || a < b || a.x != b.x; }\n",
        "__device__ void f(half2* p, half2* end) { while (p != end) *p++ = {}; }\n",
        "template <class T> nv_bfloat162 cast(T x);\nauto pair = cast<float>(1);\n",
        "template <class, class> nv_bfloat162 mul(int);\nauto pair = mul<nv_bfloat162, nv_bfloat162, int>(1);\n",
    ],
};

const HALF2: &[&str] = &["half2", "__half2", "nv_half2", "__nv_half2"];
const BFLOAT162: &[&str] = &["nv_bfloat162", "__nv_bfloat162", "__hip_bfloat162"];

pub(super) fn check(file: &File, report: &mut Report) {
    if file.file_kind == FileKind::Hip {
        return;
    }
    let mut variables: Vec<_> = (HALF2.iter().chain(BFLOAT162))
        .flat_map(|name| file.named(name))
        .map(|at| at + 1 + usize::from(file.punct(at + 1) == b'&'))
        .filter(|name| file.kind(*name) == Kind::Word)
        .filter_map(|name| file.first(file.text(name)))
        .collect();
    variables.sort_unstable();
    variables.dedup();
    for left in variables.into_iter().flat_map(|first| file.occurrences(first)) {
        let function = match file.text(left + 1) {
            b"!=" => "hipify::hbneu2",
            b"<=" => "__hble2",
            b">=" => "__hbge2",
            b"<" => "__hblt2",
            b">" => "__hbgt2",
            _ => continue,
        };
        let is_of = |types: &[&str]| [left, left + 2].iter().all(|name| is_variable_of(file, *name, types));
        let is_strict = file.is_any(left + 1, &["<", ">"]);
        if file.is_seen(left) && (is_of(BFLOAT162) || !is_strict && is_of(HALF2)) {
            let message = format!(
                "HIP's `{}` on pairs does not test both elements as CUDA's does; call `{function}`",
                file.written(left + 1..left + 2)
            );
            report.push(Finding::new(&RULE, file.range(left + 1), message));
        }
    }
}

fn is_variable_of(file: &File, name: usize, types: &[&str]) -> bool {
    !file.is_member(name)
        && !file.is_any(name, types)
        && !file.is_member(name + 2)
        && file
            .declared_type(name)
            .is_some_and(|last| file.is_any(last, types) && file.punct(last + 1) != b'*')
}
