//! Chooses the branch that AMD builds take in a conditional that tests architectures or versions.
//!
//! The AMD GPU poses as the newest NVIDIA GPU and CUDA under which the conditional has no error.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::posed_target::{PosedTarget, is_nvidias, subject_of};
use super::{arch_guard, branch_contents as contents, version_guard};
use crate::Rule;
use crate::fixes::condition;
use crate::port::File;
use crate::preprocessor::{MacroKind, MacroState};
use crate::proposal::{OneSource, Proposal};
use crate::semantic::{Branch, Conditional, MacroDefinition, Space, Token};
use crate::{Construct, Edit, Severity};

struct Chooser<'f> {
    file: &'f File<'f>,
    errors: BTreeSet<usize>,
    /// Declared only in branches that AMD builds skip.
    missing: FxHashSet<&'f str>,
    skipped: Vec<Range<usize>>,
    host_pass_only: Vec<Range<usize>>,
    proposals: Vec<Proposal>,
}

/// Adds the edits and warnings of the conditionals, and drops the proposals in branches that AMD builds skip.
pub(crate) fn choose_branches(
    file: &File,
    proposals: &mut Vec<Proposal>,
    standing_errors: fn(&mut [Proposal]) -> BTreeSet<usize>,
) {
    let is_subject = |it: &Conditional| {
        it.names().any(|name| is_nvidias(file, name)) && !file.is_inactive(it.bytes().end - 1)
    };
    let mut conditionals: Vec<_> = file.conditionals().filter(is_subject).collect();
    if conditionals.is_empty() {
        return;
    }
    // Inner ones first, since what they skip does not count against the branch around them.
    conditionals.sort_by_key(|conditional| conditional.bytes().end);
    let mut errors = standing_errors(proposals);
    let switches = switches_of_errors(file, &errors);
    errors.extend(switches.iter().map(|switch| switch.definition.bytes().start));
    let (skipped, host_pass_only) = (Vec::new(), Vec::new());
    let mut chooser = Chooser {
        file,
        errors,
        missing: FxHashSet::default(),
        skipped,
        host_pass_only,
        proposals: Vec::new(),
    };
    conditionals.into_iter().for_each(|conditional| chooser.settle(conditional));

    let Chooser { missing, mut skipped, host_pass_only, proposals: added, errors, .. } = chooser;
    let is_skipped = |definition: Token| !errors.contains(&definition.bytes().start);
    let still_on: FxHashSet<_> =
        switches.iter().map(|it| it.definition).filter(|it| !is_skipped(*it)).map(Token::text).collect();
    skipped.extend(
        switches.into_iter().filter(|it| !still_on.contains(it.definition.text())).flat_map(|it| it.enabled),
    );
    proposals.extend(added.into_iter().chain(uses_of_missing(file, &missing)));
    let (skipped, host_pass_only) = (Regions::new(skipped), Regions::new(host_pass_only));
    proposals.retain(|proposal| {
        let (finding, offset) = (&proposal.finding, proposal.finding.range.start);
        // The host pass checks names in device functions, but generates no code for them.
        let is_never_generated = || {
            finding.entry.is_none()
                && finding.severity > Severity::Info
                && proposal.is_report()
                && file.token_at(offset).space() == Space::Device
        };
        // Code outside the branch may need the header too.
        let adds_include = proposal.brings_header && finding.construct != Construct::Include;
        adds_include || !(skipped.contains(offset) || host_pass_only.contains(offset) && is_never_generated())
    });
}

/// A macro that a version or an architecture turns on, and that turns on code with an error.
struct Switch<'f> {
    definition: Token<'f>,
    enabled: Vec<Range<usize>>,
}

