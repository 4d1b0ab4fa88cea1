//! Preprocessor tests, which read NVIDIA's macros as undefined on AMD and so go wrong silently.

mod arch_guard;
mod branch_choice;
mod branch_contents;
mod compiler_guard;
mod header_guard;
mod posed_target;
mod undefined_guard;
mod version_guard;

pub(crate) use branch_choice::choose_branches;

/// The tests of architectures and versions depend on the other proposals, so [`choose_branches`] adds theirs.
pub(super) static RULES: super::Registry = &[
    (&compiler_guard::RULE, compiler_guard::check),
    (&header_guard::RULE, header_guard::check),
    (&undefined_guard::RULE, undefined_guard::check),
    (&arch_guard::RULE, arch_guard::check),
    (&version_guard::RULE, version_guard::check),
];
