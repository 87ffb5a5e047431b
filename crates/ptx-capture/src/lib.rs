//! Reads PTX from files and captures it from running programs, kernel by kernel.
//!
//! `cuobjdump -ptx` sees only the fatbin of an executable. Rust kernels, NVRTC and Triton hand
//! their code to the driver at run time, where this crate picks it up.
//!
//! # Reading files
//!
//! An [`Image`] gives [`Module`]s, and a module gives [`Kernel`]s whose text assembles alone. This
//! works on every system and needs no CUDA toolkit.
//!
//! ```
//! use ptx_capture::Image;
//!
//! // Or Image::open(path), for a fatbin, cubin, executable or library.
//! let image = Image::from_bytes(".version 8.0\n.target sm_90a\n.entry _Z4fillPf() { ret; }");
//! for kernel in image.kernels()? {
//!     assert_eq!(kernel.demangled_name(), "fill(float*)");
//!     assert_eq!(kernel.arch(), "sm_90a");
//!     assert!(kernel.ptx().starts_with(".version 8.0"));
//! }
//! # Ok::<(), ptx_capture::Error>(())
//! ```
//!
//! # Capturing
//!
//! A [`Capture`] watches this process, and an [`Injection`] watches a program that it starts. Both
//! need Linux with glibc, and CUPTI. CUPTI takes one subscriber at a time, so a capture shuts out
//! `torch.profiler` and Nsight.
//!
//! ```no_run
//! let mut capture = ptx_capture::Capture::start()?;
//! // Load and run kernels, with any CUDA binding.
//! for kernel in capture.flush().kernels {
//!     println!("{} came through {}", kernel.name(), kernel.origin());
//! }
//! # Ok::<(), ptx_capture::Error>(())
//! ```
//!
//! A [`FolderWriter`] stores what was found, and a [`Folder`] reads it back.

mod capture;
mod demangle;
mod error;
mod filter;
mod folder;
mod hash;
mod hook;
mod image;
mod kernel;
mod module;
mod origin;
mod text;

pub use capture::{Batch, Capture, Injection, Options, Rejected, Summary};
pub use error::{Error, ErrorKind, Result};
pub use filter::Filter;
pub use folder::{Folder, FolderWriter};
pub use hash::Digest;
pub use image::{Image, Modules};
pub use kernel::Kernel;
pub use module::Module;
pub use origin::Origin;
pub use text::is_ptx;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
