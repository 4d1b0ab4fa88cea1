//! The `#if` … `#endif` chains of a file, and which vendor's builds see each arm.

use std::ops::Range;

use super::{Lookup, MacroKind, holds, macro_kind};
use crate::FileKind;
use crate::syntax::{Directive, DirectiveKind, Kind, Source, Tokens};

const DEEPEST: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    Everyone,
    /// Written for AMD.
    Amd,
    /// Never reaches an AMD build, so it is neither converted nor reported.
    Nvidia,
}

#[derive(Debug)]
pub(crate) struct Arm {
    /// The directive that opens it.
    pub opener: Directive,
    /// From past that line to the next directive of the chain.
    pub bytes: Range<usize>,
    pub code: Tokens,
    pub chain: usize,
    /// The arm around the chain.
    pub parent: Option<usize>,
    /// Takes the arms around it into account.
    pub audience: Audience,
    /// Whether it, or an arm around it, is more than an include guard.
    pub is_conditional: bool,
    /// Whether it, or an arm around it, depends on CUDA's version or on the GPU's architecture.
    pub is_versioned: bool,
}

#[derive(Debug)]
pub(crate) struct Chain {
    pub arms: Vec<usize>,
    /// Past the `#endif` line.
    pub end: usize,
    /// A condition names HIP or AMD, so its author has decided what AMD builds take.
    pub knows_hip: bool,
    pub is_include_guard: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Chains {
    pub arms: Vec<Arm>,
    /// In the order of their `#if` lines.
    pub chains: Vec<Chain>,
    /// Where the innermost arm changes, and to which.
    changes: Vec<(usize, Option<usize>)>,
    has_nvidia_arms: bool,
}

impl Chains {
    pub fn new(source: &Source, kind: FileKind) -> Self {
        let mut this = Self::default();
        let mut current: Option<usize> = None;
        for directive in &source.directives {
            let (chain, parent) = match (directive.kind, current) {
                (DirectiveKind::If, _) => {
                    let is_include_guard = current.is_none() && opens_include_guard(source, directive);
                    this.chains.push(Chain {
                        arms: Vec::new(),
                        end: source.bytes.len(),
                        knows_hip: false,
                        is_include_guard,
                    });
                    (this.chains.len() - 1, current)
                }
                (DirectiveKind::Elif | DirectiveKind::Else | DirectiveKind::Endif, Some(ending)) => {
                    let arm = &mut this.arms[ending];
                    (arm.bytes.end, arm.code.end) = (directive.bytes.start, directive.next_code);
                    current = arm.parent;
                    (arm.chain, arm.parent)
                }
                _ => continue,
            };
            this.changes.push((directive.bytes.start, current));
            if directive.kind == DirectiveKind::Endif {
                this.chains[chain].end = directive.bytes.end;
                continue;
            }
            current = Some(this.arms.len());
            this.changes.push((directive.bytes.end, current));
            this.chains[chain].arms.push(this.arms.len());
            this.chains[chain].knows_hip |= tested(source, directive).any(MacroKind::knows_hip);
            this.arms.push(Arm {
                opener: directive.clone(),
                bytes: directive.bytes.end..source.bytes.len(),
                code: directive.next_code..source.code().end,
                chain,
                parent,
                audience: Audience::Everyone,
                is_conditional: true,
                is_versioned: false,
            });
        }
        (0..this.chains.len()).for_each(|chain| this.classify(source, kind, chain));
        this.has_nvidia_arms = this.arms.iter().any(|arm| arm.audience == Audience::Nvidia);
        this
    }

    fn classify(&mut self, source: &Source, kind: FileKind, index: usize) {
        let chain = &mut self.chains[index];
        chain.is_include_guard &= chain.arms.len() == 1 && source.token_at(chain.end) >= source.code().end;
        let chain = &self.chains[index];
        let parent = self.arms[chain.arms[0]].parent.map(|parent| &self.arms[parent]);
        let inherited = parent.map_or(Audience::Everyone, |parent| parent.audience);
        let is_conditional = !chain.is_include_guard;
        let is_versioned = parent.is_some_and(|parent| parent.is_versioned)
            || self
                .tested(source, chain)
                .any(|kind| matches!(kind, MacroKind::CudaArch | MacroKind::CudaVersion));
        let mut audiences = vec![inherited; chain.arms.len()];
        if chain.knows_hip && inherited != Audience::Nvidia {
            // A host compiler takes the `#else` of a compiler test in an AMD build too.
            let compiler =
                if matches!(kind, FileKind::Cuda | FileKind::Hip) || self.splits_vendors(source, chain) {
                    Lookup::Defined(Some(1))
                } else {
                    Lookup::Unknown
                };
            let on_amd = self.taken(chain, |opener| {
                let names_amd = tested(source, opener).any(MacroKind::knows_hip);
                holds(source, opener, &|name| match macro_kind(source.word(name)) {
                    MacroKind::HipCompiler => compiler,
                    MacroKind::NvidiaSwitch if !names_amd => Lookup::Undefined,
                    other => on_amd(other),
                })
            });
            let on_nvidia = self.taken(chain, |opener| {
                holds(source, opener, &|name| on_nvidia(macro_kind(source.word(name))))
            });
            for (audience, taken) in audiences.iter_mut().zip(on_amd.into_iter().zip(on_nvidia)) {
                match taken {
                    (Some(false), _) => *audience = Audience::Nvidia,
                    (_, Some(false)) => *audience = Audience::Amd,
                    _ => {}
                }
            }
        }
        for (arm, audience) in self.chains[index].arms.iter().zip(audiences) {
            let arm = &mut self.arms[*arm];
            (arm.audience, arm.is_conditional, arm.is_versioned) = (audience, is_conditional, is_versioned);
        }
    }

