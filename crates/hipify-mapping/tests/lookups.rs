use hipify_mapping::Status::*;
use hipify_mapping::*;

const ROCM_6_4: Version = Version::new(6, 4);
const ROCM_7: Version = Version::new(7, 0);
const ROCM_10: Version = Version::new(10, 0);

fn entry(cuda: &str) -> &'static Entry {
    name(cuda.as_bytes()).unwrap_or_else(|| panic!("{cuda} has no row"))
}

fn target(path: &str) -> Option<IncludeTarget> {
    include(path).map(|include| include.target)
}

#[test]
fn an_entry_has_its_library_topic_and_versions() {
    let sgemm = entry("cublasSgemm");
    assert_eq!((sgemm.library, sgemm.roc), (Library::Blas, Some("rocblas_sgemm")));
    assert_eq!(sgemm.topic, "CUBLAS Level-3 Function Reference");
    assert_eq!(sgemm.hip_life.added, Some(Version::new(1, 8)));
    assert_eq!(entry("cudaThreadSynchronize").cuda_life.deprecated, Some(Version::new(10, 0)));
    assert_eq!(entry("cublasLtMatmul").library, Library::BlasLt);
    assert_eq!(entry("CUDA_R_32F").library, Library::Runtime);
}

#[test]
fn the_status_depends_on_the_release() {
    let launch = entry("cudaLaunchKernelExC");
    assert_eq!(launch.status(ROCM_6_4), NeedsRocm { hip: "hipLaunchKernelExC", release: ROCM_7 });
    assert_eq!(launch.status(ROCM_7), Renamed("hipLaunchKernelExC"));
    assert!(matches!(entry("cutensorContraction").status(ROCM_7), Removed { release: ROCM_7, .. }));
    assert_eq!(entry("cudnnCreate").status(ROCM_7), Rewrite("miopenCreate"));
    assert_eq!(entry("ncclAllReduce").status(ROCM_6_4), Same);
    assert_eq!(entry("cudaFuncGetName").status(ROCM_10), Unsupported);
}

#[test]
fn newer_targets_have_the_release_that_added_them() {
    let (rocm_7_1, rocm_10_2) = (Version::new(7, 1), Version::new(10, 2));
    assert_eq!(
        entry("cudaStreamGetId").status(ROCM_7),
        NeedsRocm { hip: "hipStreamGetId", release: rocm_7_1 }
    );
    assert!(
        matches!(entry("cuLibraryGetModule").status(ROCM_10), NeedsRocm { release, .. } if release == rocm_10_2)
    );
    assert_eq!(entry("cuFileRead").status(ROCM_10), Renamed("hipFileRead"));
    let entry_point = entry("cudaGetDriverEntryPoint");
    assert_eq!(entry_point.status(ROCM_7), Renamed("hipGetProcAddress"));
    assert_eq!(entry_point.status(rocm_7_1), Renamed("hipGetDriverEntryPoint"));
}

#[test]
fn hips_own_names_are_known_where_a_release_lacks_them() {
    let lacking = |hip, rocm| HipName::lacking(hip, rocm).map(|name| (name.releases.from, name.successor));
    assert_eq!(lacking("hipLaunchKernelExC", ROCM_6_4), Some((Some(ROCM_7), None)));
    assert_eq!(lacking("hipblasZgemm_v2_64", ROCM_7), Some((None, Some("hipblasZgemm_64"))));
    for (hip, rocm) in
        [("hipLaunchKernelExC", ROCM_7), ("hipblasZgemm_v2", ROCM_6_4), ("hipMalloc", ROCM_6_4)]
    {
        assert_eq!(lacking(hip, rocm), None, "{hip}");
    }
    assert!(HipName::lacking_header("hip/hip_fp4.h", ROCM_6_4).is_some());
    assert!(HipName::lacking_header("hip/hip_fp4.h", ROCM_7).is_none());
}

#[test]
fn a_row_holds_from_the_start_of_its_range_until_before_its_end() {
    let range: Releases = "6.4..7.0".parse().unwrap();
    assert_eq!([Version::new(6, 3), ROCM_6_4, ROCM_7].map(|rocm| range.contains(rocm)), [false, true, false]);
    assert_eq!([ROCM_6_4, ROCM_7].map(|rocm| parameters("hipMemcpyHtoD", rocm).count()), [1, 0]);
    assert!("7.0".parse::<Releases>().is_err());
}

#[test]
fn a_release_is_known_by_its_hip() {
    let header = |minor| format!("#define HIP_VERSION_MAJOR 7\n#define HIP_VERSION_MINOR {minor}\n");
    let releases =
        [2, 12, 15, 17, 18].map(|minor| Release::of_version_header(&header(minor)).unwrap().to_string());
    assert_eq!(releases, ["7.2", "7.12", "10.0", "10.2", "10.3"]);
}

