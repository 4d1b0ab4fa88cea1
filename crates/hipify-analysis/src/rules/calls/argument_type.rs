use hipify_mapping::{Parameter, ParameterKind};

use crate::fixes;
use crate::port::File;
use crate::proposal::{Mapping, Proposal};
use crate::semantic::{Expr, ExprKind, Type};
use crate::support::Pieces;
use crate::{Example, FileKind, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "argument-type",
    severity: Severity::Info,
    summary: "An argument that HIP takes with another type",
    explanation: "HIP takes a kernel or a variable only as `const void*` where CUDA has a template, some of its parameters \
        lack `const` although nothing is written through them, and a few have another type of the same values. The fix \
        casts the whole argument. A size that hipSPARSE returns as `size_t` needs a new variable, and is an error, as is a \
        surface's handle where a texture's belongs.",
    example: Example::new(
        "#include <cuda.h>\ntemplate <class T, int N> __global__ void blur() {}\n\
         void f(CUdeviceptr to, const int* from) {\n  cudaFuncSetCacheConfig(blur<float, 5>, cudaFuncCachePreferL1);\n  cuMemcpyHtoD(to, from + 1, 4);\n\
         }\n",
        "#include <hip/hip_runtime.h>\ntemplate <class T, int N> __global__ void blur() {}\n\
         void f(hipDeviceptr_t to, const int* from) {\n  hipFuncSetCacheConfig((const void*)(blur<float, 5>), hipFuncCachePreferL1);\n  hipMemcpyHtoD(to, (void*)(from + 1), 4);\n\
         }\n",
    ),
    look_alikes: &[
        "void f() { cudaLaunchKernel((void*)k, 1, 1, 0, 0, 0); cudaFuncGetAttributes(&a, reinterpret_cast<const void*>(k)); }\n",
        "void f(CUdeviceptr to) { float* from = make(); cuMemcpyHtoD(to, from, 4); }\n",
        "void f() { const char* options[] = {\"-O3\"}; nvrtcCompileProgram(p, 1, options); }\n",
    ],
};

/// Holds some of the runtime's and the driver's calls with CUDA's pointer types, for code that cannot be edited.
const OVERLOADS: &str = "call_pointers";

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let rocm = file.settings.rocm;
    let listed = file.hip_names().filter(|(_, hip)| hipify_mapping::parameters(hip, rocm).next().is_some());
    let direct = listed.flat_map(|(word, hip)| {
        word.uses().filter_map(move |name| Some((hip, word.entry.is_some(), name.call()?)))
    });
    let aliased =
        file.calls_through_aliases().into_iter().map(|(target, call)| (file.converted(target), true, call));
    for (hip, is_cudas, call) in direct.chain(aliased) {
        for parameter in hipify_mapping::parameters(hip, rocm) {
            let argument = call.argument(parameter.index).filter(|it| !it.is_null() && !it.may_be_list());
            proposals.extend(argument.and_then(|argument| proposal(file, parameter, argument, is_cudas)));
        }
    }
}

/// A call that is spelled in HIP has compiled before, so there only a known type counts.
fn proposal(file: &File, parameter: &Parameter, argument: Expr, is_cudas: bool) -> Option<Proposal> {
    let Parameter { hip, declared, kind, .. } = *parameter;
    let ty = argument.ty().decayed();
    let about = |what: &str| {
        Proposal::new(&RULE, argument.bytes(), format!("`{hip}` takes this argument as `{declared}`{what}"))
            .because(argument.describe())
    };
    let is_cast_to_it =
        matches!(argument.kind(), ExprKind::Cast(cast) if cast.target_span().text() == declared);
    let points_to_void = ty.is_always(|ty| matches!(ty, Type::Pointer { to, .. } if **to == Type::Void));
    let is_c = file.kind == FileKind::C;
    let prefix = match kind {
        ParameterKind::Wider => {
            let is_narrow = ty.pointee() != Type::SIZE
                && (is_cudas || ty.pointee().is_known() || file.dialect().may_be_from_cuda());
            return is_narrow.then(|| {
                about(", and writes more than an `int` holds: change the variable's type")
                    .severity(Severity::Error)
            });
        }
        ParameterKind::Handle => {
            let handle = if matches!(ty, Type::Pointer { .. }) { ty.pointee() } else { ty };
            let is_other =
                handle.external_name().is_some_and(|name| name != declared && name.ends_with("Object_t"));
            return is_other.then(|| {
                about(", and has another type for each kind of handle: change this one's")
                    .severity(Severity::Error)
            });
        }
        _ if is_cast_to_it => return None,
        ParameterKind::Const
            if ty.is_always(|ty| keeps_const(ty, declared)) || !is_cudas && !ty.is_known() =>
        {
            return None;
        }
        ParameterKind::Const => "",
        _ if !is_cudas || ty.to_string() == declared => return None,
        ParameterKind::Kernel | ParameterKind::Symbol
            if is_c || points_to_void || argument.address_of().is_some() && kind == ParameterKind::Symbol =>
        {
            return None;
        }
        ParameterKind::Symbol => "&",
        ParameterKind::Kernel | ParameterKind::Cast => "",
    };
    let proposal = about("").rewrite(fixes::cast(argument, &format!("({declared}){prefix}")));
    Some(if Pieces::named(OVERLOADS).declares(hip) {
        proposal.mapped_by(Mapping::Overloads(Pieces::named(OVERLOADS), None))
    } else if kind == ParameterKind::Cast || declared.contains("hip") || declared.contains("HIP") {
        proposal
    } else {
        proposal.for_both_vendors()
    })
}

/// Whether a pointer converts to `declared` as far as `const` goes.
fn keeps_const(ty: &Type, declared: &str) -> bool {
    let Type::Pointer { to, to_const } = ty else { return false };
    match (&**to, &Vec::from_iter(declared.split('*').map(|level| level.contains("const")))[..]) {
        (_, [pointee, _]) => *pointee || !to_const,
        // Only below a const pointer may the element gain const.
        (Type::Pointer { to_const: element_is_const, .. }, [element, pointer, _]) => {
            (*pointer || !to_const) && (element_is_const == element || *element && *pointer)
        }
        _ => false,
    }
}
