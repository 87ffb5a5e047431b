//! The headers of a Windows DLL, as Microsoft's PE format lays them out.

use super::{Binary, Fault, Reader, Segment, number, offset_of};

const COFF_HEADER: u64 = 24;
const SECTION: usize = 40;
const IMPORT: usize = 20;

pub(super) fn read(file: &Reader) -> Result<Binary, Fault> {
    let dos = file.up_to(0, 64)?;
    if !dos.starts_with(b"MZ") {
        return Err(Fault::NotALibrary);
    }
    let start = number(&dos, 60, 4)?;
    let coff = file.at(start, COFF_HEADER)?;
    if !coff.starts_with(b"PE\0\0") {
        return Err(Fault::NotALibrary);
    }
    let processor = match number(&coff, 4, 2)? {
        0x14c => "x86",
        0x8664 => "x86_64",
        0xaa64 => "aarch64",
        _ => "another processor",
    };
    if processor != std::env::consts::ARCH {
        return Err(Fault::Processor(processor));
    }

    let (sections, optional_len) = (number(&coff, 6, 2)?, number(&coff, 20, 2)?);
    let optional = file.at(start + COFF_HEADER, optional_len)?;
    let table = file.at(start + COFF_HEADER + optional_len, sections * SECTION as u64)?;
    let mut segments = Vec::new();
    for section in table.chunks(SECTION) {
        let (len, offset) = (number(section, 16, 4)?, number(section, 20, 4)?);
        file.check(offset, len)?;
        segments.push(Segment { address: number(section, 12, 4)?, offset, len });
    }

    // The imports are the second data directory, whose place depends on the word size.
    let directories = if number(&optional, 0, 2)? == 0x20b { 112 } else { 96 };
    let imports = match number(&optional, directories + 8, 4) {
        Ok(0) | Err(_) => return Ok(Binary::default()),
        Ok(address) => offset_of(&segments, address)?,
    };
    let mut needs = Vec::new();
    for import in file.up_to(imports, (Reader::MOST_NEEDS * IMPORT) as u64)?.chunks_exact(IMPORT) {
        match number(import, 12, 4)? {
            0 => break,
            name => needs.push(file.name_at(offset_of(&segments, name)?)?),
        }
    }
    Ok(Binary { needs, ..Binary::default() })
}
