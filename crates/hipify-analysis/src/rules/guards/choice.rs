//! Chooses the arm that AMD builds take in a chain that tests architectures or versions.
//!
//! The AMD GPU is made to pass for the newest NVIDIA GPU and CUDA under which the chain has no error.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::arch_guard::{self, DEVICE_PASS};
use super::{arm, condition, version_guard};
use crate::context::File;
use crate::preprocessor::{Chain, Lookup, MacroKind, constant, evaluate, holds, macro_kind};
use crate::syntax::{Directive, DirectiveKind, Kind, Tokens, integer};
use crate::{FileKind, Finding, Severity};

/// What `__CUDA_ARCH__` and the version macros stand for; `None` is undefined.
#[derive(Clone, Copy, PartialEq)]
struct Guise {
    arch: Option<i64>,
    version: Option<i64>,
    is_device_pass: bool,
}

const NEWEST: i64 = 1_000_000_000;
const AS_WRITTEN: Guise = Guise { arch: None, version: None, is_device_pass: true };
const NEWEST_NVIDIA: Guise = Guise { arch: Some(NEWEST), version: Some(NEWEST), is_device_pass: false };
const MOST_THRESHOLDS: usize = 16;

struct Chooser<'f> {
    file: &'f File<'f>,
    errors: BTreeSet<usize>,
    /// Declared only in arms that AMD builds skip.
    missing: FxHashSet<&'f [u8]>,
    skipped: Vec<Range<usize>>,
    host_pass_only: Vec<Range<usize>>,
    findings: Vec<Finding>,
}

/// Adds the edits and warnings of the chains, and drops the findings in arms that AMD builds skip.
pub(crate) fn choose_arms(file: &File, findings: &mut Vec<Finding>) {
    let is_subject =
        |chain: &&Chain| tested(file, chain).next().is_some() && !file.chains.is_nvidia_only(chain.end - 1);
    let mut chains: Vec<_> = file.chains.chains.iter().filter(is_subject).collect();
    if chains.is_empty() {
        return;
    }
    // Inner chains first, since what they skip does not count against the arm around them.
    chains.sort_by_key(|chain| chain.end);
    let errors = findings
        .iter()
        .filter(|finding| finding.severity == Severity::Error)
        .map(|finding| finding.range.start);
    let mut chooser = Chooser {
        file,
        errors: errors.collect(),
        missing: FxHashSet::default(),
        skipped: Vec::new(),
        host_pass_only: Vec::new(),
        findings: Vec::new(),
    };
    chains.into_iter().for_each(|chain| chooser.settle(chain));
    let missing = chooser.missing.iter().filter_map(|name| file.first(name));
    let uses = missing
        .flat_map(|first| file.occurrences(first))
        .filter(|at| !file.in_directive(*at) && !file.is_member(*at) && file.is_seen(*at));
    let mut errors: Vec<_> = uses
        .map(|at| {
            let message =
                format!("`{}` is declared only in an `#if` arm that AMD builds skip", file.word(at));
            Finding::new(&arch_guard::RULE, file.range(at), message).severity(Severity::Error)
        })
        .collect();
    super::soften_dormant_errors(file, &mut errors);
    findings.append(&mut errors);
    findings.append(&mut chooser.findings);
    let (skipped, host_pass_only) = (Regions::new(chooser.skipped), Regions::new(chooser.host_pass_only));
    findings.retain(|finding| {
        let offset = finding.range.start;
        // The host pass checks names in device functions, but generates no code for them.
        let is_never_generated = || {
            finding.entry.is_none()
                && finding.severity > Severity::Info
                && finding.fix.is_none()
                && file
                    .function_around(file.token_at(offset))
                    .is_some_and(|function| function.is_device_only())
        };
        !(skipped.contains(offset) || host_pass_only.contains(offset) && is_never_generated())
    });
}

