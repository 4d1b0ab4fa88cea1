use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::context::{File, Report};
use crate::syntax::{Directive, Function, Kind, Tokens};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "overload-collision",
    severity: Severity::Error,
    summary: "Two overloads that become one, because their CUDA types are one type in HIP",
    explanation: "`cudaError_t` and `CUresult` both become `hipError_t`, and many other types and handles merge \
        too, so overloads or specializations on both are a redefinition. If they do the same after conversion, or both only name a status, the \
        second is kept for NVIDIA builds only. Otherwise merge them by hand.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nbool ok(cudaError_t e) { return e == cudaSuccess; }\nbool ok(CUresult r) { return r == CUDA_SUCCESS; }\n",
        "#include <hip/hip_runtime.h>\nbool ok(hipError_t e) { return e == hipSuccess; }\n#ifndef __HIP_PLATFORM_AMD__\nbool ok(CUresult r) { return r == CUDA_SUCCESS; }\n#endif\n",
    ),
    look_alikes: &[
        "bool ok(cudaError_t e) { return !e; }\nbool ok(cublasStatus_t s) { return !s; }\n",
        "#ifdef DRIVER\nbool ok(CUresult r) { return !r; }\n#else\nbool ok(cudaError_t e) { return !e; }\n#endif\n",
        "struct A { A(cudaStream_t) {} };\nnamespace b { struct A { A(CUstream) {} }; }\n",
    ],
};

pub(super) fn check(file: &File, report: &mut Report) {
    let mut earlier: FxHashMap<_, Vec<&Function>> = FxHashMap::default();
    for function in file.functions().iter().filter(|function| file.is_seen(function.name)) {
        if !(function.name..function.parameters.end).any(|at| is_gpu_type(file, at)) {
            continue;
        }
        let same = earlier
            .entry((scope(file, function), normalized(file, function, signature(file, function))))
            .or_default();
        if let Some(first) = same.iter().rev().take(8).find(|first| can_meet(file, first.name, function.name))
        {
            let whole =
                |function: &Function| normalized(file, function, function.head.start..function.body.end);
            let is_repeat = whole(first) == whole(function)
                || names_a_status(file, first) && names_a_status(file, function);
            let bytes = file.span(function.head.start..function.body.end);
            push(file, report, function.name, first.name, is_repeat.then_some(bytes));
        }
        same.push(function);
    }
    specializations(file, report);
}

/// `template <> struct Traits<cudaError_t>` beside one for `CUresult`.
fn specializations(file: &File, report: &mut Report) {
    let spelled = |tokens: Tokens| tokens.map(|at| underlying(file, at)).collect::<Vec<_>>();
    let mut earlier: FxHashMap<_, Tokens> = FxHashMap::default();
    for start in file.named("template").filter(|at| {
        file.follows(at + 1, &["<", ">"]) && file.is_any(at + 3, &["struct", "class"]) && file.is_seen(*at)
    }) {
        let name = start + 4;
        let Some(close) =
            file.template_end(name + 1).filter(|close| (name..*close).any(|at| is_gpu_type(file, at)))
        else {
            continue;
        };
        let Some(open) =
            file.statement_around(name).map(|head| head.end).filter(|open| file.punct(*open) == b'{')
        else {
            continue;
        };
        let whole = start..file.after(open) + 1;
        let first =
            earlier.entry((file.enclosing(start), spelled(name..close))).or_insert(whole.clone()).clone();
        if first == whole || !can_meet(file, first.start, start) {
            continue;
        }
        let (is_repeat, bytes) = (spelled(first.clone()) == spelled(whole.clone()), file.span(whole));
        push(file, report, name, first.start + 4, is_repeat.then_some(bytes));
    }
}

fn is_gpu_type(file: &File, at: usize) -> bool {
    matches!(
        file.text(at),
        [b'c', b'u', ..]
            | [b'C', b'U', ..]
            | [b'h', b'i', b'p', ..]
            | [b'n', b'v', ..]
            | [b'_', b'_', b'n' | b'h', ..]
    ) && (file.text(at).starts_with(b"hip") || super::converted(file, at) != file.text(at))
}

/// A token after conversion, with one spelling for all the handles that are `void*` in HIP.
fn underlying<'f>(file: &'f File, token: usize) -> &'f [u8] {
    #[rustfmt::skip]
    const UNTYPED: &[&str] = &[
        "hipDeviceptr_t", "hipblasHandle_t", "hipblasLtHandle_t", "hipsparseHandle_t", "hipsparseMatDescr_t",
        "hipsparseHybMat_t", "hipsparseColorInfo_t", "hipsparseSpVecDescr_t", "hipsparseDnVecDescr_t",
        "hipsparseSpMatDescr_t", "hipsparseDnMatDescr_t", "hipsolverHandle_t", "hipsolverDnHandle_t",
        "hipsolverRfHandle_t", "hipsolverSpHandle_t", "hipsolverDnParams_t", "hipsolverGesvdjInfo_t",
        "hipsolverSyevjInfo_t",
    ];
    let name = super::converted(file, token);
    if UNTYPED.iter().any(|untyped| untyped.as_bytes() == name) { b"void *" } else { name }
}

