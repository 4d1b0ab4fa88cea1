//! Who includes whom. With no compile database, an include that is not beside its includer goes to the
//! nearest file whose path ends the same way.

use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashMap;

use super::Project;

impl Project {
    /// The file that `#include` of `path` in the file `from` most likely means.
    pub(crate) fn resolve(&self, from: &Path, path: &str, quoted: bool) -> Option<usize> {
        let file_name = path.rsplit('/').next()?;
        let candidates = self.by_file_name().get(file_name.as_bytes())?;
        if quoted && let Some(beside) = self.index_of(&normalized(&from.parent()?.join(path))) {
            return Some(beside).filter(|index| self.path(*index) != from);
        }
        // A project file that shares the name of a CUDA header hides it only from its own folder.
        if hipify_mapping::include(path).is_some() {
            return None;
        }
        let tail = normalized(Path::new(path));
        let shared = |index: usize| self.path(index).iter().zip(from).take_while(|(a, b)| a == b).count();
        let matching = candidates
            .iter()
            .copied()
            .filter(|index| self.path(*index).ends_with(&tail) && self.path(*index) != from);
        matching.max_by_key(|index| (shared(*index), std::cmp::Reverse(self.path(*index).as_os_str().len())))
    }

    fn by_file_name(&self) -> &FxHashMap<Vec<u8>, Vec<usize>> {
        self.by_file_name.get_or_init(|| {
            let mut map: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for (index, (path, _)) in self.files.iter().enumerate() {
                map.entry(path.file_name().unwrap_or_default().as_encoded_bytes().to_vec())
                    .or_default()
                    .push(index);
            }
            map
        })
    }

    fn includes_of(&self, index: usize) -> &[usize] {
        self.includes[index].get_or_init(|| {
            let includes = self.source(index).includes.iter();
            includes.filter_map(|(path, quoted)| self.resolve(self.path(index), path, *quoted)).collect()
        })
    }

    pub(crate) fn includers_of(&self, index: usize) -> &[usize] {
        let includers = self.includers.get_or_init(|| {
            let mut includers = vec![Vec::new(); self.files.len()];
            for includer in 0..self.files.len() {
                self.includes_of(includer).iter().for_each(|included| includers[*included].push(includer));
            }
            includers
        });
        &includers[index]
    }

    /// `files` and all that they include.
    pub(crate) fn with_includes(&self, files: impl IntoIterator<Item = usize>) -> Vec<usize> {
        self.reach(files, |index| self.includes_of(index))
    }

    /// `file` and all that include it.
    pub(crate) fn with_includers(&self, file: usize) -> Vec<usize> {
        self.reach([file], |index| self.includers_of(index))
    }

    fn reach<'s>(
        &'s self,
        from: impl IntoIterator<Item = usize>,
        next: impl Fn(usize) -> &'s [usize],
    ) -> Vec<usize> {
        let mut seen = vec![false; self.files.len()];
        let mut is_new = |index: &usize| !std::mem::replace(&mut seen[*index], true);
        let mut reached: Vec<_> = from.into_iter().filter(&mut is_new).collect();
        let mut done = 0;
        while let Some(&index) = reached.get(done) {
            reached.extend(next(index).iter().copied().filter(&mut is_new));
            done += 1;
        }
        reached
    }

    /// The files with declarations that a header sees only because all of its includers do.
    pub(crate) fn inherited_by(&self, header: usize) -> &[usize] {
        let inherited = self.inherited.get_or_init(|| {
            let mut inherited: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for declarer in (0..self.files.len()).filter(|index| self.source(*index).shadows_cuda()) {
                self.heirs(declarer)
                    .into_iter()
                    .for_each(|heir| inherited.entry(heir).or_default().push(declarer));
            }
            inherited
        });
        inherited.get(&header).map_or(&[], Vec::as_slice)
    }

    fn heirs(&self, declarer: usize) -> Vec<usize> {
        let mut seers = self.with_includers(declarer);
        let direct = seers.len();
        // How many includers of a header are not yet known to see the declarations.
        let mut blind: FxHashMap<usize, usize> = seers.iter().map(|seer| (*seer, 0)).collect();
        let mut done = 0;
        while let Some(&seer) = seers.get(done) {
            for &header in self.includes_of(seer) {
                let count = blind.entry(header).or_insert_with(|| self.includers_of(header).len());
                seers.extend((*count == 1).then_some(header));
                *count = count.saturating_sub(1);
            }
            done += 1;
        }
        seers.split_off(direct)
    }

    /// Whether a file that nvcc or hipcc compiles includes this one.
    pub(crate) fn is_reached_by_gpu_compiler(&self, index: usize) -> bool {
        let reached = self.reached_by_gpu_compiler.get_or_init(|| {
            let mut reached = vec![false; self.files.len()];
            let sources = (0..self.files.len()).filter(|index| self.source(*index).is_gpu_source);
            self.with_includes(sources).into_iter().for_each(|index| reached[index] = true);
            reached
        });
        reached[index]
    }
}

/// Without `.` and `..`; those that would leave the root are dropped.
fn normalized(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => drop(result.pop()),
            Component::Normal(name) => result.push(name),
            _ => {}
        }
    }
    result
}
