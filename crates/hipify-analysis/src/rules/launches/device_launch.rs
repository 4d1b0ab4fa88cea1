use hipify_mapping::Library;

use crate::context::{File, Report};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "dynamic-parallelism",
    severity: Severity::Error,
    summary: "Device code that launches a kernel or calls the runtime",
    explanation: "HIP has no dynamic parallelism: only the host can launch kernels, create streams or wait for the \
        device. Launch the child kernel from the host, or turn it into a device function that the parent calls.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n__global__ void child();\n__global__ void parent() { child<<<1, 1>>>(); hipDeviceSynchronize(); }\n",
        "",
    ),
    look_alikes: &[
        "__global__ void child();\nvoid parent() { child<<<1, 1>>>(); cudaDeviceSynchronize(); }\n",
    ],
};

/// The stems of what CUDA's device runtime offers.
const DEVICE_RUNTIME: &[&str] = &[
    "DeviceSynchronize",
    "GetLastError",
    "PeekAtLastError",
    "GetErrorString",
    "GetDevice",
    "DeviceGet",
    "StreamCreate",
    "StreamDestroy",
    "StreamWait",
    "EventCreate",
    "EventRecord",
    "EventDestroy",
    "Malloc",
    "Free",
    "Memcpy",
    "Memset",
    "GraphLaunch",
];

pub(super) fn check(file: &File, report: &mut Report) {
    let is_on_device = |at: usize| {
        file.function_around(at)
            .is_some_and(|function| function.is_device_only() && function.body.contains(&at))
    };
    let kernels = file.launches().iter().map(|launch| launch.kernel.clone());
    let macros = file.named("hipLaunchKernelGGL").map(|at| at..at + 1);
    for tokens in kernels.chain(macros).filter(|tokens| is_on_device(tokens.start)) {
        report.push(Finding::new(&RULE, file.span(tokens), "HIP cannot launch a kernel from device code"));
    }
    if !file.mentions("__global__") && !file.mentions("__device__") {
        return;
    }
    for (word, first) in
        file.words().filter(|(word, _)| word.starts_with(b"cuda") || word.starts_with(b"hip"))
    {
        let stem = file.word(first).trim_start_matches("cuda").trim_start_matches("hip");
        let is_runtime = || {
            hipify_mapping::name(&[b"cuda", stem.as_bytes()].concat())
                .is_some_and(|entry| entry.library == Library::Runtime)
        };
        if DEVICE_RUNTIME.iter().any(|known| stem.starts_with(known)) && is_runtime() {
            let message = || format!("HIP cannot call `{}` from device code", String::from_utf8_lossy(word));
            let calls = file.uses_from(first).filter(|at| file.punct(at + 1) == b'(' && is_on_device(*at));
            report.extend(calls.map(|at| Finding::new(&RULE, file.range(at), message())));
        }
    }
}
