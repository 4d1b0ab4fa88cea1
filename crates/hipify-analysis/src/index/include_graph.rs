//! Who includes whom, and which of the files that are compiled together have something.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::reach::Reach;
use super::runtime::Effect;
use super::{FileId, FileSet, Index, Key, RuntimeUse, Signs};

/// Up to so many files are asked one by one, which spares most projects the table of all keys.
const FEW_FILES: usize = 32;

#[derive(Debug)]
pub(super) struct IncludeGraph {
    includes: Reach,
    includers: Reach,
    /// For each file, with those that it includes.
    signs_below: Vec<Signs>,
    /// For each file, with those that include it.
    signs_above: Vec<Signs>,
    /// For each file, with those that are compiled with it.
    signs_around: Vec<Signs>,
    /// Whether any file includes more than a few others.
    has_large_units: bool,
    pub runtime_effects: Vec<Effect>,
    /// See [`Index::is_dialect_witness`].
    witnesses: FxHashSet<FileId>,
    /// Each key with the number, in `includes`, of each file that has it. Sorted.
    all_keys: OnceLock<Vec<(Key, u32)>>,
}

impl Index {
    pub(super) fn graph(&self) -> &IncludeGraph {
        self.graph.get_or_init(|| {
            let resolved = |file| {
                let includes = self.source(file).summary.includes.iter();
                includes.map(|include| self.resolve(self.path(file), &include.path, include.quoted)).collect()
            };
            let resolved: Vec<Vec<_>> = self.ids().map(resolved).collect();
            let mut includers = vec![Vec::new(); resolved.len()];
            for (file, headers) in self.ids().zip(&resolved) {
                headers.iter().flatten().for_each(|header| includers[header.position()].push(file));
            }
            let includes =
                Reach::new(resolved.iter().map(|it| it.iter().flatten().copied().collect()).collect());
            let includers = Reach::new(includers);
            let signs_below = includes.spread(|file| self.source(file).summary.signs);
            let mut graph = IncludeGraph {
                signs_above: includers.spread(|file| self.source(file).summary.signs),
                signs_around: includers.spread(|file| signs_below[file.position()]),
                signs_below,
                has_large_units: self.ids().any(|file| includes.of(file).len() > FEW_FILES),
                runtime_effects: Vec::new(),
                witnesses: self.witnesses(&includes, &includers),
                includes,
                includers,
                all_keys: OnceLock::new(),
            };
            let mut effects = vec![Effect::default(); resolved.len()];
            for file in graph.includes.targets_first() {
                let (Some(kind), summary) = (self.kind(file), &self.source(file).summary) else { continue };
                let signs_below = graph.signs_below[file.position()];
                let runtime_use =
                    RuntimeUse { summary, kind, signs_below, signs_above: graph.signs_of_includers(file) };
                let header = |number: usize| {
                    resolved[file.position()][number].map(|header: FileId| effects[header.position()])
                };
                effects[file.position()] = runtime_use.effect(header).0;
            }
            graph.runtime_effects = effects;
            graph
        })
    }

    /// Whether this file speaks for one whose own words do not tell CUDA from HIP. Each such file has one witness among
    /// those that are compiled with it, and the choice is the same before and after any of them is converted.
    pub fn is_dialect_witness(&self, file: FileId) -> bool {
        self.graph().witnesses.contains(&file)
    }

    fn witnesses(&self, includes: &Reach, includers: &Reach) -> FxHashSet<FileId> {
        let has = |file: FileId, signs| self.source(file).summary.signs.intersects(signs);
        let below = includes
            .combine(|file| has(file, Signs::CUDA_NAMES | Signs::HIP_NAMES).then_some(file), Option::max);
        let around = includers.combine(|file| below[file.position()], Option::max);
        let ambiguous = self.ids().filter(|file| has(*file, Signs::AMBIGUOUS_CODE));
        ambiguous.filter_map(|file| below[file.position()].or(around[file.position()])).collect()
    }

    pub fn direct_includers(&self, file: FileId) -> &[FileId] {
        &self.graph().includers.edges[file.position()]
    }

    /// `files` and all that they include.
    pub fn with_includes(&self, files: impl IntoIterator<Item = FileId>) -> FileSet {
        self.graph().includes.of_all(files.into_iter())
    }

    /// The files of a set from [`Self::with_includes`].
    pub fn files_in<'i>(&'i self, set: &'i FileSet) -> impl Iterator<Item = FileId> + 'i {
        self.graph().includes.files(set)
    }

    /// `file` and all that include it.
    pub fn with_includers(&self, file: FileId) -> impl Iterator<Item = FileId> {
        let includers = &self.graph().includers;
        includers.files(includers.of(file))
    }

    /// Of `file` and all that it includes.
    pub fn signs_below(&self, file: FileId) -> Signs {
        self.graph().signs_below[file.position()]
    }

