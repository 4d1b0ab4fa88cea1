use hipify_analysis::{Mode, Severity};

use super::{assert_left_alone, assert_reported};
use crate::fixture::Fixture;

const ARCHS: &str = "# AMD GPUs to build for, such as gfx90a. With none, hipcc takes those of this machine.\nHIP_ARCHS ?=\n\n";
const HIPCC: &str = "# HIP's compiler: hipcc or amdclang++.\nHIPCC ?= hipcc\n\n";
const OFFLOAD: &str = "$(addprefix --offload-arch=,$(HIP_ARCHS))";

#[track_caller]
fn assert_converts(before: &str, after: &str) {
    super::assert_converts("Makefile", before, after);
}

#[test]
fn flags_keep_their_meaning() {
    for (nvcc, clang) in [
        ("-Xcompiler \"-Wall -fopenmp\" -O2", "-Wall -fopenmp -O2"),
        ("--compiler-options='-fPIC,-g'", "-fPIC -g"),
        (
            "-Xcompiler -g,-ffast-math -Xcompiler=-Ofast",
            "-g -Xarch_host -ffast-math -O3 -Xarch_host -ffast-math",
        ),
        ("-Xcompiler -Wl\\,-rpath\\,lib", "-Wl,-rpath,lib"),
        ("$(addprefix -Xcompiler ,$(CFLAGS)) -g", "$(CFLAGS) -g"),
        ("-Xlinker -rpath,lib -Xlinker -s", "-Wl,-rpath,lib -Xlinker -s"),
        ("-O2 -Xptxas \"-v -O3\" -maxrregcount=32 --threads 0 -ccbin $(CXX)", "-O2"),
        ("--fmad=false --default-stream per-thread", "-ffp-contract=off -fgpu-default-stream=per-thread"),
        ("-Werror=format -G --machine 64", "-Werror=format -g -m64"),
        ("$(if $(DEBUG),-G,-lineinfo)", "$(if $(DEBUG),-g,-gline-tables-only)"),
        ("-O2 \\\n  --extended-lambda \\\n  -g \\\n  -Xptxas -v", "-O2 \\\n  -g"),
    ] {
        assert_converts(&format!("NVCCFLAGS = {nvcc}\n"), &format!("NVCCFLAGS = {clang}\n"));
    }
}

#[test]
fn fast_math_stays_on_the_gpu() {
    let converted = Fixture::new(&[("Makefile", "a:\n\tnvcc --use_fast_math a.cu\n")]).converted().text(0);
    assert!(converted.contains("-fgpu-approx-transcendentals") && !converted.contains("-ffast-math"));
}

#[test]
fn a_library_file_is_linked_by_name_but_looked_up_as_a_file() {
    assert_converts(
        "LIBS = /usr/local/cuda/lib64/libcudart_static.a\nFOUND = $(wildcard /opt/cuda/lib64/libcuda.so)\n",
        "# Where ROCm is installed.\nROCM_PATH ?= /opt/rocm\n\nLIBS = -lamdhip64\nFOUND = $(wildcard $(ROCM_PATH)/lib/libamdhip64.so)\n",
    );
}

#[test]
fn shared_flags_change_only_where_they_reach_nvcc() {
    assert_converts(
        "CC = nvcc\nDEBUG = -G\nGENERATOR = -G Ninja\nALL = $(DEBUG)\na:\n\t@$(CC) $(ALL) a.cu && cmake $(GENERATOR)\n",
        "CC = hipcc\nDEBUG = -g\nGENERATOR = -G Ninja\nALL = $(DEBUG)\na:\n\t@$(CC) $(ALL) -x hip a.cu && cmake $(GENERATOR)\n",
    );
}

