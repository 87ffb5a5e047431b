//! The nvml-raw crate.
