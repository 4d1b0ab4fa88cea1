//! Turns AMD's Markdown support tables into `mapping-data/amd/`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use hipify_mapping::{Library, Version};

/// By the start of the file's name. A name that two tables have goes to the first.
const TABLES: &[(&str, Library)] = &[
    ("CUDA_Driver_API", Library::Driver),
    ("CUDA_Runtime_API", Library::Runtime),
    ("CUDA_Device_API", Library::Device),
    ("CUDA_RTC_API", Library::Rtc),
    ("cuComplex_API", Library::Complex),
    ("CUBLAS_API", Library::Blas),
    ("CUFFT_API", Library::Fft),
    ("CURAND_API", Library::Rand),
    ("CUSPARSE_API", Library::Sparse),
    ("CUSOLVER_API", Library::Solver),
    ("CUDNN_API", Library::Dnn),
    ("CUTENSOR_API", Library::Tensor),
    ("CUB_API", Library::Cub),
];

const COLUMNS: [&str; 10] = [
    "cuda",
    "hip",
    "roc",
    "topic",
    "cuda-added",
    "cuda-deprecated",
    "cuda-removed",
    "hip-added",
    "hip-deprecated",
    "hip-removed",
];

type Cells = BTreeMap<String, String>;

pub fn run(dir: &Path) -> Result<()> {
    let mut files = Vec::new();
    for file in fs::read_dir(dir).with_context(|| format!("cannot read {}", dir.display()))? {
        files.push(file?.file_name().to_string_lossy().into_owned());
    }
    files.retain(|file| file.contains("_supported_by_") && file.ends_with(".md"));
    files.sort();

    let mut names: BTreeMap<String, (Library, Cells)> = BTreeMap::new();
    for &(start, library) in TABLES {
        let tables: Vec<_> = files.extract_if(.., |file| file.starts_with(start)).collect();
        ensure!(!tables.is_empty(), "{} has no table named {start}_*.md", dir.display());
        for file in tables {
            let text = fs::read_to_string(dir.join(&file)).with_context(|| format!("cannot read {file}"))?;
            for row in rows(&text).with_context(|| format!("in {file}"))? {
                // A library may have a HIP table and a ROC table, which complete each other.
                let (_, cells) =
                    names.entry(row["cuda"].clone()).or_insert((owner(library, &row), Cells::new()));
                for (column, cell) in row {
                    cells.entry(column).or_insert(cell);
                }
            }
        }
    }
    for file in files {
        eprintln!("passed over {file}: add its library to `Library` and to the importer's `TABLES`");
    }
    write(&names)
}

fn write(names: &BTreeMap<String, (Library, Cells)>) -> Result<()> {
    let mut files = BTreeMap::new();
    for (library, cells) in names.values() {
        let text = files.entry(library.key()).or_insert_with(|| {
            let origin = "# Written by `cargo xtask import` from the tables of AMD's HIPIFY; see NOTICE.";
            format!("{origin}\n{}\n", COLUMNS.join("\t"))
        });
        *text += COLUMNS.map(|column| cells.get(column).map_or("", String::as_str)).join("\t").trim_end();
        text.push('\n');
    }
    for (key, text) in files {
        fs::write(super::data_dir().join(format!("amd/{key}.tsv")), text)?;
    }
    println!("imported {} names", names.len());
    Ok(())
}

/// The cuBLAS table also holds cuBLASLt, and data types that the runtime's headers declare.
fn owner(table: Library, row: &Cells) -> Library {
    match table {
        Library::Blas if row["cuda"].to_lowercase().starts_with("cublaslt") => Library::BlasLt,
        Library::Blas if row["topic"].starts_with("CUDA Library") => Library::Runtime,
        _ => table,
    }
}

fn rows(markdown: &str) -> Result<Vec<Cells>> {
    let mut rows = Vec::new();
    let mut topic = "";
    let mut columns = Vec::new();
    for line in markdown.lines().map(str::trim) {
        let cells = || line.trim_matches('|').split('|').map(|cell| cell.trim_matches([' ', '*']));
        if let Some(title) = line.strip_prefix("## ") {
            topic =
                title.trim_matches('*').trim_start_matches(|c: char| c.is_ascii_digit() || ". ".contains(c));
        } else if line.starts_with("|**") {
            columns = column_names(cells());
        } else if line.starts_with("|`") {
            ensure!(columns.len() == cells().count(), "this row does not fit the header above it: {line}");
            let mut row = Cells::from([("topic".to_owned(), topic.to_owned())]);
            for (column, cell) in columns.iter().zip(cells()).filter(|(_, cell)| !cell.is_empty()) {
                let Some(column) = column else { continue };
                let cell = match cell.strip_prefix('`') {
                    Some(name) => name.trim_end_matches('`').to_owned(),
                    None => cell.parse::<Version>().map_err(anyhow::Error::msg)?.to_string(),
                };
                row.insert(column.clone(), cell);
            }
            ensure!(row.contains_key("cuda"), "no column is headed CUDA above this row: {line}");
            rows.push(row);
        }
    }
    ensure!(!rows.is_empty(), "no rows found");
    Ok(rows)
}

/// A letter is a version of the name to its left. Columns that are not kept come out as `None`.
fn column_names<'a>(header: impl Iterator<Item = &'a str>) -> Vec<Option<String>> {
    let mut side = "";
    let name = |title| {
        side = match title {
            "CUDA" => "cuda",
            "HIP" | "MIOPEN" => "hip",
            "ROC" => "roc",
            "A" => return Some(format!("{side}-added")),
            "D" => return Some(format!("{side}-deprecated")),
            "R" => return Some(format!("{side}-removed")),
            _ => return None,
        };
        Some(side.to_owned())
    };
    header.map(name).collect()
}

#[cfg(test)]
mod tests {
    use super::rows;

    #[test]
    fn columns_are_found_by_header() {
        let table = "## **3. Memory [DEPRECATED]**\n\n|**CUDA**|**A**|**HIP**|**U**|**R**|**A**|\n|:--|\n\
                     |`cuSize`|11.2|`void*`|12.0, 13.0| |3.10.0|\n";
        let row = &rows(table).unwrap()[0];
        let cells: Vec<_> = row.iter().map(|(column, cell)| format!("{column}={cell}")).collect();
        assert_eq!(
            cells.join(" "),
            "cuda=cuSize cuda-added=11.2 hip=void* hip-added=3.10 topic=Memory [DEPRECATED]"
        );
    }

    #[test]
    fn a_row_of_another_width_is_refused() {
        assert!(
            rows("|**CUDA**|**HIP**|\n|`a`|`b`|1.0|\n").unwrap_err().to_string().contains("does not fit")
        );
    }
}