/// The tokens of the architecture and version macros in a chain's conditions.
fn tested<'f>(file: &'f File, chain: &'f Chain) -> impl Iterator<Item = usize> + 'f {
    let operands = chain.arms.iter().flat_map(|arm| file.chains.arms[*arm].opener.operands());
    operands.filter(|at| {
        matches!(macro_kind(file.word(*at)), MacroKind::CudaArch | MacroKind::CudaVersion)
            && !condition::is_defined_by_project(file, *at)
    })
}

impl<'f> Chooser<'f> {
    fn settle(&mut self, chain: &'f Chain) {
        let file = self.file;
        let guise = if chain.knows_hip { AS_WRITTEN } else { self.choose(chain) };
        let device = self.taken(chain, guise);
        let host = self.taken(chain, Guise { arch: None, is_device_pass: false, ..guise });
        if !chain.knows_hip && (device != self.taken(chain, AS_WRITTEN) || host != device) {
            self.rewrite(chain, guise);
        }
        self.warn(chain, &device, &host);
        for ((arm, device), host) in chain.arms.iter().zip(&device).zip(&host) {
            let bytes = file.chains.arms[*arm].bytes.clone();
            if (*device, *host) == (Some(false), Some(false)) {
                self.missing.extend(arm::declared_in(self.file, *arm));
                self.errors.extract_if(bytes.clone(), |_| true).for_each(drop);
                self.skipped.push(bytes);
            } else if *device == Some(false) {
                self.host_pass_only.push(bytes);
            }
        }
        for name in
            possible(chain, &device).flat_map(|arm| arm::declared_in(self.file, arm)).collect::<Vec<_>>()
        {
            self.missing.remove(name);
        }
    }

    fn choose(&self, chain: &Chain) -> Guise {
        let newest = Guise { is_device_pass: true, ..NEWEST_NVIDIA };
        let (archs, versions) =
            (self.thresholds(chain, MacroKind::CudaArch), self.thresholds(chain, MacroKind::CudaVersion));
        let guises = versions.iter().flat_map(|version| {
            archs.iter().map(move |arch| Guise { arch: Some(*arch), version: Some(*version), ..newest })
        });
        let has_error: Vec<_> = chain.arms.iter().map(|arm| self.has_error(*arm)).collect();
        let mut sound = guises.filter(|guise| {
            self.taken(chain, *guise)
                .iter()
                .zip(&has_error)
                .all(|(taken, error)| *taken == Some(false) || !error)
        });
        let Some(first) = sound.next() else { return newest };
        // `#if __CUDA_ARCH__ >= 700 && __CUDA_ARCH__ < 900` around a body is not meant to be left out.
        let has_body = |guise: &Guise| {
            possible(chain, &self.taken(chain, *guise)).any(|arm| arm::has_lower_bound(self.file, arm))
        };
        let is_hollow = possible(chain, &self.taken(chain, first)).next().is_none()
            && arm::is_in_function(self.file, chain);
        if is_hollow { sound.find(has_body).unwrap_or(first) } else { first }
    }

    /// The values at which the outcome of the chain's tests of `kind` can change, newest first.
    fn thresholds(&self, chain: &Chain, kind: MacroKind) -> Vec<i64> {
        let file = self.file;
        let leaves =
            chain.arms.iter().flat_map(|arm| condition::leaves(file, &file.chains.arms[*arm].opener));
        let numbers = leaves.filter(|leaf| self.kind_of(leaf) == Some(kind)).flatten().filter_map(|at| {
            match file.kind(at) {
                Kind::Number => integer(file.word(at)),
                _ => file.definitions(at).next().and_then(|_| constant(file, at..at + 1)),
            }
        });
        // No GPU that can run the code is older than this.
        let oldest = if kind == MacroKind::CudaArch { 100 } else { 1 };
        let values: BTreeSet<_> = numbers
            .flat_map(|number| [number, number.saturating_sub(1)])
            .filter(|value| *value >= oldest)
            .chain([NEWEST])
            .collect();
        values.into_iter().rev().take(MOST_THRESHOLDS).collect()
    }

