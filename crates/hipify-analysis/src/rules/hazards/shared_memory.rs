use crate::context::{File, Report};
use crate::preprocessor::constant;
use crate::syntax::{Kind, Tokens};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "shared-memory",
    severity: Severity::Warning,
    summary: "More shared memory than AMD GPUs have",
    explanation: "A block gets 64 KiB on every AMD GPU but gfx950, which has 160 KiB, and there is no opting in to more. \
        Too much static shared memory is a compile error for a named target; too much dynamic shared memory fails at \
        the launch. Query `sharedMemPerBlock` and use smaller tiles.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n#define TILE 128\n__global__ void k() { __shared__ double tile[TILE][TILE]; }\n",
        "",
    ),
    look_alikes: &[
        "__global__ void k() { __shared__ float a[64][64], b[64][64]; extern __shared__ float rest[]; }\nvoid run() { k<<<1, 1, 64 * 1024>>>(); }\n",
        "void allow() { cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000); }\n",
    ],
};

pub(super) fn check(file: &File, report: &mut Report) {
    let archs = &file.settings.archs;
    let limit: i64 = if !archs.is_empty() && archs.iter().all(|arch| arch.starts_with("gfx950")) {
        160 << 10
    } else {
        64 << 10
    };
    let too_much = |tokens: Tokens, bytes: i64| {
        let message = format!("this needs {bytes} bytes of shared memory, and the target has {limit}");
        (bytes > limit).then(|| Finding::new(&RULE, file.span(tokens), message))
    };
    // The total so far of one function, in one `#if` arm.
    let (mut scope, mut total) = (None, 0_i64);
    for at in file.uses("__shared__").filter(|at| !file.in_directive(*at)) {
        let here = Some((
            file.function_around(at).map_or(at, |function| function.name),
            file.chains.arm_at(file.start(at)),
        ));
        let before = if std::mem::replace(&mut scope, here) == here { total } else { 0 };
        total = before.saturating_add(static_bytes(file, at).unwrap_or(0));
        let severity = if archs.is_empty() { Severity::Warning } else { Severity::Error };
        report.extend(
            too_much(at..at + 1, total).filter(|_| before <= limit).map(|finding| finding.severity(severity)),
        );
    }
    for launch in file.launches().iter().filter(|launch| {
        file.outermost(launch.configuration()).filter(|at| file.punct(*at) == b',').count() >= 2
    }) {
        let size = file.parameters(launch.configuration()).into_iter().nth(2);
        report.extend(size.and_then(|size| too_much(size.clone(), constant(file, size)?)));
    }
    let asks_the_device = file.mentions("sharedMemPerBlockOptin")
        || file.uses_in_either_spelling("cudaDevAttrMaxSharedMemoryPerBlockOptin").next().is_some();
    for at in file
        .uses_in_either_spelling("cudaFuncAttributeMaxDynamicSharedMemorySize")
        .filter(|at| file.punct(at + 1) == b',')
    {
        let Some(close) = file.enclosing(at).and_then(|open| file.partner(open)) else { continue };
        report.extend(match constant(file, at + 2..close) {
            Some(bytes) => too_much(at..at + 1, bytes),
            None if asks_the_device => None,
            None => Some(Finding::new(&RULE, file.range(at), format!("opting in to more shared memory has no effect on AMD: the launch fails above {limit} bytes"))),
        });
    }
}

/// The size of the arrays that one `__shared__` statement declares.
fn static_bytes(file: &File, shared: usize) -> Option<i64> {
    let statement = file.statement_around(shared)?;
    let first_bound = file.outermost(shared..statement.end).find(|at| file.punct(*at) == b'[')?;
    let element = file.size_of(shared..first_bound - 1)?;
    let (mut total, mut array) = (0_i64, element);
    for at in file.outermost(first_bound..statement.end) {
        match file.punct(at) {
            b'[' => array = array.checked_mul(constant(file, at + 1..file.partner(at)?)?)?,
            b',' => (total, array) = (total.checked_add(array)?, element),
            _ if file.kind(at) == Kind::Word => {}
            _ => return None,
        }
    }
    total.checked_add(array)
}
