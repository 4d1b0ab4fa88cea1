//! Calls whose arguments HIP takes in another number or with other types.

use crate::difference::rows_named;
use crate::generated::{CALL_FORMS, HINTS, PARAMETERS};
use crate::{Releases, Version};

/// What a CUDA call with a certain number of arguments needs. Indices count from 0.
#[derive(Debug)]
pub struct CallForm {
    pub cuda: &'static str,
    pub arguments: usize,
    pub releases: Releases,
    pub condition: Option<FormCondition>,
    /// The function to call, if it is not the name's usual target.
    pub hip: Option<&'static str>,
    /// Arguments to add at the end.
    pub append: Option<&'static str>,
    /// An argument that HIP has no parameter for, and that can go if it is null.
    pub drop: Option<usize>,
    /// The support header has this form as an overload.
    pub is_supplied: bool,
    /// Why nothing can be done.
    pub refusal: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormCondition {
    /// C++ has a default argument for it.
    CompiledAsC,
    /// This argument is a memory location.
    Location(usize),
    /// This argument is a device's number.
    Device(usize),
}

pub fn call_forms(cuda: &str, rocm: Version) -> impl Iterator<Item = &'static CallForm> + use<> {
    rows_named(CALL_FORMS, cuda, |form| form.cuda).iter().filter(move |form| form.releases.contains(rocm))
}

/// A parameter of HIP's that does not take all that CUDA's takes.
#[derive(Debug)]
pub struct Parameter {
    pub hip: &'static str,
    /// Counts from 0.
    pub index: usize,
    pub releases: Releases,
    pub kind: ParameterKind,
    /// The type that HIP declares.
    pub declared: &'static str,
}

/// `mapping-data/parameters.tsv` explains each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterKind {
    Const,
    Kernel,
    Symbol,
    Cast,
    Wider,
    Handle,
}

pub fn parameters(hip: &str, rocm: Version) -> impl Iterator<Item = &'static Parameter> + use<> {
    rows_named(PARAMETERS, hip, |row| row.hip).iter().filter(move |row| row.releases.contains(rocm))
}

/// A setting that only tunes NVIDIA's hardware or tools, so that a program is right without it.
#[derive(Debug)]
pub struct Hint {
    pub cuda: &'static str,
    /// The function that sets it, unless `cuda` is that function.
    pub setter: Option<&'static str>,
    /// What the call gives when it succeeds, in HIP.
    pub success: Option<&'static str>,
}

pub fn hint(cuda: &str) -> Option<&'static Hint> {
    rows_named(HINTS, cuda, |hint| hint.cuda).first()
}
