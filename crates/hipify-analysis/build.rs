//! Embeds every file of `support/`, so that a new piece needs no registry line.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=support");
    let mut names = Vec::new();
    for entry in fs::read_dir("support")? {
        let file = entry?.file_name();
        names.extend(file.to_string_lossy().strip_suffix(".h").map(str::to_owned));
    }
    names.sort();
    let rows: String = names
        .iter()
        .map(|name| {
            format!(r#"("{name}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/support/{name}.h"))),"#)
        })
        .collect();
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("pieces.rs"), format!("&[{rows}]"))
}
