//! Walks a file's headers to find the pieces that may hold PTX. Nothing is unpacked here.

use std::fmt::Display;

use object::read::archive::ArchiveFile;
use object::{Object, ObjectSection};
use oxide_artifacts::ArtifactPayloadKind;

use super::piece::{Form, Piece};
use crate::hook::fatbin::{self, Entry, Kind};
use crate::hook::{ELF_MAGIC, LINE_INFO_SECTION, is_archive, is_cubin};
use crate::{Error, ErrorKind, Result, text};

/// Real PTX packs about ten to one.
const MAX_EXPANSION: usize = 100;
/// After this many damaged parts, the rest is not worth reading.
const MAX_ERRORS: usize = 16;

/// What an image holds other than PTX. Later variants make the better explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Contents {
    Nothing,
    Unknown,
    HostCode,
    EmptyFatbin,
    MachineCode,
    LtoIr,
}

impl Contents {
    pub fn error(self) -> Error {
        let why = match self {
            Self::Nothing => "it is empty",
            Self::Unknown => {
                "it is neither PTX text, which starts with .version, nor a fatbin, cubin, executable \
                 or library"
            }
            Self::HostCode => {
                "it has no GPU code in a fatbin or .oxart section. If the program makes or loads its \
                 kernels at run time, capture them with `cuda-system ptx run`"
            }
            Self::EmptyFatbin => "its fatbin holds no code",
            Self::MachineCode => {
                "it holds only machine code (SASS). Build it with -lineinfo, or keep PTX with \
                 -gencode arch=compute_XX,code=compute_XX"
            }
            Self::LtoIr => {
                "it holds LTO IR, which becomes PTX only when it is linked. Keep PTX with -gencode \
                 arch=compute_XX,code=compute_XX"
            }
        };
        Error::new(ErrorKind::NoPtx, format_args!("no PTX: {why}"))
    }
}

pub(super) struct Scan<'a> {
    pub pieces: Vec<Piece<'a>>,
    pub errors: Vec<Error>,
    pub contents: Contents,
    file: &'a [u8],
    /// Sections may claim the same bytes many times over; sound ones add up to less than the file.
    unread: usize,
}

impl<'a> Scan<'a> {
    pub fn new(file: &'a [u8], max_module_bytes: usize) -> Self {
        let (pieces, errors) = (Vec::new(), Vec::new());
        let mut scan =
            Self { pieces, errors, contents: Contents::Nothing, file, unread: file.len() };
        let result = scan.file(max_module_bytes);
        scan.errors.extend(result.err());

        let limit =
            file.len().saturating_mul(MAX_EXPANSION).max(max_module_bytes.saturating_mul(2));
        let sizes =
            scan.pieces.iter().map(|piece| piece.plain_size).filter(|&n| n <= max_module_bytes);
        if sizes.fold(0, usize::saturating_add) > limit {
            scan.pieces.clear();
            let message =
                format!("it claims to unpack to more than {MAX_EXPANSION} times its size");
            scan.errors.push(Error::new(ErrorKind::TooLarge, message));
        }
        scan
    }

    fn file(&mut self, max_module_bytes: usize) -> Result<()> {
        let file = self.file;
        if file.starts_with(&fatbin::MAGIC) {
            self.fatbins(file)?;
        } else if file.starts_with(&oxide_artifacts::ARTIFACT_MAGIC) {
            self.oxart(file)?;
        } else if is_archive(file) {
            self.archive()?;
        } else if is_object(file) {
            self.object(file)?;
        } else if matches!(file, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
            self.contents = Contents::Unknown;
            self.pieces.push(Piece::plain(Form::Utf16, file));
        } else if !file.is_empty() {
            let start =
                text::until_nul(&file[..file.len().min(max_module_bytes.saturating_add(1))]);
            self.contents = Contents::Unknown;
            self.pieces.extend(text::is_ptx(start).then(|| Piece::plain(Form::Text, start)));
        }
        Ok(())
    }

    fn archive(&mut self) -> Result<()> {
        let damaged = |e| Error::malformed(format_args!("the archive is cut off or damaged: {e}"));
        self.saw(Contents::HostCode);
        for member in ArchiveFile::parse(self.file).map_err(damaged)?.members() {
            let bytes = member.and_then(|member| member.data(self.file)).map_err(damaged)?;
            if is_object(bytes) {
                self.part(|scan| scan.object(bytes))?;
            }
        }
        Ok(())
    }

    fn object(&mut self, bytes: &'a [u8]) -> Result<()> {
        if is_cubin(bytes) {
            self.saw(Contents::MachineCode);
            for section in line_info(bytes)? {
                self.claim(section)?;
                self.pieces.push(Piece::plain(Form::LineInfo, section));
            }
            return Ok(());
        }
        self.saw(Contents::HostCode);
        // PE cuts section names to eight bytes.
        let fatbins = [".nv_fatbin", "__nv_relfatbin", ".nv_fatb", "__nv_rel"];
        let wanted = |name: &str| name == ".oxart" || fatbins.contains(&name);
        for (name, section) in sections(bytes, wanted)? {
            self.claim(section)?;
            let read = if name == ".oxart" { Self::oxart } else { Self::fatbins };
            self.part(|scan| read(scan, section))?;
        }
        Ok(())
    }

