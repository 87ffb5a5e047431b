//! What a device is.

use crate::{Device, Result};

impl Device {
    /// The product name, such as `NVIDIA H100 80GB HBM3`.
    ///
    /// # Errors
    /// The driver's refusal.
    #[doc(alias = "nvmlDeviceGetName")]
    pub fn name(&self) -> Result<String> {
        self.fact(&self.handle.name, || {
            let name = self.ask(|gpu| gpu.get_name())?;
            // Driver 555 scrambles it on WSL, all but an odd last character.
            match nvml_raw::split_wsl_pattern(name.as_bytes()) {
                Some((text, rest)) if rest.len() <= 1 => {
                    workaround!("unscrambled the name of GPU {}", self.index());
                    nvml_raw::decode(name.function(), [text.as_bytes(), rest].concat())
                }
                _ => name.decode(),
            }
            .map_err(|error| self.blame(error))
        })
    }

    /// The UUID, with its prefix: `GPU-…`, or `MIG-…` for a slice.
    ///
    /// # Errors
    /// The driver's refusal.
    #[doc(alias = "nvmlDeviceGetUUID")]
    pub fn uuid(&self) -> Result<String> {
        self.fact(&self.handle.uuid, || self.ask_text(|gpu| gpu.get_uuid()))
    }
}
