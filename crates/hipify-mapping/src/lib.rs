//! What each ROCm release has and does, against CUDA. Knows nothing of syntax or files.
//!
//! The tables are compiled from `mapping-data/` by `cargo xtask codegen`. Most of their facts come from
//! the support tables of AMD's HIPIFY; see `NOTICE`.

pub mod build;
mod difference;
mod entry;
mod file_owner;
#[rustfmt::skip]
mod generated;
mod gpu;
mod hip_name;
mod include;
mod library;
mod release;
mod scheme;
mod scope;
mod signature;
mod version;

pub use difference::{Behaviour, Difference, HeaderNeed, Table, TypeTrait};
pub use entry::{Entry, Lifecycle, Status, alternative, entries, name};
pub use file_owner::file_owner;
pub use generated::{BEHAVIOURS, FIELDS, HEADER_NEEDS, NAMESPACES, SETTING_MACROS, TYPES, may_be_known};
pub use gpu::Gpu;
pub use hip_name::{HipName, source_of, sources_of};
pub use include::{Include, IncludeTarget, include, include_guard, include_guards, included_paths};
pub use library::Library;
pub use release::{Release, Releases};
pub use scheme::{Family, family, naming_scheme, stem};
pub use scope::{Field, Layout, Member, Namespace, layout, member, members};
pub use signature::{CallForm, FormCondition, Hint, Parameter, ParameterKind, call_forms, hint, parameters};
pub use version::Version;
