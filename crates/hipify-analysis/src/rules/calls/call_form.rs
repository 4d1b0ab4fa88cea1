use Step::{Append, Become, Drop, DropOrOverload, Overload, Refuse};
use hipify_mapping::{Status, Version};

use crate::port::File;
use crate::preprocessor::Vendor;
use crate::proposal::{Mapping, Proposal, Specificity};
use crate::semantic::{Expr, ExprKind, Token, Type};
use crate::support::Pieces;
use crate::{Edit, Example, FileKind, Rule, Severity};

pub(super) static RULE: Rule = Rule {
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

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let overloaded = OVERLOADED_IN_HIP.iter().flat_map(|name| file.uses_in_either_spelling(name));
    proposals.extend(overloaded.filter(|name| is_cast_to_void_pointer(*name)).map(|name| {
        let message =
            "HIP overloads this function, so its address needs a cast to the function's own type first";
        Proposal::new(&RULE, name.bytes(), message).severity(Severity::Error)
    }));
    let through_aliases = file.calls_through_aliases();
    for (names, count, steps) in FORMS {
        for cuda in *names {
            let aliased = through_aliases
                .iter()
                .copied()
                .filter(|(name, _)| name.is_either_spelling(cuda) && name.vendor() != Vendor::Amd);
            for (_, call) in file.calls_of(cuda).chain(aliased) {
                let arguments =
                    call.counted_arguments().filter(|it| it.len() == *count && applies(file, cuda, it));
                proposals.extend(
                    arguments.and_then(|arguments| proposal(file, cuda, call.name()?, &arguments, steps)),
                );
            }
        }
    }
}

fn is_cast_to_void_pointer(name: Token) -> bool {
    let mut users =
        std::iter::successors(name.expression().filter(|_| !name.is_called()), |it| it.parent()).take(4);
    users.any(|it| matches!(it.kind(), ExprKind::Cast(_)) && it.ty().pointee() == Type::Void)
}

/// Where the count alone does not tell.
fn applies(file: &File, cuda: &str, arguments: &[Expr]) -> bool {
    let is_location =
        |argument: Expr| matches!(argument.kind(), ExprKind::Braces) || argument.ty().is("cudaMemLocation");
    match (cuda, arguments) {
        // Only C lacks the default argument.
        ("cudaMallocHost", _) => {
            file.kind == FileKind::C || file.kind == FileKind::Header && !file.is_gpu_code()
        }
        ("cudaMemAdvise" | "cuMemAdvise", [.., location])
        | ("cudaMemPrefetchAsync" | "cuMemPrefetchAsync", [_, _, location, _]) => is_location(*location),
        ("cudaDeviceGetTexture1DLinearMaxWidth", _) => file.settings.rocm < Version::new(7, 0),
        _ => true,
    }
}

/// `name` is the function's own, or that of a macro which stands for it.
fn proposal(file: &File, cuda: &str, name: Token, arguments: &[Expr], steps: &[Step]) -> Option<Proposal> {
    let entry = hipify_mapping::name(cuda.as_bytes())?;
    let Status::Renamed(plain) = file.status(entry) else { return None };
    let about = |what: String| {
        let message = format!("`{cuda}` with {} arguments {what}", arguments.len());
        Proposal::new(&RULE, name.bytes(), message).entry(entry).specificity(Specificity::Construct)
    };
    let refusal = |why: &str| Some(about(format!("has no direct HIP form: {why}")).severity(Severity::Error));
    let (mut hip, mut edits, mut pieces) = (plain, Vec::new(), Pieces::NONE);
    for step in steps {
        match *step {
            Become(other) => hip = hipify_mapping::name(other.as_bytes())?.hip?,
            Append(added) => edits.push(Edit::insert(arguments.last()?.bytes().end, format!(", {added}"))),
            Drop(position) | DropOrOverload(position) if arguments[position].is_null() => {
                edits.push(Edit::delete(
                    arguments[position].bytes().start..arguments[position + 1].bytes().start,
                ));
            }
            Drop(position) => {
                return refusal(&format!("`{hip}` has no parameter for argument {}", position + 1));
            }
            Overload | DropOrOverload(_) if file.kind == FileKind::C => {
                return refusal("C cannot overload it");
            }
            Overload | DropOrOverload(_) => pieces = Pieces::named(OVERLOADS),
            Refuse(why) => return refusal(&format!("`{hip}` is the nearest, but {why}")),
        }
    }
    edits.push(Edit::replace(name.bytes(), hip));
    let proposal = about(format!("is `{hip}` in HIP")).rewrite(edits).supply(pieces);
    let has_overload = file.kind != FileKind::C && !steps.iter().any(|step| matches!(step, Drop(_)));
    Some(if has_overload {
        proposal.mapped_by(Mapping::Overloads(Pieces::named(OVERLOADS), name.is(cuda).then_some(plain)))
    } else {
        proposal
    })
}
