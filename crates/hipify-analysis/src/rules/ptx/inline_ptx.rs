use hipify_mapping::Library;

use super::instructions;
use super::reader::{self, Item};
use super::registers::Registers;
use super::statement::{KEYWORDS, Statement};
use super::translation::Translation;
use crate::context::{File, Report};
use crate::rules::warp::{self, Lanes};
use crate::syntax::Function;
use crate::{Edit, Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "inline-ptx",
    severity: Severity::Error,
    summary: "Inline PTX, which only NVIDIA's GPUs run",
    explanation: "A statement whose instructions all have a counterpart becomes C++, most of it from the support header: \
        special registers, integer and floating-point arithmetic, bit fields, `lop3`, `prmt`, video instructions, \
        shuffles and votes, fences, atomics, and loads and stores of global memory. Any other statement is an error \
        that names the instruction; rewrite it in C++, or keep it for NVIDIA under `#ifndef __HIP_PLATFORM_AMD__`. \
        Assembly for the host is left alone.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n__device__ void field(unsigned& out, unsigned word) {\n  \
         asm(\"bfe.u32 %0, %1, 8, 4;\" : \"=r\"(out) : \"r\"(word));\n}\n",
        "#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\n__device__ void field(unsigned& out, unsigned word) {\n  \
         out = hipify::ptx::bfe<uint32_t>(word, 8, 4);\n}\n",
    ),
    look_alikes: &[
        "__device__ void barrier() { asm volatile(\"\" ::: \"memory\"); }\n",
        "void ticks(unsigned& a, unsigned& d) { asm volatile(\"rdtsc\" : \"=a\"(a), \"=d\"(d)); }\n",
        "void copy(long& a, long b) { asm(\"mov %0, %1\" : \"=r\"(a) : \"r\"(b)); }\n",
        "void neon() { asm(\"vadd.f32 q0, q1, q2\"); asm(\"fence.i\"); asm(\"add.w r0, r1, r2\"); asm(\"trap\"); }\n",
        "__device__ void wait() { asm volatile(\"s_waitcnt lgkmcnt(0)\"); }\n",
    ],
};

pub(super) fn check(file: &File, report: &mut Report) {
    let mut lanes = None;
    for keyword in KEYWORDS.iter().flat_map(|keyword| file.named(keyword)).filter(|at| file.is_seen(*at)) {
        let Some(statement) = Statement::at(file, keyword) else { continue };
        let text = reader::without_comments(&statement.template);
        let items = reader::items(&text);
        let on_device = file.function_around(keyword).is_some_and(Function::is_device_only);
        // PowerPC has a `trap` too, but PTX ends each instruction with a semicolon.
        let may_be_on_device = file.is_gpu_code() && text.contains(';');
        let finding = if items.is_empty() && statement.operands.is_some() {
            register_barrier(file, &statement).filter(|_| on_device)
        } else {
            instructions::is_ptx(&items, on_device, may_be_on_device)
                .then(|| ptx(file, &statement, &items, || *lanes.get_or_insert_with(|| Lanes::of(file))))
        };
        report.extend(finding.map(|finding| Finding { library: Some(Library::Device), ..finding }));
    }
}

fn ptx(file: &File, statement: &Statement, items: &[Item], lanes: impl FnOnce() -> Lanes) -> Finding {
    let finding = |message: String| Finding::new(&RULE, file.span(statement.tokens.clone()), message);
    let first = instructions::first(items).map_or("asm", |instruction| shortened(instruction.opcode));
    let Some(operands) = &statement.operands else {
        let advice = instructions::advice(first, items);
        return finding(format!(
            "the PTX `{first}` is put together by the preprocessor, and cannot run on AMD GPUs; {advice}"
        ));
    };
    let translation = match Translation::of(items, Registers::new(operands, statement.is_volatile)) {
        Ok(translation) => translation,
        Err(opcode) => {
            let advice = instructions::advice(opcode, items);
            return finding(format!(
                "the PTX `{}` has no exact counterpart on AMD GPUs; {advice}",
                shortened(opcode)
            ));
        }
    };
    if file.keeps_cuda_spelling() {
        return finding(format!(
            "the PTX `{first}` cannot run on AMD GPUs; add C++ for them under `#ifdef __HIPCC__`"
        ));
    }
    if translation.uses_warp && lanes() != Lanes::Cuda {
        return finding(format!(
            "the PTX `{first}` works on 32 lanes, but this code uses whole waves; use `__lane_id`, `__ballot` or `__shfl`"
        ));
    }
    let caveat =
        if translation.is_approximate { ", whose approximation differs in the last bits" } else { "" };
    let fixed = finding(format!("the PTX `{first}` can be written in C++{caveat}"))
        .severity(Severity::Info)
        .edits(translation.edits(file, statement.tokens.clone(), operands))
        .pieces(translation.pieces());
    if translation.uses_warp { fixed.group(warp::GROUP) } else { fixed }
}

fn shortened(opcode: &str) -> &str {
    const LONGEST: usize = 80;
    &opcode[..opcode.floor_char_boundary(LONGEST)]
}

/// An empty statement that only hides values from the optimiser, with PTX's classes of registers.
fn register_barrier(file: &File, statement: &Statement) -> Option<Finding> {
    let operands = statement.operands.iter().flatten().filter(|operand| b"hrlfd".contains(&operand.letter));
    let edits: Vec<_> = operands
        .map(|operand| {
            let vector = file.word(operand.constraint).replace(char::from(operand.letter), "v");
            Edit::replace(file.range(operand.constraint), vector)
        })
        .collect();
    let message =
        "these constraints name PTX's registers; a value of each thread is in a `v` register on AMD GPUs";
    let finding = Finding::new(&RULE, file.span(statement.tokens.clone()), message);
    match edits.is_empty() {
        true => None,
        false if file.keeps_cuda_spelling() => Some(finding.severity(Severity::Warning)),
        false => Some(finding.severity(Severity::Info).edits(edits)),
    }
}
