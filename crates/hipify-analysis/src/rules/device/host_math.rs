use std::cell::LazyCell;

use hipify_mapping::Library;

use crate::context::{File, Report};
use crate::rules::warp::is_written_in_hip;
use crate::support::Pieces;
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "host-math",
    severity: Severity::Info,
    summary: "A mathematical function in host code that HIP has only for the device",
    explanation: "nvcc lets host code call `rsqrt`, `rcbrt`, `sinpi`, `cospi`, `sincospi`, `erfinv`, `erfcinv`, `erfcx`, \
        `normcdf`, `normcdfinv` and their float forms. The fix includes the support header, which adds host overloads \
        that give way to the C library's and to the project's own.",
    example: Example::new(
        "#include <cuda_runtime.h>\ndouble price(double d) { return normcdf(d); }\n",
        "#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\ndouble price(double d) { return normcdf(d); }\n",
    ),
    look_alikes: &[
        "__device__ float f(float x) { return rsqrtf(x); }\n",
        "double normcdf(double x);\ndouble f(double x) { return normcdf(x) + boost::math::erfinv(x); }\n",
        "float f(Tensor t) { float rsqrt = t.rsqrt(); return rsqrt; }\n",
    ],
};

#[rustfmt::skip]
const FUNCTIONS: &[&str] = &[
    "rsqrt", "rsqrtf", "rcbrt", "rcbrtf", "sinpi", "sinpif", "cospi", "cospif", "sincospi", "sincospif", "erfinv",
    "erfinvf", "erfcinv", "erfcinvf", "erfcx", "erfcxf", "normcdf", "normcdff", "normcdfinv", "normcdfinvf",
];

pub(super) fn check(file: &File, report: &mut Report) {
    let is_cuda = LazyCell::new(|| file.is_gpu_code() && !is_written_in_hip(file));
    let calls = FUNCTIONS.iter().flat_map(|name| file.uses(name)).filter(|at| {
        file.punct(at + 1) == b'('
            && file.is_compiled_text(*at)
            && file.qualifier(*at).is_none()
            && file.function_around(*at).is_none_or(|function| !function.is_device_only())
            && *is_cuda
    });
    report.extend(calls.map(|at| {
        let message = format!("HIP lacks `{}` on the host; the support header supplies it", file.word(at));
        let finding = Finding::new(&RULE, file.range(at), message).pieces(Pieces::named("host_math"));
        Finding { library: Some(Library::Device), ..finding }
    }));
}
