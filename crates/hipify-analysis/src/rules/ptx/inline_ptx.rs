use hipify_mapping::Library;

use super::instructions;
use super::reader::{self, Item};
use super::registers::Registers;
use super::translation::Translation;
use crate::port::warp_functions;
use crate::port::{File, Lanes};
use crate::proposal::{OneSource, Proposal};
use crate::semantic::{AsmOperand, AsmStatement, Space};
use crate::{Edit, Example, Rule, Severity};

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
        "#include <cuda_runtime.h>\n__device__ void field(unsigned& out, unsigned word) {\n  asm(\"bfe.u32 %0, %1, 8, 4;\" : \"=r\"(out) : \"r\"(word));\n\
         }\n",
        "#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\n\
         __device__ void field(unsigned& out, unsigned word) {\n  out = hipify::ptx::bfe<uint32_t>(word, 8, 4);\n\
         }\n",
    ),
    look_alikes: &[
        "__device__ void barrier() { asm volatile(\"\" ::: \"memory\"); }\n",
        "void ticks(unsigned& a, unsigned& d) { asm volatile(\"rdtsc\" : \"=a\"(a), \"=d\"(d)); }\n",
        "void copy(long& a, long b) { asm(\"mov %0, %1\" : \"=r\"(a) : \"r\"(b)); }\n",
        "void neon() { asm(\"vadd.f32 q0, q1, q2\"); asm(\"fence.i\"); asm(\"add.w r0, r1, r2\"); asm(\"trap\"); }\n",
        "__device__ void wait() { asm volatile(\"s_waitcnt lgkmcnt(0)\"); }\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for statement in file.asm_statements() {
        let text = reader::without_comments(&statement.template);
        let items = reader::items(&text);
        let on_device = statement.span.first().space() == Space::Device;
        // PowerPC has a `trap` too, but PTX ends each instruction with a semicolon.
        let may_be_on_device = file.is_gpu_code() && text.contains(';');
        let proposal = if items.is_empty() && statement.operands.is_some() {
            register_barrier(&statement).filter(|_| on_device)
        } else {
            instructions::is_ptx(&items, on_device, may_be_on_device).then(|| ptx(file, &statement, &items))
        };
        proposals.extend(proposal.map(|proposal| proposal.library(Library::Device)));
    }
}

fn ptx(file: &File, statement: &AsmStatement, items: &[Item]) -> Proposal {
    let about = |opcode: &str, what: &str| {
        Proposal::new(&RULE, statement.span.bytes(), format!("the PTX `{}` {what}", shortened(opcode)))
    };
    let first = instructions::first(items).map_or("asm", |instruction| instruction.opcode);
    let Some(operands) = &statement.operands else {
        let advice = instructions::advice(first, items);
        return about(
            first,
            &format!("is put together by the preprocessor, and cannot run on AMD GPUs; {advice}"),
        );
    };
    let translation = match Translation::of(items, Registers::new(operands, statement.is_volatile)) {
        Ok(translation) => translation,
        Err(opcode) => {
            return about(
                opcode,
                &format!("has no exact counterpart on AMD GPUs; {}", instructions::advice(opcode, items)),
            );
        }
    };
    if translation.uses_warp && file.lanes() != Lanes::Cuda {
        return about(
            first,
            "works on 32 lanes, but this code uses whole waves; use `__lane_id`, `__ballot` or `__shfl`",
        );
    }
    let caveat =
        if translation.is_approximate { ", whose approximation differs in the last bits" } else { "" };
    let shared = about(first, "cannot run on AMD GPUs; add C++ for them under `#ifdef __HIPCC__`").finding;
    let proposal = about(first, &format!("can be written in C++{caveat}"))
        .severity(Severity::Info)
        .rewrite(translation.edits(file, statement.span, operands))
        .supply(translation.pieces())
        .in_one_source(OneSource::Report(shared.severity, shared.message));
    if translation.uses_warp { proposal.group(warp_functions::GROUP) } else { proposal }
}

fn shortened(opcode: &str) -> &str {
    const LONGEST: usize = 80;
    &opcode[..opcode.floor_char_boundary(LONGEST)]
}

/// An empty statement that only hides values from the optimiser, with PTX's classes of registers.
fn register_barrier(statement: &AsmStatement) -> Option<Proposal> {
    const MESSAGE: &str =
        "these constraints name PTX's registers; a value of each thread is in a `v` register on AMD GPUs";
    let operands = statement.operands.iter().flatten().filter(|operand| b"hrlfd".contains(&operand.letter));
    let edit = |it: &AsmOperand| {
        Edit::replace(it.constraint.bytes(), it.constraint.text().replace(char::from(it.letter), "v"))
    };
    let edits = Some(operands.map(edit).collect::<Vec<_>>()).filter(|edits| !edits.is_empty())?;
    let proposal =
        Proposal::new(&RULE, statement.span.bytes(), MESSAGE).severity(Severity::Info).rewrite(edits);
    Some(proposal.in_one_source(OneSource::Report(Severity::Warning, MESSAGE.into())))
}
