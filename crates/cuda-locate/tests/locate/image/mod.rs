//! Tiny shared libraries that the system really loads, written without a compiler so that tests
//! can make them under Wine. Each has no code, and exports one C string called `tag`.
#![allow(dead_code)]

mod elf;
mod pe;

use std::path::{Path, PathBuf};

/// A library to be written.
#[derive(Clone, Debug, Default)]
pub struct Image {
    soname: Option<String>,
    needs: Vec<String>,
    tag: String,
    foreign: bool,
}

impl Image {
    pub fn new() -> Self {
        Self::default()
    }

    /// By default the soname is the file's name.
    pub fn soname(self, soname: &str) -> Self {
        Self { soname: Some(soname.into()), ..self }
    }

    pub fn needs(mut self, file: &str) -> Self {
        self.needs.push(file.into());
        self
    }

    pub fn tag(self, tag: &str) -> Self {
        Self { tag: tag.into(), ..self }
    }

    /// Makes it for Arm on x86, and for x86 on Arm.
    pub fn foreign(self) -> Self {
        Self { foreign: true, ..self }
    }

    /// Writes it as `file` in `folder`, which is made if need be.
    pub fn write(&self, folder: impl AsRef<Path>, file: &str) -> PathBuf {
        let arm = cfg!(target_arch = "aarch64") != self.foreign;
        let soname = self.soname.as_deref().unwrap_or(file);
        let bytes = if cfg!(windows) { pe::build } else { elf::build }(self, soname, arm);
        let path: PathBuf = folder.as_ref().join(file).components().collect();
        std::fs::create_dir_all(folder).unwrap();
        std::fs::write(&path, bytes.0).unwrap();
        path
    }

    /// As [`write`](Self::write), but with whole pages missing, as when a disk fills up.
    pub fn write_cut_short(&self, folder: impl AsRef<Path>, file: &str) -> PathBuf {
        let path = self.clone().tag(&"x".repeat(1 << 18)).write(folder, file);
        std::fs::File::options().write(true).open(&path).unwrap().set_len(1024).unwrap();
        path
    }
}

/// A library's usual file name on this platform.
pub fn file(stem: &str, major: u32) -> String {
    if cfg!(windows) { format!("{stem}64_{major}.dll") } else { format!("lib{stem}.so.{major}") }
}

/// A file under construction. Its offsets are also its addresses.
struct Bytes(Vec<u8>);

impl Bytes {
    /// Appends `bytes` at a multiple of eight, and says where.
    fn add(&mut self, bytes: &[u8]) -> usize {
        let offset = self.0.len().next_multiple_of(8);
        self.0.resize(offset, 0);
        self.0.extend(bytes);
        offset
    }

    fn add_text(&mut self, text: &str) -> usize {
        self.add(format!("{text}\0").as_bytes())
    }

    fn add_numbers(&mut self, width: usize, numbers: &[usize]) -> usize {
        let offset = self.add(&vec![0; width * numbers.len()]);
        self.set(offset, width, numbers);
        offset
    }

    fn set(&mut self, offset: usize, width: usize, numbers: &[usize]) {
        for (field, &number) in self.0[offset..].chunks_mut(width).zip(numbers) {
            field.copy_from_slice(&(number as u64).to_le_bytes()[..width]);
        }
    }
}
