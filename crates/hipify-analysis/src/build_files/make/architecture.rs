use hipify_mapping::build::FlagAction;

use super::statements::Kind;
use super::{Makefile, Shell, default_architecture, defaults, words};
use crate::build_files::flag::Use;
use crate::build_files::target_gpus;
use crate::build_files::text::{self, Dialect, Word};
use crate::{Edit, Example, Finding, Rule, Severity};

pub(in crate::build_files) static RULE: Rule = Rule {
    code: "make-architecture",
    severity: Severity::Info,
    summary: "NVIDIA GPUs that a Makefile builds for",
    explanation: "`-arch` and `-gencode` become `--offload-arch`, once for each GPU in a variable: the Makefile's own \
        if it serves nothing else, otherwise a new `HIP_ARCHS`. It holds the GPUs that the conversion names, and \
        commands that named none get them too. With none it is empty, and hipcc builds for the GPUs of the machine that \
        it runs on; on a machine with no GPU, pass yours, as in `make ARCH=gfx90a`.",
    example: Example::new(
        "ARCH = sm_70\nNVCCFLAGS = -O3 -arch=$(ARCH)\n",
        "ARCH = gfx90a\nNVCCFLAGS = -O3 $(addprefix --offload-arch=,$(ARCH))\n",
    )
    .in_file("Makefile")
    .with(|settings| settings.archs = vec!["gfx90a".into()]),
    look_alikes: &["CUDA = 0\nCFLAGS = -arch x86_64 -march=native\n"],
};

const NEW_VARIABLE: &str = "HIP_ARCHS";
const COMMENT: &str =
    "# AMD GPUs to build for, such as gfx90a. With none, hipcc takes those of this machine.";

pub(super) fn is_flag(used: &Use) -> bool {
    used.flag.action == FlagAction::Architecture
}

/// In each list of flags, the first becomes the new one, which is returned, and the rest go.
pub(super) fn check(file: &Makefile, lists: &[Vec<Use>], findings: &mut Vec<Finding>) -> String {
    let shell = Shell { text: file.text, variables: file.variables, is_conditional: false };
    let archs = file.input.settings.archs.join(" ");
    let own = own_variable(file, lists);
    let variable = own.unwrap_or(NEW_VARIABLE);
    let flag = offload_flag(variable);
    check_target(file, findings);
    let bare = default_architecture::compilers(file);
    let first = lists.first().map(|list| list[0].range()).or(bare.first().map(|compiler| compiler.range()));
    let Some(first) = first else { return flag };

    let definition: Vec<_> = match own {
        Some(own) => assignments(file, own).flat_map(|words| retarget(words, &archs, &shell)).collect(),
        None => Vec::from_iter(
            file.variables
                .value(NEW_VARIABLE)
                .is_none()
                .then(|| defaults::define(file.text, COMMENT, NEW_VARIABLE, &archs)),
        ),
    };
    let message = match archs.as_str() {
        "" => format!("while `{variable}` is empty, hipcc builds for the GPUs of its machine"),
        _ => format!("`{variable}` names the GPUs: {archs}"),
    };
    findings.extend((!definition.is_empty()).then(|| Finding::new(&RULE, first, message).edits(definition)));
    for list in lists {
        let edits = list
            .iter()
            .enumerate()
            .flat_map(|(index, used)| used.replace(if index == 0 { &flag } else { "" }, &shell));
        findings.push(
            Finding::new(&RULE, list[0].range(), "AMD GPUs are chosen with `--offload-arch`").edits(edits),
        );
    }
    for compiler in bare {
        let message = "with no `--offload-arch`, hipcc builds for the GPUs of its machine";
        let edit = Edit::insert(compiler.end(), format!(" {flag}"));
        findings.push(Finding::new(&RULE, compiler.range(), message).edits([edit]));
    }
    flag
}

/// The one variable that all the flags read, if it holds only NVIDIA GPUs and nothing else reads it.
fn own_variable<'a>(file: &Makefile<'a>, lists: &[Vec<Use<'a>>]) -> Option<&'a str> {
    let values = || lists.iter().flatten().filter_map(|used| used.value);
    let name = words::references(values().next()?.text).next()?;
    let reads = |text: &str| words::references(text).filter(|read| *read == name).count();
    let is_gpu = |word: &Word| {
        word.text == "native"
            || word.text.trim_start_matches("sm_").starts_with(|first: char| first.is_ascii_digit())
    };
    let all_reads: usize = text::code_lines(file.text).map(|line| reads(line.text)).sum();
    let is_own = file.family.len() == file.statements.len()
        && values().all(|value| reads(value.text) > 0)
        && values().map(|value| reads(value.text)).sum::<usize>() == all_reads
        && file.variables.value(name)?.iter().all(is_gpu);
    is_own.then_some(name)
}

fn assignments<'a>(file: &Makefile<'a>, name: &'a str) -> impl Iterator<Item = &'a [Word<'a>]> {
    let assignments =
        file.statements.iter().filter(move |statement| statement.kind == Kind::Assignment(name));
    assignments.map(|statement| &statement.words[..])
}

fn retarget(value: &[Word], archs: &str, shell: &Shell) -> Vec<Edit> {
    let edit = |(index, word): (usize, &Word)| match index {
        0 if !archs.is_empty() => Edit::replace(word.range(), archs),
        _ => shell.remove(*word),
    };
    value.iter().enumerate().map(edit).collect()
}

/// The lists of AMD's GPUs that a converted or hand-written Makefile builds for.
fn check_target(file: &Makefile, findings: &mut Vec<Finding>) {
    let flags = file
        .family
        .iter()
        .flat_map(|statement| &statement.words)
        .filter(|it| it.text.contains("--offload-arch"));
    let mut seen = Vec::new();
    for (flag, variable) in flags.flat_map(|flag| words::references(flag.text).map(move |name| (flag, name)))
    {
        if seen.contains(&variable) {
            continue;
        }
        seen.push(variable);
        // Several assignments may add up, or be for different builds.
        if let [listed] = assignments(file, variable).collect::<Vec<_>>()[..] {
            findings.extend(target_gpus::check(
                listed,
                flag.text == offload_flag(variable),
                file.input.settings,
            ));
        }
    }
}

fn offload_flag(variable: &str) -> String {
    format!("$(addprefix --offload-arch=,$({variable}))")
}