fn switches_of_errors<'f>(file: &'f File, errors: &BTreeSet<usize>) -> Vec<Switch<'f>> {
    const MOST_TESTS: usize = 64;
    let is_versioned = |name: Token| name.branch().is_some_and(Branch::is_versioned);
    let definitions =
        file.macros().filter(|it| !errors.is_empty() && !it.is_function_like() && is_versioned(it.name));
    let switch = |definition: MacroDefinition<'f>| {
        let name = definition.name.text();
        let tests =
            file.occurrences(name).filter(|it| it.is_in_directive()).filter_map(Token::test).take(MOST_TESTS);
        let mut enabled = Vec::new();
        for conditional in tests.map(|test| test.branch.conditional()) {
            let with = |state| {
                conditional.evaluate(|other| if other.is(name) { state } else { MacroState::Unknown })
            };
            let outcomes = with(MacroState::Defined(definition.body().constant()))
                .into_iter()
                .zip(with(MacroState::Undefined));
            enabled.extend(
                outcomes
                    .filter(|((_, on), (_, off))| *on != Some(false) && *off == Some(false))
                    .map(|((it, _), _)| it.bytes()),
            );
        }
        let is_only_way =
            || file.macros_named(name).iter().all(|it| it.name.is_in_own_file() && is_versioned(it.name));
        let has_error = enabled.iter().any(|bytes| errors.range(bytes.clone()).next().is_some());
        (has_error && is_only_way() && !file.is_defined_elsewhere(name))
            .then_some(Switch { definition: definition.name, enabled })
    };
    definitions.filter_map(switch).collect()
}

fn uses_of_missing(file: &File, missing: &FxHashSet<&str>) -> Vec<Proposal> {
    let uses = missing
        .iter()
        .flat_map(|name| file.occurrences(name))
        .filter(|name| !name.is_in_directive() && !name.is_member());
    let error = |name: Token| {
        let message = format!("`{name}` is declared only in an `#if` branch that AMD builds skip");
        Proposal::new(&arch_guard::RULE, name.bytes(), message).severity(Severity::Error)
    };
    let mut errors: Vec<_> = uses.map(error).collect();
    crate::port::soften_errors_in_unused_code(file, &mut errors);
    errors
}

impl<'f> Chooser<'f> {
    fn settle(&mut self, conditional: Conditional<'f>) {
        let file = self.file;
        let target =
            if conditional.mentions_hip() { PosedTarget::AS_WRITTEN } else { self.choose(conditional) };
        let (device, host) = (target.taken(file, conditional), target.host_pass().taken(file, conditional));
        if !conditional.mentions_hip()
            && (device != PosedTarget::AS_WRITTEN.taken(file, conditional) || host != device)
        {
            self.proposals.extend(rewrite(file, conditional, target));
        }
        self.proposals.extend(warning(file, conditional, &device, &host));
        for ((branch, device), host) in conditional.branches().zip(&device).zip(&host) {
            if (*device, *host) == (Some(false), Some(false)) {
                self.missing.extend(contents::declared_only_in(file, branch));
                self.errors.extract_if(branch.bytes(), |_| true).for_each(drop);
                self.skipped.push(branch.bytes());
            } else if *device == Some(false) {
                self.host_pass_only.push(branch.bytes());
            }
        }
    }

    fn choose(&self, conditional: Conditional<'f>) -> PosedTarget {
        let erring: Vec<_> = conditional.branches().filter(|branch| self.has_error(*branch)).collect();
        let branches_of = |target: &PosedTarget| possible(conditional, &target.taken(self.file, conditional));
        let candidates = PosedTarget::candidates(self.file, conditional).into_iter();
        let mut sound =
            candidates.filter(|target| !branches_of(target).iter().any(|branch| erring.contains(branch)));
        let Some(first) = sound.next() else { return PosedTarget::NEWEST };
        // `#if __CUDA_ARCH__ >= 700 && __CUDA_ARCH__ < 900` around a body is not meant to be left out.
        let is_hollow = branches_of(&first).is_empty() && conditional.is_in_function();
        sound
            .take_while(|_| is_hollow)
            .find(|target| branches_of(target).into_iter().any(contents::has_lower_bound))
            .unwrap_or(first)
    }

    fn has_error(&self, branch: Branch) -> bool {
        self.errors.range(branch.bytes()).next().is_some()
            || branch.has_error_directive()
            || !self.missing.is_empty()
                && branch.tokens().any(|word| self.missing.contains(word.text()) && !word.is_member())
    }
}

fn possible<'f>(conditional: Conditional<'f>, taken: &[Option<bool>]) -> Vec<Branch<'f>> {
    conditional
        .branches()
        .zip(taken)
        .filter(|(_, taken)| **taken != Some(false))
        .map(|(branch, _)| branch)
        .collect()
}

