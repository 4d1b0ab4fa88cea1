use super::inputs::{self, Input};
use super::statements::Statement;
use super::{Makefile, compiler, words};
use crate::build_files::text::Word;
use crate::{Edit, Example, Finding, Rule, Severity};

pub(in crate::build_files) static RULE: Rule = Rule {
    code: "make-separable",
    severity: Severity::Info,
    summary: "A link of relocatable device code in a Makefile",
    explanation: "nvcc links device code whenever an object has some. Clang does so only if the link has `-fgpu-rdc` \
        too. It has no separate device link, so hipcc takes over the links that g++ did after a `-dlink` step, and \
        that step makes an empty object.",
    example: Example::new(
        "NVCC = nvcc\napp: a.o b.o\n\t$(NVCC) $^ -o $@\n%.o: %.cu\n\t$(NVCC) -dc $<\n",
        "NVCC = hipcc\napp: a.o b.o\n\t$(NVCC) --hip-link -fgpu-rdc $^ -o $@\n%.o: %.cu\n\t$(NVCC) -fgpu-rdc -c -x hip $<\n",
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

pub(super) fn stops_before_linking(word: &str) -> bool {
    matches!(
        word,
        "-c" | "--compile"
            | "-dc"
            | "-dw"
            | "-E"
            | "-M"
            | "-MM"
            | "--version"
            | "--genco"
            | "-cubin"
            | "-fatbin"
            | "-ptx"
            | "-lib"
    )
}

pub(super) fn is_device_link(command: &Statement) -> bool {
    command.words.iter().any(|word| matches!(word.text, "-dlink" | "--device-link"))
}

/// `offload_flag` names the GPUs, which a link of device code must know.
pub(super) fn check(file: &Makefile, offload_flag: &str, findings: &mut Vec<Finding>) {
    if !file.family.iter().flat_map(Statement::all_words).any(|word| is_flag(word.text)) {
        return;
    }
    let no_link = file.variables.holders([], |word| stops_before_linking(word).then_some(true));
    let has_flag = file.variables.holders([], |word| is_flag(word).then_some(true));
    let (steps, links): (Vec<_>, Vec<_>) = (file.gpu_commands())
        .filter(|(command, _)| !no_link.any(&command.words))
        .partition(|(command, _)| is_device_link(command));
    let message = "device code is linked with the program, by `hipcc -fgpu-rdc`";
    for (_, compiler) in links.iter().filter(|(command, _)| !has_flag.any(&command.words)) {
        findings.push(
            Finding::new(&RULE, compiler.range(), message)
                .edits([Edit::insert(compiler.end(), " -fgpu-rdc")]),
        );
    }
    if steps.is_empty() {
        return;
    }

    let (host_compilers, objects) =
        (compiler::host_holders(file), inputs::files(file.variables, &[Input::Object]));
    let takes_objects = |command| {
        inputs::operands(command).iter().flat_map(|(_, texts)| texts).any(|text| objects.holds(text))
    };
    let host_links = file.commands().filter(|command| {
        host_compilers.holds(command.words[0].text) && !no_link.any(&command.words) && takes_objects(command)
    });
    let linkers: Vec<_> = host_links.map(|command| command.words[0]).collect();
    // With no link here, whoever takes the objects must be changed by hand.
    if !linkers.is_empty() || !links.is_empty() {
        let chosen = steps
            .iter()
            .find_map(|(_, compiler)| words::sole_reference(compiler.text).and(Some(compiler.text)));
        let hipcc = format!("{} -fgpu-rdc --hip-link {offload_flag}", chosen.unwrap_or(compiler::REFERENCE));
        findings.extend(
            linkers.iter().map(|linker| Finding::new(&RULE, linker.range(), message).replace(&hipcc)),
        );
        findings.extend(steps.iter().filter_map(|(step, compiler)| empty_object(step, *compiler)));
    }
}

/// The rules that name the step's object then need no change.
fn empty_object(step: &Statement, compiler: Word) -> Option<Finding> {
    let flag = step.words.iter().position(|word| word.text == "-o")?;
    let (output, last) = (step.words.get(flag + 1)?, step.words.last()?);
    let finding = Finding::new(
        &RULE,
        compiler.range(),
        "the program's link does this step's work, so its object is empty",
    );
    Some(finding.edits([
        Edit::replace(compiler.end()..step.words[flag].start.max(compiler.end()), " -x c -c /dev/null "),
        Edit::delete(output.end()..last.end()),
    ]))
}
