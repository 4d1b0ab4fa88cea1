use hipify_mapping::{IncludeTarget, Library};

use crate::fixes::placement;
use crate::port::File;
use crate::port::blas_switches;
use crate::proposal::{OneSource, Proposal};
use crate::semantic::{ApiWord, Token};
use crate::{Example, Rank, Rule, Severity};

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

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for kind in ITERATORS.iter().filter(|_| file.mentions("thrust") && file.sees_library(Library::Cub)) {
        let names = [format!("{kind}_iterator"), format!("make_{kind}_iterator")];
        let uses = names
            .iter()
            .flat_map(|name| file.occurrences(name))
            .filter(|name| name.is_member_of(|scope| scope == "thrust"));
        proposals.extend(proposal(file, &format!("thrust/iterator/{kind}_iterator.h"), uses));
    }
    for (library, header, includers) in LIBRARIES {
        if !file.sees_library(*library) && includers.iter().any(|includer| file.sees_library(*includer)) {
            let words =
                file.api_words().filter(|word| word.entry.is_some_and(|entry| entry.library == *library));
            // AMD's libraries share hipBLAS's enums.
            let is_shared =
                |name: &Token| *library == Library::Blas && !name.is_called() && !name.is("cublasHandle_t");
            proposals.extend(proposal(
                file,
                header,
                words.flat_map(ApiWord::uses).filter(|name| !is_shared(name)),
            ));
        }
    }
    if file.sees_library(Library::Blas) || file.sees_library(Library::BlasLt) {
        for (header, part, plain) in
            [("cuda_fp16.h", "half", "half"), ("cuda_bf16.h", "bfloat16", "nv_bfloat16")]
        {
            let words = file
                .words(|word| word.starts_with(b"__") || word.starts_with(b"nv_"))
                .into_iter()
                .map(Token::text)
                .filter(|word| word.contains(part));
            proposals.extend(proposal(file, header, words.chain([plain]).flat_map(|word| file.uses(word))));
        }
    }
}

fn proposal<'f>(file: &File, header: &str, uses: impl Iterator<Item = Token<'f>>) -> Option<Proposal> {
    let uses: Vec<_> = uses.filter(|name| !name.is_in_directive()).map(Token::bytes).collect();
    let (first, last) = (uses.iter().min_by_key(|it| it.start)?, uses.iter().map(|it| it.start).max()?);
    let mapping = hipify_mapping::include(header);
    let library = mapping.as_ref().and_then(|mapping| mapping.library);
    let hip = match &mapping {
        Some(mapping) if let Some(roc) = mapping.roc.filter(|_| file.settings.roc) => roc,
        Some(mapping) if let IncludeTarget::Path(path) = &mapping.target => path,
        _ => header,
    };
    if file.sees_include(header) || file.sees_include(hip) {
        return None;
    }
    let edit = |lines: String| {
        placement::line(file, placement::below_includes(file, first.start, last), &lines)
            .ranked(Rank::Include)
    };
    let switches =
        if library == Some(Library::Blas) { blas_switches::definitions(file) } else { String::new() };
    let message = format!("this needs `{hip}`, which AMD's other headers do not include as NVIDIA's do");
    Some(
        Proposal::new(&RULE, first.clone(), message)
            .library(library)
            .rewrite([edit(format!("{switches}#include <{hip}>"))])
            .brings_header()
            .in_one_source(OneSource::OtherEdits(vec![edit(format!("#include <{header}>"))])),
    )
}
