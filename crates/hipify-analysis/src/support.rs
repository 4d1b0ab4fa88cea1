//! The support header: what HIP lacks, assembled from the pieces in `support/`.
//!
//! A piece describes itself in its opening comment. `// provides:` lists the names that call for it,
//! as converted code spells them, and `// requires:` the pieces that must come before it. One that takes effect
//! only below a library's header names that library after `// extends:`.

mod banner;
mod fingerprint;
mod header;
pub(crate) mod upkeep;

use std::ops::{BitOr, BitOrAssign};
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use banner::BANNER;
pub use banner::{above_banner, is_generated};
pub use fingerprint::fingerprint;
pub use header::Header;

/// The header's name, unless a file of the user's has it or the `support-header` setting gives another.
pub const FILE_NAME: &str = "hipify_support.h";

/// A plain C or C++ file may include the header through another, with no ROCm in sight. The
/// standard headers that HIP includes do not survive a project's `min` and `max` macros.
const RUNTIME_INCLUDE: &str = "\
#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_NVIDIA__)
#pragma push_macro(\"min\")
#pragma push_macro(\"max\")
#undef min
#undef max
#include <hip/hip_runtime.h>
#pragma pop_macro(\"min\")
#pragma pop_macro(\"max\")
#endif
";
/// The name of the piece that holds it, with which every header starts.
const RUNTIME: &str = "runtime_include";
const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/pieces.rs"));

/// A set of pieces, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pieces([u64; SOURCES.len().div_ceil(64)]);

impl Pieces {
    pub const NONE: Self = Self([0; _]);
    pub const ALL: Self = {
        let (mut all, mut at) = (Self::NONE, 0);
        while at < SOURCES.len() {
            all.0[at / 64] |= 1 << (at % 64);
            at += 1;
        }
        all
    };

    /// The piece at this position in [`SOURCES`].
    fn at(position: usize) -> Self {
        let mut piece = Self::NONE;
        piece.0[position / 64] = 1 << (position % 64);
        piece
    }

    fn at_each(positions: impl IntoIterator<Item = usize>) -> Self {
        positions.into_iter().map(Self::at).fold(Self::NONE, BitOr::bitor)
    }

    /// # Panics
    /// If `support/` has no such piece.
    pub fn named(name: &str) -> Self {
        Self::at(position(name).unwrap_or_else(|| panic!("no support piece is named {name}")))
    }

    /// The piece that provides `name`, such as `__dp4a` or `hipify::ballot`.
    pub fn providing(name: &[u8]) -> Option<Self> {
        static PROVIDERS: LazyLock<FxHashMap<&[u8], Pieces>> =
            LazyLock::new(|| provided().map(|(name, piece)| (name.as_bytes(), piece)).collect());
        PROVIDERS.get(name).copied()
    }

    /// The names that pieces provide in `namespace`, without it.
    pub(crate) fn members_of(namespace: &str) -> impl Iterator<Item = (&'static str, Self)> {
        provided()
            .filter_map(move |(name, piece)| Some((name.strip_prefix(namespace)?.strip_prefix("::")?, piece)))
    }

    /// The pieces in a support header, or `None` if the file is not one.
    pub fn in_header(text: &[u8]) -> Option<Self> {
        banner::of_support_header(text).map(|_| Self::marked_in(text))
    }

    fn marked_in(text: &[u8]) -> Self {
        Self::with_names(header::marks(text).map(|(_, name, _)| name))
    }

    /// Leaves out the names that this release does not know.
    fn with_names<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        Self::at_each(names.filter_map(position))
    }

    /// With those that they require, each after them.
    fn names(self) -> impl Iterator<Item = &'static str> {
        // The order must not depend on which of the required pieces were also asked for.
        self.with_requirements().in_dependency_order().into_iter().map(|at| SOURCES[at].0)
    }

    /// Whether one of them takes effect only below the header of cooperative groups, half or bfloat16.
    pub(crate) fn extends_a_library(self) -> bool {
        static EXTENDING: LazyLock<Pieces> = LazyLock::new(|| {
            let extends = |at: usize| listed(at, "// extends:").next().is_some();
            Pieces::at_each(
                (0..SOURCES.len())
                    .filter(|at| Pieces::at(*at).in_dependency_order().into_iter().any(extends)),
            )
        });
        self.0.iter().zip(EXTENDING.0).any(|(own, extending)| own & extending != 0)
    }

    /// These pieces and those that they require.
    pub(crate) fn with_requirements(self) -> Self {
        Self::at_each(self.in_dependency_order())
    }

    /// Whether one of them defines an overload of this function of HIP's.
    pub(crate) fn declares(self, hip: &str) -> bool {
        let head = format!("hipError_t {hip}(");
        self.in_dependency_order().into_iter().any(|at| SOURCES[at].1.contains(&head))
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn contains(self, other: Self) -> bool {
        self | other == self
    }

    /// Positions in [`SOURCES`], each after those it requires.
    fn in_dependency_order(self) -> Vec<usize> {
        fn visit(at: usize, order: &mut Vec<usize>) {
            if !order.contains(&at) {
                listed(at, "// requires:").filter_map(position).for_each(|earlier| visit(earlier, order));
                order.push(at);
            }
        }
        let mut order = Vec::new();
        (0..SOURCES.len()).filter(|at| self.contains(Self::at(*at))).for_each(|at| visit(at, &mut order));
        order
    }
}