/// `repeat` is the second definition, if it does the same as the first.
fn push(file: &File, report: &mut Report, second: usize, first: usize, repeat: Option<Range<usize>>) {
    let mut arms = file.chains.arms_around(file.start(first)).map(|arm| &file.chains.arms[arm]);
    let first_is_there =
        arms.all(|arm| arm.bytes.contains(&file.start(second)) || tests_runtime_header(file, &arm.opener));
    let name = file.word(second);
    let finding = |message: String| {
        Finding::new(&RULE, file.range(second), message).related(file.range(first), "the other definition")
    };
    match repeat
        .filter(|_| first_is_there)
        .and_then(|bytes| Some((super::for_nvidia_only(file, bytes.clone())?, bytes)))
    {
        Some((edits, bytes)) => {
            let finding =
                finding(format!("in HIP this `{name}` repeats the one above, so AMD builds skip it"));
            report.push_rewriting(finding.severity(Severity::Info).edits(edits).for_both_vendors(), bytes);
        }
        None => report.push(finding(format!(
            "in HIP this redefines `{name}`, because its CUDA types merge with another's"
        ))),
    }
}

/// `#ifdef` of a guard that is defined wherever HIP's types are.
fn tests_runtime_header(file: &File, opener: &Directive) -> bool {
    let name = opener.operands().start;
    let guard = hipify_mapping::include_guard(file.text(name)).unwrap_or(file.word(name));
    file.is(opener.keyword(), "ifdef") && guard.starts_with("HIP_INCLUDE_HIP_HIP_RUNTIME")
}

/// Whether the function only turns a status into text. HIP has one status, and so one text, for both APIs.
fn names_a_status(file: &File, function: &Function) -> bool {
    let takes_status = function.parameters.len() <= 3
        && function.parameters.clone().any(|at| super::converted(file, at) == b"hipError_t");
    let is_lookup = |callee: usize| {
        file.is_any(callee, &["switch", "return", "if"])
            || ["ErrorName", "ErrorString"].iter().any(|end| file.word(callee).ends_with(end))
    };
    let mut callees =
        function.body.clone().filter(|at| file.kind(*at) == Kind::Word && file.punct(at + 1) == b'(');
    takes_status && file.follows(function.name.wrapping_sub(2), &["char", "*"]) && callees.all(is_lookup)
}

/// The template head, the qualified name and all up to the body or the member initializers.
fn signature(file: &File, function: &Function) -> impl Iterator<Item = usize> {
    let start = function.head.start;
    let template = if file.is(start, "template") {
        start..file.template_end(start + 1).unwrap_or(start)
    } else {
        start..start
    };
    let end =
        file.outermost(function.parameters.end + 1..function.head.end).find(|at| file.punct(*at) == b':');
    template.chain(file.operand_start(function.name)..end.unwrap_or(function.head.end))
}

/// The converted tokens, with each parameter's name left out of the head and numbered in the body.
fn normalized(file: &File, function: &Function, tokens: impl Iterator<Item = usize>) -> Vec<u8> {
    let name_of = |parameter: Tokens| {
        let end =
            file.outermost(parameter.clone()).find(|at| file.punct(*at) == b'=').unwrap_or(parameter.end);
        Some(end - 1).filter(|name| {
            *name > parameter.start
                && file.kind(*name) == Kind::Word
                && file.type_before(*name).is_some()
                && file.size_of(*name..name + 1).is_none()
        })
    };
    let names: Vec<_> = file.parameters(function.parameters.clone()).into_iter().map(name_of).collect();
    let mut text = Vec::new();
    for at in tokens {
        match names.iter().position(|name| name.is_some_and(|name| file.text(name) == file.text(at))) {
            Some(_) if function.parameters.contains(&at) => continue,
            Some(index) if !file.is_member(at) => text.extend(format!("${index}").bytes()),
            _ => text.extend(underlying(file, at)),
        }
        text.push(b' ');
    }
    text
}

/// Reopened namespaces are one scope; each class is its own.
fn scope(file: &File, function: &Function) -> Vec<Result<Vec<u8>, usize>> {
    let containers = file.brackets_around(function.name).filter_map(|open| file.container(open));
    containers
        .map(|container| {
            if container.is_class {
                Err(container.open)
            } else {
                Ok(container.name.map(|name| file.text(name).to_vec()).unwrap_or_default())
            }
        })
        .collect()
}

/// Whether one build can see both: no macro is tested on the way to each of them.
fn can_meet(file: &File, first: usize, second: usize) -> bool {
    let arms = |token: usize| file.chains.arms_around(file.start(token)).collect::<Vec<_>>();
    let (first, second) = (arms(first), arms(second));
    let tested = |own: &[usize], other: &[usize]| {
        let chains = own
            .iter()
            .filter(|arm| !other.contains(arm))
            .map(|arm| &file.chains.chains[file.chains.arms[*arm].chain]);
        let operands =
            chains.flat_map(|chain| &chain.arms).flat_map(|arm| file.chains.arms[*arm].opener.operands());
        operands
            .filter(|at| !file.is(*at, "defined") && file.kind(*at) != Kind::Punct)
            .map(|at| file.text(at))
            .collect::<Vec<_>>()
    };
    let for_second = tested(&second, &first);
    !tested(&first, &second).iter().any(|name| for_second.contains(name))
}
