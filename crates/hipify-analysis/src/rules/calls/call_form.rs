use std::sync::LazyLock;

use hipify_mapping::{Entry, Status, Version};
use rustc_hash::FxHashSet;

use crate::context::{File, Report};
use crate::rules::names;
use crate::support::Pieces;
use crate::syntax::Call;
use crate::{Edit, Example, FileKind, Finding, Rule, Severity};

pub(crate) static RULE: Rule = Rule {
    code: "call-form",
    severity: Severity::Info,
    summary: "An overload or a newer form of a call, which HIP spells differently",
    explanation: "Some CUDA functions have several forms under one name: C++ overloads, default arguments, and the \
        parameters that CUDA 12 and 13 changed. The number of arguments decides which HIP function it becomes and what \
        is added or dropped. An argument is dropped only if it is null; otherwise the call is an error.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nvoid f(hipEvent_t* e, hipCtx_t* c) {\n  cudaEventCreate(e, 2);\n  cudaMemcpyToSymbolAsync(table, e, 8);\n  cuCtxCreate(c, NULL, 0, 0);\n}\n",
        "#include <hip/hip_runtime.h>\nvoid f(hipEvent_t* e, hipCtx_t* c) {\n  hipEventCreateWithFlags(e, 2);\n  hipMemcpyToSymbolAsync(table, e, 8, 0, hipMemcpyHostToDevice);\n  hipCtxCreate(c, 0, 0);\n}\n",
    ),
    look_alikes: &[
        "void f() { cudaEventCreate(get<int, 2>(events)); cuCtxCreate(&c, 0, pick(1, 2)); }\n",
        "void f(float** p) { cudaMallocHost(p, 4); }\n",
    ],
};

