//! What breaks because HIP's types differ from CUDA's, or merge several of them.

mod case_label;
mod device_pointer;
mod device_properties;
mod half_cast;
mod handle_as_integer;
mod member_order;
mod overload_collision;
mod state_storage;
mod struct_tag;

pub(super) static RULES: super::Registry = &[
    (&case_label::RULE, case_label::check),
    (&device_pointer::RULE, device_pointer::check),
    (&device_properties::RULE, device_properties::check),
    (&handle_as_integer::RULE, handle_as_integer::check),
    (&overload_collision::RULE, overload_collision::check),
    (&half_cast::RULE, half_cast::check),
    (&member_order::RULE, member_order::check),
    (&state_storage::RULE, state_storage::check),
    (&struct_tag::RULE, struct_tag::check),
];
