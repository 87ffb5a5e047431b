//! The PCI address and link.

use crate::sys;

plain!(sys::nvmlPciInfo_t, sys::nvmlPciInfoExt_t);

device_values! {
    /// The address and ids.
    #[doc(alias = "nvmlDeviceGetPciInfo_v3")]
    fn get_pci_info_v3() -> (info: sys::nvmlPciInfo_t) = nvmlDeviceGetPciInfo_v3;
    /// The best generation that GPU and slot share.
    #[doc(alias = "nvmlDeviceGetMaxPcieLinkGeneration")]
    fn get_max_pcie_link_generation() -> (generation: u32) = nvmlDeviceGetMaxPcieLinkGeneration;
    /// The GPU's own best generation.
    #[doc(alias = "nvmlDeviceGetGpuMaxPcieLinkGeneration")]
    fn get_gpu_max_pcie_link_generation() -> (generation: u32) = nvmlDeviceGetGpuMaxPcieLinkGeneration;
    /// The most lanes that GPU and slot share.
    #[doc(alias = "nvmlDeviceGetMaxPcieLinkWidth")]
    fn get_max_pcie_link_width() -> (lanes: u32) = nvmlDeviceGetMaxPcieLinkWidth;
    /// The link's generation now.
    #[doc(alias = "nvmlDeviceGetCurrPcieLinkGeneration")]
    fn get_curr_pcie_link_generation() -> (generation: u32) = nvmlDeviceGetCurrPcieLinkGeneration;
    /// The link's lanes now.
    #[doc(alias = "nvmlDeviceGetCurrPcieLinkWidth")]
    fn get_curr_pcie_link_width() -> (lanes: u32) = nvmlDeviceGetCurrPcieLinkWidth;
    /// KiB a second sent (0) or received (1). It measures for 20 ms.
    #[doc(alias = "nvmlDeviceGetPcieThroughput")]
    fn get_pcie_throughput(direction: u32) -> (kib_per_second: u32) = nvmlDeviceGetPcieThroughput;
    /// How many packets were sent again.
    #[doc(alias = "nvmlDeviceGetPcieReplayCounter")]
    fn get_pcie_replay_counter() -> (count: u32) = nvmlDeviceGetPcieReplayCounter;
}

device_structs! {
    /// The address, ids and class.
    #[doc(alias = "nvmlDeviceGetPciInfoExt")]
    fn get_pci_info_ext() -> sys::nvmlPciInfoExt_t { version: 1 }
        = nvmlDeviceGetPciInfoExt();
}
