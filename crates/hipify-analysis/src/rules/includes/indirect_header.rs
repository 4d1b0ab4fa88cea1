use hipify_mapping::{IncludeTarget, Library};

use super::{blas_types, placement};
use crate::context::{File, Report};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "indirect-header",
    severity: Severity::Info,
    summary: "A name whose header came in through another library's",
    explanation: "CUB includes several of Thrust's iterators, cuSOLVER includes cuBLAS and cuSPARSE, and cuBLAS includes \
        the half types, so code may use them without their own headers. AMD's headers do not, and the fix adds the include.",
    example: Example::new(
        "#include <cub/cub.cuh>\nthrust::counting_iterator<int> first(0);\n",
        "#include <hipcub/hipcub.hpp>\n#include <thrust/iterator/counting_iterator.h>\nthrust::counting_iterator<int> first(0);\n",
    ),
    look_alikes: &[
        "#include <cub/cub.cuh>\n#include <thrust/iterator/counting_iterator.h>\nauto first = thrust::make_counting_iterator(0);\n",
        "#include <cublas_v2.h>\n#include <cusolverDn.h>\ncublasHandle_t handle;\nint half = 8;\n",
    ],
};

const ITERATORS: &[&str] = &["constant", "counting", "discard", "reverse", "transform", "zip"];

/// A library, its header, and the libraries whose CUDA headers include that.
const LIBRARIES: &[(Library, &str, &[Library])] = &[
    (Library::Blas, "cublas_v2.h", &[Library::Solver, Library::BlasLt]),
    (Library::Sparse, "cusparse.h", &[Library::Solver]),
];

pub(super) fn check(file: &File, report: &mut Report) {
    if file.mentions("thrust") && file.sees_library(Library::Cub) {
        for kind in ITERATORS {
            let names = [format!("{kind}_iterator"), format!("make_{kind}_iterator")];
            let uses = names.iter().flat_map(|name| file.named(name));
            let uses = uses.filter(|at| file.follows(at.wrapping_sub(2), &["thrust", "::"]));
            report.extend(finding(file, &format!("thrust/iterator/{kind}_iterator.h"), uses));
        }
    }
    for (library, header, includers) in LIBRARIES {
        if !file.sees_library(*library) && includers.iter().any(|includer| file.sees_library(*includer)) {
            let words = file
                .cuda_words
                .iter()
                .filter(|word| word.entry.is_some_and(|entry| entry.library == *library));
            // AMD's libraries share hipBLAS's enums.
            let is_shared = |at: &usize| {
                *library == Library::Blas && file.punct(at + 1) != b'(' && !file.is(*at, "cublasHandle_t")
            };
            let uses = words.flat_map(|word| file.uses_from(word.first));
            report.extend(finding(file, header, uses.filter(|at| !is_shared(at))));
        }
    }
    if file.sees_library(Library::Blas) || file.sees_library(Library::BlasLt) {
        let with = |part: &'static str| {
            let words = file
                .words()
                .filter(move |(word, first)| word.starts_with(b"__") && file.word(*first).contains(part));
            words.flat_map(|(_, first)| file.occurrences(first))
        };
        let as_type = file.named("half").filter(|at| file.is_any(at + 1, &["*", ">"]) && !file.is_own(*at));
        report.extend(finding(file, "cuda_fp16.h", with("half").chain(as_type)));
        report.extend(finding(file, "cuda_bf16.h", with("bfloat16").chain(file.named("nv_bfloat16"))));
    }
}

fn finding(file: &File, header: &str, uses: impl Iterator<Item = usize>) -> Option<Finding> {
    let uses: Vec<_> = uses.filter(|at| !file.in_directive(*at) && file.is_seen(*at)).collect();
    let (first, last) = (*uses.iter().min()?, *uses.iter().max()?);
    let mapping = hipify_mapping::include(header);
    let library = mapping.as_ref().and_then(|mapping| mapping.library);
    let hip = match &mapping {
        Some(mapping) if let Some(roc) = mapping.roc.filter(|_| file.settings.roc) => roc.to_owned(),
        Some(mapping) if let IncludeTarget::Path(path) = &mapping.target => path.clone(),
        _ => header.to_owned(),
    };
    if file.sees_include(|included| included == header || included == hip) {
        return None;
    }
    let lines = match library {
        _ if file.keeps_cuda_spelling() => format!("#include <{header}>"),
        Some(Library::Blas) => format!("{}#include <{hip}>", blas_types::definitions(file)),
        _ => format!("#include <{hip}>"),
    };
    let edit =
        placement::line(file, placement::below_includes(file, file.start(first), file.start(last)), &lines);
    let message = format!("this needs `{hip}`, which AMD's other headers do not include as NVIDIA's do");
    Some(Finding {
        library,
        ..Finding::new(&RULE, file.range(first), message).edits([edit]).for_both_vendors()
    })
}