#[test]
fn an_included_file_knows_where_its_flags_go() {
    let files = [
        ("common.mk", "DEBUG = -G\nGPUCC = nvcc\n"),
        ("app/Makefile", "include ../common.mk\na:\n\t$(GPUCC) $(DEBUG) -dc a.cu\n"),
    ];
    let converted = Fixture::new(&files).converted();
    assert_eq!(converted.text(0), "DEBUG = -g\nGPUCC = hipcc\n");
    assert!(converted.text(1).ends_with("$(GPUCC) $(DEBUG) -fgpu-rdc -c -x hip a.cu\n"));
}

#[test]
fn architectures_come_from_a_variable() {
    assert_converts(
        "SM = 70\nF = -gencode arch=compute_$(SM),code=sm_$(SM)\n",
        "SM =\nF = $(addprefix --offload-arch=,$(SM))\n",
    );
    assert_converts(
        "# Licence\n\nF = -gencode arch=compute_70,code=sm_70 \\\n    -gencode=arch=compute_80,code=sm_80\n",
        &format!("# Licence\n\n{ARCHS}F = {OFFLOAD}\n"),
    );
    assert_converts(
        "$(foreach sm,$(SMS),$(eval F += -gencode arch=compute_$(sm),code=sm_$(sm)))\n",
        &format!("{ARCHS}$(foreach sm,$(SMS),$(eval F += {OFFLOAD}))\n"),
    );
    // The variable also names a folder, so it keeps its value.
    assert_converts(
        "A = sm_70\nF = -arch=$(A)\nOUT = $(A)/x\n",
        &format!("{ARCHS}A = sm_70\nF = {OFFLOAD}\nOUT = $(A)/x\n"),
    );
}

#[test]
fn objects_among_the_prerequisites_follow_the_sources() {
    assert_converts(
        "OBJ = $(C:.c=.o)\napp: main.cu $(OBJ) | bin\n\tnvcc -o $@ $^\n",
        &format!(
            "{HIPCC}OBJ = $(C:.c=.o)\napp: main.cu $(OBJ) | bin\n\
 \t$(HIPCC) -o $@ -x hip $(filter-out %.o %.a %.so,$^) -x none $(filter %.o %.a %.so,$^)\n"
        ),
    );
}

#[test]
fn the_program_link_takes_over_a_device_link() {
    assert_converts(
        "A = sm_70\nlink.o: a.o\n\tnvcc -arch=$(A) -dlink $^ -o $@ -lcudadevrt\napp: a.o link.o\n\tg++ $^ -o $@\na.o: a.cu\n\tnvcc -dc $<\n",
        &format!(
            "{HIPCC}A =\nlink.o: a.o\n\t$(HIPCC) -x c -c /dev/null -o $@\napp: a.o link.o\n\
             \t$(HIPCC) -fgpu-rdc --hip-link $(addprefix --offload-arch=,$(A)) $^ -o $@\n\
             a.o: a.cu\n\t$(HIPCC) -fgpu-rdc -c -x hip $<\n"
        ),
    );
}

#[test]
fn host_files_get_the_platform_macro_only_if_they_need_it() {
    let makefile = ("Makefile", "%.o: %.cu\n\tnvcc -c $<\n%.o: %.cpp\n\t$(CXX) -c $<\n");
    let converted = |source| {
        Fixture::new(&[makefile, ("main.cpp", source), ("gpu.h", "#include <cuda_runtime.h>\n")])
            .converted()
            .text(0)
    };
    assert!(
        converted("#include \"gpu.h\"\n")
            .ends_with("$(CXX) -D__HIP_PLATFORM_AMD__ -I$(ROCM_PATH)/include -c $<\n")
    );
    assert!(converted("int main() {}\n").ends_with("$(CXX) -c $<\n"));
}

#[test]
fn what_has_no_translation_stays_and_is_reported() {
    let text = "a:\n\tnvcc -dlink a.o\nifdef STATS\nLIBS = -lnvidia-ml\nendif\n";
    let converted = Fixture::new(&[("Makefile", text)]).converted();
    assert_eq!(converted.text(0), HIPCC.to_owned() + &text.replace("nvcc", "$(HIPCC)"));
    let problems = [
        (Severity::Error, "build-unsupported", "-dlink".into()),
        (Severity::Warning, "build-unsupported", "-lnvidia-ml".into()),
    ];
    assert_eq!(converted.problems(), problems);
}

