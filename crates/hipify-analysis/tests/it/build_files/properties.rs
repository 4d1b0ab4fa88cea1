//! Build files made of random lines, whole or cut short.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::fixture::Fixture;

const MAKE: &[&str] = &[
    "CC = /usr/local/cuda/bin/nvcc -ccbin g++",
    "ARCH ?= sm_70",
    "CFLAGS += -std=c++17 -arch=$(ARCH) -Xcompiler \"-Wall,-g\" \\\n  --extended-lambda",
    "CFLAGS += -I$(CUDA_HOME)/include -rdc=true # é",
    "LIBS = -L$(CUDA_HOME)/lib64 -lcudart -lnppc",
    "$(foreach sm,70 80,$(eval CFLAGS += -gencode arch=compute_$(sm),code=sm_$(sm)))",
    "ifeq ($(shell which nvcc),)",
    "endif",
    "link.o: a.o\n\t$(CC) -dlink $^ -arch=sm_70 -o $@\nb: link.o\n\tg++ $^ $(LIBS)",
    "app: a.cu b.o\n\t$(CC) $(CFLAGS) $^ $(LIBS)",
    ".c.o:\n\t$(CC) $(CFLAGS) -c $<",
    "\tnvcc -dc a.cu; g++ -c b.cpp",
];

const CMAKE: &[&str] = &[
    "cmake_minimum_required(VERSION 3.10...3.18)",
    "project(demo CUDA)",
    "find_package(CUDA 9 REQUIRED)",
    "find_package(CUDAToolkit COMPONENTS cublas)",
    "if(CUDA_FOUND AND CUDA_VERSION VERSION_GREATER 10) # é",
    "else()",
    "list(APPEND CUDA_NVCC_FLAGS -Xptxas -v)",
    "target_compile_options(a PRIVATE -Xcompiler -fopenmp -rdc=true)",
    "endif()",
    "set(CMAKE_CUDA_ARCHITECTURES 70)",
    "set(CUDA_NVCC_FLAGS ${CUDA_NVCC_FLAGS};-rdc=true;-Xcompiler \"-a,-b\" -G)",
    "set(SOURCES a.cu b.cpp)",
    "add_executable(a ${SOURCES} $<$<BOOL:${B}>:b.cu>)",
    "cuda_add_library(b b.cu OPTIONS --use_fast_math)",
    "include_directories(${CUDA_INCLUDE_DIRS} /usr/local/cuda/include)",
    "target_link_libraries(a CUDA::cublas ${CUDA_LIBRARIES})",
    "set_property(TARGET a PROPERTY CUDA_SEPARABLE_COMPILATION ON)",
];

fn files() -> impl Strategy<Value = (&'static str, String)> {
    let of = |name, lines| {
        prop::collection::vec(select(lines), 1..9).prop_map(move |lines| (name, lines.join("\n") + "\n"))
    };
    prop_oneof![of("Makefile", MAKE), of("CMakeLists.txt", CMAKE)]
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn converting_twice_changes_nothing((name, text) in files(), names_gpu: bool) {
        let archs = Vec::from_iter(names_gpu.then(|| "gfx90a".to_owned()));
        Fixture::new(&[(name, &text)]).with(|settings| settings.archs = archs).converted();
    }

    #[test]
    fn no_fix_is_lost_to_an_overlap((name, text) in files(), cut: (Index, Index)) {
        let mut fixture = Fixture::new(&[(name, &text)]);
        let start = cut.0.index(text.len());
        fixture.files[0].1.drain(start..text.len().min(start + cut.1.index(12)));
        let analysis = fixture.analysis(0);
        let edits: usize = analysis.findings.iter().flat_map(|finding| &finding.fix).map(|fix| fix.edits.len()).sum();
        prop_assert_eq!(analysis.conversion().edits.len(), edits);
    }
}
