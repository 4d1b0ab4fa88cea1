//! Preprocessor tests, which read NVIDIA's macros as undefined on AMD and so go wrong silently.

mod arch_guard;
mod arm;
mod choice;
mod compiler_guard;
mod condition;
mod dormant;
mod header_guard;
mod undefined_guard;
mod version_guard;

pub(super) use choice::choose_arms;
pub(super) use dormant::soften_dormant_errors;

/// The tests of architectures and versions depend on the other findings, so [`choose_arms`] adds theirs.
pub(super) static RULES: super::Registry = &[
    (&compiler_guard::RULE, compiler_guard::check),
    (&header_guard::RULE, header_guard::check),
    (&undefined_guard::RULE, undefined_guard::check),
    (&arch_guard::RULE, arch_guard::check),
    (&version_guard::RULE, version_guard::check),
];
