//! The file's includes, and what they and its includers say about it.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use hipify_mapping::Library;

use super::{Model, Token};
use crate::FileKind;
use crate::index::{FileId, Key, RuntimeNeed, RuntimeUse, Signs, narrowed_warp_use};
use crate::syntax::DirectiveKind;

pub(crate) struct Include<'m> {
    /// With forward slashes.
    pub path: Cow<'m, str>,
    pub quoted: bool,
    /// Between the delimiters.
    pub bytes: Range<usize>,
    /// From the `#` to past the line end.
    pub line: Range<usize>,
    /// From the `#` to the last token.
    pub directive: Range<usize>,
}

impl Model<'_> {
    /// Those in inactive regions too.
    pub fn all_includes(&self) -> impl Iterator<Item = Include<'_>> {
        let syntax = &self.reading.syntax;
        syntax.includes().map(|include| Include {
            path: include.path,
            quoted: include.quoted,
            bytes: include.range,
            line: include.directive.bytes.clone(),
            directive: syntax.span(include.directive.tokens.clone()),
        })
    }

    /// Each `#include` line, those whose path is a macro too.
    pub fn include_directives(&self) -> impl Iterator<Item = Range<usize>> {
        let includes = self.reading.syntax.directives.iter().filter(|it| it.kind == DirectiveKind::Include);
        includes.map(|directive| directive.bytes.clone())
    }

    /// Whether its name says that other files include it.
    pub fn is_header(&self) -> bool {
        self.kind == FileKind::Header
            || self.path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("cuh"))
    }

    /// The includes that an AMD build may read.
    pub fn includes(&self) -> impl Iterator<Item = Include<'_>> {
        self.all_includes().filter(|include| !self.is_inactive(include.bytes.start))
    }

    /// The project's file that an include means.
    pub fn resolve(&self, include: &Include) -> Option<FileId> {
        self.index.resolve(self.path, &include.path, include.quoted)
    }

    pub fn own_signs(&self) -> Signs {
        self.reading.summary.signs
    }

    /// Of this file and of those that it includes.
    pub fn visible_signs(&self) -> Signs {
        self.own_signs() | self.signs_below
    }

    /// Of the files that include this one; `None` if there are none.
    pub fn signs_above(&self) -> Option<Signs> {
        self.index.signs_above(self.id?)
    }

    /// Of the files that include this one, and of all that those include.
    pub fn signs_around(&self) -> Signs {
        self.id.map_or(Signs::empty(), |id| self.index.signs_around(id))
    }

    /// Whether another file that is compiled with this one has `sign`.
    pub fn is_compiled_with(&self, sign: Signs) -> bool {
        (self.signs_below | self.signs_around()).contains(sign) && self.other_file_has(Key::sign(sign))
    }

    /// Whether a header of `library` is included, in either spelling, here or through the project's headers.
    pub fn sees_library(&self, library: Library) -> bool {
        self.visible_signs().contains(Signs::library(library))
            || matches!(library, Library::Runtime | Library::Device) && self.is_gpu_code()
    }

    /// Whether this header is included, here or through the project's headers.
    pub fn sees_include(&self, path: &str) -> bool {
        self.reading.summary.includes.iter().any(|include| *include.path == *path)
            || self
                .index
                .files_with(&self.included, Key::included(path))
                .iter()
                .any(|file| Some(*file) != self.id)
    }

    /// Whether nvcc or hipcc compiles this file, rather than a host compiler alone.
    pub fn is_gpu_code(&self) -> bool {
        matches!(self.kind, FileKind::Cuda | FileKind::Hip)
            || self.own_signs().contains(Signs::KERNEL)
            || self.mentions("__device__")
            || self.signs_above().is_some_and(|above| above.contains(Signs::GPU_SOURCE))
    }

    /// Whether it includes a header of the project's that is not among its files.
    pub fn has_unknown_headers(&self) -> bool {
        self.reading.summary.includes.iter().any(|include| {
            include.quoted
                && hipify_mapping::include(&include.path).is_none()
                && !include.path.starts_with("hip")
                && self.index.resolve(self.path, &include.path, true).is_none()
        })
    }

    /// Whether another file of the same compilation, or the build, may define this macro.
    pub fn is_defined_elsewhere(&self, name: &str) -> bool {
        self.index.build_defines(name) || self.is_defined_in_other_source(name)
    }

    pub fn is_defined_in_other_source(&self, name: &str) -> bool {
        self.other_file_has(Key::defined(name.as_bytes()))
    }

    /// Whether another file of the same compilation declares this name outside functions.
    pub fn is_declared_in_other_source(&self, name: &str) -> bool {
        self.other_file_has(Key::declared(name.as_bytes()))
    }

    fn other_file_has(&self, key: Key) -> bool {
        self.index.files_with(&self.included, key).iter().any(|file| Some(*file) != self.id)
            || self.id.is_some_and(|id| self.index.is_compiled_with(id, key))
    }

    /// The file whose `#define cudaX hipX` lines map this one's names.
    pub fn find_shim(&self) -> Option<&Path> {
        let shim = self.origins_with_sign(Signs::SHIM).next()?;
        Some(shim.header.map_or(self.path, |header| self.index.path(header)))
    }

    /// The first use of the support header's 32-lane warps.
    pub fn narrowed_warp_use(&self) -> Option<Token<'_>> {
        narrowed_warp_use(&self.reading.syntax).map(|at| self.own().token(at))
    }

    /// The include or the token that needs HIP's runtime header, if this file must get an include of it.
    pub fn runtime_header_need(&self) -> Option<Range<usize>> {
        let (summary, signs_below) = (&self.reading.summary, self.signs_below);
        let file = RuntimeUse { summary, kind: self.kind, signs_below, signs_above: self.signs_above() };
        match self.index.runtime_need(self.path, &file)? {
            RuntimeNeed::OwnCode => self.reading.first_runtime_use().map(|at| self.reading.syntax.range(at)),
            RuntimeNeed::Include(number) => self.includes().nth(number).map(|include| include.bytes),
        }
    }
}
