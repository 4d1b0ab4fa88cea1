//! What compiles for AMD and may misbehave. These rules read both spellings, so that their warnings
//! outlast the conversion.

mod compute_capability;
mod enum_number;
mod fp8;
mod launch_bounds;
mod library_in_string;
mod pair_comparison;
mod rtc_option;
mod shared_memory;
mod source_in_string;
mod spin_lock;
mod texture_read;
mod unsupported_value;
mod version_number;

pub(super) static RULES: super::Registry = &[
    (&compute_capability::RULE, compute_capability::check),
    (&enum_number::RULE, enum_number::check),
    (&fp8::RULE, fp8::check),
    (&launch_bounds::RULE, launch_bounds::check),
    (&library_in_string::RULE, library_in_string::check),
    (&pair_comparison::RULE, pair_comparison::check),
    (&rtc_option::RULE, rtc_option::check),
    (&shared_memory::RULE, shared_memory::check),
    (&source_in_string::RULE, source_in_string::check),
    (&spin_lock::RULE, spin_lock::check),
    (&texture_read::RULE, texture_read::check),
    (&unsupported_value::RULE, unsupported_value::check),
    (&version_number::RULE, version_number::check),
];
