use hipify_mapping::Library;
use rustc_hash::FxHashSet;

use crate::fixes::placement;
use crate::index::Signs;
use crate::port::File;
use crate::preprocessor::{MacroKind, Vendor};
use crate::proposal::Proposal;
use crate::semantic::{Branch, Conditional, Include, Token};
use crate::{Edit, Example, Rule, Severity};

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

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let mut reported = FxHashSet::default();
    for conditional in file.conditionals().filter(|it| it.mentions_hip()) {
        let names: Vec<_> = conditional.names().filter(|name| name.macro_kind().is_about_hip()).collect();
        let Some(&first) = names.first().filter(|first| !reported.contains(first.text())) else { continue };
        let Some(reasons) =
            names.iter().map(|name| why_undefined(file, conditional, *name)).collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        reported.insert(first.text());
        let proposal = Proposal::new(
            &RULE,
            first.bytes(),
            format!("`{first}` {}, so AMD builds would take NVIDIA's branch", reasons[0]),
        );
        proposals.push(match definition(file, conditional, first) {
            Some(edit) => proposal.rewrite([edit]).for_both_vendors(),
            None => proposal,
        });
    }
}

/// Defines the macro for AMD builds above the outermost `#if` around its test, so that later tests see it too.
fn definition(file: &File, conditional: Conditional, name: Token) -> Option<Edit> {
    let is_amd = match name.macro_kind() {
        MacroKind::AmdSwitch => "(defined(__HIP__) || defined(__HIP_PLATFORM_AMD__))",
        MacroKind::AmdPlatform => "defined(__HIP__)",
        _ => return None,
    };
    let around = file.branches_around(conditional.bytes().start).map(Branch::conditional);
    let outermost = around.filter(|it| !it.is_include_guard()).last().unwrap_or(conditional);
    let lines = [&format!("#if {is_amd} && !defined({name})"), &format!("#define {name} 1"), "#endif"]
        .join(file.line_end());
    let opener = outermost.bytes().start..outermost.branches().next()?.condition().bytes().end;
    Some(placement::line(file, file.whole_lines(opener).start, &lines))
}

fn why_undefined(file: &File, conditional: Conditional, name: Token) -> Option<&'static str> {
    let is_read_by_host_compiler =
        || (file.own_signs() | file.signs_above().unwrap_or_default()).contains(Signs::HOST_SOURCE);
    let reason = match name.macro_kind() {
        MacroKind::AmdSwitch => "is defined by no header or build file of the project, nor by hipcc",
        MacroKind::AmdPlatform if is_above_hip_headers(file, conditional) => {
            "is not defined above the first HIP include"
        }
        MacroKind::HipCompiler if is_read_by_host_compiler() && conditional.splits_vendors() => {
            "is not defined when a host compiler builds a source that includes this"
        }
        _ => return None,
    };
    // A definition under `#ifndef` of the same macro counts, although we take the macro as defined.
    let is_defined_here =
        file.all_occurrences(name.text()).any(|word| word.macro_around().is_some_and(|it| it.name == word));
    (!is_defined_here && !file.is_defined_by_project(name.text())).then_some(reason)
}

fn is_above_hip_headers(file: &File, conditional: Conditional) -> bool {
    let may_bring_runtime = |include: Include| match file.resolve(&include) {
        Some(header) => file.index.signs_below(header).contains(Signs::library(Library::Runtime)),
        None => {
            include.quoted || include.path.contains('/') || hipify_mapping::include(&include.path).is_some()
        }
    };
    let is_for_amd = |offset| {
        conditional
            .branches()
            .any(|branch| branch.vendor() == Vendor::Amd && branch.bytes().contains(&offset))
    };
    !file
        .all_includes()
        .take_while(|include| include.bytes.start < conditional.bytes().start)
        .any(may_bring_runtime)
        && file
            .all_includes()
            .any(|include| include.path.starts_with("hip/") && is_for_amd(include.bytes.start))
}