#[test]
fn other_bytes_stay() {
    let mut fixture = Fixture::new(&[("Makefile", "")]);
    fixture.files[0].1 = b"\xEF\xBB\xBFCC = nvcc -Xcompiler -I/caf\xE9 # \xE9".to_vec();
    assert_eq!(fixture.converted().files[0].1, b"\xEF\xBB\xBFCC = hipcc -I/caf\xE9 # \xE9");
}

#[test]
fn builds_for_both_vendors_and_header_mode_are_left_alone() {
    assert_left_alone(&[
        ("Makefile", "ifeq ($(GPU),rocm)\ninclude amd.mk\nelse\ninclude nvidia.mk\nendif\n"),
        ("nvidia.mk", "GPUCC = nvcc -arch=sm_70\n"),
    ]);
    let header_mode =
        Fixture::new(&[("Makefile", "CC = nvcc\n")]).with(|settings| settings.mode = Mode::Header);
    assert_eq!(header_mode.analysis(0).findings, []);
}

#[test]
fn one_fix_brings_the_rest() {
    let analysis = Fixture::new(&[("Makefile", "CC = nvcc\nLIBS = -lcufft\n")]).analysis(0);
    assert_eq!(analysis.change(|finding| finding.rule.code == "make-compiler"), analysis.conversion());
}

#[test]
fn host_flags_in_a_variable_keep_their_meaning() {
    let fast = "$(patsubst -ffast-math,-Xarch_host -ffast-math,$(H))";
    for (held, nvcc, clang) in [
        ("-Wall -Wl,-s", "-Xcompiler \"$(H)\"", "$(H)"),
        ("-g $(O)", "--compiler-options \"$(H)\"", "$(patsubst -Ofast,-O3 -Xarch_host -ffast-math,$(H))"),
        ("-ffast-math", "$(addprefix -Xcompiler ,$(H))", fast),
        ("-ffast-math", "-Xcompiler=-g,$(H)", &format!("-g {fast}")),
        ("\"-Wl\\,-s\"", "$(addprefix -Xcompiler ,$(H))", "$(subst \\$(strip ,),$(strip ,),$(H))"),
        ("-Wall,-fPIC", "-Xcompiler $(H)", "$(subst $(strip ,), ,$(H))"),
        ("\"-Wall -fPIC\"", "-Xcompiler $(H)", "$(subst \",,$(H))"),
    ] {
        let makefile = |flags| format!("O = -Ofast\nH = {held}\nNVCCFLAGS = {flags}\n");
        assert_converts(&makefile(nvcc), &makefile(clang));
    }
    assert_reported("Makefile", "H = -g,-fPIC -Wl,-s\nNVCCFLAGS = -Xcompiler $(H)\n", &["-Xcompiler $(H)"]);
}

#[test]
fn commands_that_name_no_gpu_get_those_of_the_user() {
    let converted = |text| {
        Fixture::new(&[("Makefile", text)])
            .with(|settings| settings.archs = vec!["gfx90a".into()])
            .converted()
            .text(0)
    };
    let archs = ARCHS.replace("?=", "?= gfx90a");
    assert_eq!(
        converted("a: a.cu\n\tnvcc --version\n\tnvcc $<\n"),
        format!("{HIPCC}{archs}a: a.cu\n\t$(HIPCC) --version\n\t$(HIPCC) {OFFLOAD} -x hip $<\n")
    );
    assert_eq!(
        converted("F = -arch=sm_70\na:\n\tnvcc $(F) a.cu\n\tnvcc b.cu\n"),
        format!(
            "{archs}{HIPCC}F = {OFFLOAD}\na:\n\t$(HIPCC) $(F) -x hip a.cu\n\t$(HIPCC) {OFFLOAD} -x hip b.cu\n"
        )
    );
    assert_eq!(converted("CXX = nvcc\n"), format!("{archs}CXX = hipcc {OFFLOAD}\n"));
    assert_converts("a:\n\tnvcc a.cu\n", &format!("{HIPCC}a:\n\t$(HIPCC) -x hip a.cu\n"));
}