    /// Bundles in a row, with zeros to align them.
    fn oxart(&mut self, mut rest: &'a [u8]) -> Result<()> {
        while let Some(start) = rest.iter().position(|&byte| byte != 0) {
            let size =
                oxide_artifacts::artifact_blob_total_len(&rest[start..]).map_err(bad_oxart)?;
            let blob;
            (blob, rest) =
                rest[start..].split_at_checked(size).ok_or_else(|| bad_oxart("cut off"))?;
            self.part(|scan| scan.bundle(blob))?;
        }
        Ok(())
    }

    fn bundle(&mut self, blob: &'a [u8]) -> Result<()> {
        let payloads = oxide_artifacts::parse_artifact_blob(blob).map_err(bad_oxart)?.payloads;
        if payloads.iter().map(|p| p.bytes.len()).fold(0, usize::saturating_add) > blob.len() {
            return Err(bad_oxart("its payloads overlap"));
        }
        for payload in payloads {
            match payload.kind {
                ArtifactPayloadKind::Ptx => {
                    self.pieces.push(Piece::plain(Form::Oxart, payload.bytes))
                }
                ArtifactPayloadKind::Cubin => {
                    self.saw(Contents::MachineCode);
                    self.pieces.push(Piece::plain(Form::Cubin, payload.bytes));
                }
                _ => self.saw(Contents::LtoIr),
            }
        }
        Ok(())
    }

    /// Fatbins in a row, with zeros to align them.
    fn fatbins(&mut self, mut rest: &'a [u8]) -> Result<()> {
        while let Some(start) = rest.iter().position(|&byte| byte != 0) {
            rest = &rest[start..];
            let place = rest.as_ptr().addr() - self.file.as_ptr().addr();
            let damaged = || {
                Error::malformed(format_args!("the fatbin at byte {place} is cut off or damaged"))
            };
            let (start, end) = fatbin::extent(rest).ok_or_else(damaged)?;
            let end = usize::try_from(end).map_err(|_| damaged())?;
            let entries = rest.get(start as usize..end).ok_or_else(damaged)?;
            self.part(|scan| scan.entries(entries).ok_or_else(damaged))?;
            rest = &rest[end..];
        }
        Ok(())
    }

    fn entries(&mut self, mut rest: &'a [u8]) -> Option<()> {
        self.saw(Contents::EmptyFatbin);
        let before = self.pieces.len();
        let mut cubins = Vec::new();
        while !rest.is_empty() {
            let entry = Entry::parse(rest, rest.len() as u64)?;
            let piece = |form| Piece {
                form,
                packing: entry.packing,
                bytes: &rest[entry.header_size as usize..][..entry.stored_size as usize],
                plain_size: usize::try_from(entry.plain_size).unwrap_or(usize::MAX),
            };
            match entry.kind {
                Kind::Ptx | Kind::Bundle => self.pieces.push(piece(Form::Fatbin)),
                Kind::Cubin | Kind::Other => self.saw(Contents::MachineCode),
                Kind::LtoIr => self.saw(Contents::LtoIr),
            }
            cubins.extend(entry.may_have_line_info().then(|| piece(Form::Cubin)));
            rest = &rest[entry.total_size as usize..];
        }
        if self.pieces.len() == before {
            self.pieces.extend(cubins);
        }
        Some(())
    }

    /// Reads a part whose end is known, so that damage in it does not hide the parts after it.
    fn part(&mut self, read: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        match read(self) {
            Err(error) if self.errors.len() < MAX_ERRORS => self.errors.push(error),
            result => return result,
        }
        Ok(())
    }

    fn claim(&mut self, section: &[u8]) -> Result<()> {
        let unread = self.unread.checked_sub(section.len());
        self.unread = unread.ok_or_else(|| Error::malformed("its sections overlap"))?;
        Ok(())
    }

    fn saw(&mut self, contents: Contents) {
        self.contents = self.contents.max(contents);
    }
}

fn bad_oxart(why: impl Display) -> Error {
    Error::malformed(format_args!("cannot read .oxart: {why}"))
}

fn is_object(bytes: &[u8]) -> bool {
    bytes.starts_with(ELF_MAGIC)
        || bytes.starts_with(b"MZ")
        || object::FileKind::parse(bytes).is_ok()
}

/// The sections of a cubin that hold PTX.
pub(super) fn line_info(cubin: &[u8]) -> Result<Vec<&[u8]>> {
    let sections = sections(cubin, |name| name.starts_with(LINE_INFO_SECTION))?;
    if sections.iter().map(|(_, bytes)| bytes.len()).fold(0, usize::saturating_add) > cubin.len() {
        return Err(Error::malformed("its sections overlap"));
    }
    Ok(sections.into_iter().map(|(_, bytes)| bytes).collect())
}

fn sections(bytes: &[u8], wanted: impl Fn(&str) -> bool) -> Result<Vec<(&str, &[u8])>> {
    let damaged = |e| Error::malformed(format_args!("the binary is cut off or damaged: {e}"));
    let mut found = Vec::new();
    for section in object::File::parse(bytes).map_err(damaged)?.sections() {
        if let Some(name) = section.name().ok().filter(|name| wanted(name)) {
            found.push((name, section.data().map_err(damaged)?));
        }
    }
    Ok(found)
}
