//! `CUDA_VISIBLE_DEVICES`, read as CUDA reads it, without starting CUDA.

use crate::{Device, Error, ErrorKind, Result, System};

/// How CUDA numbers the GPUs: the variable `CUDA_DEVICE_ORDER`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeviceOrder {
    /// By CUDA's own guess at their speed, and then by PCI address. This is CUDA's default.
    #[default]
    FastestFirst,
    /// By PCI address.
    PciBusId,
}

/// A device that a CUDA program would see.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VisibleDevice {
    /// The GPU or MIG slice.
    pub device: Device,
    /// The program's number for it, as in `cudaSetDevice`; `None` if only CUDA can tell.
    pub ordinal: Option<u32>,
}

/// The GPUs in CUDA's order, as far as it can be told.
struct Numbering {
    gpus: Vec<Device>,
    /// Why CUDA's order may be another.
    doubt: Option<Error>,
}

impl System {
    /// The devices that a CUDA program would see with this process's `CUDA_VISIBLE_DEVICES` and
    /// `CUDA_DEVICE_ORDER`.
    ///
    /// # Errors
    /// As [`visible_devices_with`](System::visible_devices_with), or
    /// [`InvalidInput`](ErrorKind::InvalidInput) for an order that CUDA does not know.
    #[doc(alias = "CUDA_VISIBLE_DEVICES", alias = "CUDA_DEVICE_ORDER")]
    pub fn visible_devices(&self) -> Result<Vec<VisibleDevice>> {
        let variable =
            |name| std::env::var_os(name).map(|value| value.to_string_lossy().into_owned());
        let order = match variable("CUDA_DEVICE_ORDER").as_deref() {
            None | Some("FASTEST_FIRST") => DeviceOrder::FastestFirst,
            Some("PCI_BUS_ID") => DeviceOrder::PciBusId,
            Some(other) => {
                let message = format!(
                    "CUDA_DEVICE_ORDER is {other:?}, and must be FASTEST_FIRST or PCI_BUS_ID"
                );
                return Err(Error::new(ErrorKind::InvalidInput, message));
            }
        };
        self.visible_devices_with(variable("CUDA_VISIBLE_DEVICES").as_deref(), order)
    }

    /// The devices that a CUDA program would see if `CUDA_VISIBLE_DEVICES` were `value`.
    ///
    /// The value lists indices, or UUIDs and their prefixes, and ends at the first entry that is
    /// no device or is of the other sort. A GPU in MIG mode stands for its slices, and CUDA shows
    /// no whole GPU beside a slice. An NPU is never among them.
    ///
    /// ```
    /// use cuda_system::DeviceOrder;
    ///
    /// # let system = cuda_system::System::from_library(nvml_mock::Mock::builtin("h100")?.library())?;
    /// let visible = system.visible_devices_with(Some("0,7"), DeviceOrder::PciBusId)?;
    /// assert_eq!((visible.len(), visible[0].device.index()), (1, 0));
    /// assert!(system.visible_devices_with(Some("7,0"), DeviceOrder::PciBusId)?.is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// - [`Ambiguous`](ErrorKind::Ambiguous): a prefix fits several devices, or an index may mean
    ///   any of several, because the GPUs are of different models or one has failed.
    /// - [`InvalidInput`](ErrorKind::InvalidInput): a device is named twice, which CUDA refuses too.
    /// - The failure of a GPU that is named by UUID.
    pub fn visible_devices_with(
        &self,
        value: Option<&str>,
        order: DeviceOrder,
    ) -> Result<Vec<VisibleDevice>> {
        let (named, mut in_order) = match value {
            None => self
                .numbering(order)
                .map(|numbering| (numbering.gpus, numbering.doubt.is_none()))?,
            Some(list) if is_uuid(list) => (self.by_uuids(list)?, true),
            Some(list) => (self.by_indices(list, order)?, true),
        };
        if let Some(twice) = (1..named.len()).find(|&at| named[..at].contains(&named[at])) {
            let message = format!(
                "CUDA_VISIBLE_DEVICES names GPU {} twice, which CUDA refuses",
                named[twice].index()
            );
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }

        let (mut whole, mut slices, mut chosen_by_cuda) = (Vec::new(), Vec::new(), false);
        for device in named {
            let within =
                if device.is_mig_slice() { vec![device.clone()] } else { device.mig_slices()? };
            chosen_by_cuda |= !device.is_mig_slice() && !within.is_empty();
            if within.is_empty() { whole.push(device) } else { slices.extend(within) }
        }
        if chosen_by_cuda && slices.len() > 1 {
            // Older drivers take one of them, and newer ones one for each GPU instance.
            in_order = false;
        } else if self.driver_series().is_some_and(|series| series < SEVERAL_SLICES_FROM) {
            slices.truncate(1);
        }
        let devices = if slices.is_empty() { whole } else { slices };
        Ok((0..)
            .zip(devices)
            .map(|(place, device)| VisibleDevice { device, ordinal: in_order.then_some(place) })
            .collect())
    }

