//! The scenarios that ship with the crate.

use crate::{Error, Scenario};

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../scenarios/", $name, ".toml")))),*] };
}

const BUILTIN: &[(&str, &str)] =
    files!["h100", "wsl", "8-gpu", "mig", "unified-memory", "driver-535", "lost-gpu"];

impl Scenario {
    /// One of the scenarios that ship with the crate. Each one's
    /// [`description`](Scenario::description) says what was recorded and what made up.
    ///
    /// | Name | Machine |
    /// |---|---|
    /// | `h100` | One H100 on Linux, with three processes |
    /// | `wsl` | One GeForce under WSL, whose driver caches and scrambles process names |
    /// | `8-gpu` | Eight H100s on NVSwitches, in two NUMA nodes |
    /// | `mig` | One A100 cut into three MIG slices |
    /// | `unified-memory` | One GB10, which shares the host's memory |
    /// | `driver-535` | One A100 on driver 535.54, whose process records are 32 bytes long |
    /// | `lost-gpu` | Three A100s, of which the second has fallen off the bus |
    ///
    /// # Errors
    /// There is none of that name.
    pub fn builtin(name: &str) -> Result<Scenario, Error> {
        let Some((_, text)) = BUILTIN.iter().find(|builtin| builtin.0 == name) else {
            let names = Scenario::builtin_names().collect::<Vec<_>>().join(", ");
            return Err(Error::new(format_args!(
                "there is no scenario {name:?}; the built-in ones are {names}"
            )));
        };
        Scenario::from_toml(text)
    }

    /// The names that [`Scenario::builtin`] takes.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        BUILTIN.iter().map(|builtin| builtin.0)
    }
}
