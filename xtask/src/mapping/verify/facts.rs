//! Compares the rows about enums, structs, types and headers with what the compilers say.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use hipify_mapping::{HEADER_NEEDS, HeaderNeed, IncludeTarget, Library, Status, TYPES, TypeTrait, Version};

use super::declarations::{Declarations, Member};
use super::toolchain::{ARCH, Toolchain};

pub fn faults(toolchain: &Toolchain, cuda: &Declarations, hip: &Declarations) -> Result<Vec<String>> {
    let mut faults = enums(toolchain.rocm, cuda, hip);
    faults.extend(layouts(toolchain.rocm, cuda, hip));
    faults.extend(type_traits(toolchain)?);
    faults.extend(header_needs(toolchain)?);
    Ok(faults)
}

pub fn target(cuda: &str, rocm: Version) -> Option<&'static str> {
    let entry = hipify_mapping::name(cuda.as_bytes())?;
    match entry.status(rocm) {
        Status::Same => Some(entry.cuda),
        Status::Renamed(hip) => Some(hip),
        _ => None,
    }
}

fn enums(rocm: Version, cuda: &Declarations, hip: &Declarations) -> Vec<String> {
    let values: BTreeMap<_, _> =
        hip.enums.values().flatten().map(|(name, value)| (name.as_str(), *value)).collect();
    // CUDA's numbers that mean something else in each of HIP's enums.
    let mut moved: BTreeMap<&str, BTreeSet<i64>> = BTreeMap::new();
    for (name, enumerators) in &cuda.enums {
        let Some(hip_enum) = target(name, rocm) else { continue };
        let differs = |(name, value): &&(String, i64)| {
            target(name, rocm).and_then(|name| values.get(hip.resolved(name))).is_some_and(|it| it != value)
        };
        moved.entry(hip_enum).or_default().extend(enumerators.iter().filter(differs).map(|(_, value)| value));
    }
    let fault = |(name, numbers): (&&str, &BTreeSet<i64>)| {
        let agrees = match TYPES.find(name, TypeTrait::Renumbered, rocm).map(|row| row.value) {
            None => numbers.is_empty(),
            Some(None) => !numbers.is_empty(),
            Some(Some(listed)) => {
                listed.split(' ').filter_map(|it| it.parse::<i64>().ok()).eq(numbers.iter().copied())
            }
        };
        (!agrees).then(|| format!("types.tsv: the numbers that {name} has renumbered are {numbers:?}"))
    };
    moved.iter().filter_map(fault).collect()
}

fn layouts(rocm: Version, cuda: &Declarations, hip: &Declarations) -> Vec<String> {
    let names = |members: &[Member]| members.iter().map(|member| member.name.clone()).collect::<Vec<_>>();
    let fault = |(name, members): (&String, &Vec<Member>)| {
        let hip_name = target(name, rocm)?;
        let (ours, theirs) = (names(members), names(hip.structs.get(hip.resolved(hip_name))?));
        let is_union = cuda.unions.contains(name);
        // A member that is only renamed keeps its place, and one that HIP lacks at the end displaces none.
        let is_displaced = |(at, member): (usize, &String)| {
            !member.is_empty() && theirs.iter().position(|it| it == member).is_some_and(|other| other != at)
        };
        // Only calls fill the device's properties, and their members change with every release of either side.
        let is_reordered = !is_union && name != "cudaDeviceProp" && ours.iter().enumerate().any(is_displaced);
        let agrees = match hipify_mapping::layout(name, rocm) {
            Some(row) => is_reordered && row.cuda_order == ours && row.hip_order == theirs,
            None => !is_reordered,
        };
        (!agrees)
            .then(|| format!("layouts.tsv: {name} has `{}`, and HIP `{}`", ours.join(" "), theirs.join(" ")))
    };
    cuda.structs.iter().filter_map(fault).collect()
}

/// Asserts each row of `types.tsv`, for the releases that it holds for and, negated, for the others.
fn type_traits(toolchain: &Toolchain) -> Result<Vec<String>> {
    let headers = ["type_traits", "hip/hip_runtime.h", "hipfft/hipfft.h", "hiprand/hiprand_kernel.h"];
    let mut text = super::toolchain::includes(&headers);
    for row in TYPES.rows() {
        let (name, value) = (row.hip, row.value.unwrap_or_default());
        let condition = match row.kind {
            TypeTrait::Pointer => format!("std::is_pointer<{name}>::value"),
            TypeTrait::Macro => format!("std::is_same<{name}, {value}>::value"),
            TypeTrait::Typedef => format!("std::is_same<{name}, {value}>::value"),
            TypeTrait::Constructed => format!("!std::is_trivially_default_constructible<{name}>::value"),
            TypeTrait::Overaligned => format!("alignof({name}) == {value}"),
            TypeTrait::PlainChar => format!("std::is_same<decltype({name}::x), char>::value"),
            TypeTrait::NotTrivial => format!("!std::is_trivial<{name}>::value"),
            TypeTrait::Renumbered | TypeTrait::CudaFp8 => continue,
        };
        let holds = row.releases.contains(toolchain.rocm);
        text += &format!("static_assert(({condition}) == {holds}, \"types.tsv: {name}, {:?}\");\n", row.kind);
    }
    toolchain.write("traits.hip", &text)?;
    let flags =
        ["--cuda-host-only", &format!("--offload-arch={ARCH}"), "-fsyntax-only", "-w", "-ferror-limit=0"];
    let output = toolchain.command("amdclang++").args(flags).arg("traits.hip").output()?;
    let printed = String::from_utf8_lossy(&output.stderr);
    Ok(printed.lines().filter(|line| line.contains("error: ")).map(str::to_owned).collect())
}

/// Gives each header that an include converts to, alone, to GCC as C and as C++.
fn header_needs(toolchain: &Toolchain) -> Result<Vec<String>> {
    let headers =
        hipify_mapping::included_paths().filter_map(hipify_mapping::include).filter_map(|include| {
            let IncludeTarget::Path(path) = include.target else { return None };
            // Templates and device code are for HIP's compiler in any case.
            let is_for_kernels = matches!(include.library, Some(Library::Cub | Library::Thrust));
            (!is_for_kernels && toolchain.include_dir.join(&path).is_file()).then_some(path)
        });
    let mut faults = Vec::new();
    for header in headers.collect::<BTreeSet<_>>() {
        let need = |kind| HEADER_NEEDS.find(&header, kind, toolchain.rocm);
        let compiles = |language: &str, before: &str| {
            toolchain.write("alone.h", &format!("{before}#include <{header}>\n"))?;
            let flags = ["-x", language, "-w", "-D__HIP_PLATFORM_AMD__", "-fsyntax-only", "alone.h"];
            anyhow::Ok(toolchain.command("gcc").args(flags).output()?.status.success())
        };
        let earlier =
            need(HeaderNeed::Header).and_then(|row| row.value).map(|it| format!("#include <{it}>\n"));
        let half = need(HeaderNeed::HalfInC).map(|_| "#define __half unsigned short\n");
        let (earlier, needs_clang) = (earlier.unwrap_or_default(), need(HeaderNeed::Clang).is_some());
        let is_c = !needs_clang && need(HeaderNeed::Cxx).is_none();
        if compiles("c++", &earlier)? == needs_clang
            || compiles("c", &[&earlier, half.unwrap_or_default()].concat())? != is_c
            || !earlier.is_empty() && compiles("c++", "")?
        {
            faults.push(format!("header-needs.tsv: GCC does not treat {header} as its rows say"));
        }
    }
    Ok(faults)
}
