use super::Makefile;
use super::statements::Statement;
use crate::{Edit, Example, Finding, Rule, Severity};

pub(in crate::build_files) static RULE: Rule = Rule {
    code: "make-separable",
    severity: Severity::Info,
    summary: "A link of relocatable device code in a Makefile",
    explanation: "nvcc links device code whenever an object has some. Clang does so only if the link has `-fgpu-rdc` \
        too.",
    example: Example::new(
        "app: a.o b.o\n\tnvcc $^ -o $@\n%.o: %.cu\n\tnvcc -dc $<\n",
        "app: a.o b.o\n\thipcc -fgpu-rdc $^ -o $@\n%.o: %.cu\n\thipcc -fgpu-rdc -c $<\n",
    )
    .in_file("Makefile"),
    look_alikes: &["FLAGS = -fgpu-rdc\napp: a.o\n\thipcc $(FLAGS) $^ -o $@\n"],
};

fn is_flag(word: &str) -> bool {
    matches!(
        word,
        "-dc"
            | "--device-c"
            | "-rdc"
            | "-rdc=true"
            | "--relocatable-device-code"
            | "--relocatable-device-code=true"
            | "-fgpu-rdc"
    )
}

pub(super) fn check(file: &Makefile, findings: &mut Vec<Finding>) {
    if !file.family.iter().flat_map(Statement::all_words).any(|word| is_flag(word.text)) {
        return;
    }
    let stops_before_linking = |word: &str| {
        matches!(
            word,
            "-c" | "--compile"
                | "-dw"
                | "-E"
                | "-M"
                | "-MM"
                | "--version"
                | "--genco"
                | "-cubin"
                | "-fatbin"
                | "-ptx"
        )
    };
    let settled =
        file.variables.holders([], |word| (is_flag(word) || stops_before_linking(word)).then_some(true));
    for (_, compiler) in file.gpu_commands().filter(|(command, _)| !settled.any(&command.words)) {
        let finding =
            Finding::new(&RULE, compiler.range(), "linking relocatable device code needs `-fgpu-rdc`");
        findings.push(finding.edits([Edit::insert(compiler.end(), " -fgpu-rdc")]));
    }
}
