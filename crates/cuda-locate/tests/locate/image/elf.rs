//! A 64-bit ELF shared object with one segment.

use super::{Bytes, Image};

pub(super) fn build(image: &Image, soname: &str, arm: bool) -> Bytes {
    let mut file = Bytes(b"\x7fELF\x02\x01\x01".to_vec());
    file.0.resize(64 + 3 * 56, 0);
    file.set(16, 2, &[3, if arm { 183 } else { 62 }, 1]); // type, machine, version
    file.set(32, 8, &[64]); // where the program headers are
    file.set(52, 2, &[64, 56, 3]); // header size; size and number of program headers

    let tag = file.add_text(&image.tag);
    let strings = file.add_text("\0tag");
    let mut dynamic = vec![14, file.add_text(soname) - strings]; // DT_SONAME
    for needed in &image.needs {
        dynamic.extend([1, file.add_text(needed) - strings]); // DT_NEEDED
    }
    dynamic.extend([5, strings, 10, file.0.len() - strings]); // DT_STRTAB, DT_STRSZ

    // The null symbol, then `tag`: a global object in section 1.
    let symbols = file.add_numbers(8, &[0, 0, 0, 0x0001_0011_0000_0001, tag, image.tag.len() + 1]);
    let hash = file.add_numbers(4, &[1, 2, 1, 0, 0]);
    dynamic.extend([6, symbols, 11, 24, 4, hash, 0, 0]); // DT_SYMTAB, DT_SYMENT, DT_HASH, DT_NULL
    let (at, len) = (file.add_numbers(8, &dynamic), dynamic.len() * 8);

    let (size, read_write) = (file.0.len(), 6 << 32);
    file.set(64, 8, &[read_write | 1, 0, 0, 0, size, size, 0x10000]); // PT_LOAD
    file.set(120, 8, &[read_write | 2, at, at, at, len, len, 8]); // PT_DYNAMIC
    file.set(176, 8, &[read_write | 0x6474_e551]); // PT_GNU_STACK
    file
}
