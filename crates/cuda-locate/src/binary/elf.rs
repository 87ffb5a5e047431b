//! ELF headers, as the System V ABI lays them out.

use super::{Binary, Fault, Reader, Segment, number, offset_of};

const ET_DYN: u64 = 3;
const PT_LOAD: u64 = 1;
const PT_DYNAMIC: u64 = 2;
const DT_NEEDED: u64 = 1;
const DT_STRTAB: u64 = 5;
const DT_INIT: u64 = 12;
const DT_SONAME: u64 = 14;
const DT_INIT_ARRAY: u64 = 25;

pub(super) fn read(file: &Reader) -> Result<Binary, Fault> {
    let header = file.up_to(0, 64)?;
    if !header.starts_with(b"\x7fELF") {
        return Err(Fault::NotALibrary);
    }
    let (is_64_bit, is_little_endian) = (number(&header, 4, 1)? == 2, number(&header, 5, 1)? == 1);
    let processor = match (number(&header, 18, 2)?, is_64_bit) {
        (3, false) => "x86",
        (21, true) => "powerpc64",
        (40, false) => "arm",
        (62, true) => "x86_64",
        (183, true) => "aarch64",
        (243, true) => "riscv64",
        _ => "another processor",
    };
    if processor != std::env::consts::ARCH || !is_little_endian {
        return Err(Fault::Processor(processor));
    }
    if number(&header, 16, 2)? != ET_DYN {
        return Err(Fault::NotALibrary);
    }
    if !is_64_bit {
        // Only the driver comes in 32 bits, and it has no dependencies to look for.
        return Ok(Binary::default());
    }

    let (mut segments, mut dynamic) = (Vec::new(), Vec::new());
    for entry in file.at(number(&header, 32, 8)?, number(&header, 56, 2)? * 56)?.chunks(56) {
        let (offset, len) = (number(entry, 8, 8)?, number(entry, 32, 8)?);
        match number(entry, 0, 4)? {
            PT_LOAD => {
                // The loader would map a file that is cut short, and then die of SIGBUS.
                file.check(offset, len)?;
                segments.push(Segment { address: number(entry, 16, 8)?, offset, len });
            }
            PT_DYNAMIC => dynamic = file.at(offset, len)?,
            _ => {}
        }
    }

    let entries = dynamic.chunks_exact(16).map(|it| Ok((number(it, 0, 8)?, number(it, 8, 8)?)));
    let entries = entries.collect::<Result<Vec<_>, Fault>>()?;
    let values = |wanted| {
        let entries = entries.iter().take_while(|&&(tag, _)| tag != 0);
        entries.filter_map(move |&(tag, value)| (tag == wanted).then_some(value))
    };
    let strings = offset_of(&segments, values(DT_STRTAB).next().ok_or(Fault::Damaged)?)?;
    let name = |offset: u64| file.name_at(strings.saturating_add(offset));
    Ok(Binary {
        soname: values(DT_SONAME).next().map(name).transpose()?,
        needs: values(DT_NEEDED).take(Reader::MOST_NEEDS).map(name).collect::<Result<_, _>>()?,
        inert: [DT_NEEDED, DT_INIT, DT_INIT_ARRAY].into_iter().flat_map(values).next().is_none(),
    })
}