    /// Whether one arm is spelled in HIP and another in CUDA.
    pub fn splits_vendors(&self, source: &Source, chain: &Chain) -> bool {
        const LOOKED_AT: usize = 2048;
        let spells = |prefixes: &[&str], arm: usize| {
            self.tokens_of(source, arm).take(LOOKED_AT).any(|at| {
                let name = source.word(at).trim_start_matches(['<', '"', '_']);
                matches!(source.kind(at), Kind::Word | Kind::HeaderName)
                    && prefixes
                        .iter()
                        .filter_map(|prefix| name.strip_prefix(prefix))
                        .any(|rest| !rest.is_empty())
            })
        };
        let is_cuda = |arm| spells(&["cuda", "cublas", "curand", "cufft", "cusparse", "cub/"], arm);
        chain.arms.iter().any(|arm| is_cuda(*arm))
            && chain.arms.iter().any(|arm| spells(&["hip", "roc"], *arm))
    }

    /// The tokens of an arm: its code, then its directives.
    pub fn tokens_of<'s>(&self, source: &'s Source, arm: usize) -> impl Iterator<Item = usize> + use<'s> {
        let arm = &self.arms[arm];
        arm.code.clone().chain(
            source.directives_in(arm.bytes.clone()).iter().flat_map(|directive| directive.tokens.clone()),
        )
    }

    /// For each arm, whether it is the one taken, given whether each condition holds.
    pub fn taken(&self, chain: &Chain, holds: impl Fn(&Directive) -> Option<bool>) -> Vec<Option<bool>> {
        let mut earlier = Some(false);
        let each = chain.arms.iter().map(|arm| {
            let own = if earlier == Some(true) { Some(false) } else { holds(&self.arms[*arm].opener) };
            let taken = if earlier.is_none() { own.filter(|own| !own) } else { own };
            earlier = if own == Some(false) { earlier } else { own };
            taken
        });
        each.collect()
    }

    /// The kinds of the macros in a chain's conditions.
    pub fn tested(&self, source: &Source, chain: &Chain) -> impl Iterator<Item = MacroKind> {
        chain.arms.iter().flat_map(|arm| tested(source, &self.arms[*arm].opener))
    }

    /// The innermost arm at a byte.
    pub fn arm_at(&self, offset: usize) -> Option<usize> {
        self.changes[..self.changes.partition_point(|(start, _)| *start <= offset)].last()?.1
    }

    /// The arms around a byte, from the inside out, to a depth that real code never has.
    pub fn arms_around(&self, offset: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.arm_at(offset), |arm| self.arms[*arm].parent).take(DEEPEST)
    }

    /// Reading all of each such arm would take time in the square of the depth.
    pub fn is_too_deep(&self, arm: usize) -> bool {
        self.arms_around(self.arms[arm].opener.bytes.start).count() == DEEPEST
    }

    pub fn audience_at(&self, offset: usize) -> Audience {
        self.arm_at(offset).map_or(Audience::Everyone, |arm| self.arms[arm].audience)
    }

    pub fn is_nvidia_only(&self, offset: usize) -> bool {
        self.has_nvidia_arms && self.audience_at(offset) == Audience::Nvidia
    }

    /// Whether every AMD build sees this byte.
    pub fn is_certain(&self, offset: usize) -> bool {
        self.arms_around(offset)
            .map(|arm| &self.arms[arm])
            .all(|arm| !arm.is_conditional || arm.audience == Audience::Amd)
    }

    pub fn is_conditional(&self, offset: usize) -> bool {
        self.arm_at(offset).is_some_and(|arm| self.arms[arm].is_conditional)
    }
}

fn tested(source: &Source, opener: &Directive) -> impl Iterator<Item = MacroKind> {
    opener.operands().filter(|at| source.kind(*at) == Kind::Word).map(|at| macro_kind(source.word(at)))
}

fn on_amd(kind: MacroKind) -> Lookup {
    match kind {
        MacroKind::AmdPlatform | MacroKind::AmdSwitch => Lookup::Defined(Some(1)),
        MacroKind::NvidiaPlatform
        | MacroKind::CudaCompiler
        | MacroKind::CudaArch
        | MacroKind::CudaVersion => Lookup::Undefined,
        _ => Lookup::Unknown,
    }
}

fn on_nvidia(kind: MacroKind) -> Lookup {
    match kind {
        MacroKind::NvidiaPlatform => Lookup::Defined(Some(1)),
        _ if kind.knows_hip() => Lookup::Undefined,
        _ => Lookup::Unknown,
    }
}

/// `#ifndef X` or `#if !defined(X)` before any code, with `#define X` next.
fn opens_include_guard(source: &Source, opener: &Directive) -> bool {
    let Some(name) = opener.operands().rfind(|at| source.kind(*at) == Kind::Word) else { return false };
    let negated =
        source.is(opener.keyword(), "ifndef") || source.follows(opener.operands().start, &["!", "defined"]);
    let definition = opener.tokens.end + 1;
    negated
        && opener.next_code == source.code().start
        && source.follows(definition, &["#", "define", source.word(name)])
        && (source.kind(definition + 3) == Kind::Edge || source.is(definition + 3, "1"))
}
