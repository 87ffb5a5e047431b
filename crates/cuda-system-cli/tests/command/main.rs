//! The real binary, on mock machines.
#![cfg(any(windows, all(target_os = "linux", target_env = "gnu")))]

mod check;
mod doctor;
#[cfg(target_os = "linux")]
#[path = "../drivers/mod.rs"]
mod drivers;
mod events;
mod every_command;
#[cfg(target_os = "linux")]
#[path = "../../../cuda-locate/tests/locate/image/mod.rs"]
mod image;
mod info;
mod names;
mod overview;
mod pick;
mod ps;
mod query;
mod record;
mod support;
#[cfg(target_os = "linux")]
mod terminal;
#[cfg(target_os = "linux")]
mod top;
