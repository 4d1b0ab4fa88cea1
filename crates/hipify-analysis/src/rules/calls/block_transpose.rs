use crate::context::{File, Report};
use crate::preprocessor::constant;
use crate::{Example, FileKind, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "block-transpose",
    severity: Severity::Info,
    summary: "A CUB load or store that needs whole warps, in a block that may not be whole waves",
    explanation: "hipCUB's warp-transposing loads and stores do not compile unless the block is a multiple of 64 \
        threads. Transposing through the whole block gives each thread the same items, at any size.",
    example: Example::new(
        "using Load = cub::BlockLoad<int, THREADS, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>;\n",
        "using Load = hipcub::BlockLoad<int, THREADS, 4, hipcub::BLOCK_LOAD_TRANSPOSE>;\n",
    ),
    look_alikes: &["using Load = cub::BlockLoad<int, 128, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>;\n"],
};

pub(super) fn check(file: &File, report: &mut Report) {
    if file.file_kind == FileKind::Hip
        || !file.mentions("cub") && !file.sees_library(hipify_mapping::Library::Cub)
    {
        return;
    }
    for (class, by_warp, by_block) in [
        ("BlockLoad", "BLOCK_LOAD_WARP_TRANSPOSE", "BLOCK_LOAD_TRANSPOSE"),
        ("BlockStore", "BLOCK_STORE_WARP_TRANSPOSE", "BLOCK_STORE_TRANSPOSE"),
    ] {
        for at in file.named(class).filter(|at| file.punct(at + 1) == b'<') {
            let arguments =
                file.template_end(at + 1).map(|close| file.parameters(at + 2..close)).unwrap_or_default();
            if let [_, threads, _, algorithm, ..] = &arguments[..]
                && file.is(algorithm.end - 1, by_warp)
                && constant(file, threads.clone()).is_none_or(|threads| threads % 64 != 0)
            {
                let message = format!(
                    "`{by_warp}` needs a multiple of 64 threads on AMD; `{by_block}` gives the same items"
                );
                report.push(Finding::new(&RULE, file.range(algorithm.end - 1), message).replace(by_block));
            }
        }
    }
}
