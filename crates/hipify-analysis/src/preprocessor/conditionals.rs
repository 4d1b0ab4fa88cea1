//! The `#if` … `#endif` conditionals of a file, and which vendor's builds see each branch.

use std::ops::{Index, Range};

use super::{MacroKind, MacroState, holds, macro_kind};
use crate::FileKind;
use crate::syntax::{Directive, DirectiveKind, Kind, Source, Tokens};

const DEEPEST: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BranchId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ConditionalId(usize);

/// Whose builds see a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Vendor {
    Any,
    Amd,
    /// An inactive region: it never reaches an AMD build, so it is neither converted nor reported.
    Nvidia,
}

/// Each property takes the branches around this one into account.
#[derive(Debug)]
pub(crate) struct Branch {
    /// The directive that opens it.
    pub opener: Directive,
    /// From past that line to the next directive of the conditional.
    pub bytes: Range<usize>,
    pub code: Tokens,
    pub conditional: ConditionalId,
    /// The branch around the conditional.
    pub parent: Option<BranchId>,
    pub vendor: Vendor,
    /// It depends on CUDA's version or on the GPU's architecture.
    pub is_versioned: bool,
    /// Only an editor's parser reads it. Such a branch defines what a GPU compiler would.
    pub is_for_editors: bool,
    /// It stands in for a GPU compiler, as what follows `#ifndef __CUDACC__` does.
    pub is_for_host_compilers: bool,
}

#[derive(Debug)]
pub(crate) struct Conditional {
    pub branches: Vec<BranchId>,
    /// Past the `#endif` line.
    pub end: usize,
    /// A condition names HIP or AMD, so its author has decided what AMD builds take.
    pub mentions_hip: bool,
    pub is_include_guard: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Conditionals {
    branches: Vec<Branch>,
    /// In the order of their `#if` lines.
    conditionals: Vec<Conditional>,
    /// Where the innermost branch changes, and to which.
    changes: Vec<(usize, Option<BranchId>)>,
    has_inactive_regions: bool,
}

impl Index<BranchId> for Conditionals {
    type Output = Branch;

    fn index(&self, id: BranchId) -> &Branch {
        &self.branches[id.0]
    }
}

impl Index<ConditionalId> for Conditionals {
    type Output = Conditional;

    fn index(&self, id: ConditionalId) -> &Conditional {
        &self.conditionals[id.0]
    }
}

impl Conditionals {
    pub fn new(source: &Source, kind: FileKind) -> Self {
        let mut this = Self::default();
        let mut current: Option<BranchId> = None;
        for directive in &source.directives {
            let conditional = match (directive.kind, current) {
                (DirectiveKind::If, _) => {
                    this.conditionals.push(Conditional {
                        branches: Vec::new(),
                        end: source.bytes.len(),
                        mentions_hip: false,
                        is_include_guard: current.is_none() && opens_include_guard(source, directive),
                    });
                    ConditionalId(this.conditionals.len() - 1)
                }
                (DirectiveKind::Elif | DirectiveKind::Else | DirectiveKind::Endif, Some(ending)) => {
                    let branch = &mut this.branches[ending.0];
                    (branch.bytes.end, branch.code.end) = (directive.bytes.start, directive.next_code);
                    current = branch.parent;
                    branch.conditional
                }
                _ => continue,
            };
            this.changes.push((directive.bytes.start, current));
            if directive.kind == DirectiveKind::Endif {
                this.conditionals[conditional.0].end = directive.bytes.end;
                continue;
            }
            let branch = BranchId(this.branches.len());
            this.changes.push((directive.bytes.end, Some(branch)));
            this.conditionals[conditional.0].branches.push(branch);
            this.conditionals[conditional.0].mentions_hip |=
                tested(source, directive).any(MacroKind::is_about_hip);
            this.branches.push(Branch {
                opener: directive.clone(),
                bytes: directive.bytes.end..source.bytes.len(),
                code: directive.next_code..source.code().end,
                conditional,
                parent: current.replace(branch),
                vendor: Vendor::Any,
                is_versioned: false,
                is_for_editors: false,
                is_for_host_compilers: false,
            });
        }
        this.ids().for_each(|conditional| this.classify(source, kind, conditional));
        this.has_inactive_regions = this.branches.iter().any(|branch| branch.vendor == Vendor::Nvidia);
        this
    }

    pub fn ids(&self) -> impl Iterator<Item = ConditionalId> + use<> {
        (0..self.conditionals.len()).map(ConditionalId)
    }

