use hipify_mapping::{BEHAVIOURS, Behaviour, Library};

use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::Space;
use crate::support::Pieces;
use crate::{Example, Rule, Severity};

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

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let calls = BEHAVIOURS
        .of_kind(Behaviour::DeviceOnly, file.settings.rocm)
        .flat_map(|row| file.uses(row.hip))
        .filter(|name| name.is_called() && name.is_code());
    for name in calls
        .filter(|name| name.space() != Space::Device && file.is_gpu_code() && file.dialect().may_be_unbuilt())
    {
        let message = format!("HIP lacks `{name}` on the host; the support header supplies it");
        proposals.push(
            Proposal::new(&RULE, name.bytes(), message)
                .library(Library::Device)
                .supply(Pieces::named("host_math")),
        );
    }
}