#[derive(Clone, Copy)]
enum Step {
    /// Call the HIP equivalent of this CUDA function instead.
    Become(&'static str),
    Append(&'static str),
    /// Drop a null argument that HIP has no parameter for.
    Drop(usize),
    /// The support header has an overload for it.
    Overload,
    DropOrOverload(usize),
    Refuse(&'static str),
}
use Step::{Append, Become, Drop, DropOrOverload, Overload, Refuse};

/// A name, how many arguments it is given, and what that form needs.
#[rustfmt::skip]
const FORMS: &[(&[&str], usize, &[Step])] = &[
    (&["cudaEventCreate"], 2, &[Become("cudaEventCreateWithFlags")]),
    (&["cudaGraphInstantiate", "cuGraphInstantiate"], 2, &[Become("cudaGraphInstantiateWithFlags"), Append("0")]),
    (&["cudaGraphInstantiate", "cuGraphInstantiate"], 3, &[Become("cudaGraphInstantiateWithFlags")]),
    (&["cudaGraphExecUpdate", "cuGraphExecUpdate"], 3, &[Overload]),
    (&["cudaMallocHost"], 2, &[Append("hipHostMallocDefault")]),
    (&["cudaMalloc3DArray"], 3, &[Append("0")]),
    (&["cudaMemcpyToSymbolAsync"], 3, &[Append("0, hipMemcpyHostToDevice")]),
    (&["cudaMemcpyToSymbolAsync"], 4, &[Append("hipMemcpyHostToDevice")]),
    (&["cudaMemcpyFromSymbolAsync"], 3, &[Append("0, hipMemcpyDeviceToHost")]),
    (&["cudaMemcpyFromSymbolAsync"], 4, &[Append("hipMemcpyDeviceToHost")]),
    (&["cudaLaunchCooperativeKernel"], 4, &[Append("0, 0")]),
    (&["cudaLaunchCooperativeKernel"], 5, &[Append("0")]),
    (CAPTURE_INFO, 2, &[Become("cuStreamGetCaptureInfo_v2")]),
    (CAPTURE_INFO, 4, &[Become("cuStreamGetCaptureInfo_v2")]),
    (CAPTURE_INFO, 5, &[Become("cuStreamGetCaptureInfo_v2")]),
    (CAPTURE_INFO, 6, &[Become("cuStreamGetCaptureInfo_v2")]),
    (CAPTURE_INFO, 7, &[Become("cuStreamGetCaptureInfo_v2"), Drop(5)]),
    (&["cuOccupancyMaxPotentialBlockSize"], 6, &[Drop(3)]),
    (&["cuOccupancyMaxPotentialBlockSizeWithFlags"], 7, &[Drop(3)]),
    (&["cuCtxCreate"], 4, &[DropOrOverload(1)]),
    (&["cudaMemAdvise", "cuMemAdvise"], 4, &[Overload]),
    (&["cudaMemPrefetchAsync", "cuMemPrefetchAsync"], 4, &[Overload]),
    (&["cudaMemPrefetchAsync", "cuMemPrefetchAsync"], 5, &[Overload]),
    (&["cudaGraphAddDependencies", "cudaGraphRemoveDependencies", "cudaGraphGetEdges"], 5, &[Drop(3)]),
    (&["cuGraphAddDependencies", "cuGraphRemoveDependencies", "cuGraphGetEdges"], 5, &[Drop(3)]),
    (&["cudaGraphNodeGetDependencies", "cudaGraphNodeGetDependentNodes"], 4, &[Drop(2)]),
    (&["cuGraphNodeGetDependencies", "cuGraphNodeGetDependentNodes"], 4, &[Drop(2)]),
    (&["cudaGraphAddNode", "cuGraphAddNode"], 6, &[Drop(3)]),
    (&["cudaStreamUpdateCaptureDependencies", "cuStreamUpdateCaptureDependencies"], 5, &[Drop(2)]),
    (&["cudaGetDriverEntryPoint"], 3, &[Refuse(ENTRY_POINT)]),
    (&["cudaGetDriverEntryPoint"], 4, &[Refuse(ENTRY_POINT)]),
    (&["cusparseSpSM_solve"], 10, &[Refuse("it also takes the buffer that was given to the analysis")]),
    (&["cudaDeviceGetTexture1DLinearMaxWidth"], 3, &[Refuse("it takes the format only from ROCm 7.0")]),
];
const CAPTURE_INFO: &[&str] = &["cudaStreamGetCaptureInfo", "cuStreamGetCaptureInfo"];
const ENTRY_POINT: &str = "it takes HIP's version too, and looks up HIP's names";

/// Holds every form above as an overload of the HIP name, for code that cannot be edited.
pub(crate) const OVERLOADS: &str = "call_overloads";

/// Plain functions in CUDA's driver API, whose HIP counterparts have templates beside them.
const OVERLOADED_IN_HIP: &[&str] = &["cuMemAlloc", "cuMemAllocManaged", "cuMemAllocAsync", "cuMemHostAlloc"];

pub(super) fn check(file: &File, report: &mut Report) {
    for at in OVERLOADED_IN_HIP.iter().flat_map(|name| file.uses_in_either_spelling(name)) {
        let mut cast =
            (1..=5).filter_map(|back| at.checked_sub(back)).skip_while(|at| file.is_any(*at, &["&", "("]));
        if file.punct(at + 1) != b'('
            && cast.next().is_some_and(|close| {
                file.is_any(close, &[")", ">"]) && file.follows(close.wrapping_sub(2), &["void", "*"])
            })
        {
            let message =
                "HIP overloads this function, so its address needs a cast to the function's own type first";
            report.push(Finding::new(&RULE, file.range(at), message).severity(Severity::Error));
        }
    }
    static NAMES: LazyLock<FxHashSet<&str>> =
        LazyLock::new(|| FORMS.iter().flat_map(|form| form.0).copied().collect());
    for word in &file.cuda_words {
        let Some(entry) = word.entry.filter(|entry| NAMES.contains(entry.cuda)) else {
            continue;
        };
        let Status::Renamed(hip) = names::status(file, entry) else { continue };
        for at in file.uses_from(word.first).filter(|at| file.declaration(*at).is_none()) {
            let Some(call) =
                file.call(at).filter(|call| !(call.open..call.close).any(|at| file.is(at, "__VA_ARGS__")))
            else {
                continue;
            };
            let form =
                FORMS.iter().find(|form| form.0.contains(&entry.cuda) && form.1 == call.arguments.len());
            if let Some((_, _, steps)) = form.filter(|_| applies(file, entry, &call)) {
                report.claim(at);
                report.push(finding(file, at, &call, hip, steps).entry(entry));
            }
        }
    }
}

/// Where the count alone does not tell.
fn applies(file: &File, entry: &Entry, call: &Call) -> bool {
    let takes_location = |index: usize| {
        let argument = &call.arguments[index];
        let declared = file.declared_type(argument.end - 1).unwrap_or(argument.start);
        file.punct(argument.start) == b'{' || file.word(declared).to_ascii_lowercase().contains("memlocation")
    };
    match (entry.cuda, call.arguments.len()) {
        // Only C lacks the default argument.
        ("cudaMallocHost", _) => {
            file.file_kind == FileKind::C || file.file_kind == FileKind::Header && !file.is_gpu_code()
        }
        ("cudaMemAdvise" | "cuMemAdvise", _) => takes_location(3),
        ("cudaMemPrefetchAsync" | "cuMemPrefetchAsync", 4) => takes_location(2),
        ("cudaDeviceGetTexture1DLinearMaxWidth", _) => file.settings.rocm < Version::new(7, 0),
        _ => true,
    }
}

fn finding(file: &File, name: usize, call: &Call, mut hip: &'static str, steps: &[Step]) -> Finding {
    let (cuda, count) = (file.word(name), call.arguments.len());
    let refusal = |why: &str| {
        Finding::new(
            &RULE,
            file.range(name),
            format!("`{cuda}` with {count} arguments has no direct HIP form: {why}"),
        )
        .severity(Severity::Error)
    };
    let (mut edits, mut pieces) = (Vec::new(), Pieces::NONE);
    for step in steps {
        match *step {
            Become(other) => {
                hip = hipify_mapping::name(other.as_bytes()).and_then(|entry| entry.hip).unwrap_or(hip)
            }
            Append(arguments) => edits.push(Edit::insert(file.end(call.close - 1), format!(", {arguments}"))),
            Drop(index) | DropOrOverload(index) if super::is_null(file, &call.arguments[index]) => {
                edits.push(Edit::delete(
                    file.start(call.arguments[index].start)..file.start(call.arguments[index + 1].start),
                ));
            }
            Drop(index) => return refusal(&format!("`{hip}` has no parameter for argument {}", index + 1)),
            Overload | DropOrOverload(_) if file.file_kind == FileKind::C => {
                return refusal("C cannot overload it");
            }
            Overload | DropOrOverload(_) => pieces = Pieces::named(OVERLOADS),
            Refuse(why) => return refusal(&format!("`{hip}` is the nearest, but {why}")),
        }
    }
    let finding =
        Finding::new(&RULE, file.range(name), format!("`{cuda}` with {count} arguments is `{hip}` in HIP"));
    let finding = finding.replace(hip).edits(edits).pieces(pieces);
    let drops = steps.iter().any(|step| matches!(step, Drop(_)));
    if drops || file.file_kind == FileKind::C { finding } else { finding.mappable() }
}
