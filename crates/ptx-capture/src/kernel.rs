//! One kernel of a module.

use std::fmt;
use std::sync::Arc;

use crate::text::{Entry, Outline};
use crate::{Digest, Module, Origin, demangle};

/// One kernel: a `.entry` with a body. It shares its module's text.
///
/// ```
/// let module = ptx_capture::Module::parse(
///     ".version 8.0
///      .target sm_80
///      .global .u32 used;
///      .global .u32 spare;
///      .entry _Z5clearv() { st.global.u32 [used], 0; ret; }",
/// )?;
/// let kernel = &module.kernels()?[0];
/// assert_eq!(kernel.demangled_name(), "clear()");
/// assert!(kernel.ptx().contains(".global .u32 used;"));
/// assert!(!kernel.ptx().contains("spare"));
/// # Ok::<(), ptx_capture::Error>(())
/// ```
#[derive(Clone)]
pub struct Kernel {
    module: Module,
    outline: Arc<Outline>,
    name: String,
    entry: Entry,
}

impl Kernel {
    pub(crate) fn new(module: Module, outline: Arc<Outline>, entry: Entry) -> Self {
        let name = String::from_utf8_lossy(&module.bytes()[entry.name.clone()]).into_owned();
        Self { module, outline, name, entry }
    }

    /// The name that the driver knows it by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The C++ or Rust name, or [`name`](Self::name) if that is not mangled.
    pub fn demangled_name(&self) -> String {
        demangle::full(&self.name).unwrap_or_else(|| self.name.clone())
    }

    /// The MD5 of [`name`](Self::name) in hexadecimal, by which profilers join PTX to SASS.
    pub fn name_md5(&self) -> String {
        format!("{:x}", md5::compute(&self.name))
    }

    /// Its module's architecture, such as `sm_90a`.
    pub fn arch(&self) -> &str {
        self.module.arch()
    }

    /// Where its module came from.
    pub fn origin(&self) -> &Origin {
        self.module.origin()
    }

    /// The whole module.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// The hash of the code in [`ptx`](Self::ptx). Comments and layout do not count, so a kernel
    /// has one hash whether it came as text, from a fatbin or from a cubin's line info.
    pub fn hash(&self) -> Digest {
        self.entry.hash
    }

    /// Builds text that assembles alone: the module's header, the kernel, and the functions,
    /// variables and kernels that it reaches. Debug data is left out, and lines end in `\n`.
    pub fn ptx(&self) -> String {
        self.outline.text_of(&self.entry, self.module.bytes())
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Kernel").field("name", &self.name).field("module", &self.module).finish()
    }
}
