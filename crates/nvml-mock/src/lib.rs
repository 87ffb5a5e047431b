//! The nvml-mock crate.
