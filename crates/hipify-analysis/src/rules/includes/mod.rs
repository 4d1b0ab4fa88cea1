//! `#include` lines: those that change, and those that must be added.

mod blas_types;
mod header;
mod header_need;
mod indirect_header;
pub(crate) mod port_mark;
mod rand_in_c;
mod renamed_file;
mod runtime_header;
mod support_header;
mod support_path;
mod unread_file;
mod windows_spelling;

pub(super) static RULES: super::Registry = &[
    (&header::RULE, header::check),
    (&blas_types::RULE, blas_types::check),
    (&rand_in_c::RULE, rand_in_c::check),
    (&runtime_header::RULE, runtime_header::check),
    (&indirect_header::RULE, indirect_header::check),
    (&port_mark::RULE, port_mark::check),
    (&support_header::RULE, support_header::check),
    (&renamed_file::RULE, renamed_file::check),
    (&support_path::RULE, support_path::check),
    (&unread_file::RULE, unread_file::check),
    (&header_need::RULE, header_need::check),
    (&windows_spelling::RULE, windows_spelling::check),
];
