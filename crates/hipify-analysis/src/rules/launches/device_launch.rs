use hipify_mapping::Library;

use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::{Space, Token};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "dynamic-parallelism",
    severity: Severity::Error,
    summary: "Device code that launches a kernel or calls the runtime",
    explanation: "HIP has no dynamic parallelism: only the host can launch kernels, create streams or wait for the \
        device. Launch the child kernel from the host, or turn it into a device function that the parent calls.",
    example: Example::new(
        "#include <cuda_runtime.h>\n__global__ void child() {}\n\
         __global__ void parent() { child<<<1, 1>>>(); }\n",
        "#include <hip/hip_runtime.h>\n__global__ void child() {}\n\
         __global__ void parent() { child<<<1, 1>>>(); }\n",
    ),
    look_alikes: &[
        "__global__ void child();\nvoid parent() { child<<<1, 1>>>(); cudaDeviceSynchronize(); }\n",
    ],
};

#[rustfmt::skip]
const DEVICE_RUNTIME: &[&str] = &[
    "DeviceSynchronize", "GetLastError", "PeekAtLastError", "GetErrorString", "GetDevice", "DeviceGet", "StreamCreate",
    "StreamDestroy", "StreamWait", "EventCreate", "EventRecord", "EventDestroy", "Malloc", "Free", "Memcpy", "Memset",
    "GraphLaunch",
];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    if !file.mentions("__global__") && !file.mentions("__device__") {
        return;
    }
    let is_on_device = |token: Token| !token.is_in_directive() && token.space() == Space::Device;
    let by_macro = file
        .occurrences("hipLaunchKernelGGL")
        .chain(file.launches_through_macros())
        .map(|name| name.through(name));
    let launches =
        file.launches().map(|launch| launch.kernel).chain(by_macro).filter(|it| is_on_device(it.first()));
    proposals.extend(
        launches.map(|it| Proposal::new(&RULE, it.bytes(), "HIP cannot launch a kernel from device code")),
    );

    for word in file.api_words().filter(|word| is_in_device_runtime(word.first.text())) {
        let calls = word.uses().filter(|name| name.is_called() && is_on_device(*name));
        proposals.extend(calls.map(|name| {
            Proposal::new(&RULE, name.bytes(), format!("HIP cannot call `{name}` from device code"))
        }));
    }
}

/// In either spelling.
fn is_in_device_runtime(name: &str) -> bool {
    name.strip_prefix("cuda").or_else(|| name.strip_prefix("hip")).is_some_and(|stem| {
        DEVICE_RUNTIME.iter().any(|known| stem.starts_with(known))
            && hipify_mapping::name(["cuda", stem].concat().as_bytes())
                .is_some_and(|entry| entry.library == Library::Runtime)
    })
}
