//! `#include` lines: those that change, and those that must be added.

pub(crate) mod blas_types;
pub(crate) mod header;
mod indirect_header;
pub(super) mod placement;
mod rand_in_c;
mod renamed_file;
pub(crate) mod runtime_header;
pub(crate) mod support_header;
mod unread_file;

use hipify_mapping::Library;

use crate::Finding;

pub(super) static RULES: super::Registry = &[
    (&header::RULE, header::check),
    (&blas_types::RULE, blas_types::check),
    (&rand_in_c::RULE, rand_in_c::check),
    (&runtime_header::RULE, runtime_header::check),
    (&indirect_header::RULE, indirect_header::check),
    (&support_header::RULE, support_header::check),
    (&renamed_file::RULE, renamed_file::check),
    (&unread_file::RULE, unread_file::check),
];

/// True in every AMD build, even above the first HIP include.
pub(crate) const IF_AMD: &str = "#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)";

/// Whether fixing `finding` brings in a header that names of these libraries need.
pub(crate) fn declares_any_of(finding: &Finding, libraries: &[Library]) -> bool {
    let is_core = |library| matches!(library, Library::Runtime | Library::Driver | Library::Device);
    [&header::RULE, &blas_types::RULE, &rand_in_c::RULE, &indirect_header::RULE, &runtime_header::RULE]
        .contains(&finding.rule)
        && finding
            .library
            .is_some_and(|library| libraries.contains(&library) || is_core(library) && !libraries.is_empty())
}