    fn classify(&mut self, source: &Source, kind: FileKind, id: ConditionalId) {
        let conditional = &mut self.conditionals[id.0];
        conditional.is_include_guard = conditional.is_include_guard
            && conditional.branches.len() == 1
            && guards_rest_of_file(source, &self.branches[conditional.branches[0].0], conditional.end);
        let parent = self[self[id].branches[0]].parent.map(|parent| &self[parent]);
        let inherited = parent.map_or(Vendor::Any, |parent| parent.vendor);
        let inherits = |property: fn(&Branch) -> bool| parent.is_some_and(property);
        let (in_editors, in_host) =
            (inherits(|it| it.is_for_editors), inherits(|it| it.is_for_host_compilers));
        let is_versioned = inherits(|it| it.is_versioned)
            || self
                .tested(source, id)
                .any(|kind| matches!(kind, MacroKind::CudaArch | MacroKind::CudaVersion));
        let vendors =
            (self[id].mentions_hip && inherited != Vendor::Nvidia).then(|| self.vendors(source, kind, id));
        let tests_compiler = self.tested(source, id).any(MacroKind::is_gpu_compiler);
        let by_gpu_compiler = tests_compiler.then(|| self.taken_if(source, id, on_gpu_compiler));
        for index in 0..self[id].branches.len() {
            let branch = &mut self.branches[self.conditionals[id.0].branches[index].0];
            branch.vendor = vendors.as_ref().and_then(|vendors| vendors[index]).unwrap_or(inherited);
            branch.is_versioned = is_versioned;
            branch.is_for_editors = in_editors || tests_for_editor(source, &branch.opener);
            branch.is_for_host_compilers =
                in_host || by_gpu_compiler.as_ref().is_some_and(|taken| taken[index] == Some(false));
        }
    }

    /// For each branch, the one vendor whose builds take it.
    fn vendors(&self, source: &Source, kind: FileKind, id: ConditionalId) -> Vec<Option<Vendor>> {
        // A host compiler takes the `#else` of a compiler test in an AMD build too.
        let compiler = if matches!(kind, FileKind::Cuda | FileKind::Hip) || self.splits_vendors(source, id) {
            MacroState::Defined(Some(1))
        } else {
            MacroState::Unknown
        };
        let on_amd = self.taken(id, |opener| {
            let names_amd = tested(source, opener).any(MacroKind::is_about_hip);
            holds(source, opener, &|name| match macro_kind(source.word(name)) {
                MacroKind::HipCompiler => compiler,
                MacroKind::NvidiaSwitch if !names_amd => MacroState::Undefined,
                other => on_amd(other),
            })
        });
        let each = on_amd.into_iter().zip(self.taken_if(source, id, on_nvidia));
        each.map(|taken| match taken {
            (Some(false), _) => Some(Vendor::Nvidia),
            (_, Some(false)) => Some(Vendor::Amd),
            _ => None,
        })
        .collect()
    }

    /// Whether one branch is spelled in HIP and another in CUDA.
    pub fn splits_vendors(&self, source: &Source, id: ConditionalId) -> bool {
        const LOOKED_AT: usize = 2048;
        let any_branch_spells = |prefixes: &[&str]| {
            let tokens =
                self[id].branches.iter().flat_map(|branch| self.tokens_of(source, *branch).take(LOOKED_AT));
            tokens.filter(|at| matches!(source.kind(*at), Kind::Word | Kind::HeaderName)).any(|at| {
                let name = source.word(at).trim_start_matches(['<', '"', '_']);
                prefixes.iter().any(|prefix| name.len() > prefix.len() && name.starts_with(prefix))
            })
        };
        any_branch_spells(&["cuda", "cublas", "curand", "cufft", "cusparse", "cub/"])
            && any_branch_spells(&["hip", "roc"])
    }

