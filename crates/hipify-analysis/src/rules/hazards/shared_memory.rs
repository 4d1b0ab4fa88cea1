use std::ops::Range;

use hipify_mapping::Gpu;

use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::{Expr, Function, Usage};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "shared-memory",
    severity: Severity::Warning,
    summary: "More shared memory than AMD GPUs have",
    explanation: "A block gets 64 KiB on most AMD GPUs, 160 KiB on gfx950 and 320 KiB on gfx1250, and there is no opting in to more. \
        Too much static shared memory is a compile error for a named target; too much dynamic shared memory fails at \
        the launch. Query `sharedMemPerBlock` and use smaller tiles.",
    example: Example::new(
        "#include <cuda_runtime.h>\n#define TILE 128\n\
         __global__ void k() { __shared__ double tile[TILE][TILE]; }\n",
        "#include <hip/hip_runtime.h>\n#define TILE 128\n\
         __global__ void k() { __shared__ double tile[TILE][TILE]; }\n",
    ),
    look_alikes: &[
        "__global__ void k() { __shared__ float a[64][64], b[64][64]; extern __shared__ float rest[]; }\nvoid run() { k<<<1, 1, 64 * 1024>>>(); }\n",
        "void allow() { cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000); }\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let archs = &file.settings.archs;
    let least = file.gpus().map(|(_, gpu)| gpu.shared_memory).min();
    let limit = i64::from(least.or(Gpu::products().map(|gpu| gpu.shared_memory).min()).unwrap_or_default());
    let too_much = |place: Range<usize>, size: i64| {
        (size > limit).then(|| {
            Proposal::new(
                &RULE,
                place,
                format!("this needs {size} bytes of shared memory, and the target has {limit}"),
            )
        })
    };
    // The total so far of one function, in one `#if` branch.
    let (mut scope, mut total) = (None, 0_i64);
    for shared in file.uses("__shared__").filter(|shared| !shared.is_in_directive()) {
        let here = Some((shared.function().map_or(shared, Function::name), shared.branch()));
        let before = if std::mem::replace(&mut scope, here) == here { total } else { 0 };
        total =
            shared.declared_in_statement().filter_map(|it| it.ty().size()).fold(before, i64::saturating_add);
        let severity = if archs.is_empty() { Severity::Warning } else { Severity::Error };
        proposals.extend(
            too_much(shared.bytes(), total).filter(|_| before <= limit).map(|it| it.severity(severity)),
        );
    }
    let sizes = file
        .launches()
        .filter(|launch| launch.may_have_shared_memory())
        .filter_map(|launch| launch.settings()?.get(2).copied());
    proposals.extend(sizes.filter_map(|size| too_much(size.bytes(), size.constant()?)));

    let asks_the_device = file.mentions("sharedMemPerBlockOptin")
        || file.uses_in_either_spelling("cudaDevAttrMaxSharedMemoryPerBlockOptin").next().is_some();
    for name in file.uses_in_either_spelling("cudaFuncAttributeMaxDynamicSharedMemorySize") {
        let Some(Usage::Argument { call, position }) = name.expression().map(Expr::usage) else { continue };
        let Some(size) = call.argument(position + 1) else { continue };
        let message = format!(
            "opting in to more shared memory has no effect on AMD: the launch fails above {limit} bytes"
        );
        proposals.extend(match size.constant() {
            Some(size) => too_much(name.bytes(), size),
            None => (!asks_the_device && file.dialect().may_be_from_cuda())
                .then(|| Proposal::new(&RULE, name.bytes(), message)),
        });
    }
}
