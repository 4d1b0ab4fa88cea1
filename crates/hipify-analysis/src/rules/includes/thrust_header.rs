use hipify_mapping::Library;

use super::placement;
use crate::context::{File, Report};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "thrust-header",
    severity: Severity::Info,
    summary: "A Thrust iterator whose header came in through CUB",
    explanation: "CUB includes several of Thrust's iterators, so code may use them without their headers. hipCUB does not.",
    example: Example::new(
        "#include <cub/cub.cuh>\nthrust::counting_iterator<int> first(0);\n",
        "#include <hipcub/hipcub.hpp>\n#include <thrust/iterator/counting_iterator.h>\nthrust::counting_iterator<int> first(0);\n",
    ),
    look_alikes: &[
        "#include <cub/cub.cuh>\n#include <thrust/iterator/counting_iterator.h>\nauto first = thrust::make_counting_iterator(0);\n",
    ],
};

const ITERATORS: &[&str] = &["constant", "counting", "discard", "reverse", "transform", "zip"];

pub(super) fn check(file: &File, report: &mut Report) {
    if !file.mentions("thrust") || !file.sees_library(Library::Cub) {
        return;
    }
    for kind in ITERATORS {
        let path = format!("thrust/iterator/{kind}_iterator.h");
        let names = [format!("{kind}_iterator"), format!("make_{kind}_iterator")];
        let uses = names
            .iter()
            .flat_map(|name| file.named(name))
            .filter(|at| !file.in_directive(*at) && file.follows(at.wrapping_sub(2), &["thrust", "::"]));
        let uses: Vec<_> = uses.filter(|at| file.is_seen(*at)).collect();
        if let (Some(first), Some(last)) = (uses.iter().min(), uses.iter().max())
            && !file.sees_include(|included| included == path)
        {
            let edit = placement::line(
                file,
                placement::below_includes(file, file.start(*first), file.start(*last)),
                &format!("#include <{path}>"),
            );
            let finding = Finding::new(
                &RULE,
                file.range(*first),
                format!("hipCUB does not include `{path}`, as CUB does"),
            );
            report.push(finding.edits([edit]).for_both_vendors());
        }
    }
}