    /// Of all that include `file`; `None` if nothing does.
    pub fn signs_above(&self, file: FileId) -> Option<Signs> {
        self.graph().signs_of_includers(file)
    }

    /// Of all that includes `file`, and all that those include.
    pub fn signs_around(&self, file: FileId) -> Signs {
        self.direct_includers(file)
            .iter()
            .map(|includer| self.graph().signs_around[includer.position()])
            .collect()
    }

    /// Whether [`Self::files_with`] may give too many files to read them all for each question.
    pub fn is_common(&self, key: Key) -> bool {
        self.graph().has_large_units && self.owners(key).len() > FEW_FILES
    }

    /// The files of a set from [`Self::with_includes`] that have `key`, in order.
    pub fn files_with(&self, set: &FileSet, key: Key) -> Vec<FileId> {
        self.some_files_with(set, key, usize::MAX)
    }

    /// Like [`Self::files_with`], but of a large set only the first `most` that are included.
    pub fn some_files_with(&self, set: &FileSet, key: Key, most: usize) -> Vec<FileId> {
        let includes = &self.graph().includes;
        let mut files: Vec<_> = if set.len() <= FEW_FILES {
            includes.files(set).filter(|file| self.source(*file).has(key)).collect()
        } else {
            let owners = self.owners(key);
            let within = |run: &std::ops::Range<u32>| {
                let position = |number| owners.partition_point(|(_, other)| *other < number);
                &owners[position(run.start)..position(run.end)]
            };
            let runs = if owners.is_empty() { &[] } else { set.runs() };
            runs.iter()
                .flat_map(within)
                .take(most)
                .map(|(_, number)| includes.file_numbered(*number))
                .collect()
        };
        files.sort_unstable();
        files
    }

    /// Whether another file has `key`, and some source includes both that file and `file`.
    pub fn is_compiled_with(&self, file: FileId, key: Key) -> bool {
        let IncludeGraph { includes, includers, .. } = self.graph();
        let above = includers.of(file);
        if above.len() > FEW_FILES && self.owners(key).len() < above.len() {
            let mut owners = self.owners(key).iter().map(|(_, number)| includes.file_numbered(*number));
            return owners.any(|owner| owner != file && includers.of(owner).intersects(above));
        }
        let mut others = includers.files(above).filter(|includer| *includer != file);
        others.any(|includer| self.files_with(includes.of(includer), key).iter().any(|owner| *owner != file))
    }

    /// The files with `key` that a header sees only because all of its includers do, of `most` that are tried.
    pub fn inherited_files_with(&self, header: FileId, key: Key, most: usize) -> Vec<FileId> {
        const DEEPEST: usize = 8;
        let includes = &self.graph().includes;
        let first_includers =
            std::iter::successors(Some(header), |file| self.direct_includers(*file).first().copied());
        let Some(outermost) = first_includers.skip(1).take(DEEPEST).last() else { return Vec::new() };
        let mut files = self.some_files_with(includes.of(outermost), key, most);
        files.retain(|owner| *owner != header && self.is_seen_by_includers(header, *owner));
        files
    }

    /// Whether each way up from `header` meets a file that includes `owner`, within a bounded search.
    pub fn is_seen_by_includers(&self, header: FileId, owner: FileId) -> bool {
        const MOST_CLIMBS: usize = 32;
        let includes = &self.graph().includes;
        let mut pending = vec![header];
        for _ in 0..MOST_CLIMBS {
            let Some(file) = pending.pop() else { return true };
            let includers = self.direct_includers(file);
            if includers.is_empty() {
                return false;
            }
            let lacking =
                includers.iter().filter(|includer| !includes.of(**includer).contains(includes.number(owner)));
            pending.extend(lacking.take(MOST_CLIMBS));
        }
        false
    }

    fn owners(&self, key: Key) -> &[(Key, u32)] {
        let graph = self.graph();
        let all = graph.all_keys.get_or_init(|| {
            let is_connected = |file: &FileId| {
                graph.includes.of(*file).len() > 1 || !self.direct_includers(*file).is_empty()
            };
            let keys =
                |file| self.source(file).keys.iter().map(move |key| (*key, graph.includes.number(file)));
            let mut all: Vec<_> = self.ids().filter(is_connected).flat_map(keys).collect();
            all.sort_unstable();
            all
        });
        let first = all.partition_point(|(other, _)| *other < key);
        &all[first..first + all[first..].partition_point(|(other, _)| *other == key)]
    }
}

impl IncludeGraph {
    fn signs_of_includers(&self, file: FileId) -> Option<Signs> {
        let includers = &self.includers.edges[file.position()];
        (!includers.is_empty())
            .then(|| includers.iter().map(|includer| self.signs_above[includer.position()]).collect())
    }
}
