//! The support header, and the rules that call for it.

mod device_rules;
mod examples;
mod hipcc;
mod project;
mod ptx_rule;
mod recorded;
mod warp_rules;
