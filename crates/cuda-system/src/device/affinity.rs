//! The CPUs and memory near a GPU.

use std::ffi::c_ulong;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::declare::FromRaw;
use crate::Result;
use crate::calls::or_older;

codes! {
    /// How wide a neighbourhood counts as near.
    enum AffinityScope {
        /// The GPU's NUMA node.
        Node = 0 "node",
        /// The GPU's processor socket.
        Socket = 1 "socket",
    }
}

readings! {
    /// The numbers of the CPUs near the GPU, in order. Linux only.
    ///
    /// ```
    /// # let system = cuda_system::System::from_library(nvml_mock::Mock::builtin("h100")?.library())?;
    /// let cpus = system.device(0)?.cpu_affinity(cuda_system::AffinityScope::Node)?;
    /// assert_eq!(cpus, Vec::from_iter(0..16));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "nvmlDeviceGetCpuAffinity")]
    fn cpu_affinity(scope: AffinityScope) -> Vec<u32> = "nvmlDeviceGetCpuAffinityWithinScope", |gpu| {
        match gpu.get_cpu_affinity_within_scope(words(), scope.code()) {
            newer if scope == AffinityScope::Node => or_older(newer, || gpu.get_cpu_affinity(words())).map(Mask),
            newer => newer.map(Mask),
        }
    };
    /// The numbers of the NUMA nodes whose memory is near the GPU, in order. Linux only.
    fn memory_affinity(scope: AffinityScope) -> Vec<u32>
        = "nvmlDeviceGetMemoryAffinity", |gpu| gpu.get_memory_affinity(words(), scope.code()).map(Mask);
    /// The NUMA node that the GPU's own memory forms, as on Grace Hopper. For the host memory
    /// near a GPU, see [`memory_affinity`](Self::memory_affinity).
    fn numa_node() -> u32 = "nvmlDeviceGetNumaNodeId", |gpu| gpu.get_numa_node_id();
}

struct Mask(Vec<c_ulong>);

impl FromRaw<Mask> for Vec<u32> {
    fn from_raw(Mask(words): Mask) -> Result<Vec<u32>> {
        let count = words.iter().map(|word| word.count_ones() as usize).sum();
        let mut members = Vec::with_capacity(count);
        for (at, mut word) in (0..).zip(words) {
            while word != 0 {
                members.push(at * c_ulong::BITS + word.trailing_zeros());
                word &= word - 1;
            }
        }
        Ok(members)
    }
}

/// A mask's length. The driver's time grows with it, and Linux has at most 1,024 NUMA nodes.
fn words() -> u32 {
    static CPUS: AtomicU32 = AtomicU32::new(0);
    if CPUS.load(Relaxed) == 0 {
        CPUS.store(crate::os::possible_cpus().max(1024), Relaxed);
    }
    CPUS.load(Relaxed).div_ceil(c_ulong::BITS)
}
