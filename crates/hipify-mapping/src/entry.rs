//! One CUDA name, and what becomes of it for a given ROCm release.

use std::sync::OnceLock;

use crate::generated::{NAME_COUNT, NAMES, NOTES, TOPICS, may_be_known};
use crate::{Library, Version};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lifecycle {
    pub added: Option<Version>,
    pub deprecated: Option<Version>,
    pub removed: Option<Version>,
}

#[derive(Debug, PartialEq)]
pub struct Entry {
    pub cuda: &'static str,
    pub hip: Option<&'static str>,
    pub roc: Option<&'static str>,
    pub library: Library,
    pub topic: &'static str,
    pub cuda_life: Lifecycle,
    pub hip_life: Lifecycle,
    /// `hip_life.added` is only the first release known to have the name: say "by", not "since".
    pub added_by: bool,
    /// A closer match than `hip`, and the first release known to have it.
    pub successor: Option<(&'static str, Version)>,
    /// A caveat on the HIP name or, where there is none, what to use instead.
    pub note: Option<&'static str>,
    alternative: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Valid HIP as written.
    Same,
    Renamed(&'static str),
    NeedsRocm {
        hip: &'static str,
        release: Version,
    },
    Removed {
        hip: &'static str,
        release: Version,
    },
    /// A counterpart exists, but takes other arguments.
    Rewrite(&'static str),
    Unsupported,
}

impl Entry {
    pub fn status(&self, rocm: Version) -> Status {
        if let Some((hip, _)) = self.successor.filter(|&(_, release)| release <= rocm) {
            return Status::Renamed(hip);
        }
        let Some(hip) = self.hip else { return Status::Unsupported };
        match self.hip_life {
            Lifecycle { added: Some(release), .. } if rocm < release => Status::NeedsRocm { hip, release },
            Lifecycle { removed: Some(release), .. } if release <= rocm => Status::Removed { hip, release },
            _ if self.library == Library::Dnn => Status::Rewrite(hip),
            _ if hip == self.cuda => Status::Same,
            _ => Status::Renamed(hip),
        }
    }

    /// Reads a row as `cargo xtask codegen` writes it.
    fn decode(cuda: &'static str, row: &'static str) -> Option<Self> {
        let mut cells = row.split('|').map(|cell| Some(cell).filter(|cell| !cell.is_empty()));
        let mut next = || cells.next().flatten();
        let numbered = |texts: &[&'static str], cell: Option<&str>| Some(texts[cell?.parse::<usize>().ok()?]);
        let version = |cell: Option<&str>| cell?.parse().ok();
        let life = |[added, deprecated, removed]: [Option<&str>; 3]| Lifecycle {
            added: version(added),
            deprecated: version(deprecated),
            removed: version(removed),
        };
        Some(Self {
            cuda,
            hip: next(),
            roc: next(),
            library: next()?.parse().ok()?,
            topic: numbered(TOPICS, next())?,
            cuda_life: life([next(), next(), next()]),
            hip_life: life([next(), next(), next()]),
            added_by: next().is_some(),
            successor: next().zip(version(next())),
            note: numbered(NOTES, next()),
            alternative: next(),
        })
    }
}

pub fn name(cuda: &[u8]) -> Option<&'static Entry> {
    if !may_be_known(cuda) {
        return None;
    }
    NAMES.get_index(str::from_utf8(cuda).ok()?).map(entry)
}

/// Every entry, sorted by CUDA name.
pub fn entries() -> impl Iterator<Item = &'static Entry> {
    (0..NAME_COUNT).map(entry)
}

/// Rows are decoded on first use: ten thousand finished entries would be slow to compile, and their
/// pointers would have to be relocated at every start.
fn entry(index: usize) -> &'static Entry {
    static DECODED: [OnceLock<Box<Entry>>; NAME_COUNT] = [const { OnceLock::new() }; NAME_COUNT];
    DECODED[index].get_or_init(|| {
        let decoded = NAMES.index(index).and_then(|(cuda, row)| Entry::decode(cuda, row));
        Box::new(decoded.expect("generated rows are well formed"))
    })
}

/// The supported name closest to an unsupported one, if one does the same job.
pub fn alternative(entry: &Entry, rocm: Version) -> Option<&'static Entry> {
    // These suffixes mark a revision of a call, or its twin with 64-bit sizes.
    let plain = ["_v2", "_v3", "_v4", "V2", "_64"].iter().find_map(|suffix| entry.cuda.strip_suffix(suffix));
    let mut candidates = entry.alternative.into_iter().chain(plain).filter_map(|cuda| name(cuda.as_bytes()));
    candidates.find(|other| matches!(other.status(rocm), Status::Same | Status::Renamed(_)))
}
