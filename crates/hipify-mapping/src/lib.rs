//! Which CUDA names have a HIP equivalent, and since when. Knows nothing of syntax or files.
//!
//! The tables are compiled from `mapping-data/` by `cargo xtask codegen`. Most of their facts come from
//! the support tables of AMD's HIPIFY; see `NOTICE`.

pub mod build;
mod entry;
#[rustfmt::skip]
mod generated;
mod include;
mod library;
mod scheme;
mod scope;
mod version;

pub use entry::{Entry, Lifecycle, Status, alternative, entries, name};
pub use generated::{FIELDS, NAMESPACES, may_be_known};
pub use include::{Include, IncludeTarget, include, include_guard, include_guards, included_paths};
pub use library::Library;
pub use scheme::{Family, family, naming_scheme, stem};
pub use scope::{Field, Namespace};
pub use version::Version;
