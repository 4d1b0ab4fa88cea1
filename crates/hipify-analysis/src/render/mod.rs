//! Turns the proposals that stand into findings with edits: for a conversion, or for one source that builds for both
//! vendors. Nothing here knows which rule made a proposal.

mod compat_header;
mod conversion;
pub(crate) mod needs_edit;
mod one_source;
mod support_include;

pub use compat_header::CompatHeader;
pub(crate) use conversion::conversion;
pub(crate) use one_source::one_source;
pub(crate) use support_include::SupportInclude;
