//! The include of the support header, which a file gets once for all the fixes that need it.

use crate::fixes::{IF_AMD, placement, support_include};
use crate::port::File;
use crate::support;
use crate::support::Pieces;
use crate::{Edit, Finding, Rank};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SupportInclude {
    directive: String,
    /// Where it goes, with the text before it there. Empty if the file has it.
    places: Vec<(usize, String)>,
    /// The text after it.
    ending: String,
    /// The end of the directive, if the file has it.
    existing: Option<usize>,
    line_end: &'static str,
}

impl SupportInclude {
    /// Also drops the findings that ask only for pieces which the file already has.
    pub fn for_findings(file: &File, findings: &mut Vec<Finding>) -> Self {
        let pieces = |finding: &Finding| finding.fix.as_ref().map_or(Pieces::NONE, |fix| fix.pieces);
        if findings.iter().all(|finding| pieces(finding).is_empty()) {
            return Self::default();
        }
        let (mut existing, mut present) = (None, support::inline_blocks(file.text()).unwrap_or_default().1);
        for include in support_include::includes(file) {
            // A fix that edits such an include points it at the project's header.
            let is_redirected = findings.iter().any(|it| it.range == include.bytes && it.fix.is_some());
            match file.resolve(&include) {
                Some(other) if !is_redirected && file.index.path(other) != file.index.support_path() => {
                    present |= support_include::pieces_behind(file, &include);
                }
                // A header above the root that was not read. This conversion cannot grow it.
                None if !is_redirected && include.path.matches("../").count() >= file.path.iter().count() => {
                    present = Pieces::ALL;
                }
                _ => {
                    existing = Some(include.directive.end);
                    present |= file.index.support_pieces();
                }
            }
        }
        findings.retain(|finding| {
            finding.fix.as_ref().is_none_or(|fix| !fix.edits.is_empty() || !present.contains(fix.pieces))
        });

        let line_end = file.line_end();
        let (opening, ending) = match file.keeps_cuda_spelling() {
            true => ([IF_AMD, line_end].concat(), [line_end, "#endif", line_end].concat()),
            false => (String::new(), line_end.to_owned()),
        };
        let needs: Vec<_> =
            findings.iter().map(|it| (it.range.start, pieces(it))).filter(|(_, it)| !it.is_empty()).collect();
        let places = if existing.is_some() { Vec::new() } else { places(file, &needs) };
        let places = places
            .into_iter()
            .map(|place| (place, [placement::line_break_before(file, place), &opening].concat()));
        Self {
            directive: support_include::directive(file, &support_include::paths(file)),
            places: places.collect(),
            ending,
            existing,
            line_end,
        }
    }

    pub fn edits(&self) -> Vec<Edit> {
        self.inserting(&self.directive)
    }

    /// Puts the support code itself where the include would go, or below an include of a header that lacks some of it.
    pub fn inline_edits(&self, pieces: Pieces, present: Pieces) -> Vec<Edit> {
        let block = support::render_inline(pieces).replace('\n', self.line_end);
        let below = self.existing.filter(|_| !present.contains(pieces));
        self.inserting(&block)
            .into_iter()
            .chain(below.map(|at| Edit::insert(at, [self.line_end, &block].concat())))
            .collect()
    }

    fn inserting(&self, text: &str) -> Vec<Edit> {
        let edit = |(offset, opening): &(usize, String)| {
            Edit::insert(*offset, [opening, text, &self.ending].concat())
        };
        self.places.iter().map(|place| edit(place).ranked(Rank::SupportInclude)).collect()
    }
}

/// `needs` are the sorted places that need pieces.
fn places(file: &File, needs: &[(usize, Pieces)]) -> Vec<usize> {
    let Some(((first, _), (last, _))) = needs.first().zip(needs.last()) else { return Vec::new() };
    // A macro needs nothing until it is expanded.
    let place =
        placement::below_includes(file, (*first).max(file.first_code()), (*last).max(file.first_code()));
    // A piece that extends a library needs the header again below that library's.
    let mut later: Vec<_> =
        needs.iter().filter(|(_, pieces)| pieces.extends_a_library()).map(|(need, _)| *need).collect();
    let includes: Vec<_> = file.all_includes().map(|include| include.bytes.start).collect();
    later.dedup_by_key(|need| includes.partition_point(|include| include < need));
    let later = later.into_iter().map(|need| placement::below_includes(file, need, need));
    let mut places: Vec<_> = [place].into_iter().chain(later.filter(|other| *other > place)).collect();
    places.dedup();
    places
}
