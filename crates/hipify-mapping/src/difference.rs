//! How HIP's functions, values, types and headers differ from CUDA's, although their names pair up.

use crate::{Releases, Version};

/// Rows about HIP's names, sorted by name.
pub struct Table<Kind: 'static>(pub(crate) &'static [Difference<Kind>]);

#[derive(Debug)]
pub struct Difference<Kind> {
    pub hip: &'static str,
    pub kind: Kind,
    pub releases: Releases,
    /// Its meaning depends on the kind.
    pub value: Option<&'static str>,
    /// The one function whose calls the row is about.
    pub within: Option<&'static str>,
    pub note: &'static str,
}

impl<Kind: PartialEq + Copy> Table<Kind> {
    /// The rows for every release.
    pub fn rows(&self) -> &'static [Difference<Kind>] {
        self.0
    }

    pub fn about(
        &self,
        hip: &str,
        rocm: Version,
    ) -> impl Iterator<Item = &'static Difference<Kind>> + use<Kind> {
        rows_named(self.0, hip, |row| row.hip).iter().filter(move |row| row.releases.contains(rocm))
    }

    pub fn find(&self, hip: &str, kind: Kind, rocm: Version) -> Option<&'static Difference<Kind>> {
        self.about(hip, rocm).find(|row| row.kind == kind)
    }

    pub fn of_kind(
        &self,
        kind: Kind,
        rocm: Version,
    ) -> impl Iterator<Item = &'static Difference<Kind>> + use<Kind> {
        self.0.iter().filter(move |row| row.kind == kind && row.releases.contains(rocm))
    }
}

/// The rows of a sorted table that have this name.
pub(crate) fn rows_named<Row>(
    rows: &'static [Row],
    name: &str,
    key: fn(&Row) -> &'static str,
) -> &'static [Row] {
    let rest = &rows[rows.partition_point(|row| key(row) < name)..];
    &rest[..rest.iter().take_while(|row| key(row) == name).count()]
}

/// What a function, value or macro does. `mapping-data/behaviours.tsv` explains each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    Fails,
    DoesNothing,
    NotExported,
    Refused,
    Overloaded,
    OtherResult,
    DeclaredElsewhere,
    DeviceOnly,
    Switch,
    CallsConstPredicate,
    RenamedPerThread,
    MostElements,
    MissingProperty,
    OtherProperty,
    OldLayout,
}

/// `mapping-data/types.tsv` explains each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeTrait {
    Renumbered,
    Pointer,
    Macro,
    Typedef,
    Constructed,
    Overaligned,
    PlainChar,
    NotTrivial,
    CudaFp8,
}

/// `mapping-data/header-needs.tsv` explains each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeaderNeed {
    Clang,
    Cxx,
    Header,
    HalfInC,
}
