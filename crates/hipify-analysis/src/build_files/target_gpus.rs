use super::text::Word;
use crate::{Edit, Example, Finding, Rule, Settings, Severity};

pub(super) static RULE: Rule = Rule {
    code: "build-other-gpu",
    severity: Severity::Warning,
    summary: "A HIP build that is not for the target's GPUs",
    explanation: "Code for one AMD GPU does not run on another. Where a conversion wrote the list of GPUs, the fix \
        puts the target's in its place; CMake keeps the old list in its cache until that is cleared. A list that you \
        wrote is reported if it lacks one of them, and left as it is.",
    example: Example::new(
        "HIP_ARCHS ?= gfx90a\nFLAGS = $(addprefix --offload-arch=,$(HIP_ARCHS))\n",
        "HIP_ARCHS ?= gfx942\nFLAGS = $(addprefix --offload-arch=,$(HIP_ARCHS))\n",
    )
    .in_file("Makefile")
    .with(|settings| settings.archs = vec!["gfx942".into()]),
    look_alikes: &["ARCHS = gfx90a gfx942:xnack-\nFLAGS = --offload-arch=$(ARCHS)\n"],
};

/// `listed` are the items of a list of GPUs. `is_converted` says that a conversion wrote it.
pub(super) fn check(listed: &[Word], is_converted: bool, settings: &Settings) -> Option<Finding> {
    let (first, last) = (listed.first()?, listed.last()?);
    let names: Vec<_> = listed.iter().filter_map(|gpu| gpu.text.split(':').next()).collect();
    let is_plain = names.iter().all(|name| name.starts_with("gfx") && !name.ends_with("generic"));
    let lacks_one = settings.archs.iter().any(|arch| !names.contains(&arch.as_str()));
    if !is_plain || !lacks_one {
        return None;
    }
    let wanted = settings.archs.join(" ");
    let message = format!("the build is for {}, and the target is {wanted}", names.join(" "));
    let finding = Finding::new(&RULE, first.start..last.end(), message);
    Some(if is_converted { finding.edits([Edit::replace(first.start..last.end(), wanted)]) } else { finding })
}