#[test]
fn a_gpu_with_no_row_takes_after_its_generation() {
    let traits =
        |arch| (Gpu::named(arch).lanes, Gpu::named(arch).shared_memory >> 10, Gpu::named(arch).has_textures);
    assert_eq!(traits("gfx1250"), (32, 320, false));
    assert_eq!(traits("gfx1102"), (32, 64, true));
    assert_eq!(traits("gfx941"), (64, 64, false));
    assert_eq!(traits("gfx906"), (64, 64, true));
}

#[test]
fn corrections_win_over_the_imported_rows() {
    for (cuda, status) in [
        ("cudaDevAttrPciDomainId", Renamed("hipDeviceAttributePciDomainID")),
        ("cudaErrorLossyQuery", Unsupported),
        ("cudaMemoryTypeUnregistered", Renamed("hipMemoryTypeUnregistered")),
        ("nv_bfloat16", Renamed("__hip_bfloat16")),
        ("__nv_fp8_e4m3", Renamed("__hip_fp8_e4m3")),
        ("__isnanf", Same),
    ] {
        assert_eq!(entry(cuda).status(ROCM_6_4), status, "{cuda}");
    }
    assert_eq!(name(b"__CUDACC__"), None);
}

#[test]
fn every_entry_is_found_and_converts_in_one_step() {
    assert!(entries().count() > 10_000);
    for entry in entries() {
        assert_eq!(name(entry.cuda.as_bytes()), Some(entry));
        if let Some(next) = entry.hip.and_then(|hip| name(hip.as_bytes())) {
            assert_eq!(next.hip, Some(next.cuda), "{} would be renamed twice", entry.cuda);
        }
    }
}

#[test]
fn an_alternative_is_supported_itself() {
    let other = |cuda| alternative(entry(cuda), ROCM_6_4).map(|other| other.cuda);
    assert_eq!(other("cuLaunchGridAsync"), Some("cuLaunchKernel"));
    assert_eq!(other("cudaMemAdvise_v2"), Some("cudaMemAdvise"));
    assert_eq!(other("cudaFuncGetName"), None);
}

#[test]
fn includes_match_the_longest_path() {
    assert_eq!(target("cublas_v2.h"), Some(IncludeTarget::Path("hipblas/hipblas.h".into())));
    assert_eq!(target("cub/device/device_scan.cuh"), Some(IncludeTarget::Path("hipcub/hipcub.hpp".into())));
    assert!(matches!(target("cub/device/dispatch/dispatch_scan.cuh"), Some(IncludeTarget::Missing(_))));
    assert!(matches!(target("cuda/std/tuple"), Some(IncludeTarget::Missing(_))));
    assert_eq!(target("device_launch_parameters.h"), Some(IncludeTarget::Unneeded));
    for own in ["cuda/kernels.h", "thrust/sort.h", "my/cuda.h", "hip/hip_runtime.h"] {
        assert_eq!(target(own), None, "{own}");
    }
    assert_eq!(include_guard(b"CUBLAS_API_H_"), Some("HIPBLAS_H"));
}

#[test]
fn names_newer_than_the_tables_follow_a_scheme() {
    for (cuda, library) in [
        ("cudaGreenCtxCreate", Library::Runtime),
        ("cuMemDiscardBatchAsync", Library::Driver),
        ("CUmemNewKind", Library::Driver),
        ("CUDA_ERROR_NEW_KIND", Library::Driver),
        ("CU_DEVICE_ATTRIBUTE_NEW_KIND", Library::Driver),
        ("cublasLtNewKind", Library::BlasLt),
        ("CUBLAS_STATUS_NEW_KIND", Library::Blas),
    ] {
        assert_eq!(naming_scheme(cuda.as_bytes()), Some(library), "{cuda}");
    }
}

#[test]
fn users_names_follow_no_scheme_or_family() {
    let own = "CUDA_CHECK CUDA_SAFE_CALL CUDA_BLOCK_SIZE CUDA_VERSION CUBLAS_VER_MAJOR CUBLAS_API_H_ CU_ASSERT_EQUAL \
               cuda_stream cudaStatus cudaMyHelper cudaCheckError cublasH cuSeqLens current cube NPP_CHECK npp nvml";
    for name in own.split_whitespace() {
        assert!(naming_scheme(name.as_bytes()).is_none() && family(name.as_bytes()).is_none(), "{name}");
    }
}

#[test]
fn families_are_known_by_prefix() {
    for (name, title) in [("nppiFilterBox_8u_C1R", "NPP"), ("Npp8u", "NPP"), ("NVML_SUCCESS", "NVML")] {
        assert_eq!(family(name.as_bytes()).map(|family| family.title), Some(title));
    }
}

#[test]
fn libraries_and_versions_read_back() {
    assert!(Library::all().all(|library| library.key().parse() == Ok(library)));
    assert_eq!("6.4.1".parse(), Ok(ROCM_6_4));
    assert!("6".parse::<Version>().is_err() && "6.4.x".parse::<Version>().is_err());
}
