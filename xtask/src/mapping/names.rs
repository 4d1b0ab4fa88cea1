//! Merges the files that speak of names: AMD's tables, newer releases, additions, corrections and notes.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use hipify_mapping::{Library, Lifecycle, Version};

use super::tsv::{self, Row};

/// In a correction's target column: the name leaves the tables.
const DROP: &str = "(drop)";

#[derive(Clone, Default)]
pub struct Target {
    pub hip: Option<String>,
    pub life: Lifecycle,
    pub added_by: bool,
}

pub struct Name {
    pub library: Library,
    pub topic: String,
    pub life: Lifecycle,
    pub target: Target,
    pub roc: Option<String>,
    pub successor: Option<Target>,
    pub note: Option<String>,
    pub alternative: Option<String>,
}

type Names = BTreeMap<String, Name>;

/// The life of each HIP name, as AMD's tables give it.
type Lives = BTreeMap<String, Lifecycle>;

pub fn load() -> Result<Names> {
    let mut names = imported()?;
    let lives: Lives =
        names.values().filter_map(|name| Some((name.target.hip.clone()?, name.target.life))).collect();
    for row in tsv::read("additions.tsv")? {
        let name = Name { target: target(&row, &lives)?, ..unmapped(&row, library(&row)?)? };
        let earlier = names.insert(row.required("cuda")?.to_owned(), name);
        ensure!(earlier.is_none(), "{}: the name has a row already; remove or correct it", row.place);
    }
    for row in tsv::read("newer.tsv")? {
        let newer = target(&row, &lives)?;
        for cuda in row.words("cuda")? {
            let name = names.entry(cuda).or_insert(unmapped(&row, library(&row)?)?);
            if name.target.hip.is_none() {
                name.target = newer.clone();
            } else if name.target.hip != newer.hip {
                name.successor = Some(newer.clone());
            }
        }
    }
    for row in tsv::read("corrections.tsv")? {
        correct(&mut names, &row, &lives)?;
    }
    for row in tsv::read("notes.tsv")? {
        annotate(&mut names, &row)?;
    }
    Ok(names)
}

fn imported() -> Result<Names> {
    let mut names = Names::new();
    for library in Library::all() {
        let file = format!("amd/{}.tsv", library.key());
        if !super::data_dir().join(&file).exists() {
            continue;
        }
        for row in tsv::read(&file)? {
            let hip = row.get("hip").map(str::to_owned);
            let target = Target { hip, life: life(&row, "hip")?, added_by: false };
            names.insert(row.required("cuda")?.to_owned(), Name { target, ..unmapped(&row, library)? });
        }
    }
    Ok(names)
}

fn unmapped(row: &Row, library: Library) -> Result<Name> {
    Ok(Name {
        library,
        topic: row.get("topic").unwrap_or("Data types").to_owned(),
        life: life(row, "cuda")?,
        target: Target::default(),
        roc: row.get("roc").map(str::to_owned),
        successor: None,
        note: None,
        alternative: None,
    })
}

fn library(row: &Row) -> Result<Library> {
    row.parsed("library")?.with_context(|| format!("{}: `library` is empty", row.place))
}

fn life(row: &Row, side: &str) -> Result<Lifecycle> {
    Ok(Lifecycle {
        added: row.parsed(&format!("{side}-added"))?,
        deprecated: row.parsed(&format!("{side}-deprecated"))?,
        removed: row.parsed(&format!("{side}-removed"))?,
    })
}

/// A target that AMD's tables list for another name has the life given there, unless `by` is earlier.
fn target(row: &Row, lives: &Lives) -> Result<Target> {
    let Some(hip) = row.target()? else { return Ok(Target::default()) };
    let mut life = lives.get(hip).copied().unwrap_or_default();
    let by = row.parsed::<Version>("by")?.filter(|&by| life.added.is_none_or(|added| by < added));
    life.added = row.parsed("since")?.or(by).or(life.added);
    Ok(Target { hip: Some(hip.to_owned()), life, added_by: by.is_some() })
}

fn correct(names: &mut Names, row: &Row, lives: &Lives) -> Result<()> {
    row.required("reason")?;
    for cuda in row.words("cuda")? {
        let name = names.get_mut(&cuda).with_context(|| format!("{}: there is no {cuda}", row.place))?;
        if row.get("hip") == Some(DROP) {
            names.remove(&cuda);
        } else {
            name.target = target(row, lives)?;
            name.target.life.removed = row.parsed("removed")?.or(name.target.life.removed);
        }
    }
    Ok(())
}

/// A note for one name wins over one for a pattern, and a pattern passes over names that have a target.
fn annotate(names: &mut Names, row: &Row) -> Result<()> {
    let pattern = row.required("cuda")?;
    let alternative = row.get("alternative");
    ensure!(alternative.is_none_or(|cuda| names.contains_key(cuda)), "{}: unknown alternative", row.place);
    let glob = globset::Glob::new(pattern).with_context(|| row.place.clone())?.compile_matcher();
    let mut used = false;
    for (cuda, name) in names.iter_mut().filter(|(cuda, _)| glob.is_match(cuda)) {
        if cuda == pattern || (name.note.is_none() && name.target.hip.is_none()) {
            name.note = row.get("note").map(str::to_owned);
            name.alternative = alternative.map(str::to_owned);
            used = true;
        }
    }
    ensure!(used, "{}: no name gets this note", row.place);
    Ok(())
}
