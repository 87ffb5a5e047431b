//! `cuda-system metrics`: the real binary on mocks, and on loopback.

mod clients;
mod driver;
mod support;
mod values;