    fn kind_of(&self, leaf: &Tokens) -> Option<MacroKind> {
        let is_tested = |at: &usize| {
            matches!(macro_kind(self.file.word(*at)), MacroKind::CudaArch | MacroKind::CudaVersion)
        };
        leaf.clone()
            .find(is_tested)
            .filter(|at| !condition::is_defined_by_project(self.file, *at))
            .map(|at| macro_kind(self.file.word(at)))
    }

    fn lookup(&self, name: usize, guise: Guise) -> Lookup {
        let file = self.file;
        let value =
            |value: Option<i64>| value.map_or(Lookup::Undefined, |value| Lookup::Defined(Some(value)));
        let is_bound = |side: usize| file.is_any(side, &["<", "<=", ">", ">="]);
        match macro_kind(file.word(name)) {
            MacroKind::CudaArch | MacroKind::CudaVersion if condition::is_defined_by_project(file, name) => {
                Lookup::Unknown
            }
            MacroKind::CudaArch => value(guise.arch),
            // A host compiler may read the file too, and has no such version.
            MacroKind::CudaVersion
                if file.word(name).starts_with("__CUDACC")
                    && guise.arch.is_none()
                    && !matches!(file.file_kind, FileKind::Cuda | FileKind::Hip) =>
            {
                Lookup::Undefined
            }
            MacroKind::CudaVersion => value(guise.version),
            MacroKind::HipCompiler if guise.is_device_pass => value(Some(1)),
            MacroKind::HipDevicePass => value(guise.is_device_pass.then_some(1)),
            MacroKind::AmdPlatform | MacroKind::AmdSwitch => value((guise != NEWEST_NVIDIA).then_some(1)),
            // A threshold that a header names is some version or other.
            MacroKind::Other if is_bound(name - 1) && self.kind_of(&(name - 2..name)).is_some() => {
                Lookup::Defined(constant(file, name..name + 1).or(Some(1)))
            }
            _ => Lookup::Unknown,
        }
    }

    fn taken(&self, chain: &Chain, guise: Guise) -> Vec<Option<bool>> {
        self.file.chains.taken(chain, |opener| holds(self.file, opener, &|name| self.lookup(name, guise)))
    }

    fn has_error(&self, arm: usize) -> bool {
        let (file, bytes) = (self.file, self.file.chains.arms[arm].bytes.clone());
        let refuses = |directive: &Directive| {
            directive.kind == DirectiveKind::Error && file.chains.arm_at(directive.bytes.start) == Some(arm)
        };
        if self.errors.range(bytes.clone()).next().is_some() {
            return true;
        }
        !file.chains.is_too_deep(arm)
            && (file.directives_in(bytes).iter().any(refuses)
                || !self.missing.is_empty()
                    && file
                        .chains
                        .tokens_of(file, arm)
                        .any(|at| self.missing.contains(file.text(at)) && !file.is_member(at)))
    }

    fn rewrite(&mut self, chain: &Chain, guise: Guise) {
        let file = self.file;
        let mut fixes = Vec::new();
        for opener in chain.arms.iter().map(|arm| &file.chains.arms[*arm].opener) {
            for leaf in condition::leaves(file, opener) {
                let Some(kind) = self.kind_of(&leaf) else { continue };
                let is_presence =
                    file.word(opener.keyword()).ends_with("def") || file.is(leaf.start, "defined");
                let truth = |guise| match leaf.clone().rfind(|at| file.kind(*at) == Kind::Word) {
                    Some(name) if is_presence => Some(self.lookup(name, guise) != Lookup::Undefined),
                    _ => {
                        evaluate(file, leaf.clone(), &|name| self.lookup(name, guise)).map(|value| value != 0)
                    }
                };
                if let Some(wanted) = truth(guise).filter(|wanted| Some(*wanted) != truth(AS_WRITTEN)) {
                    fixes.push(self.fix(opener, leaf, kind, wanted, is_presence));
                }
            }
        }
        // One fix for the chain, since the first edit marks it as decided.
        let chain_fix = fixes
            .into_iter()
            .reduce(|first, next| first.edits(next.fix.into_iter().flat_map(|fix| fix.edits)));
        self.findings.extend(chain_fix);
    }

