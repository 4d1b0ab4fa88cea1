//! The macros under which hipBLAS takes cuBLAS's argument types.

use std::collections::BTreeSet;

use hipify_mapping::{BEHAVIOURS, Behaviour, Entry, Library};

use super::File;

const V2: &str = "HIPBLAS_V2";

/// The macro that a use of this name needs.
pub(crate) fn switch_for(entry: &Entry) -> Option<&'static str> {
    let routine = entry.cuda.strip_prefix("cublas").filter(|_| entry.library == Library::Blas)?;
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| routine.starts_with(prefix));
    if starts(&["Hgemm"]) {
        return Some("HIPBLAS_USE_HIP_HALF");
    }
    let is_complex = starts(&["C", "Z", "Sca", "Scn", "Dz", "Ic", "Iz"]) && !starts(&["Create", "Scal"]);
    (is_complex || routine.contains("Ex") || routine == "DataType_t").then_some(V2)
}

/// The macros that the project needs and this file does not define.
pub(crate) fn needed(file: &File) -> Vec<&'static str> {
    if file.settings.roc {
        return Vec::new();
    }
    let used = file.api_words().filter_map(|word| word.entry).chain(file.index.used_names().iter().copied());
    let switches: BTreeSet<_> = used.filter_map(switch_for).collect();
    let is_needed = |switch: &&str| {
        !file.mentions(switch) && BEHAVIOURS.find(switch, Behaviour::Switch, file.settings.rocm).is_some()
    };
    switches.into_iter().filter(is_needed).collect()
}

/// The lines that go above an include of hipBLAS.
pub(crate) fn definitions(file: &File) -> String {
    needed(file).iter().map(|switch| format!("#define {switch} 1{}", file.line_end())).collect()
}
