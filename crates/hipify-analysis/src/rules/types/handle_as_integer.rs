use crate::context::{File, Report};
use crate::syntax::Kind;
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "handle-as-integer",
    severity: Severity::Error,
    summary: "A handle that is used as the integer that it is in CUDA",
    explanation: "Texture and surface objects, cuFFT plans and allocation handles are integers in CUDA and pointers in \
        HIP. Shifts, masks and values other than 0 do not compile. Cast through `uintptr_t`, and mark an unset handle \
        with 0.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nunsigned high(hipTextureObject_t t) { return t >> 32; }\n",
        "",
    ),
    look_alikes: &[
        "void f(cudaTextureObject_t t, cufftHandle* plans) { cufftHandle p = 0; use(&t, (size_t)t >> 32, plans + 1); }\n",
    ],
};

const HANDLES: &[&str] = &[
    "cudaTextureObject_t",
    "cudaSurfaceObject_t",
    "CUtexObject",
    "CUsurfObject",
    "cufftHandle",
    "CUmemGenericAllocationHandle",
];

pub(super) fn check(file: &File, report: &mut Report) {
    let is_nonzero = |at: usize| {
        file.punct(at) == b'-'
            || file.kind(at) == Kind::Number && crate::syntax::integer(file.word(at)) != Some(0)
    };
    let is_integer_use = |operator: usize| {
        file.is_any(operator, &["&", "|", "^", "<<", ">>", "%"]) && file.kind(operator + 1) == Kind::Number
            || file.is_any(operator, &["=", "==", "!="]) && is_nonzero(operator + 1)
            || file.is_any(operator, &["<", ">", "<=", ">="]) && file.kind(operator + 1) == Kind::Number
            || file.follows(operator, &["(", "-"])
    };
    let mut places = Vec::new();
    for handle in HANDLES {
        let uses = super::variables_of(file, handle).into_iter().flat_map(|first| file.occurrences(first));
        places.extend(uses.filter(|at| is_integer_use(at + 1)).filter(|at| {
            let is_declared_here = file.is_either_spelling(at - 1, handle);
            is_declared_here
                || super::value_of(file, *at, handle)
                    .is_some_and(|value| !super::follows_cast(file, value.start))
        }));
    }
    places.sort_unstable();
    places.dedup();
    let message = "this handle is a pointer in HIP, not an integer";
    report.extend(places.into_iter().map(|at| Finding::new(&RULE, file.range(at), message)));
}
