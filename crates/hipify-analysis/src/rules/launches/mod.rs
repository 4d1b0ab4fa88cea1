//! Kernel launches, and the spellings of `style = "macros"`.

mod builtin_macros;
mod device_launch;
pub(crate) mod launch_macro;
mod redeclared_builtin;
mod spaced_chevrons;

pub(super) static RULES: super::Registry = &[
    (&redeclared_builtin::RULE, redeclared_builtin::check),
    (&launch_macro::RULE, launch_macro::check),
    (&spaced_chevrons::RULE, spaced_chevrons::check),
    (&builtin_macros::RULE, builtin_macros::check),
    (&device_launch::RULE, device_launch::check),
];
