//! The cuda-system crate.
