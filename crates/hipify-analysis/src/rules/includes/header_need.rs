use hipify_mapping::{BEHAVIOURS, Behaviour, HEADER_NEEDS, HeaderNeed, IncludeTarget, Release};

use crate::fixes::placement;
use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::Include;
use crate::{Example, FileKind, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "header-need",
    severity: Severity::Info,
    summary: "A HIP header that needs what CUDA's does not",
    explanation: "Some of ROCm's headers compile with g++ only after another header, and a few names are declared in a \
        header of their own; the fix adds the include. Some are not C, although CUDA's are. That is an error in a C \
        file: move the calls to a C++ file.",
    example: Example::new(
        "#include <curand_kernel.h>\n",
        "#include <stdio.h>\n#include <hiprand/hiprand_kernel.h>\n",
    )
    .in_file("example.cpp")
    .with(|settings| settings.rocm = Release::newest_compiled().rocm),
    look_alikes: &["#include <cstdio>\n#include <curand_kernel.h>\n#include <cufftXt.h>\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let rocm = file.settings.rocm;
    let mut above = Vec::new();
    for include in file.includes() {
        let path = converted(file, &include);
        let is_converted = path != include.path;
        for need in HEADER_NEEDS.about(&path, rocm).filter(|_| is_converted) {
            let proposal = |message| Proposal::new(&RULE, include.bytes.clone(), message);
            if need.kind == HeaderNeed::Header
                && let Some(earlier) = need.value
                && !file.is_gpu_code()
                // The rule on the runtime's header adds that one.
                && !earlier.starts_with("hip/hip_runtime")
                && !above.iter().any(|path: &String| provides(path, earlier))
            {
                let edit = placement::line(
                    file,
                    file.line_start(include.line.start),
                    &format!("#include <{earlier}>"),
                );
                proposals.push(
                    proposal(format!("a host compiler accepts `{path}` only below `{earlier}`"))
                        .rewrite([edit]),
                );
                above.push(earlier.to_owned());
            }
        }
        let is_cxx = |kind| matches!(kind, HeaderNeed::Cxx | HeaderNeed::Clang);
        if file.kind == FileKind::C && HEADER_NEEDS.about(&path, rocm).any(|need| is_cxx(need.kind)) {
            let message = format!("`{path}` is not C; move what needs it to a C++ file");
            proposals.push(Proposal::new(&RULE, include.bytes.clone(), message).severity(Severity::Error));
        }
        above.push(path);
    }
    for (word, hip) in file.hip_names() {
        let Some(header) = BEHAVIOURS.find(hip, Behaviour::DeclaredElsewhere, rocm).and_then(|row| row.value)
        else {
            continue;
        };
        let uses: Vec<_> = word.uses().filter(|name| !name.is_in_directive()).collect();
        if let (Some(first), Some(last)) = (uses.first(), uses.last())
            && !above.iter().any(|path| provides(path, header))
            && !file.sees_include(header)
        {
            let place = placement::below_includes(file, first.bytes().start, last.bytes().start);
            let edit = placement::line(file, place, &format!("#include <{header}>"));
            proposals.push(
                Proposal::new(&RULE, first.bytes(), format!("`{hip}` is declared in `{header}`"))
                    .rewrite([edit]),
            );
            above.push(header.to_owned());
        }
    }
}

fn converted(file: &File, include: &Include) -> String {
    match hipify_mapping::include(&include.path)
        .filter(|_| file.resolve(include).is_none())
        .map(|it| it.target)
    {
        Some(IncludeTarget::Path(hip)) => hip,
        _ => include.path.to_string(),
    }
}

fn provides(included: &str, header: &str) -> bool {
    included == header || (included, header) == ("cstdio", "stdio.h")
}
