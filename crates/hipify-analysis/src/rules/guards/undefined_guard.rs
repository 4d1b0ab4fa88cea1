use hipify_mapping::Library;
use rustc_hash::FxHashSet;

use super::condition;
use crate::context::{File, Report};
use crate::finding::Suits;
use crate::preprocessor::{Audience, Chain, MacroKind, macro_kind};
use crate::rules::includes::placement;
use crate::{Example, FileKind, Finding, Fix, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "undefined-guard",
    severity: Severity::Warning,
    summary: "A test for AMD that nothing makes true",
    explanation: "The other arm of a test for AMD is taken for NVIDIA's and left alone. That is right only if AMD builds \
        pass the test. hipcc does not define `USE_ROCM` and its kin; a header defines `__HIP_PLATFORM_AMD__`, so it is \
        unset above the first HIP include; and a host compiler does not define `__HIPCC__`. For the first two, the fix defines \
        the macro in AMD builds; defining it in the build does as well.",
    example: Example::new(
        "#ifdef USE_ROCM\n#include <hip/hip_runtime.h>\n#else\n#include <cuda_runtime.h>\n#endif\n",
        "#if (defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)) && !defined(USE_ROCM)\n#define USE_ROCM 1\n#endif\n#ifdef USE_ROCM\n#include <hip/hip_runtime.h>\n#else\n#include <cuda_runtime.h>\n#endif\n",
    ),
    look_alikes: &[
        "#include <cuda_runtime.h>\n#ifdef __HIP_PLATFORM_AMD__\n#include <hip/hip_fp16.h>\n#endif\n",
        "#define USE_ROCM\n#ifdef USE_ROCM\nint a;\n#endif\n",
        "#ifdef __HIP__\n#include <hip/hip_runtime.h>\n#else\n#include <cuda_runtime.h>\n#endif\n",
    ],
};

pub(super) fn check(file: &File, report: &mut Report) {
    let mut reported = FxHashSet::default();
    for chain in file.chains.chains.iter().filter(|chain| chain.knows_hip) {
        let names: Vec<_> = (chain.arms.iter().flat_map(|arm| file.chains.arms[*arm].opener.operands()))
            .filter(|at| macro_kind(file.word(*at)).knows_hip())
            .collect();
        let Some(&first) = names.first().filter(|first| !reported.contains(file.text(**first))) else {
            continue;
        };
        let reasons: Option<Vec<_>> = names.iter().map(|name| why_undefined(file, chain, *name)).collect();
        if let Some(reasons) = reasons {
            reported.insert(file.text(first));
            let message =
                format!("`{}` {}, so AMD builds would take NVIDIA's arm", file.word(first), reasons[0]);
            report.push(Finding {
                fix: definition(file, chain, first),
                ..Finding::new(&RULE, file.range(first), message)
            });
        }
    }
}

/// Defines the macro for AMD builds above the outermost `#if` around its test, so that later tests see it too.
fn definition(file: &File, chain: &Chain, name: usize) -> Option<Fix> {
    let (word, arms) = (file.word(name), &file.chains.arms);
    let is_amd = match macro_kind(word) {
        MacroKind::AmdSwitch => "(defined(__HIP__) || defined(__HIP_PLATFORM_AMD__))",
        MacroKind::AmdPlatform => "defined(__HIP__)",
        _ => return None,
    };
    let outermost = file
        .chains
        .arms_around(arms[chain.arms[0]].bytes.start)
        .filter(|arm| arms[*arm].is_conditional)
        .last()?;
    let opener = &arms[file.chains.chains[arms[outermost].chain].arms[0]].opener;
    let lines = [&format!("#if {is_amd} && !defined({word})"), &format!("#define {word} 1"), "#endif"]
        .join(file.line_end());
    let edit = placement::line(file, file.whole_lines(file.span(opener.tokens.clone())).start, &lines);
    Some(Fix { edits: vec![edit], suits: Suits::BothVendors, ..Fix::default() })
}

fn why_undefined(file: &File, chain: &Chain, name: usize) -> Option<&'static str> {
    let reason = match macro_kind(file.word(name)) {
        MacroKind::AmdSwitch => "is defined by no header or build file of the project, nor by hipcc",
        MacroKind::AmdPlatform if is_above_hip_headers(file, chain, name) => {
            "is not defined above the first HIP include"
        }
        MacroKind::HipCompiler
            if file.chains.splits_vendors(file, chain) && is_read_by_host_compiler(file) =>
        {
            "is not defined when a host compiler builds a source that includes this"
        }
        _ => return None,
    };
    (!condition::is_defined_by_project(file, name)).then_some(reason)
}

fn is_above_hip_headers(file: &File, chain: &Chain, name: usize) -> bool {
    let mut includes = file.includes();
    let follows_gpu_header = includes.any(|include| {
        include.range.start < file.start(name)
            && match file.project.resolve(file.path, &include.path, include.quoted) {
                Some(header) => file
                    .project
                    .with_includes([header])
                    .into_iter()
                    .any(|header| file.project.source(header).libraries.contains(Library::Runtime)),
                None => {
                    include.quoted
                        || include.path.contains('/')
                        || hipify_mapping::include(&include.path).is_some()
                }
            }
    });
    let amd_arms =
        || chain.arms.iter().map(|arm| &file.chains.arms[*arm]).filter(|arm| arm.audience == Audience::Amd);
    let picks_the_header = || {
        file.includes().any(|include| {
            include.path.starts_with("hip/") && amd_arms().any(|arm| arm.bytes.contains(&include.range.start))
        })
    };
    !follows_gpu_header && picks_the_header()
}

fn is_read_by_host_compiler(file: &File) -> bool {
    let includers =
        file.project.index_of(file.path).map(|index| file.project.with_includers(index)).unwrap_or_default();
    includers.into_iter().any(|index| {
        !file.project.source(index).is_gpu_source
            && matches!(FileKind::of(file.project.path(index)), Some(FileKind::Cpp | FileKind::C))
    })
}
