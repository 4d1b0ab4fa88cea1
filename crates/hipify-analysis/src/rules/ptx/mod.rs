pub(super) static RULES: super::Registry = &[];
