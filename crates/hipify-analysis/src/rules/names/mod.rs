//! Names, by what the tables say of them.

mod deprecated;
mod in_string;
mod library_member;
mod name_clash;
mod namespace;
mod needs_rewrite;
mod needs_rocm;
mod not_in_target;
mod rename;
mod setting_macro;
mod struct_field;
mod taken_by_hip;
mod unknown;
mod unsupported;

pub(super) static RULES: super::Registry = &[
    (&deprecated::RULE, deprecated::check),
    (&in_string::RULE, in_string::check),
    (&name_clash::RULE, name_clash::check),
    (&namespace::RULE, namespace::check),
    (&needs_rewrite::RULE, needs_rewrite::check),
    (&needs_rocm::RULE, needs_rocm::check),
    (&rename::RULE, rename::check),
    (&struct_field::RULE, struct_field::check),
    (&taken_by_hip::RULE, taken_by_hip::check),
    (&unknown::RULE, unknown::check),
    (&unsupported::RULE, unsupported::check),
    (&library_member::RULE, library_member::check),
    (&not_in_target::RULE, not_in_target::check),
    (&setting_macro::RULE, setting_macro::check),
];
