//! Scenarios as TOML.

use std::ffi::OsStr;
use std::io::Read;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::{Answers, Driver, Fault, Gpu, Host, Scenario, is_default};
use crate::Error;

/// The format that this release writes. Every earlier one must still load.
const VERSION: u32 = 1;
const SIZE_LIMIT: usize = 8 << 20;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    description: String,
    #[serde(default)]
    driver: Driver,
    #[serde(default)]
    host: Host,
    #[serde(default, skip_serializing_if = "is_default")]
    answers: Answers,
    #[serde(default, skip_serializing_if = "is_default")]
    gpus: Vec<Gpu>,
    #[serde(default, skip_serializing_if = "is_default")]
    faults: Vec<Fault>,
}

/// Read before the rest, so that a newer file is refused for its version and not for a new key.
#[derive(Deserialize)]
struct Header {
    version: Option<Spanned<u32>>,
}

/// The values whose type does not show them to be wrong, each with its place in the text.
#[derive(Deserialize)]
struct Addresses {
    #[serde(default)]
    gpus: Vec<Address>,
    #[serde(default)]
    faults: Vec<Address>,
}

#[derive(Deserialize)]
struct Address {
    bus_id: Option<Spanned<String>>,
    gpu: Option<Spanned<usize>>,
}

impl Scenario {
    /// Reads a scenario from TOML text.
    ///
    /// # Errors
    /// Bad TOML, an unknown key, a bad PCI address, a fault on a GPU that is not there, a newer
    /// format or more than 8 MiB. The error names the line.
    pub fn from_toml(text: &str) -> Result<Scenario, Error> {
        check_size(text.len())?;
        let text = text.trim_start_matches('\u{feff}');
        let missing = || Error::new(format_args!("a scenario starts with `version = {VERSION}`"));
        let version = parse::<Header>(text)?.version.ok_or_else(|| missing().at(b"", 0))?;
        if *version.get_ref() != VERSION {
            let cause = format!(
                "the scenario has format version {}, and this nvml-mock reads version {VERSION}; \
                 a newer one needs a newer nvml-mock",
                version.get_ref()
            );
            return Err(Error::new(cause).at(text.as_bytes(), version.span().start));
        }
        let File { version: _, description, driver, host, answers, gpus, faults } = parse(text)?;
        check_addresses(text)?;
        Ok(Scenario { description, driver, host, answers, gpus, faults })
    }

    /// Reads a scenario from a TOML file in UTF-8, or in UTF-16 as PowerShell saves it.
    ///
    /// # Errors
    /// The file cannot be read, or as [`Scenario::from_toml`].
    pub fn from_file(path: impl AsRef<Path>) -> Result<Scenario, Error> {
        let read = |path: &Path| {
            let mut bytes = Vec::new();
            let file = std::fs::File::open(path).map_err(Error::new)?;
            file.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes).map_err(Error::new)?;
            check_size(bytes.len())?;
            Scenario::from_toml(&text_of(bytes)?)
        };
        read(path.as_ref()).map_err(|error| error.in_file(path.as_ref()))
    }

    /// The [built-in](Scenario::builtin) scenario of this name if there is one, else the file.
    ///
    /// # Errors
    /// It is neither, or as [`Scenario::from_file`].
    pub fn named(name_or_path: impl AsRef<OsStr>) -> Result<Scenario, Error> {
        let (path, name) = (Path::new(&name_or_path), name_or_path.as_ref().to_string_lossy());
        let looks_like_a_path = name.contains(['.', '/', '\\']) || path.exists();
        if looks_like_a_path && !Scenario::builtin_names().any(|builtin| builtin == name) {
            Scenario::from_file(path)
        } else {
            Scenario::builtin(&name)
        }
    }

    /// The scenario as TOML, in the current format.
    ///
    /// # Errors
    /// It holds something that TOML cannot, such as a fault on a path that is not UTF-8.
    pub fn to_toml(&self) -> Result<String, Error> {
        let Scenario { description, driver, host, answers, gpus, faults } = self.clone();
        toml::to_string(&File {
            version: VERSION,
            description,
            driver,
            host,
            answers,
            gpus,
            faults,
        })
        .map_err(Error::new)
    }
}

fn check_size(length: usize) -> Result<(), Error> {
    if length > SIZE_LIMIT {
        return Err(Error::new(format_args!(
            "a scenario may have {} MiB at most",
            SIZE_LIMIT >> 20
        )));
    }
    Ok(())
}

fn check_addresses(text: &str) -> Result<(), Error> {
    let Addresses { gpus, faults } = parse(text)?;
    let mut bus_ids = gpus.iter().filter_map(|gpu| gpu.bus_id.as_ref());
    if let Some(id) = bus_ids.find(|id| !is_bus_id(id.get_ref())) {
        let cause = format!("{:?} is not a PCI address such as 00000000:3B:00.0", id.get_ref());
        return Err(Error::new(cause).at(text.as_bytes(), id.span().start));
    }
    let mut struck = faults.iter().filter_map(|fault| fault.gpu.as_ref());
    if let Some(gpu) = struck.find(|gpu| *gpu.get_ref() >= gpus.len()) {
        let cause = format!(
            "the fault is on GPU {}, and the scenario has {}, counted from 0",
            gpu.get_ref(),
            gpus.len()
        );
        return Err(Error::new(cause).at(text.as_bytes(), gpu.span().start));
    }
    Ok(())
}

/// Whether `text` is `domain:bus:device.function`, in hexadecimal.
pub(crate) fn is_bus_id(text: &str) -> bool {
    let fits = |number: &str, digits| {
        (1..=digits).contains(&number.len()) && number.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let Some((slot, function)) = text.split_once('.') else { return false };
    matches!(slot.split(':').collect::<Vec<_>>()[..], [domain, bus, device]
        if fits(domain, 8) && fits(bus, 2) && fits(device, 2) && fits(function, 1))
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    toml::from_str(text).map_err(|error| match error.span() {
        Some(span) => Error::new(error.message()).at(text.as_bytes(), span.start),
        None => Error::new(error.message()),
    })
}

fn text_of(bytes: Vec<u8>) -> Result<String, Error> {
    let unit = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes).map_err(|error| {
                Error::new("the text is not UTF-8")
                    .at(error.as_bytes(), error.utf8_error().valid_up_to())
            });
        }
    };
    let units: Vec<u16> = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
    let text = String::from_utf16(&units).ok().filter(|_| bytes.len() % 2 == 0);
    text.ok_or_else(|| Error::new("the text starts as UTF-16 and is damaged"))
}
