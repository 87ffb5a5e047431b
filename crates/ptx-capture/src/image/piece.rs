//! One stretch of a file, and how it becomes modules.

use std::borrow::Cow;

use super::{scan, zstd};
use crate::hook::fatbin::Packing;
use crate::{Error, ErrorKind, Module, Origin, Result, text};

/// A bundle has one module for each architecture.
const MAX_BUNDLE: usize = 1024;

type Unpacker = fn(&[u8], &mut [u8]) -> Option<()>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Text,
    /// Text as Windows PowerShell's `>` saves it.
    Utf16,
    Oxart,
    /// One or more modules, with NULs between them.
    Fatbin,
    Cubin,
    /// A module whose lines end in NUL.
    LineInfo,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Piece<'a> {
    pub form: Form,
    pub packing: Packing,
    pub bytes: &'a [u8],
    /// What the file claims.
    pub plain_size: usize,
}

impl<'a> Piece<'a> {
    pub fn plain(form: Form, bytes: &'a [u8]) -> Self {
        Self { form, packing: Packing::Plain, bytes, plain_size: bytes.len() }
    }

    /// `origin`, if given, replaces the one that goes with the piece's form.
    pub fn modules(&self, limit: usize, origin: Option<&Origin>) -> Result<Vec<Module>> {
        let module = |bytes, own| Module::new(bytes, origin.cloned().unwrap_or(own));
        // A cubin that is not packed costs nothing to look at, however large.
        if self.plain_size > limit && (self.form, self.packing) != (Form::Cubin, Packing::Plain) {
            return Err(Error::too_large("a module", limit));
        }
        let bytes = self.unpack()?;
        match self.form {
            Form::Text | Form::Utf16 => {
                let bytes = if self.form == Form::Text { bytes.into_owned() } else { utf8(&bytes) };
                if !text::is_ptx(&bytes) {
                    return Ok(Vec::new());
                }
                let module = module(bytes, Origin::TEXT)?;
                // A container's sizes show whether it is whole, and so does the driver's consent.
                // For a bare file, only the text can.
                if origin.is_none() {
                    text::check(module.bytes())?;
                }
                Ok(vec![module])
            }
            Form::Oxart => Ok(vec![module(bytes.into_owned(), Origin::OXART)?]),
            Form::Fatbin => {
                let first = text::until_nul(&bytes).len();
                if bytes[first..].iter().all(|&byte| byte == 0) {
                    return Ok(vec![module(bytes.into_owned(), Origin::FATBIN)?]);
                }
                let parts = bytes.split(|&byte| byte == 0).filter(|part| !part.is_empty());
                let parts: Vec<_> = parts.take(MAX_BUNDLE + 1).collect();
                if parts.len() > MAX_BUNDLE {
                    let message = format!("a fatbin entry holds more than {MAX_BUNDLE} modules");
                    return Err(Error::new(ErrorKind::TooLarge, message));
                }
                parts.into_iter().map(|part| module(part.to_vec(), Origin::FATBIN)).collect()
            }
            Form::Cubin => {
                let mut modules = Vec::new();
                for section in scan::line_info(&bytes)? {
                    modules.extend(Piece::plain(Form::LineInfo, section).modules(limit, origin)?);
                }
                Ok(modules)
            }
            Form::LineInfo => {
                let lines = bytes.iter().map(|&byte| if byte == 0 { b'\n' } else { byte });
                Ok(vec![module(lines.collect(), Origin::CUBIN)?])
            }
        }
    }

    fn unpack(&self) -> Result<Cow<'a, [u8]>> {
        let (name, unpack): (_, Unpacker) = match self.packing {
            Packing::Plain => return Ok(Cow::Borrowed(self.bytes)),
            Packing::Lz4 => ("LZ4", lz4),
            Packing::Zstd => ("zstd", zstd::decompress),
        };
        let mut out = vec![0; self.plain_size];
        unpack(self.bytes, &mut out).ok_or_else(|| {
            let size = self.plain_size;
            Error::malformed(format_args!(
                "a fatbin entry is damaged: its {name} data does not unpack to the {size} bytes that it claims"
            ))
        })?;
        Ok(Cow::Owned(out))
    }
}

fn lz4(packed: &[u8], out: &mut [u8]) -> Option<()> {
    (lz4_flex::block::decompress_into(packed, out).ok()? == out.len()).then_some(())
}

/// UTF-16 that starts with a byte order mark, as UTF-8 without one.
fn utf8(utf16: &[u8]) -> Vec<u8> {
    let unit = if utf16.starts_with(&[0xFF]) { u16::from_le_bytes } else { u16::from_be_bytes };
    let units = utf16.chunks_exact(2).skip(1).map(|pair| unit([pair[0], pair[1]]));
    let chars = char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER));
    chars.collect::<String>().into_bytes()
}
