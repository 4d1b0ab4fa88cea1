use hipify_mapping::Library;

use crate::fixes::placement;
use crate::index::PORT_MARK;
use crate::port::File;
use crate::proposal::{OneSource, Proposal};
use crate::semantic::Token;
use crate::{Example, Rank, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "port-mark",
    severity: Severity::Info,
    summary: "A file that would pass for one written in HIP once it is converted",
    explanation: "`warpSize`, `__shfl` and some functions are spelled alike in CUDA and HIP, and mean something else. A file \
        with only such words is read as the files that are compiled with it are. This comment keeps that possible after \
        those files are converted, so the order of conversion does not matter. It also keeps a file's warnings once it \
        is renamed to `.hip`. Delete it when the port is done.",
    example: Example::new(
        "#include <cuda_runtime.h>\n__global__ void __launch_bounds__(256, 4) kernel() {}\n",
        "/* ported from CUDA */\n#include <hip/hip_runtime.h>\n__global__ void __launch_bounds__(256, 4) kernel() {}\n",
    )
    .with(|settings| settings.rename_files = true),
    look_alikes: &["#include <hip/hip_runtime.h>\nint main() { return hipDeviceSynchronize(); }\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    proposals.extend(file.decides_dialect_of_others().then(|| proposal(file)).flatten());
}

/// The mark for a file whose warnings would otherwise end with its conversion.
pub(crate) fn to_keep_warnings(file: &File, others: &[Proposal]) -> Option<Proposal> {
    let has_warning = others
        .iter()
        .any(|it| it.is_report() && it.finding.severity > Severity::Info && it.finding.entry.is_none());
    (has_warning && file.will_pass_for_hip() && !file.decides_dialect_of_others()).then(|| proposal(file))?
}

fn proposal(file: &File) -> Option<Proposal> {
    let first_include = file.includes().find(|include| file.header_mapping(include).is_some());
    let first_name =
        || file.listed_names().find_map(|(word, ..)| file.name_uses(word).next()).map(Token::bytes);
    let cause = first_include
        .map(|include| include.bytes)
        .or_else(|| file.runtime_header_need())
        .or_else(first_name)?;
    let edit = placement::line(file, placement::top(file), PORT_MARK).ranked(Rank::PortMark);
    let proposal = Proposal::new(&RULE, cause, "a comment keeps this file's origin in CUDA known")
        .library(Library::Runtime);
    Some(proposal.rewrite([edit]).brings_header().in_one_source(OneSource::Nothing))
}
