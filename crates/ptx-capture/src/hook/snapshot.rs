//! Copies the parts of an image that may hold PTX. Machine code, the bulk of most, stays behind.

use std::sync::Arc;

use super::event::{Content, Settings};
use super::fatbin::{self, Entry, Kind, Packing, field};
use super::source::Source;
use super::{ELF_MAGIC, LINE_INFO_SECTION, is_archive, is_cubin};

const WRAPPER_MAGIC: [u8; 4] = 0x4662_43B1_u32.to_le_bytes();
/// The version of a wrapper that also lists the fatbins from which its own was linked.
const LINKED_WRAPPER: u64 = 2;
const POINTER: u64 = size_of::<usize>() as u64;
const ELF_HEADER: u64 = 64;
const SECTION_HEADER: u64 = 64;
const MAX_SECTION_NAMES: u64 = 256 << 20;

pub fn take(source: &Source, settings: &Settings) -> Content {
    copy(source, settings).unwrap_or(Content::Unreadable)
}

fn copy(source: &Source, settings: &Settings) -> Option<Content> {
    let room = settings.max_pending_bytes as u64;
    let start = source.text(8)?;
    if start.starts_with(&WRAPPER_MAGIC) {
        fatbins(&wrapped(source)?, room)
    } else if start.starts_with(&fatbin::MAGIC) {
        fatbins(std::slice::from_ref(source), room)
    } else if start.starts_with(ELF_MAGIC) && is_cubin(&source.read(0, ELF_HEADER)?) {
        if line_info(source, 0)?.is_empty() {
            return Some(Content::MachineCode);
        }
        whole(source, source.size().or_else(|| cubin_size(source))?, room)
    } else if start.starts_with(ELF_MAGIC) || is_archive(&start) {
        whole(source, source.size()?, room)
    } else {
        let text = source.text(settings.max_module_bytes.saturating_add(1))?;
        Some(if text.len() > settings.max_module_bytes { Content::TooLarge } else { image(text) })
    }
}

fn image(mut bytes: Vec<u8>) -> Content {
    bytes.shrink_to_fit();
    Content::Image(Arc::new(bytes))
}

fn whole(source: &Source, size: u64, room: u64) -> Option<Content> {
    if size > room { Some(Content::TooLarge) } else { source.read(0, size).map(image) }
}

fn number(source: &Source, at: u64, size: u64) -> Option<u64> {
    field(&source.read(at, size)?, 0, size as usize)
}

/// The fatbins behind the wrapper that nvcc registers.
fn wrapped(wrapper: &Source) -> Option<Vec<Source>> {
    let mut all = vec![wrapper.follow(number(wrapper, 8, POINTER)?)?];
    if number(wrapper, 4, 4)? == LINKED_WRAPPER {
        if let Some(list) = wrapper.follow(number(wrapper, 8 + POINTER, POINTER)?) {
            all.extend((0..).map_while(|n| list.follow(number(&list, n * POINTER, POINTER)?)));
        }
    }
    Some(all)
}

/// The same fatbins in a row, with only the entries that may hold PTX.
fn fatbins(sources: &[Source], room: u64) -> Option<Content> {
    let (mut out, mut otherwise) = (Vec::new(), Content::MachineCode);
    for source in sources {
        let mut entries = entries(source)?;
        if entries.iter().any(|(_, entry)| entry.kind == Kind::LtoIr) {
            otherwise = Content::LtoIr;
        }
        if entries.iter().any(|(_, entry)| entry.is_ptx()) {
            entries.retain(|(_, entry)| entry.is_ptx());
        } else {
            entries.retain(|(at, entry)| {
                let shows_some =
                    || line_info(source, at + entry.header_size).is_some_and(|s| !s.is_empty());
                entry.may_have_line_info() && (entry.packing != Packing::Plain || shows_some())
            });
        }
        let size: u64 = entries.iter().map(|(_, entry)| entry.total_size).sum();
        if size > room.saturating_sub(out.len() as u64) {
            return Some(Content::TooLarge);
        }
        if size > 0 {
            out.extend(fatbin::header(size));
        }
        for (at, entry) in entries {
            source.append(at, entry.total_size, &mut out)?;
        }
    }
    Some(if out.is_empty() { otherwise } else { image(out) })
}

/// A fatbin's entries and where each starts.
fn entries(source: &Source) -> Option<Vec<(u64, Entry)>> {
    let (mut at, end) = fatbin::extent(&source.read(0, fatbin::HEADER_SIZE as u64)?)?;
    let mut entries = Vec::new();
    while at < end {
        let header = source.read(at, (end - at).min(fatbin::ENTRY_SIZE as u64))?;
        let entry = Entry::parse(&header, end - at)?;
        entries.push((at, entry));
        at += entry.total_size;
    }
    Some(entries)
}

#[derive(Clone, Copy)]
struct Section {
    name: u64,
    offset: u64,
    size: u64,
}

/// The sections of the 64-bit cubin at `base`, and the end of their table.
fn sections(source: &Source, base: u64) -> Option<(Vec<Section>, u64)> {
    let header = source.read(base, ELF_HEADER)?;
    let (table, count) = (field(&header, 40, 8)?, field(&header, 60, 2)?);
    let headers = source.read(base.checked_add(table)?, count * SECTION_HEADER)?;
    let section = |header: &[u8]| {
        Some(Section {
            name: field(header, 0, 4)?,
            offset: field(header, 24, 8)?,
            size: field(header, 32, 8)?,
        })
    };
    let sections = headers.chunks(SECTION_HEADER as usize).map(section).collect::<Option<_>>()?;
    Some((sections, table + count * SECTION_HEADER))
}

/// The sections with PTX in the cubin at `base` and, if there are any, the one that names them.
fn line_info(source: &Source, base: u64) -> Option<Vec<Section>> {
    let (mut all, _) = sections(source, base)?;
    let table = *all.get(number(source, base + 62, 2)? as usize)?;
    let names = source.read(base.checked_add(table.offset)?, table.size.min(MAX_SECTION_NAMES))?;
    all.retain(|section| {
        names
            .get(section.name as usize..)
            .is_some_and(|name| name.starts_with(LINE_INFO_SECTION.as_bytes()))
    });
    if !all.is_empty() {
        all.push(table);
    }
    Some(all)
}

/// How much of a cubin holds its tables and its PTX.
fn cubin_size(source: &Source) -> Option<u64> {
    let header = source.read(0, ELF_HEADER)?;
    let programs =
        field(&header, 32, 8)?.checked_add(field(&header, 54, 2)? * field(&header, 56, 2)?)?;
    let tables = sections(source, 0)?.1.max(programs);
    line_info(source, 0)?
        .iter()
        .try_fold(tables, |end, s| Some(end.max(s.offset.checked_add(s.size)?)))
}
