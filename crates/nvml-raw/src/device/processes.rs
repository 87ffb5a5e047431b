//! The lists of processes on a device.
#![allow(unsafe_code)]

use crate::call;
use crate::{Device, Library, Result, sys};

plain!([u64; SLOT_WORDS], sys::nvmlProcessUtilizationSample_t);

/// The largest record that any driver writes, in 8-byte words.
const SLOT_WORDS: usize = 4;

/// Which of the driver's three lists to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProcessList {
    /// Processes with a compute context.
    Compute,
    /// Processes with a graphics context.
    Graphics,
    /// Clients of the Multi-Process Service.
    MpsCompute,
}

/// Which of a list's symbols to call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ListVersion {
    /// The bare symbol, whose records have no MIG instance ids.
    V1,
    /// `_v2`, from driver 450.
    V2,
    /// `_v3`, from driver 510. Driver 535.98 lacks it.
    V3,
}

/// One record of a process list, with the driver's own values.
#[doc(alias = "nvmlProcessInfo_t")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProcessInfo {
    /// The process id.
    pub pid: u32,
    /// Bytes of GPU memory; `u64::MAX` if the driver does not know.
    pub used_gpu_memory: u64,
    /// `u32::MAX` without MIG, and in a [`ListVersion::V1`] record.
    pub gpu_instance_id: u32,
    /// `u32::MAX` without MIG, and in a [`ListVersion::V1`] record.
    pub compute_instance_id: u32,
}

impl Library {
    /// The size of the records that this driver writes, in words.
    fn record_words(&self, version: ListVersion) -> usize {
        let table = self.sys();
        // Drivers 535.43 to 535.86 grew the record without renaming the function. They are the
        // only ones with the first of these symbols and without the second.
        let grown = table.nvmlDeviceGetConfComputeMemSizeInfo.is_ok()
            && table.nvmlDeviceGetRunningProcessDetailList.is_err();
        match version {
            ListVersion::V1 => 2,
            ListVersion::V3 if grown => 4,
            ListVersion::V2 | ListVersion::V3 => 3,
        }
    }
}

impl Device {
    /// Reads a process list, with room for `capacity` records.
    ///
    /// Records are 16, 24 or 32 bytes long, depending on the symbol and the driver. Every slot has
    /// room for the longest.
    ///
    /// # Errors
    /// The function's status, or its absence. With `INSUFFICIENT_SIZE`, [`needed`](crate::Error::needed) is the
    /// driver's count. `MEMORY` if no buffer of that capacity can be had.
    #[doc(alias = "nvmlDeviceGetComputeRunningProcesses_v3")]
    #[doc(alias = "nvmlDeviceGetGraphicsRunningProcesses_v3")]
    #[doc(alias = "nvmlDeviceGetMPSComputeRunningProcesses_v3")]
    pub fn get_running_processes(
        &self,
        list: ProcessList,
        version: ListVersion,
        capacity: u32,
    ) -> Result<Vec<ProcessInfo>> {
        macro_rules! read {
            ($function:ident) => {
                self.read_list(stringify!($function), version, capacity, |count, slots| {
                    // SAFETY: the handle is live, and `slots` is aligned for `*count` records of
                    // the longest kind.
                    unsafe { call!(self.library(), $function(self.handle(), count, slots.cast())) }
                })
            };
        }
        use ListVersion::{V1, V2, V3};
        use ProcessList::{Compute, Graphics, MpsCompute};
        match (list, version) {
            (Compute, V1) => read!(nvmlDeviceGetComputeRunningProcesses),
            (Compute, V2) => read!(nvmlDeviceGetComputeRunningProcesses_v2),
            (Compute, V3) => read!(nvmlDeviceGetComputeRunningProcesses_v3),
            (Graphics, V1) => read!(nvmlDeviceGetGraphicsRunningProcesses),
            (Graphics, V2) => read!(nvmlDeviceGetGraphicsRunningProcesses_v2),
            (Graphics, V3) => read!(nvmlDeviceGetGraphicsRunningProcesses_v3),
            (MpsCompute, V1) => read!(nvmlDeviceGetMPSComputeRunningProcesses),
            (MpsCompute, V2) => read!(nvmlDeviceGetMPSComputeRunningProcesses_v2),
            (MpsCompute, V3) => read!(nvmlDeviceGetMPSComputeRunningProcesses_v3),
        }
    }

    /// Each process's share of the GPU since a time in microseconds from the Unix epoch, with room
    /// for `capacity` samples. Time 0 averages over all that the driver remembers.
    ///
    /// # Errors
    /// As [`Device::get_running_processes`]; `NOT_FOUND` if no process was busy.
    #[doc(alias = "nvmlDeviceGetProcessUtilization")]
    pub fn get_process_utilization(
        &self,
        since_us: u64,
        capacity: u32,
    ) -> Result<Vec<sys::nvmlProcessUtilizationSample_t>> {
        call::filled_list("nvmlDeviceGetProcessUtilization", capacity, |count, samples| {
            // SAFETY: the handle is live, and `samples` holds `*count` entries.
            unsafe {
                call!(
                    self.library(),
                    nvmlDeviceGetProcessUtilization(self.handle(), samples, count, since_us)
                )
            }
        })
    }

    fn read_list(
        &self,
        function: &'static str,
        version: ListVersion,
        capacity: u32,
        call: impl FnOnce(*mut u32, *mut u64) -> Result<()>,
    ) -> Result<Vec<ProcessInfo>> {
        let (slots, count) =
            call::list::<[u64; SLOT_WORDS]>(function, capacity, |count, slots| {
                call(count, slots.cast())
            })?;
        let records = slots.as_flattened().chunks_exact(self.library().record_words(version));
        Ok(records.take(count).map(parse).collect())
    }
}

fn parse(record: &[u64]) -> ProcessInfo {
    let halves = |word: u64| {
        let [a, b, c, d, e, f, g, h] = word.to_ne_bytes();
        (u32::from_ne_bytes([a, b, c, d]), u32::from_ne_bytes([e, f, g, h]))
    };
    let (gpu_instance_id, compute_instance_id) = halves(record.get(2).copied().unwrap_or(u64::MAX));
    ProcessInfo {
        pid: halves(record[0]).0,
        used_gpu_memory: record[1],
        gpu_instance_id,
        compute_instance_id,
    }
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use crate::sys::{nvmlProcessInfo_v1_t as V1, nvmlProcessInfo_v2_t as V2};

    #[test]
    fn records_are_laid_out_as_parse_reads_them() {
        assert_eq!(
            (size_of::<V1>(), offset_of!(V1, pid), offset_of!(V1, usedGpuMemory)),
            (16, 0, 8)
        );
        assert_eq!(
            (size_of::<V2>(), offset_of!(V2, pid), offset_of!(V2, usedGpuMemory)),
            (24, 0, 8)
        );
        assert_eq!((offset_of!(V2, gpuInstanceId), offset_of!(V2, computeInstanceId)), (16, 20));
    }
}
