use hipify_mapping::Status;

use crate::context::{File, Report};
use crate::project::Form;
use crate::syntax::Scope;
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "name-clash",
    severity: Severity::Error,
    summary: "A CUDA name whose HIP name the project uses for something of its own",
    explanation: "A plain rename would silently refer to the project's own function or variable. Where that is local or \
        a member, the fix writes `::` before the HIP name. Where it is global, rename it first.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nbool ok(int e) { int hipSuccess = 3; return e == cudaSuccess; }\n",
        "#include <hip/hip_runtime.h>\nbool ok(int e) { int hipSuccess = 3; return e == ::hipSuccess; }\n",
    ),
    look_alikes: &[
        "struct Counts { int hipFree; };\nvoid drop(void* p) { cudaFree(p); hipFree(p); }\n",
        "#ifndef __HIP__\n#define hipFree cudaFree\n#endif\nvoid drop(void* p) { cudaFree(p); }\n",
    ],
};

pub(super) fn check(file: &File, report: &mut Report) {
    for (first, entry, status) in super::listed(file) {
        let Status::Renamed(hip) = status else { continue };
        let here = file.first(hip.as_bytes());
        let is_global_here = || {
            let declarations = file
                .named(hip)
                .filter(|at| !file.chains.is_conditional(file.start(*at)))
                .filter_map(|at| file.declaration(at));
            declarations
                .into_iter()
                .any(|declaration| declaration.scope == Scope::Global && !file.in_directive(declaration.name))
        };
        let is_global_in_header = || {
            let mut exports = file.visible().flat_map(|facts| facts.exports_of(hip.as_bytes()));
            exports.any(|export| {
                export.scope == Scope::Global
                    && !export.is_conditional
                    && matches!(export.form, Form::Callable | Form::Other)
            })
        };
        if here.is_none() && !file.project.declares(hip.as_bytes()) {
            continue;
        }
        let is_global = is_global_here() || is_global_in_header();
        for at in super::unclaimed(file, report, first) {
            let finding = |message: String| Finding::new(&RULE, file.range(at), message).entry(entry);
            if is_global {
                report.push(finding(format!(
                    "`{}` is `{hip}` in HIP, which the project declares too; rename that first",
                    entry.cuda
                )));
            } else if here.is_some_and(|here| file.is_shadowed(here, at)) {
                let finding = finding(format!(
                    "`{}` is `::{hip}` here, since the project has a `{hip}` too",
                    entry.cuda
                ));
                report.push(finding.severity(Severity::Info).replace(format!("::{hip}")));
            } else {
                continue;
            }
            report.claim(at);
        }
    }
}
