//! What breaks because HIP's types differ from CUDA's, or merge several of them.

mod case_label;
mod device_pointer;
mod device_properties;
mod handle_as_integer;
mod overload_collision;

pub(super) static RULES: super::Registry = &[
    (&case_label::RULE, case_label::check),
    (&device_pointer::RULE, device_pointer::check),
    (&device_properties::RULE, device_properties::check),
    (&handle_as_integer::RULE, handle_as_integer::check),
    (&overload_collision::RULE, overload_collision::check),
];
