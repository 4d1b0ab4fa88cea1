//! Writes one line of CUDA for each function, member, type and enumerator, from CUDA's own declarations.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use hipify_mapping::Library;
use regex::Regex;

use super::declarations::{Declarations, Function, Member};
use super::facts::target;
use super::toolchain::{HEADERS, Toolchain, includes};

/// Each probe is a function whose name is this and its number.
pub const MARK: &str = "probe_";

/// The probes that are compiled together.
pub struct Unit {
    pub name: &'static str,
    pub opening: String,
    pub on_device: bool,
    pub probes: Vec<Probe>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Probe {
    /// `(parameters) { body }`.
    pub code: String,
    /// What must be installed for it to link.
    pub library: Option<Library>,
}

const TEMPLATE_HEADERS: &[&str] = &[
    "cub/cub.cuh",
    "thrust/system/cuda/error.h",
    "thrust/system/cuda/execution_policy.h",
    "thrust/system/cuda/memory.h",
    "thrust/system/cuda/memory_resource.h",
    "thrust/system/cuda/vector.h",
    "cooperative_groups.h",
    "cooperative_groups/memcpy_async.h",
    "cooperative_groups/reduce.h",
    "cooperative_groups/scan.h",
];

const NAMESPACES: &[&str] =
    &["cub", "thrust::cuda", "thrust::system::cuda", "thrust::system::cuda::errc", "cooperative_groups"];

/// Clang offers these too, and a using-declaration cannot name them.
const NOT_MEMBERS: &str = r"^(detail|details|internal|errc|template|operator|CUB_\w+_NS|THRUST_\w+_NS)$";

pub fn units(toolchain: &Toolchain, cuda: &Declarations) -> Result<Vec<Unit>> {
    let is_mapped =
        |name: &str| hipify_mapping::name(name.as_bytes()).is_some_and(|entry| entry.hip.is_some());
    let mut spellings: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (alias, name) in &cuda.aliases {
        spellings.entry(name).or_default().push(alias);
    }
    let (mut host, mut device) = (BTreeSet::new(), BTreeSet::new());
    for function in &cuda.functions {
        let aliases = spellings.get(function.name.as_str()).into_iter().flatten().copied();
        for name in aliases.chain([function.name.as_str()]).filter(|name| is_mapped(name)) {
            let library = hipify_mapping::name(name.as_bytes()).map(|entry| entry.library);
            // The other libraries' device forms are for launches from a kernel, which have a rule of their own.
            let is_for_kernels = matches!(library, Some(Library::Device | Library::Complex | Library::Rand));
            let probes = calls(name, function).into_iter().map(|code| Probe { code, library });
            if function.on_device && is_for_kernels {
                device.extend(probes);
            } else if function.on_host && library != Some(Library::Device) {
                // The C library declares the host's maths.
                host.extend(probes);
            }
        }
    }
    let is_converted = |name: &str| target(name, toolchain.rocm).is_some();
    let mut declared = Vec::new();
    for (name, members) in cuda.structs.iter().filter(|(name, _)| is_converted(name)) {
        declared.extend(accesses(name, "object", members));
    }
    for (tag, keyword) in cuda.tags.iter().filter(|(tag, _)| is_converted(tag)) {
        declared.push(format!("({keyword} {tag}* tagged) {{ {tag}* plain = tagged; }}"));
    }
    for (name, enumerators) in cuda.enums.iter().filter(|(name, _)| is_converted(name)) {
        let mapped = enumerators.iter().filter(|(enumerator, _)| is_mapped(enumerator));
        declared.extend(mapped.map(|(enumerator, _)| format!("() {{ {name} value = {enumerator}; }}")));
    }
    host.extend(declared.into_iter().map(|code| Probe { code, library: None }));

    let unit = |name, headers, on_device, probes: BTreeSet<Probe>| Unit {
        name,
        opening: includes(headers),
        on_device,
        probes: probes.into_iter().collect(),
    };
    Ok(vec![
        unit("host", HEADERS, false, host),
        unit("device", HEADERS, true, device),
        unit("templates", TEMPLATE_HEADERS, true, namespace_members(toolchain)?),
    ])
}

/// A call with each number of arguments that the function takes. The result must keep its type.
fn calls(name: &str, function: &Function) -> Vec<String> {
    let Some(types) = parameter_types(function) else { return Vec::new() };
    let required = function.parameters.iter().filter(|parameter| !parameter.has_default).count();
    let call = |count: usize| {
        let names: Vec<_> = (0..count).map(|index| format!("a{index}")).collect();
        let parameters: Vec<_> = types.iter().zip(&names).map(|(it, name)| declaration(it, name)).collect();
        let is_kept = function.result != "void" && function.type_parameters.is_empty();
        let result = if is_kept { format!("{} result = ", function.result) } else { String::new() };
        format!("({}) {{ {result}{name}({}); }}", parameters.join(", "), names.join(", "))
    };
    (required..=types.len()).map(call).collect()
}

/// `None` for a template whose arguments cannot be made up: all but those of a kernel or of an element.
fn parameter_types(function: &Function) -> Option<Vec<String>> {
    let mut types: Vec<_> = function.parameters.iter().map(|parameter| parameter.declared.clone()).collect();
    match &function.type_parameters[..] {
        [] => {}
        [only] if function.name.starts_with("cuda") => {
            let pattern = Regex::new(&format!(r"\b{only}\b")).ok()?;
            let at = types.iter().position(|declared| pattern.is_match(declared))?;
            let is_kernel =
                ["func", "entry", "kernel"].iter().any(|it| function.parameters[at].name.starts_with(it));
            types[at] =
                if is_kernel { "void (*)(int)".into() } else { pattern.replace(&types[at], "float").into() };
        }
        _ => return None,
    }
    Some(types)
}

fn declaration(declared: &str, name: &str) -> String {
    match declared.split_once("(*") {
        Some((result, rest)) => format!("{result}(*{name}{rest}"),
        None => format!("{declared} {name}"),
    }
}

/// A store to each member, of a value of the type that CUDA gives it.
fn accesses(owner: &str, path: &str, members: &[Member]) -> Vec<String> {
    let is_padding = |name: &str| ["reserved", "pad", "_"].iter().any(|start| name.starts_with(start));
    let access = |member: &Member| {
        let path = if member.name.is_empty() { path.to_owned() } else { format!("{path}.{}", member.name) };
        if member.declared.contains("(unnamed") || member.declared.contains("(anonymous") {
            accesses(owner, &path, &member.members)
        } else if member.declared.ends_with(']') {
            vec![format!("({owner}& object) {{ (void){path}[0]; }}")]
        } else {
            vec![format!(
                "({owner}& object, {}) {{ {path} = value; }}",
                declaration(&member.declared, "value")
            )]
        }
    };
    members.iter().filter(|member| !is_padding(&member.name)).flat_map(access).collect()
}

/// A using-declaration of each name that Clang would offer after one of the namespaces.
fn namespace_members(toolchain: &Toolchain) -> Result<BTreeSet<Probe>> {
    let offered = Regex::new(r"(?m)^COMPLETION: ([A-Za-z]\w*) : ")?;
    let not_member = Regex::new(NOT_MEMBERS)?;
    let mut probes = BTreeSet::new();
    for namespace in NAMESPACES {
        let opening = format!("void complete() {{ {namespace}::");
        let place =
            format!("-code-completion-at=read.cu:{}:{}", TEMPLATE_HEADERS.len() + 1, opening.len() + 1);
        let printed =
            toolchain.read_cuda(TEMPLATE_HEADERS, &opening, &["-fsyntax-only", "-Xclang", &place])?;
        let names = offered.captures_iter(&printed).map(|found| found[1].to_owned());
        for name in names.filter(|name| !not_member.is_match(name)) {
            probes.insert(Probe { code: format!("() {{ using {namespace}::{name}; }}"), library: None });
        }
    }
    Ok(probes)
}
