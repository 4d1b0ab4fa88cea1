//! Fills `corpus/` with the rules' examples.

use std::path::Path;

use hipify_analysis::{FileKind, Rule};

fn main() -> std::io::Result<()> {
    for rule in Rule::all() {
        let is_source = FileKind::of(Path::new(rule.example.file)).is_some_and(FileKind::is_source);
        for (index, text) in rule.look_alikes.iter().chain([&rule.example.before]).enumerate() {
            let statement =
                text.split_once("asm").and_then(|(_, rest)| rest.split_once('(')?.1.split_once(");"));
            let seeds = [
                ("source", is_source.then_some(*text)),
                ("edits", is_source.then_some(*text)),
                ("build_files", (!is_source).then_some(*text)),
                ("ptx", statement.map(|(inside, _)| inside)),
            ];
            for (target, seed) in seeds.into_iter().filter_map(|(target, seed)| Some((target, seed?))) {
                let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
                std::fs::create_dir_all(&folder)?;
                std::fs::write(folder.join(format!("{}-{index}", rule.code)), seed)?;
            }
        }
    }
    Ok(())
}