impl BitOr for Pieces {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitOrAssign for Pieces {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// The whole header.
///
/// It has no include guard, only its pieces have: one that extends a library takes effect at the
/// first inclusion after that library's header, so no file pays for a library that it does not use.
pub fn render(pieces: Pieces) -> String {
    let names = [RUNTIME].into_iter().chain(pieces.names());
    names.fold(BANNER.to_owned(), |text, name| text + "\n" + &header::marked(name))
}

/// Whether a support header gets this file name when the user chooses none.
pub fn is_usual_name(name: &str) -> bool {
    let number = name.strip_prefix(FILE_NAME.trim_end_matches(".h")).and_then(|rest| rest.strip_suffix(".h"));
    number.is_some_and(|number| number.chars().all(|letter| letter == '_' || letter.is_ascii_digit()))
}

/// A piece as a header holds it.
fn text_of(name: &str) -> Option<String> {
    let source = if name == RUNTIME { RUNTIME_INCLUDE } else { SOURCES[position(name)?].1 };
    let is_metadata =
        |line: &&str| ["// provides:", "// requires:", "// extends:"].iter().any(|key| line.starts_with(key));
    Some(source.lines().filter(|line| !is_metadata(line)).flat_map(|line| [line, "\n"]).collect())
}

fn provided() -> impl Iterator<Item = (&'static str, Pieces)> {
    (0..SOURCES.len()).flat_map(|at| listed(at, "// provides:").map(move |name| (name, Pieces::at(at))))
}

fn position(name: &str) -> Option<usize> {
    SOURCES.iter().position(|(piece, _)| *piece == name)
}

fn listed(at: usize, key: &'static str) -> impl Iterator<Item = &'static str> {
    let opening = SOURCES[at].1.lines().take_while(|line| line.starts_with("//"));
    opening.filter_map(move |line| line.strip_prefix(key)).flat_map(str::split_whitespace)
}

const INLINE_BEGIN: &str = "// Support code that hipify-ls put here: what this file uses and HIP lacks.";
const INLINE_END: &str = "// End of the support code.";

/// The pieces as a block for a file that must stand alone, without a final line end.
pub fn render_inline(pieces: Pieces) -> String {
    format!(
        "{INLINE_BEGIN}\n// Its licence is MIT OR Apache-2.0.\n{}{INLINE_END}",
        &render(pieces)[BANNER.len()..]
    )
}

/// The end of the block of [`render_inline`] that starts at `start`. The rules read a block as a comment.
pub(crate) fn inline_block_end(text: &[u8], start: usize) -> Option<usize> {
    let rest = text[start..].strip_prefix(INLINE_BEGIN.as_bytes())?;
    let length =
        memchr::memmem::find(rest, INLINE_END.as_bytes()).map_or(rest.len(), |at| at + INLINE_END.len());
    Some(start + INLINE_BEGIN.len() + length)
}

/// Where the last such block in `text` ends, and the pieces of them all.
pub fn inline_blocks(text: &[u8]) -> Option<(usize, Pieces)> {
    let start = memchr::memmem::find(text, INLINE_BEGIN.as_bytes())?;
    let end =
        memchr::memmem::rfind(text, INLINE_END.as_bytes()).filter(|end| *end > start)? + INLINE_END.len();
    Some((end, Pieces::marked_in(&text[start..end])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_is_the_same_whether_or_not_required_pieces_were_asked_for() {
        for pair in (0..SOURCES.len()).flat_map(|a| (0..a).map(move |b| Pieces::at_each([a, b]))) {
            assert!(pair.names().eq(pair.with_requirements().names()));
        }
    }
}
