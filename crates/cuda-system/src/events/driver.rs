//! The kernel driver taking GPUs and letting them go.

use std::time::Duration;

use nvml_raw::SystemEventSet;

use super::{patiently, until_quiet};
use crate::owned::Owned;
use crate::{Result, System};

codes! {
    /// What the kernel driver did with a GPU.
    enum DriverEventKind {
        /// It let the GPU go, to hand it to a virtual machine, say.
        Unbind = 1 "unbind",
        /// It took the GPU.
        Bind = 2 "bind",
    }
}

records! {
    /// The kernel driver took a GPU, or let it go.
    #[derive(Eq)]
    struct DriverEvent {
        /// Which of the two.
        kind: DriverEventKind,
        /// The GPU's PCI address, as in [`Pci::bus_id`](crate::Pci::bus_id).
        bus_id: String,
    }
}

/// A watch on the kernel driver, from [`System::driver_events`].
#[doc(alias = "nvmlSystemEventSet_t")]
#[derive(Debug)]
pub struct DriverEvents(Owned<SystemEventSet>);

impl System {
    /// Watches the kernel driver take GPUs and let them go. No GPU is touched.
    ///
    /// # Errors
    /// The driver's refusal; [`Unsupported`](crate::ErrorKind::Unsupported) on older ones.
    #[doc(alias = "nvmlSystemEventSetCreate", alias = "nvmlSystemRegisterEvents")]
    pub fn driver_events(&self) -> Result<DriverEvents> {
        let mut set = self.ask(|nvml| nvml.system_event_set_create())?;
        set.register_events(
            (DriverEventKind::Bind.code() | DriverEventKind::Unbind.code()).into(),
        )?;
        Ok(DriverEvents(Owned::new(self, set)))
    }
}

impl DriverEvents {
    /// The next event, as [`Events::wait`](crate::Events::wait).
    ///
    /// # Errors
    /// The driver's failure.
    #[doc(alias = "nvmlSystemEventSetWait")]
    pub fn wait(&mut self, timeout: Duration) -> Result<Option<DriverEvent>> {
        let set = self.0.get_mut()?;
        Ok(patiently(timeout, |ms| Ok(set.wait(ms, 1)?.pop()))?.map(|raw| {
            let [.., bus, device] = raw.gpuId.to_be_bytes();
            DriverEvent {
                kind: DriverEventKind::from_code(raw.eventType.try_into().unwrap_or(u32::MAX)),
                bus_id: format!("{:08X}:{bus:02X}:{device:02X}.0", raw.gpuId >> 16),
            }
        }))
    }

    /// A blocking iterator, as [`Events::iter`](crate::Events::iter).
    pub fn iter(&mut self, timeout: Duration) -> impl Iterator<Item = Result<DriverEvent>> {
        until_quiet(move || self.wait(timeout))
    }
}
