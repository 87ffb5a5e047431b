//! Choosing kernels by name and architecture.

use crate::{Kernel, Module, demangle};

/// Chooses kernels by name and architecture. An empty filter lets everything through.
///
/// ```
/// use ptx_capture::{Filter, Module};
///
/// let module = Module::parse(".version 8.0 .target sm_80 .entry _ZN3ops5scaleIfEEvPT_() {}")?;
/// let kernel = &module.kernels()?[0];
/// assert!(Filter::new().name("scale").arch("sm_80").matches(kernel));
/// assert!(Filter::new().name("ops::*").matches(kernel));
/// assert!(!Filter::new().name("scal").matches(kernel));
/// # Ok::<(), ptx_capture::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Filter {
    names: Vec<String>,
    archs: Vec<String>,
}

impl Filter {
    /// A filter that lets everything through.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a name to accept, in which `*` stands for any text. It must match the whole of the
    /// mangled name, the demangled name, or the function's name with or without its namespaces.
    #[must_use]
    pub fn name(mut self, pattern: impl Into<String>) -> Self {
        self.names.push(pattern.into());
        self
    }

    /// Adds an architecture to accept: `sm_90`, `compute_90` or `90`. None of these is `sm_90a`,
    /// but `sm_90*` is both.
    #[must_use]
    pub fn arch(mut self, pattern: impl AsRef<str>) -> Self {
        self.archs.push(arch_number(&pattern.as_ref().to_ascii_lowercase()).to_owned());
        self
    }

    /// Whether the module's architecture is accepted. This spares splitting the others.
    pub fn matches_arch(&self, module: &Module) -> bool {
        self.archs.is_empty() || self.archs.iter().any(|p| wildcard(p, arch_number(module.arch())))
    }

    /// Whether the kernel's name and architecture are both accepted.
    pub fn matches(&self, kernel: &Kernel) -> bool {
        let accepts = |name: &str| self.names.iter().any(|pattern| wildcard(pattern, name));
        self.matches_arch(kernel.module())
            && (self.names.is_empty()
                || accepts(kernel.name())
                || demangle::full(kernel.name()).is_some_and(|name| accepts(&name))
                || demangle::path(kernel.name())
                    .is_some_and(|path| accepts(&path) || path.rsplit("::").take(1).any(accepts)))
    }
}

fn arch_number(arch: &str) -> &str {
    ["sm_", "compute_", "sm"].iter().find_map(|prefix| arch.strip_prefix(prefix)).unwrap_or(arch)
}

fn wildcard(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = text.strip_prefix(first).and_then(|text| text.strip_suffix(last));
    middle.split('*').fold(inner, |text, part| Some(text?.split_once(part)?.1)).is_some()
}

#[cfg(test)]
mod tests {
    use super::wildcard;

    #[test]
    fn a_pattern_covers_the_whole_name() {
        for pattern in ["add_helper", "*", "add*", "*helper", "a*_*r", "**add_helper*"] {
            assert!(wildcard(pattern, "add_helper"), "{pattern}");
        }
        for pattern in ["", "add", "*add", "add_h*helper", "*r*a*"] {
            assert!(!wildcard(pattern, "add_helper"), "{pattern}");
        }
    }
}
