//! Functions whose answer needs more than copying out: versioned structs, lists, and second forms.

use std::ffi::c_char;
use std::time::SystemTime;

use nvml_raw::sys;

use super::Reply;
use super::device::DeviceCall;
use super::out::Out;
use crate::Status;
use crate::queries::{FIELDS_END, Field};
use crate::scenario::Bytes;

device_functions! {
    fn nvmlDeviceGetUtilizationRates(call, out: *mut sys::nvmlUtilization_t) {
        if !call.gpu().mig_slices.is_empty() {
            return Err(Status::NOT_SUPPORTED);
        }
        out.set(call.answer("nvmlDeviceGetUtilizationRates", &[])?)
    }

    fn nvmlDeviceGetTemperatureV(call, out: *mut sys::nvmlTemperature_t) {
        out.update_versioned(1, |asked| {
            let temperature = call.answer("nvmlDeviceGetTemperature", &[asked.sensorType])?;
            Ok(sys::nvmlTemperature_t { temperature, ..asked })
        })
    }

    fn nvmlDeviceGetMarginTemperature(call, out: *mut sys::nvmlMarginTemperature_t) {
        let marginTemperature = call.answer("nvmlDeviceGetMarginTemperature", &[])?;
        out.set_versioned(1, |version| sys::nvmlMarginTemperature_t { version, marginTemperature })
    }

    fn nvmlDeviceGetClock(call, domain: u32, id: u32, mhz: *mut u32) {
        mhz.set(match id {
            0 => call.answer("nvmlDeviceGetClockInfo", &[domain])?,
            _ => call.answer("nvmlDeviceGetClock", &[domain, id])?,
        })
    }

    fn nvmlDeviceGetClockOffsets(call, out: *mut sys::nvmlClockOffset_t) {
        out.update_versioned(1, |sys::nvmlClockOffset_t { version, type_, pstate, .. }| {
            let offsets = call.answer("nvmlDeviceGetClockOffsets", &[type_, pstate])?;
            Ok(sys::nvmlClockOffset_t { version, type_, pstate, ..offsets })
        })
    }

    fn nvmlDeviceGetCurrentClocksEventReasons(call, bits: *mut u64) { current_reasons(&call, &bits) }
    fn nvmlDeviceGetCurrentClocksThrottleReasons(call, bits: *mut u64) { current_reasons(&call, &bits) }
    fn nvmlDeviceGetSupportedClocksEventReasons(call, bits: *mut u64) { supported_reasons(&call, &bits) }
    fn nvmlDeviceGetSupportedClocksThrottleReasons(call, bits: *mut u64) { supported_reasons(&call, &bits) }

    fn nvmlDeviceGetSupportedPerformanceStates(call, out: *mut u32, size: u32) {
        let mut states: Vec<u32> = call.answer("nvmlDeviceGetSupportedPerformanceStates", &[])?;
        let room = size as usize / size_of::<u32>();
        if states.len() > room {
            return Err(Status::INSUFFICIENT_SIZE);
        }
        states.resize(room.min(16).max(states.len()), sys::nvmlPStates_enum_NVML_PSTATE_UNKNOWN);
        // SAFETY: the header has `out` hold `size` bytes.
        unsafe { out.copy_from(&states) }
    }

    fn nvmlDeviceGetFanSpeed(call, percent: *mut u32) {
        match call.answer("nvmlDeviceGetFanSpeed_v2", &[0]) {
            Err(Status::INVALID_ARGUMENT) => Err(Status::NOT_SUPPORTED),
            speed => percent.set(speed?),
        }
    }

    fn nvmlDeviceGetFanSpeedRPM(call, out: *mut sys::nvmlFanSpeedInfo_t) {
        out.update_versioned(1, |asked| {
            Ok(sys::nvmlFanSpeedInfo_t { speed: call.answer("nvmlDeviceGetFanSpeedRPM", &[asked.fan])?, ..asked })
        })
    }

    fn nvmlDeviceGetCoolerInfo(call, out: *mut sys::nvmlCoolerInfo_t) {
        out.update_versioned(1, |sys::nvmlCoolerInfo_t { version, index, .. }| {
            Ok(sys::nvmlCoolerInfo_t { version, index, ..call.answer("nvmlDeviceGetCoolerInfo", &[index])? })
        })
    }

    fn nvmlDeviceGetAddressingMode(call, out: *mut sys::nvmlDeviceAddressingMode_t) {
        let value = call.answer("nvmlDeviceGetAddressingMode", &[])?;
        out.set_versioned(1, |version| sys::nvmlDeviceAddressingMode_t { version, value })
    }

    fn nvmlDeviceGetRepairStatus(call, out: *mut sys::nvmlRepairStatus_t) {
        let status = call.answer("nvmlDeviceGetRepairStatus", &[])?;
        out.set_versioned(1, |version| sys::nvmlRepairStatus_t { version, ..status })
    }

    fn nvmlDeviceValidateInforom(call) { call.answer("nvmlDeviceValidateInforom", &[]) }

    fn nvmlDeviceGetGspFirmwareVersion(call, buffer: *mut c_char) {
        let Bytes(version) = call.answer("nvmlDeviceGetGspFirmwareVersion", &[])?;
        // SAFETY: the header has `buffer` hold that many bytes.
        unsafe { buffer.set_string(sys::NVML_GSP_FIRMWARE_VERSION_BUF_SIZE, version) }
    }

    fn nvmlDeviceGetAccountingPids(call, count: *mut u32, out: *mut u32) {
        let pids: Vec<u32> = call.answer("nvmlDeviceGetAccountingPids", &[])?;
        // SAFETY: the header has `out` hold `count` entries.
        unsafe { out.set_list(&count, &pids) }
    }

    fn nvmlDeviceGetFieldValues(call, count: i32, out: *mut sys::nvmlFieldValue_t) {
        let count = usize::try_from(count).ok().filter(|&count| count > 0).ok_or(Status::INVALID_ARGUMENT)?;
        let timestamp = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as i64;
        for at in 0..count {
            // SAFETY: the header has `out` hold `count` entries.
            let slot = unsafe { out.at(at) }?;
            let mut field = sys::nvmlFieldValue_t { timestamp, latencyUsec: 0, ..slot.get()? };
            let unanswered = if field.fieldId < FIELDS_END { Status::NOT_SUPPORTED } else { Status::INVALID_ARGUMENT };
            let answer = call.given("nvmlDeviceGetFieldValues", &[field.fieldId, field.scopeId]);
            let answer = answer.unwrap_or(Err(unanswered));
            // Driver 580 leaves some fields untouched, and with them others of the same list.
            if matches!(answer, Err(Status::NO_DATA)) {
                break;
            }
            field.nvmlReturn = super::code(answer.map(|Field { value_type, bits }| {
                (field.valueType, field.value) = (value_type, sys::nvmlValue_t { ullVal: bits });
            }));
            slot.set(field)?;
        }
        Ok(())
    }
}

fn current_reasons(call: &DeviceCall<'_>, bits: &Out<u64>) -> Reply {
    bits.set(call.answer("nvmlDeviceGetCurrentClocksEventReasons", &[])?)
}

fn supported_reasons(call: &DeviceCall<'_>, bits: &Out<u64>) -> Reply {
    bits.set(call.answer("nvmlDeviceGetSupportedClocksEventReasons", &[])?)
}
