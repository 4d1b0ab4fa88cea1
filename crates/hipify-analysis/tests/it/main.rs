//! Tests of the engine through its public interface.

mod build_files;
mod cases;
mod examples;
mod fixture;
mod fuzzed;
mod guards;
mod incremental;
mod limits;
mod names;
mod one_source;
mod properties;
mod releases;
mod requirements;
mod types;
mod warps;
