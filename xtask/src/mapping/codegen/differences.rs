//! Compiles the tables that say what each release and each GPU has and does.

use anyhow::{Context, Result, bail};
use hipify_mapping::{Releases, Version};

use super::{advice, slice, variant};
use crate::mapping::tsv::{self, Row};

pub fn source() -> Result<String> {
    let table = |name: &str, kind: &str, file: &str| -> Result<String> {
        let rows = elements(file, "hip", |hip, row| difference(hip, kind, row))?;
        Ok(format!("pub static {name}: Table<{kind}> = Table(&[\n{rows}]);\n\n"))
    };
    let sorted = |item: &str, file: &str, column: &str, element: fn(&str, &Row) -> Result<String>| {
        anyhow::Ok(format!("{item} = &[\n{}];\n\n", elements(file, column, element)?))
    };
    Ok([
        releases()?,
        slice("pub(crate) static GPUS: &[Gpu]", &tsv::read("gpus.tsv")?, gpu)?,
        table("BEHAVIOURS", "Behaviour", "behaviours.tsv")?,
        table("TYPES", "TypeTrait", "types.tsv")?,
        table("HEADER_NEEDS", "HeaderNeed", "header-needs.tsv")?,
        sorted("pub(crate) static CALL_FORMS: &[CallForm]", "call-forms.tsv", "cuda", call_form)?,
        sorted("pub(crate) static PARAMETERS: &[Parameter]", "parameters.tsv", "hip", parameter)?,
        sorted("pub(crate) static HINTS: &[Hint]", "hints.tsv", "cuda", hint)?,
        sorted("pub static FIELDS: &[Field]", "fields.tsv", "cuda", field)?,
        sorted("pub(crate) static LAYOUTS: &[Layout]", "layouts.tsv", "cuda", layout)?,
        sorted("pub(crate) static MEMBERS: &[Member]", "members.tsv", "cuda", member)?,
        sorted("pub(crate) static HIP_ONLY: &[HipName]", "hip-names.tsv", "hip", hip_name)?,
        "/// The macros that a program defines to configure CUDA, each with HIP's.\n".to_owned(),
        sorted("pub static SETTING_MACROS: &[(&str, &str)]", "setting-macros.tsv", "cuda", setting_macro)?,
    ]
    .concat())
}

/// One line for each name in `column`, sorted by name so that the lookups can bisect.
fn elements(file: &str, column: &str, element: impl Fn(&str, &Row) -> Result<String>) -> Result<String> {
    let mut lines = Vec::new();
    for row in tsv::read(file)? {
        for name in row.words(column)? {
            let line = format!("    {},\n", element(&name, &row)?);
            lines.push((name, line));
        }
    }
    lines.sort();
    Ok(lines.into_iter().map(|(_, line)| line).collect())
}

/// The field `releases` of an element.
fn range(row: &Row) -> Result<String> {
    let releases = row.releases()?;
    Ok(if releases == Releases::default() {
        "releases: Releases::ALL".into()
    } else {
        format!("releases: {releases:?}")
    })
}

/// The files count from 1, as compilers' messages do.
fn index(row: &Row, position: &str) -> Result<usize> {
    let index = position.parse::<usize>().ok().and_then(|position| position.checked_sub(1));
    index.with_context(|| format!("{}: `{position}` is not the position of an argument", row.place))
}

fn releases() -> Result<String> {
    let mut releases = Vec::new();
    for row in tsv::read("releases.tsv")? {
        let version = |column| row.required(column)?.parse::<Version>().map_err(anyhow::Error::msg);
        let (rocm, hip, standard) = (version("rocm")?, version("hip")?, row.required("c++")?);
        let is_compiled = row.required("evidence")? == "compiler";
        let fields =
            format!("rocm: {rocm:?}, hip: {hip:?}, cxx_standard: {standard:?}, is_compiled: {is_compiled}");
        releases.push((rocm, fields));
    }
    releases.sort();
    slice("pub(crate) const RELEASES: &[Release]", &releases, |(_, fields)| {
        Ok(format!("Release {{ {fields} }}"))
    })
}