#[test]
fn a_host_compiler_that_brings_mpi_is_reported() {
    assert_reported("Makefile", "a:\n\tnvcc -ccbin=mpicxx a.cu\n", &["-ccbin=mpicxx"]);
    assert_reported("Makefile", "CXX = /usr/bin/mpic++\nNVCCFLAGS = -ccbin $(CXX)\n", &["-ccbin $(CXX)"]);
    assert_reported("Makefile", "NVCCFLAGS = -ccbin $(HOST_COMPILER)\n", &[]);
}

#[test]
fn modules_of_pkg_config_are_reported() {
    let text =
        "A = $(shell pkg-config --libs cudart-12.2 cuda-helpers zlib)\nB = `pkg-config --cflags cublas`\n";
    assert_reported("Makefile", text, &["cudart-12.2", "cublas`"]);
}

#[test]
fn unchecked_calls_stay_warnings() {
    let eased = "-Werror -Wno-error=unused-result -Wno-error=unused-value";
    assert_converts(
        "A = -Werror -g\nB = -Xcompiler -Werror,-g\nNVCCFLAGS = -Werror all-warnings -Xptxas -Werror\n",
        &format!("A = {eased} -g\nB = {eased} -g\nNVCCFLAGS = {eased}\n"),
    );
}

#[test]
fn prerequisites_follow_the_last_colon_and_end_at_the_bar() {
    for rule in ["$(OBJECTS): %.o: %.c | main.cu", "a.o:: $(NAMES:.x=.c)", "a.o: \\\n a.c"] {
        let converted =
            Fixture::new(&[("Makefile", &format!("{rule}\n\tnvcc -std=c++17 -c $^\n"))]).converted();
        assert!(converted.text(0).ends_with(" -std=gnu17\n"), "{rule}");
    }
}

#[test]
fn each_input_gets_its_language_unless_one_is_unclear() {
    for (before, after) in [
        ("a.cu b.c c.cu d.o e.cu", "-x hip a.cu -x c b.c -x hip c.cu -x none d.o -x hip e.cu"),
        ("a.o -lm", "--hip-link a.o -lm"),
        ("a.cu $(MIXED)", "a.cu $(MIXED)"),
        ("$(SOURCES:.cu=.obj)", "$(SOURCES:.cu=.obj)"),
    ] {
        let makefile = |compiler, inputs| {
            format!("C = {compiler}\nMIXED = m.c n.cu\nSOURCES = s.cu\na:\n\t$(C) {inputs}\n")
        };
        assert_converts(&makefile("nvcc", before), &makefile("hipcc", after));
    }
}

#[test]
fn a_root_that_the_environment_may_set_gives_way_to_rocm_path() {
    let rocm = "# Where ROCm is installed.\nROCM_PATH ?= /opt/rocm\n\n";
    assert_converts(
        "ifndef CUDA_HOME\nCUDA_HOME = /usr/local/cuda\nendif\nL = -L$(CUDA_HOME)/lib64\n",
        &format!("{rocm}ifndef CUDA_HOME\nCUDA_HOME = $(ROCM_PATH)\nendif\nL = -L$(ROCM_PATH)/lib\n"),
    );
}

#[test]
fn a_host_file_with_bfloat16_is_reported_at_its_compiler() {
    let makefile = ("Makefile", "%.o: %.cu\n\tnvcc -c $<\n%.o: %.cpp\n\tg++ -c $<\n");
    let problems = |source| Fixture::new(&[makefile, ("a.cpp", source)]).converted().problems();
    assert_eq!(
        problems("#include <cuda_bf16.h>\n"),
        [(Severity::Warning, "build-unsupported", "g++".into())]
    );
    assert_eq!(problems("#include <cuda_fp16.h>\n"), []);
}