    fn fix(
        &self,
        opener: &Directive,
        leaf: Tokens,
        kind: MacroKind,
        wanted: bool,
        is_presence: bool,
    ) -> Finding {
        let file = self.file;
        let name = leaf.clone().find(|at| macro_kind(file.word(*at)) == kind).unwrap_or(leaf.start);
        let (rule, hip) = match kind {
            MacroKind::CudaArch => (&arch_guard::RULE, DEVICE_PASS),
            _ if file.word(name).starts_with("__CUDACC") => (&version_guard::RULE, "__HIPCC__"),
            _ => (&version_guard::RULE, "__HIP_PLATFORM_AMD__"),
        };
        let message = format!(
            "`{}` is undefined on AMD, so this test needs `{hip}` to take the right arm",
            file.word(name)
        );
        let finding = Finding::new(rule, file.range(name), message);
        if kind == MacroKind::CudaArch && (is_presence || leaf.len() == 1) {
            return condition::retarget(file, finding, name, hip);
        }
        finding.edits(condition::force(file, opener, leaf, wanted, hip)).for_both_vendors()
    }

    fn warn(&mut self, chain: &Chain, device: &[Option<bool>], host: &[Option<bool>]) {
        let file = self.file;
        let is_comparison = |at: &usize| {
            !file.is(at - 1, "defined") && !file.is(at - 2, "defined") && !file.word(at - 1).ends_with("def")
        };
        let Some(name) = tested(file, chain).find(is_comparison) else { return };
        // A test for HIP that the conversion would not have written shows that a person has chosen for AMD.
        let tests = |wanted| file.chains.tested(file, chain).any(|kind| kind == wanted);
        let names_platform = tests(MacroKind::AmdPlatform) || tests(MacroKind::HipCompiler);
        if tests(MacroKind::AmdSwitch)
            || tests(MacroKind::AmdDetail)
            || names_platform && !tests(MacroKind::CudaVersion)
        {
            return;
        }
        let taken: Vec<_> = possible(chain, device).collect();
        let newest: Vec<_> = possible(chain, &self.taken(chain, NEWEST_NVIDIA)).collect();
        let has_code = |arm: &usize| !arm::does_nothing(self.file, *arm);
        let is_left_out = |arm: &usize| {
            !taken.contains(arm)
                && has_code(arm)
                && !arm::gives_up(self.file, *arm)
                && (newest.contains(arm)
                    || arm::has_lower_bound(self.file, *arm) && arm::is_in_function(self.file, chain))
        };
        let message = if chain.arms.iter().any(is_left_out)
            && taken.iter().all(|arm| !has_code(arm) || arm::gives_up(self.file, *arm))
        {
            let what = if taken.iter().any(|arm| arm::gives_up(self.file, *arm)) {
                "take an arm that only fails"
            } else {
                "get no code here"
            };
            format!("AMD builds {what}, because the arm that does the work needs what HIP lacks")
        } else if let Some(constant) = arm::shared_constant(self.file, &taken, possible(chain, host)) {
            format!("`{}` has one value in AMD's device pass and another in host code", file.word(constant))
        } else {
            return;
        };
        let rule = if macro_kind(file.word(name)) == MacroKind::CudaArch {
            &arch_guard::RULE
        } else {
            &version_guard::RULE
        };
        self.findings.push(Finding::new(rule, file.range(name), message).severity(Severity::Warning));
    }
}

fn possible(chain: &Chain, taken: &[Option<bool>]) -> impl Iterator<Item = usize> + use<> {
    let arms = chain.arms.iter().zip(taken).filter(|(_, taken)| **taken != Some(false));
    arms.map(|(arm, _)| *arm).collect::<Vec<_>>().into_iter()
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