    /// The tokens of a branch: its code, then its directives.
    pub fn tokens_of<'s>(&self, source: &'s Source, id: BranchId) -> impl Iterator<Item = usize> + use<'s> {
        let directives = source.directives_in(self[id].bytes.clone());
        self[id].code.clone().chain(directives.iter().flat_map(|directive| directive.tokens.clone()))
    }

    /// For each branch, whether it is the one taken, given whether each condition holds.
    pub fn taken(&self, id: ConditionalId, holds: impl Fn(&Directive) -> Option<bool>) -> Vec<Option<bool>> {
        let mut earlier = Some(false);
        let each = self[id].branches.iter().map(|branch| {
            let own = if earlier == Some(true) { Some(false) } else { holds(&self[*branch].opener) };
            let taken = if earlier.is_none() { own.filter(|own| !own) } else { own };
            earlier = if own == Some(false) { earlier } else { own };
            taken
        });
        each.collect()
    }

    fn taken_if(
        &self,
        source: &Source,
        id: ConditionalId,
        state: fn(MacroKind) -> MacroState,
    ) -> Vec<Option<bool>> {
        self.taken(id, |opener| holds(source, opener, &|name| state(macro_kind(source.word(name)))))
    }

    /// The kinds of the macros in the conditions.
    pub fn tested(&self, source: &Source, id: ConditionalId) -> impl Iterator<Item = MacroKind> {
        self[id].branches.iter().flat_map(|branch| tested(source, &self[*branch].opener))
    }

    /// The innermost branch at a byte.
    pub fn branch_at(&self, offset: usize) -> Option<BranchId> {
        self.changes[..self.changes.partition_point(|(start, _)| *start <= offset)].last()?.1
    }

    /// The branches around a byte, from the inside out, to a depth that real code never has.
    pub fn branches_around(&self, offset: usize) -> impl Iterator<Item = BranchId> {
        std::iter::successors(self.branch_at(offset), |branch| self[*branch].parent).take(DEEPEST)
    }

    /// Reading all of each such branch would take time in the square of the depth.
    pub fn is_too_deep(&self, id: BranchId) -> bool {
        self.branches_around(self[id].opener.bytes.start).count() == DEEPEST
    }

    pub fn vendor_at(&self, offset: usize) -> Vendor {
        self.branch_at(offset).map_or(Vendor::Any, |branch| self[branch].vendor)
    }

    pub fn is_inactive(&self, offset: usize) -> bool {
        self.has_inactive_regions && self.vendor_at(offset) == Vendor::Nvidia
    }

    pub fn is_include_guard(&self, id: BranchId) -> bool {
        self[self[id].conditional].is_include_guard
    }

    /// Whether every AMD build sees this byte.
    pub fn is_certain(&self, offset: usize) -> bool {
        self.branches_around(offset)
            .all(|branch| self.is_include_guard(branch) || self[branch].vendor == Vendor::Amd)
    }

    /// Whether more than an include guard stands around this byte.
    pub fn is_conditional(&self, offset: usize) -> bool {
        self.branch_at(offset).is_some_and(|branch| !self.is_include_guard(branch))
    }
}

fn tested(source: &Source, opener: &Directive) -> impl Iterator<Item = MacroKind> {
    opener.operands().filter(|at| source.is_word(*at)).map(|at| macro_kind(source.word(at)))
}

fn tests_for_editor(source: &Source, opener: &Directive) -> bool {
    let is_negated =
        || source.is(opener.keyword(), "ifndef") || opener.operands().any(|at| source.punct(at) == b'!');
    tested(source, opener).any(|kind| kind == MacroKind::Editor) && !is_negated()
}

fn on_amd(kind: MacroKind) -> MacroState {
    use MacroKind::{AmdPlatform, AmdSwitch, CudaArch, CudaCompiler, CudaVersion, NvidiaPlatform};
    match kind {
        AmdPlatform | AmdSwitch => MacroState::Defined(Some(1)),
        NvidiaPlatform | CudaCompiler | CudaArch | CudaVersion => MacroState::Undefined,
        _ => MacroState::Unknown,
    }
}

fn on_nvidia(kind: MacroKind) -> MacroState {
    match kind {
        MacroKind::NvidiaPlatform => MacroState::Defined(Some(1)),
        _ if kind.is_about_hip() => MacroState::Undefined,
        _ => MacroState::Unknown,
    }
}

fn on_gpu_compiler(kind: MacroKind) -> MacroState {
    if kind.is_gpu_compiler() { MacroState::Defined(Some(1)) } else { MacroState::Unknown }
}

/// `#ifndef X` or `#if !defined(X)` before any code, with `#define X` next.
fn opens_include_guard(source: &Source, opener: &Directive) -> bool {
    let Some(name) = opener.operands().rfind(|at| source.is_word(*at)) else { return false };
    let negated =
        source.is(opener.keyword(), "ifndef") || source.follows(opener.operands().start, &["!", "defined"]);
    let definition = opener.tokens.end + 1;
    negated
        && opener.next_code == source.code().start
        && source.follows(definition, &["#", "define", source.word(name)])
        && (source.kind(definition + 3) == Kind::Edge || source.is(definition + 3, "1"))
}

/// A default value, `#ifndef X`, `#define X 1`, `#endif`, opens as a guard does, but the file goes on after it.
fn guards_rest_of_file(source: &Source, branch: &Branch, end: usize) -> bool {
    let nothing_follows = source.directives_in(end..usize::MAX).is_empty();
    branch.code.end >= source.code().end && (nothing_follows || !branch.code.is_empty())
}
