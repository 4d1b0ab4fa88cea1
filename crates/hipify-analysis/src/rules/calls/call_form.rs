use hipify_mapping::{BEHAVIOURS, Behaviour, CallForm, Entry, FormCondition, Library, Status};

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
        "#include <cuda_runtime.h>\n__constant__ int table[2];\n\
         void f(cudaEvent_t* event, int* values) {\n  cudaEventCreate(event, 2);\n  cudaMemcpyToSymbolAsync(table, values, 8);\n\
         }\n",
        "#include <hip/hip_runtime.h>\n__constant__ int table[2];\n\
         void f(hipEvent_t* event, int* values) {\n  hipEventCreateWithFlags(event, 2);\n  hipMemcpyToSymbolAsync(table, values, 8, 0, hipMemcpyHostToDevice);\n\
         }\n",
    ),
    look_alikes: &[
        "void f() { cudaEventCreate(get<int, 2>(events)); cuCtxCreate(&c, 0, pick(1, 2)); }\n",
        "void f(float** p) { cudaMallocHost(p, 4); }\n",
    ],
};

/// Holds the forms of runtime calls as overloads of the HIP name, for code that cannot be edited.
const OVERLOADS: &str = "call_overloads";

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let rocm = file.settings.rocm;
    for (word, hip) in
        file.hip_names().filter(|(_, hip)| BEHAVIOURS.find(hip, Behaviour::Overloaded, rocm).is_some())
    {
        // CUDA's runtime overloads these too; its driver does not.
        let is_plain_in_cuda = word.entry.is_none_or(|entry| entry.library == Library::Driver);
        proposals.extend(word.uses().filter(|name| is_plain_in_cuda && is_cast_to_void_pointer(*name)).map(
            |name| {
                let message = format!(
                    "HIP overloads `{hip}`, so its address needs a cast to the function's own type first"
                );
                Proposal::new(&RULE, name.bytes(), message).severity(Severity::Error)
            },
        ));
    }
    let has_forms = |entry: &Entry| hipify_mapping::call_forms(entry.cuda, rocm).next().is_some();
    let mut calls = Vec::new();
    for word in file.api_words() {
        // A release may also have changed a call that is spelled in HIP already.
        let changed =
            || hipify_mapping::source_of(word.first.text()).filter(|entry| has_changed(entry, file));
        if let Some(entry) = word.entry.or_else(changed).filter(|entry| has_forms(entry)) {
            calls.extend(word.uses().filter_map(|name| Some((entry, name.call()?))));
        }
    }
    for (target, call) in
        file.calls_through_aliases().into_iter().filter(|(name, _)| name.vendor() != Vendor::Amd)
    {
        let entry = hipify_mapping::name(target.text().as_bytes())
            .or_else(|| hipify_mapping::source_of(target.text()));
        calls.extend(entry.map(|entry| (entry, call)));
    }
    for (entry, call) in calls {
        let Some((name, arguments)) = call.name().zip(call.counted_arguments()) else { continue };
        let mut forms = hipify_mapping::call_forms(entry.cuda, rocm);
        let form = forms.find(|form| form.arguments == arguments.len() && applies(file, form, &arguments));
        let is_hips = word_is_hips(name, entry);
        let form = form.filter(|form| !is_hips || form.is_supplied);
        proposals.extend(form.and_then(|form| proposal(file, entry, name, &arguments, form)));
    }
}

/// Whether the support header makes up for a form that HIP had in earlier releases.
fn has_changed(entry: &Entry, file: &File) -> bool {
    hipify_mapping::call_forms(entry.cuda, file.settings.rocm)
        .any(|form| form.is_supplied && form.releases.from.is_some())
}

fn word_is_hips(name: Token, entry: &Entry) -> bool {
    entry.hip != Some(entry.cuda) && entry.hip.is_some_and(|hip| name.is(hip))
}

fn is_cast_to_void_pointer(name: Token) -> bool {
    let mut users =
        std::iter::successors(name.expression().filter(|_| !name.is_called()), |it| it.parent()).take(4);
    users.any(|it| matches!(it.kind(), ExprKind::Cast(_)) && it.ty().pointee() == Type::Void)
}

/// Where the count alone does not tell.
fn applies(file: &File, form: &CallForm, arguments: &[Expr]) -> bool {
    let is_location =
        |argument: Expr| matches!(argument.kind(), ExprKind::Braces) || argument.ty().is("cudaMemLocation");
    match form.condition {
        None => true,
        Some(FormCondition::CompiledAsC) => {
            file.kind == FileKind::C || file.kind == FileKind::Header && !file.is_gpu_code()
        }
        Some(FormCondition::Location(position)) => is_location(arguments[position]),
        Some(FormCondition::Device(position)) => !is_location(arguments[position]),
    }
}

/// `name` is the function's own, or that of a macro which stands for it.
fn proposal(
    file: &File,
    entry: &'static Entry,
    name: Token,
    arguments: &[Expr],
    form: &CallForm,
) -> Option<Proposal> {
    let cuda = entry.cuda;
    let plain = match file.status(entry) {
        Status::Renamed(hip) => hip,
        Status::Same if entry.hip == Some(cuda) && name.is_api() => cuda,
        _ => return None,
    };
    let hip = form.hip.unwrap_or(plain);
    let about = |what: String| {
        let message = format!("`{cuda}` with {} arguments {what}", arguments.len());
        Proposal::new(&RULE, name.bytes(), message).entry(entry).specificity(Specificity::Construct)
    };
    let refusal = |why: &str| Some(about(format!("has no direct HIP form: {why}")).severity(Severity::Error));
    if let Some(why) = form.refusal {
        return refusal(&format!("`{hip}` is the nearest, but {why}"));
    }
    let mut edits = Vec::from_iter((!name.is(hip)).then(|| Edit::replace(name.bytes(), hip)));
    let mut pieces = Pieces::NONE;
    edits.extend(
        form.append
            .zip(arguments.last())
            .map(|(added, last)| Edit::insert(last.bytes().end, format!(", {added}"))),
    );
    match form.drop {
        Some(position) if arguments[position].is_null() => {
            edits
                .push(Edit::delete(arguments[position].bytes().start..arguments[position + 1].bytes().start));
        }
        _ if form.is_supplied && file.kind == FileKind::C => return refusal("C cannot overload it"),
        _ if form.is_supplied => pieces = Pieces::named(OVERLOADS),
        Some(position) => return refusal(&format!("`{hip}` has no parameter for argument {}", position + 1)),
        None => {}
    }
    let proposal = about(format!("is `{hip}` in HIP"));
    let proposal = if edits.is_empty() { proposal } else { proposal.rewrite(edits) }.supply(pieces);
    let has_overload = file.kind != FileKind::C
        && (form.is_supplied || form.drop.is_none() && Pieces::named(OVERLOADS).declares(plain));
    let mapping = Mapping::Overloads(Pieces::named(OVERLOADS), name.is(cuda).then_some(plain));
    Some(if has_overload { proposal.mapped_by(mapping) } else { proposal })
}
