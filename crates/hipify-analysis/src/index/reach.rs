//! Which files each file reaches through includes, or through includers.
//!
//! Files are numbered in the order in which a depth-first search leaves them. What a file reaches is then a few runs of
//! numbers, even in a long chain of includes or below a header that includes all others.

use std::ops::Range;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::DfsPostOrder;

use super::{FileId, Signs};

/// Sorted runs of the numbers of one [`Reach`].
#[derive(Clone, Debug, Default)]
pub(crate) struct FileSet(Vec<Range<u32>>);

impl FileSet {
    fn new(mut runs: Vec<Range<u32>>) -> Self {
        runs.sort_unstable_by_key(|run| run.start);
        runs.dedup_by(|later, earlier| {
            let touches = later.start <= earlier.end;
            earlier.end = if touches { earlier.end.max(later.end) } else { earlier.end };
            touches
        });
        Self(runs)
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|run| run.len()).sum()
    }

    pub(super) fn contains(&self, number: u32) -> bool {
        self.0.get(self.0.partition_point(|run| run.end <= number)).is_some_and(|run| run.start <= number)
    }

    pub(super) fn runs(&self) -> &[Range<u32>] {
        &self.0
    }

    pub(super) fn intersects(&self, other: &Self) -> bool {
        let meets = |run: &Range<u32>| {
            other
                .0
                .get(other.0.partition_point(|it| it.end <= run.start))
                .is_some_and(|it| it.start < run.end)
        };
        self.0.iter().any(meets)
    }
}

#[derive(Debug, Default)]
pub(super) struct Reach {
    pub edges: Vec<Vec<FileId>>,
    numbers: Vec<u32>,
    by_number: Vec<FileId>,
    /// Files that reach each other, after all that they reach. Most stand alone.
    cycles: Vec<Vec<FileId>>,
    /// For each file, itself and all that it reaches.
    reached: Vec<FileSet>,
}

impl Reach {
    pub fn new(edges: Vec<Vec<FileId>>) -> Self {
        let mut graph = DiGraph::<(), ()>::with_capacity(edges.len(), edges.len());
        let nodes: Vec<_> = edges.iter().map(|_| graph.add_node(())).collect();
        let mut is_root = vec![true; edges.len()];
        for (from, targets) in nodes.iter().zip(&edges) {
            for to in targets {
                graph.add_edge(*from, nodes[to.position()], ());
                is_root[to.position()] = false;
            }
        }
        let file = |node: NodeIndex| FileId(node.index() as u32);
        let (mut search, mut by_number) = (DfsPostOrder::empty(&graph), Vec::new());
        for start in nodes.iter().filter(|node| is_root[node.index()]).chain(&nodes) {
            search.move_to(*start);
            by_number.extend(std::iter::from_fn(|| search.next(&graph)).map(file));
        }
        let mut numbers = vec![0; edges.len()];
        by_number.iter().zip(0..).for_each(|(file, number)| numbers[file.position()] = number);
        let cycles =
            kosaraju_scc(&graph).into_iter().map(|cycle| cycle.into_iter().map(file).collect()).collect();
        let mut reach =
            Self { reached: vec![FileSet::default(); edges.len()], edges, numbers, by_number, cycles };
        for cycle in &reach.cycles {
            let own = cycle.iter().map(|file| reach.number(*file)).map(|number| number..number + 1);
            let targets = cycle.iter().flat_map(|file| &reach.edges[file.position()]);
            let set =
                FileSet::new(targets.flat_map(|to| reach.of(*to).0.iter().cloned()).chain(own).collect());
            cycle.iter().for_each(|file| reach.reached[file.position()] = set.clone());
        }
        reach
    }

    /// `file` and all that it reaches.
    pub fn of(&self, file: FileId) -> &FileSet {
        &self.reached[file.position()]
    }

    pub fn of_all(&self, files: impl Iterator<Item = FileId>) -> FileSet {
        FileSet::new(files.flat_map(|file| self.of(file).0.iter().cloned()).collect())
    }

    pub fn number(&self, file: FileId) -> u32 {
        self.numbers[file.position()]
    }

    pub fn files<'r>(&'r self, set: &'r FileSet) -> impl Iterator<Item = FileId> + 'r {
        set.0.iter().flat_map(|run| &self.by_number[run.start as usize..run.end as usize]).copied()
    }

    pub fn file_numbered(&self, number: u32) -> FileId {
        self.by_number[number as usize]
    }

    /// Every file, each after those that it reaches, cycles aside.
    pub fn targets_first(&self) -> impl Iterator<Item = FileId> {
        self.cycles.iter().flatten().copied()
    }

    /// For each file, the signs of itself and of all that it reaches.
    pub fn spread(&self, own: impl Fn(FileId) -> Signs) -> Vec<Signs> {
        self.combine(own, Signs::union)
    }

    /// For each file, the values of itself and of all that it reaches, joined. The default value must change no other.
    pub fn combine<T: Copy + Default>(&self, own: impl Fn(FileId) -> T, join: fn(T, T) -> T) -> Vec<T> {
        let mut joined = vec![T::default(); self.edges.len()];
        for cycle in &self.cycles {
            let reached =
                cycle.iter().flat_map(|file| &self.edges[file.position()]).map(|to| joined[to.position()]);
            let value = reached.chain(cycle.iter().map(|file| own(*file))).fold(T::default(), join);
            cycle.iter().for_each(|file| joined[file.position()] = value);
        }
        joined
    }
}
