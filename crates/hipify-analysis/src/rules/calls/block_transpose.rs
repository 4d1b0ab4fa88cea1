use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::Token;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "block-transpose",
    severity: Severity::Info,
    summary: "A CUB load or store that needs whole warps, in a block that may not be whole waves",
    explanation: "hipCUB's warp-transposing loads and stores do not compile unless the block is a multiple of 64 \
        threads. Transposing through the whole block gives each thread the same items, at any size.",
    example: Example::new(
        "#include <cub/cub.cuh>\n\
         using Load = cub::BlockLoad<int, 96, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>;\n",
        "#include <hipcub/hipcub.hpp>\n\
         using Load = hipcub::BlockLoad<int, 96, 4, hipcub::BLOCK_LOAD_TRANSPOSE>;\n",
    ),
    look_alikes: &["using Load = cub::BlockLoad<int, 128, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>;\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for (class, by_warp, by_block) in [
        ("BlockLoad", "BLOCK_LOAD_WARP_TRANSPOSE", "BLOCK_LOAD_TRANSPOSE"),
        ("BlockStore", "BLOCK_STORE_WARP_TRANSPOSE", "BLOCK_STORE_TRANSPOSE"),
    ] {
        for (arguments, _) in file.occurrences(class).filter_map(Token::template_arguments) {
            if let [_, threads, _, algorithm, ..] = &arguments[..]
                && algorithm.last().is(by_warp)
                && threads.constant().is_none_or(|threads| threads % 64 != 0)
                && file.dialect().may_be_unbuilt()
            {
                let message = format!(
                    "`{by_warp}` needs a multiple of 64 threads on AMD; `{by_block}` gives the same items"
                );
                proposals.push(Proposal::new(&RULE, algorithm.last().bytes(), message).rename(by_block));
            }
        }
    }
}