    fn numbering(&self, order: DeviceOrder) -> Result<Numbering> {
        let (mut gpus, mut doubt) = (Vec::new(), None);
        for gpu in self.devices()? {
            match gpu.and_then(|gpu| Ok((gpu.is_cuda_gpu()?, gpu.name()?, gpu))) {
                Ok((true, model, gpu)) => {
                    gpus.push((gpu.pci().ok().map(|pci| pci.bus_id), model, gpu))
                }
                Ok((false, ..)) => {}
                // CUDA leaves out a GPU that the caller may not open.
                Err(error) if error.kind() == ErrorKind::NoPermission => {}
                Err(error) => {
                    doubt = doubt.or(Some(
                        error.with_advice("CUDA may or may not count it: name GPUs by UUID"),
                    ))
                }
            }
        }
        gpus.sort_by(|a, b| a.0.cmp(&b.0));
        if order == DeviceOrder::FastestFirst && gpus.iter().any(|gpu| gpu.1 != gpus[0].1) {
            let mixed = Error::new(
                ErrorKind::Ambiguous,
                "CUDA orders GPUs of different models by its own guess",
            );
            doubt = doubt.or(Some(
                mixed.with_advice("set CUDA_DEVICE_ORDER=PCI_BUS_ID, or name GPUs by UUID"),
            ));
        }
        Ok(Numbering { gpus: gpus.into_iter().map(|gpu| gpu.2).collect(), doubt })
    }

    fn by_indices(&self, list: &str, order: DeviceOrder) -> Result<Vec<Device>> {
        let count = self.device_count()? as usize;
        let indices: Vec<_> =
            list.split(',').map_while(leading_index).take_while(|&index| index < count).collect();
        if indices.is_empty() {
            return Ok(Vec::new());
        }
        let Numbering { gpus, doubt } = self.numbering(order)?;
        if let Some(doubt) = doubt {
            let message = format!("the indices in CUDA_VISIBLE_DEVICES are ambiguous: {doubt}");
            return Err(Error::new(ErrorKind::Ambiguous, message));
        }
        Ok(indices.into_iter().map_while(|index| gpus.get(index).cloned()).collect())
    }

    fn by_uuids(&self, list: &str) -> Result<Vec<Device>> {
        let mut devices = Vec::new();
        for entry in list.split(',').take_while(|entry| is_uuid(entry)) {
            match self.by_entry(entry.trim_end()) {
                Err(error)
                    if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidInput) =>
                {
                    break;
                }
                device => devices.push(device?),
            }
        }
        Ok(devices)
    }

    /// Finds `GPU-uuid`, `MIG-uuid`, or the older `MIG-GPU-uuid/gpu-instance/compute-instance`.
    fn by_entry(&self, entry: &str) -> Result<Device> {
        let Some((gpu, wanted)) = entry.strip_prefix("MIG-").and_then(|rest| rest.split_once('/'))
        else {
            return self.device_by_uuid(entry);
        };
        for slice in self.device_by_uuid(gpu)?.mig_slices()? {
            let ids = slice
                .mig_instance()?
                .map(|ids| format!("{}/{}", ids.gpu_instance_id, ids.compute_instance_id));
            if ids.as_deref() == Some(wanted) {
                return Ok(slice);
            }
        }
        Err(Error::new(ErrorKind::NotFound, format!("there is no slice {entry:?}")))
    }
}

/// The first driver series with which one process can see more than one MIG slice.
const SEVERAL_SLICES_FROM: u32 = 570;

fn is_uuid(entry: &str) -> bool {
    entry.starts_with("GPU-") || entry.starts_with("MIG-")
}

/// Reads an index as `strtol` would: after blanks and a sign, and up to the first other character.
fn leading_index(entry: &str) -> Option<usize> {
    let entry = entry.trim_ascii_start();
    let sign = usize::from(entry.starts_with(['+', '-']));
    let digits = entry[sign..].bytes().take_while(u8::is_ascii_digit).count();
    entry[..sign + digits].parse::<i64>().ok()?.try_into().ok()
}
