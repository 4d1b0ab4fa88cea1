use super::Script;
use crate::{Example, Finding, Rule, Severity};

pub(in crate::build_files) static RULE: Rule = Rule {
    code: "cmake-openmp",
    severity: Severity::Info,
    summary: "OpenMP in the CUDA sources of a CMake build",
    explanation: "nvcc leaves OpenMP to the host compiler, whose runtime the build links. Clang compiles it for its \
        own runtime, so the link needs `-fopenmp` too.",
    example: Example::new(
        "target_compile_options(app PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-fopenmp>)\n",
        "target_compile_options(app PRIVATE $<$<COMPILE_LANGUAGE:HIP>:-fopenmp>)\n\
         target_link_options(app PUBLIC $<$<LINK_LANGUAGE:HIP>:-fopenmp>)\n",
    )
    .in_file("CMakeLists.txt"),
    look_alikes: &["target_compile_options(app PRIVATE -fopenmp)\n"],
};

pub(super) fn check(script: &Script, findings: &mut Vec<Finding>) {
    for command in script.commands {
        let has = |needles: [&str; 2]| {
            command.items().any(|item| needles.iter().any(|needle| item.text.contains(needle)))
        };
        if has(["-Xcompiler", "--compiler-options"]) && has(["-fopenmp", "${OpenMP_"]) {
            let finding =
                Finding::new(&RULE, command.name_word.range(), "Clang links its OpenMP with `-fopenmp`");
            findings.extend(script.link_too(command, "-fopenmp").map(|edit| finding.edits([edit])));
        }
    }
}
