//! A 64-bit DLL with one section.

use super::{Bytes, Image};

const PAGE: usize = 0x1000;
const COFF: usize = 64;
const OPTIONAL: usize = COFF + 24;
const SECTION: usize = OPTIONAL + 240;

pub(super) fn build(image: &Image, name: &str, arm: bool) -> Bytes {
    let mut file = Bytes(b"MZ".to_vec());
    file.0.resize(PAGE, 0);

    let (tag, name, symbol) =
        (file.add_text(&image.tag), file.add_text(name), file.add_text("tag"));
    let [addresses, names, ordinals] = [tag, symbol, 0].map(|it| file.add_numbers(4, &[it]));
    let exports = file.add_numbers(4, &[0, 0, 0, name, 1, 1, 1, addresses, names, ordinals]);

    let hint_and_symbol = file.add_text("\0\0tag");
    let mut table = Vec::new();
    for needed in &image.needs {
        let [wanted, bound] = [(); 2].map(|()| file.add_numbers(8, &[hint_and_symbol, 0]));
        table.extend([wanted, 0, 0, file.add_text(needed), bound]);
    }
    table.extend([0; 5]);
    let imports = file.add_numbers(4, &table);
    let relocations = file.add_numbers(4, &[PAGE, 12, 0]); // none, but it may be moved
    let size = file.0.len().next_multiple_of(PAGE);
    file.0.resize(size, 0);

    file.set(60, 4, &[COFF, 0x4550]);
    file.set(COFF + 4, 2, &[if arm { 0xaa64 } else { 0x8664 }, 1]); // machine, sections
    file.set(COFF + 20, 2, &[240, 0x2022, 0x20b]); // optional header's size; a DLL; PE32+
    file.set(OPTIONAL + 24, 8, &[0x1_8000_0000]); // base
    file.set(OPTIONAL + 32, 4, &[PAGE, PAGE, 6, 0, 6, 0, size, PAGE]); // alignments, versions, sizes
    file.set(OPTIONAL + 68, 2, &[3, 0x160]); // console; movable, and no execution of data
    file.set(OPTIONAL + 108, 4, &[16, exports, 40, imports, table.len() * 4]);
    file.set(OPTIONAL + 152, 4, &[relocations, 12]);
    file.set(SECTION + 8, 4, &[size - PAGE, PAGE, size - PAGE, PAGE, 0, 0, 0, 0xc000_0040]);
    file
}
