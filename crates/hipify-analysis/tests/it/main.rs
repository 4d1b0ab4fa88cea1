//! Tests of the engine through its public interface.

mod examples;
mod fixture;
