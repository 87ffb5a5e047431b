//! The builder methods that set a device's answers.

use crate::{Answer, Gpu, MigSlice};

impl Gpu {
    /// Sets the reply to a C function, by its name and any arguments after the device. A call
    /// with fewer arguments covers all that start so. A function with no answer gives
    /// `NOT_SUPPORTED`, and the older and newer forms of one share an answer.
    ///
    /// ```
    /// use nvml_mock::{Answer, Gpu, Status};
    ///
    /// let gpu = Gpu::new("NVIDIA L4")
    ///     .answer("nvmlDeviceGetSerial", "1320000000007")
    ///     .answer("nvmlDeviceGetMaxClockInfo(2)", 6251)
    ///     .answer("nvmlDeviceGetEccMode", [1, 0])
    ///     .answer("nvmlDeviceGetBAR1MemoryInfo", Answer::fields([("bar1Total", 32u64 << 30)]))
    ///     .answer("nvmlDeviceValidateInforom", Status::CORRUPTED_INFOROM);
    /// ```
    ///
    /// # Panics
    /// The function is not one of [`Answer::functions`], or the answer does not fit it.
    #[track_caller]
    pub fn answer(mut self, call: &str, answer: impl Into<Answer>) -> Gpu {
        self.answers.set(call, answer.into().0);
        self
    }

    /// Sets how busy the GPU and its memory are.
    pub fn utilization_percent(self, gpu: u32, memory: u32) -> Gpu {
        self.answer(
            "nvmlDeviceGetUtilizationRates",
            Answer::fields([("gpu", gpu), ("memory", memory)]),
        )
    }

    /// Sets the die's temperature.
    pub fn temperature_celsius(self, celsius: i32) -> Gpu {
        self.answer("nvmlDeviceGetTemperature(0)", celsius)
    }

    /// Sets what the board draws.
    pub fn power_milliwatts(self, milliwatts: u32) -> Gpu {
        self.answer("nvmlDeviceGetPowerUsage", milliwatts)
    }

    /// Sets the power limit, both as configured and as enforced.
    pub fn power_limit_milliwatts(self, milliwatts: u32) -> Gpu {
        self.answer("nvmlDeviceGetEnforcedPowerLimit", milliwatts)
            .answer("nvmlDeviceGetPowerManagementLimit", milliwatts)
    }

    /// Sets the energy used so far.
    pub fn energy_millijoules(self, millijoules: u64) -> Gpu {
        self.answer("nvmlDeviceGetTotalEnergyConsumption", millijoules)
    }

    /// Sets the present speed of the graphics and SM clocks, and of the memory clock.
    pub fn clocks_mhz(self, graphics: u32, memory: u32) -> Gpu {
        self.answer("nvmlDeviceGetClockInfo(0)", graphics)
            .answer("nvmlDeviceGetClockInfo(1)", graphics)
            .answer("nvmlDeviceGetClockInfo(2)", memory)
    }

    /// Sets the bits of what holds the clocks back.
    pub fn clock_event_reasons(self, bits: u64) -> Gpu {
        self.answer("nvmlDeviceGetCurrentClocksEventReasons", bits)
    }

    /// Turns ECC on, with these counts both since the driver was loaded and ever.
    pub fn ecc_errors(self, corrected: u64, uncorrected: u64) -> Gpu {
        self.answer("nvmlDeviceGetEccMode", [1, 1])
            .answer("nvmlDeviceGetTotalEccErrors(0)", corrected)
            .answer("nvmlDeviceGetTotalEccErrors(1)", uncorrected)
    }

    /// Gives the board a fan for each of these speeds.
    pub fn fans_percent(self, speeds: impl IntoIterator<Item = u32>) -> Gpu {
        let none = self
            .answer("nvmlDeviceGetNumFans", 0)
            .answer("nvmlDeviceGetFanSpeed_v2", crate::Status::INVALID_ARGUMENT);
        (0u32..).zip(speeds).fold(none, |gpu, (fan, percent)| {
            gpu.answer(&format!("nvmlDeviceGetFanSpeed_v2({fan})"), percent)
                .answer("nvmlDeviceGetNumFans", fan + 1)
        })
    }

    /// Sets the compute capability.
    pub fn compute_capability(self, major: u32, minor: u32) -> Gpu {
        self.answer("nvmlDeviceGetCudaComputeCapability", [major, minor])
    }
}

impl MigSlice {
    /// Sets the slice's own reply to a C function. It inherits none from its GPU.
    ///
    /// # Panics
    /// As [`Gpu::answer`].
    #[track_caller]
    pub fn answer(mut self, call: &str, answer: impl Into<Answer>) -> MigSlice {
        self.answers.set(call, answer.into().0);
        self
    }
}