/// One proposal for the conditional, since the first edit marks it as decided.
fn rewrite(file: &File, conditional: Conditional, target: PosedTarget) -> Option<Proposal> {
    let (mut first, mut edits, mut shared) = (None, Vec::new(), Vec::new());
    for test in conditional.branches().flat_map(Branch::tests) {
        let truth = |target: PosedTarget| test.evaluate(|name| target.state(file, name));
        let Some(name) = subject_of(file, test) else { continue };
        let Some(wanted) = truth(target).filter(|wanted| Some(*wanted) != truth(PosedTarget::AS_WRITTEN))
        else {
            continue;
        };
        let is_arch = name.macro_kind() == MacroKind::CudaArch;
        let hip = match name.starts_with("__CUDACC") {
            _ if is_arch => "__HIP_DEVICE_COMPILE__",
            true => "__HIPCC__",
            false => "__HIP_PLATFORM_AMD__",
        };
        let forced = condition::force(test, wanted, hip);
        let tests_for_device_pass = is_arch && (test.is_presence() || test.span.len() == 1);
        edits.extend(if tests_for_device_pass {
            vec![Edit::replace(name.bytes(), hip)]
        } else {
            forced.clone()
        });
        shared.extend(forced);
        first = first.or(Some((name, hip)));
    }
    let (name, hip) = first?;
    let message =
        format!("`{name}` is undefined on AMD, so this test needs `{hip}` to take the right branch");
    Some(
        Proposal::new(rule_for(name), name.bytes(), message)
            .rewrite(edits)
            .in_one_source(OneSource::OtherEdits(shared)),
    )
}

fn warning(
    file: &File,
    conditional: Conditional,
    device: &[Option<bool>],
    host: &[Option<bool>],
) -> Option<Proposal> {
    let comparisons = conditional.branches().flat_map(Branch::tests).filter(|test| !test.is_presence());
    let name = comparisons.filter_map(|test| subject_of(file, test)).next()?;
    // A test for HIP that the conversion would not have written shows that a person has chosen for AMD.
    let tests = |wanted| conditional.tested().any(|kind| kind == wanted);
    let names_platform = tests(MacroKind::AmdPlatform) || tests(MacroKind::HipCompiler);
    if tests(MacroKind::AmdSwitch)
        || tests(MacroKind::AmdDetail)
        || names_platform && !tests(MacroKind::CudaVersion)
    {
        return None;
    }
    let (taken, newest) =
        (possible(conditional, device), possible(conditional, &PosedTarget::NVIDIA.taken(file, conditional)));
    let works = |branch: &Branch| !contents::does_nothing(*branch) && !contents::only_fails(*branch);
    let is_needed =
        |it: &Branch| newest.contains(it) || contents::has_lower_bound(*it) && conditional.is_in_function();
    let message = if conditional.branches().any(|it| !taken.contains(&it) && is_needed(&it) && works(&it))
        && !taken.iter().any(works)
    {
        let what = if taken.iter().any(|it| contents::only_fails(*it)) {
            "take a branch that only fails"
        } else {
            "get no code here"
        };
        format!("AMD builds {what}, because the branch that does the work needs what HIP lacks")
    } else {
        let on_host = possible(conditional, host).into_iter().find(|branch| !taken.contains(branch))?;
        format!(
            "`{}` has one value in AMD's device pass and another in host code",
            contents::differing_constant(file, &taken, on_host)?
        )
    };
    Some(Proposal::new(rule_for(name), name.bytes(), message).severity(Severity::Warning))
}

fn rule_for(name: Token) -> &'static Rule {
    if name.macro_kind() == MacroKind::CudaArch { &arch_guard::RULE } else { &version_guard::RULE }
}

/// Ranges that may nest.
struct Regions(Vec<Range<usize>>);

impl Regions {
    fn new(mut ranges: Vec<Range<usize>>) -> Self {
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|inner, outer| inner.end <= outer.end);
        Self(ranges)
    }

    fn contains(&self, offset: usize) -> bool {
        self.0
            .get(self.0.partition_point(|range| range.end <= offset))
            .is_some_and(|range| range.contains(&offset))
    }
}