fn gpu(row: &Row) -> Result<String> {
    let (arch, products) = (row.required("arch")?, row.get("products").unwrap_or_default());
    let (lanes, shared) = (row.required("lanes")?, row.required("shared-kib")?);
    let (textures, fnuz) = (row.required("textures")? == "yes", row.get("fp8") == Some("fnuz"));
    Ok(format!(
        "Gpu {{ arch: {arch:?}, products: {products:?}, lanes: {lanes}, shared_memory: {shared} << 10, \
         has_textures: {textures}, has_fnuz_fp8: {fnuz} }}"
    ))
}

fn difference(hip: &str, kinds: &str, row: &Row) -> Result<String> {
    let (kind, releases) = (variant(row.required("kind")?), range(row)?);
    let (value, within, note) = (row.get("value"), row.get("within"), row.get("note").unwrap_or_default());
    Ok(format!(
        "Difference {{ hip: {hip:?}, kind: {kinds}::{kind}, {releases}, value: {value:?}, within: {within:?}, \
         note: {note:?} }}"
    ))
}

fn call_form(cuda: &str, row: &Row) -> Result<String> {
    let condition = match row.get("only").map(|only| only.split_once(' ').unwrap_or((only, ""))) {
        None => "None".to_owned(),
        Some(("C", "")) => "Some(FormCondition::CompiledAsC)".to_owned(),
        Some((kind @ ("location" | "device"), position)) => {
            format!("Some(FormCondition::{}({}))", variant(kind), index(row, position)?)
        }
        Some(_) => bail!("{}: `only` is not C, `location N` or `device N`", row.place),
    };
    let drop = row.get("drop").map(|position| index(row, position)).transpose()?;
    let (arguments, releases, is_supplied) =
        (row.required("arguments")?, range(row)?, row.get("supplied").is_some());
    let (hip, append, refusal) = (row.get("hip"), row.get("append"), row.get("refusal"));
    Ok(format!(
        "CallForm {{ cuda: {cuda:?}, arguments: {arguments}, {releases}, condition: {condition}, hip: {hip:?}, \
         append: {append:?}, drop: {drop:?}, is_supplied: {is_supplied}, refusal: {refusal:?} }}"
    ))
}

fn parameter(hip: &str, row: &Row) -> Result<String> {
    let (index, releases) = (index(row, row.required("position")?)?, range(row)?);
    let (kind, declared) = (variant(row.required("kind")?), row.required("type")?);
    Ok(format!(
        "Parameter {{ hip: {hip:?}, index: {index}, {releases}, kind: ParameterKind::{kind}, declared: {declared:?} }}"
    ))
}

fn hint(cuda: &str, row: &Row) -> Result<String> {
    Ok(format!(
        "Hint {{ cuda: {cuda:?}, setter: {:?}, success: {:?} }}",
        row.get("setter"),
        row.get("success")
    ))
}

fn field(cuda: &str, row: &Row) -> Result<String> {
    let (owner, hip, releases, advice) = (row.required("owner")?, row.target()?, range(row)?, advice(row)?);
    Ok(format!("Field {{ owner: {owner:?}, cuda: {cuda:?}, hip: {hip:?}, {releases}, advice: {advice:?} }}"))
}

fn layout(cuda: &str, row: &Row) -> Result<String> {
    let (releases, cuda_order, hip_order) = (range(row)?, row.words("cuda-order")?, row.words("hip-order")?);
    Ok(format!(
        "Layout {{ cuda: {cuda:?}, {releases}, cuda_order: &{cuda_order:?}, hip_order: &{hip_order:?} }}"
    ))
}

fn member(cuda: &str, row: &Row) -> Result<String> {
    let (hip, releases, advice) = (row.target()?, range(row)?, advice(row)?);
    Ok(format!("Member {{ cuda: {cuda:?}, {releases}, hip: {hip:?}, advice: {advice:?} }}"))
}

fn hip_name(hip: &str, row: &Row) -> Result<String> {
    let (releases, advice) = (range(row)?, row.get("advice").unwrap_or_default());
    // `*` stands for the name without its revision.
    let successor = row.get("successor").map(|name| name.replace('*', &hip.replace("_v2", "")));
    Ok(format!("HipName {{ hip: {hip:?}, {releases}, successor: {successor:?}, advice: {advice:?} }}"))
}

fn setting_macro(cuda: &str, row: &Row) -> Result<String> {
    Ok(format!("({cuda:?}, {:?})", row.required("hip")?))
}
