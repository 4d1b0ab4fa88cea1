use std::collections::BTreeSet;

use hipify_mapping::{Library, NAMESPACES, Namespace};

use crate::index::Signs;
use crate::port::File;
use crate::port::names::with_note;
use crate::proposal::{Mapping, Proposal, Specificity};
use crate::semantic::Token;
use crate::{Edit, Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "namespace",
    severity: Severity::Info,
    summary: "A namespace of one of CUDA's C++ libraries",
    explanation: "`cub` is `hipcub`, and `thrust::cuda` is `thrust::hip`; the rest of Thrust keeps its names. WMMA \
        (`nvcuda`) and libcu++ (`cuda::`) are not part of HIP, so their uses are errors: port them to rocWMMA and \
        libhipcxx, or to plain C++.",
    example: Example::new(
        "#include <cub/cub.cuh>\n#include <thrust/execution_policy.h>\nauto policy = thrust::cuda::par;\n\
         cub::Sum add;\n",
        "#include <hipcub/hipcub.hpp>\n#include <thrust/execution_policy.h>\n\
         auto policy = thrust::hip::par;\nhipcub::Sum add;\n",
    ),
    look_alikes: &[
        "namespace cubic { int cub = 1; }\nusing namespace cubic;\n",
        "namespace cub { int bear; }\nint b = cub::bear;\n",
        "#include <hipcub/hipcub.hpp>\nnamespace cub = hipcub;\ncub::Sum add;\n",
        "cv::cuda::GpuMat a;\nusing namespace cv;\ncuda::GpuMat b;\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let heads: BTreeSet<_> = NAMESPACES
        .iter()
        .filter_map(|row| row.cuda.split("::").next())
        .filter(|head| file.mentions(head))
        .collect();
    for head in heads.into_iter().flat_map(|head| file.occurrences(head)) {
        if !head.names_scope() || head.qualifier().is_some() || head.is_member() {
            continue;
        }
        let parts = || std::iter::successors(Some(head), |part| part.qualified());
        let is_written =
            |row: &&Namespace| row.cuda.split("::").eq(parts().take(length(row.cuda)).map(Token::text));
        // A longer row, such as `cuda::std` beside `cuda`, says more.
        let row = NAMESPACES.iter().filter(is_written).max_by_key(|row| row.cuda.len());
        if let Some(row) = row.filter(|row| is_cudas(file, row, head)) {
            proposals.push(proposal(row, &parts().take(length(row.cuda)).collect::<Vec<_>>()));
        }
    }
}

fn length(path: &str) -> usize {
    path.split("::").count()
}

fn proposal(row: &Namespace, parts: &[Token]) -> Proposal {
    let (cuda, bytes) = (row.cuda, parts[0].through(parts[parts.len() - 1]).bytes());
    let proposal =
        |message| Proposal::new(&RULE, bytes, message).library(row.library).specificity(Specificity::Scope);
    let Some(hip) = row.hip else {
        return proposal(with_note(format!("`{cuda}` is not part of HIP"), Some(row.advice)))
            .severity(Severity::Error);
    };
    let mapping =
        if row.library == Some(Library::Thrust) { Mapping::ThrustNamespace } else { Mapping::WithLibrary };
    let proposal = proposal(format!("`{cuda}` is `{hip}` in HIP")).mapped_by(mapping);
    if length(hip) != length(cuda) {
        return proposal.rename(hip);
    }
    let changed = parts.iter().zip(hip.split("::")).filter(|(part, new)| !part.is(new));
    proposal.rewrite(changed.map(|(part, new)| Edit::replace(part.bytes(), new)))
}

/// A project may have a namespace of the same name, and so may libraries that are not CUDA's.
fn is_cudas(file: &File, row: &Namespace, head: Token) -> bool {
    match row.library {
        _ if row.cuda.starts_with("cuda::") => {
            row.cuda == "cuda::std" || file.visible_signs().contains(Signs::LIBCUDACXX_HEADER)
        }
        _ if length(row.cuda) > 1 => true,
        // `namespace cub = hipcub;`
        _ if head.declarations().iter().any(|it| it.is_namespace_alias()) => false,
        Some(library) if file.sees_library(library) => true,
        _ => !file.is_declared_anywhere(head.text()),
    }
}
