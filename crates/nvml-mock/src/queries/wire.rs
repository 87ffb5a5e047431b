//! Between a scenario's values and NVML's C types.
#![allow(non_snake_case)]

use std::collections::BTreeMap;
use std::ffi::c_char;

use nvml_raw::{FieldNumber, RawString, sys};

use crate::scenario::{Bytes, Value};

/// A type that an answer can stand for.
pub(crate) trait Wire: Sized {
    /// A missing value is all zeros.
    fn from_value(value: Option<&Value>) -> Result<Self, String>;
    fn to_value(&self) -> Value;
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Wire for $type {
            fn from_value(value: Option<&Value>) -> Result<$type, String> {
                const BITS: u32 = <$type>::BITS;
                match value {
                    None => Ok(0),
                    Some(&Value::Integer(n)) if (-1 << (BITS - 1)..1 << BITS).contains(&i128::from(n)) => Ok(n as $type),
                    Some(_) => Err(format!("expected a whole number of {BITS} bits")),
                }
            }

            fn to_value(&self) -> Value {
                Value::Integer(*self as i64)
            }
        }
    )*};
}

integers!(u8, u32, i32, u64);

impl Wire for f64 {
    fn from_value(value: Option<&Value>) -> Result<f64, String> {
        match value {
            None => Ok(0.0),
            Some(&Value::Integer(number)) => Ok(number as f64),
            Some(&Value::Float(number)) => Ok(number),
            Some(_) => Err("expected a number".to_owned()),
        }
    }

    fn to_value(&self) -> Value {
        Value::Float(*self)
    }
}

impl Wire for Bytes {
    fn from_value(value: Option<&Value>) -> Result<Bytes, String> {
        match value {
            Some(Value::Text(text)) => Ok(Bytes(text.clone().into())),
            bytes => Wire::from_value(bytes).map(Bytes).map_err(|_| "expected a string".to_owned()),
        }
    }

    fn to_value(&self) -> Value {
        String::from_utf8(self.0.clone()).map_or_else(|_| self.0.to_value(), Value::Text)
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn from_value(value: Option<&Value>) -> Result<Vec<T>, String> {
        match value {
            None => Ok(Vec::new()),
            Some(Value::List(items)) => items.iter().map(Some).map(T::from_value).collect(),
            Some(_) => Err("expected an array".to_owned()),
        }
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }
}

/// Trailing zeros may be left out.
impl<T: Wire, const N: usize> Wire for [T; N] {
    fn from_value(value: Option<&Value>) -> Result<[T; N], String> {
        let mut items = Vec::<T>::from_value(value)?;
        while items.len() < N {
            items.push(T::from_value(None)?);
        }
        items.try_into().map_err(|_| format!("expected {N} items at most"))
    }

    fn to_value(&self) -> Value {
        let zero = T::from_value(None).ok().map(|zero| zero.to_value());
        let mut items: Vec<_> = self.iter().map(T::to_value).collect();
        while !items.is_empty() && items.last() == zero.as_ref() {
            items.pop();
        }
        Value::List(items)
    }
}

/// The outputs of one function.
macro_rules! tuples {
    ($($count:literal: ($($item:ident),*);)*) => {$(
        impl<$($item: Wire),*> Wire for ($($item,)*) {
            fn from_value(value: Option<&Value>) -> Result<Self, String> {
                match value.map(|value| if let Value::List(items) = value { Some(&items[..]) } else { None }) {
                    Some(Some([$($item),*])) => Ok(($($item::from_value(Some($item))?,)*)),
                    _ => Err(format!("expected an array of {} numbers", $count)),
                }
            }

            fn to_value(&self) -> Value {
                let ($($item,)*) = self;
                Value::List(vec![$($item.to_value()),*])
            }
        }
    )*};
}

tuples! {
    0: ();
    2: (A, B);
    4: (A, B, C, D);
}

/// Structs by their fields. Those in brackets are strings; those after `..` are the caller's, or
/// come from elsewhere in the scenario.
macro_rules! structs {
    ($($type:ident { $($field:ident),* $([$text:ident])? $(.. $($unset:ident = $zero:expr),*)? })*) => {$(
        impl Wire for sys::$type {
            fn from_value(value: Option<&Value>) -> Result<Self, String> {
                let fields = fields_of(value, &[$(stringify!($field),)* $(stringify!($text))?])?;
                Ok(sys::$type {
                    $($field: field(fields, stringify!($field))?,)*
                    $($text: crate::abi::char_array(field::<Bytes>(fields, stringify!($text))?.0),)?
                    $($($unset: $zero,)*)?
                })
            }

            fn to_value(&self) -> Value {
                Value::Table(BTreeMap::from([
                    $((stringify!($field).to_owned(), self.$field.to_value()),)*
                    $((stringify!($text).to_owned(), text(&self.$text)),)?
                ]))
            }
        }
    )*};
}

structs! {
    nvmlUtilization_t { gpu, memory }
    nvmlBAR1Memory_t { bar1Total, bar1Free, bar1Used }
    nvmlC2cModeInfo_v1_t { isC2cEnabled }
    nvmlGpuThermalSettings_t { count, sensor }
    nvmlGpuThermalSettings_t__bindgen_ty_1 { controller, defaultMinTemp, defaultMaxTemp, currentTemp, target }
    nvmlGpuDynamicPstatesInfo_t { flags, utilization }
    nvmlGpuDynamicPstatesInfo_st__bindgen_ty_1 { bIsPresent, percentage, incThreshold, decThreshold }
    nvmlClockOffset_t { clockOffsetMHz, minClockOffsetMHz, maxClockOffsetMHz .. version = 0, type_ = 0, pstate = 0 }
    nvmlCoolerInfo_t { signalType, target .. version = 0, index = 0 }
    nvmlRepairStatus_t { bChannelRepairPending, bTpcRepairPending .. version = 0 }
    nvmlPciInfoExt_t {
        pciDeviceId, pciSubSystemId, baseClass, subClass .. version = 0, domain = 0, bus = 0, device = 0, busId = [0; 32]
    }
    nvmlPciInfo_t { pciDeviceId, pciSubSystemId [busId] .. domain = 0, bus = 0, device = 0, busIdLegacy = [0; 16] }
    nvmlGpuFabricInfoV_t { clusterUuid, status, cliqueId, state, healthMask, healthSummary .. version = 0 }
    nvmlAccountingStats_t {
        gpuUtilization, memoryUtilization, maxMemoryUsage, time, startTime, isRunning .. reserved = [0; 5]
    }
    nvmlDeviceAttributes_t {
        multiprocessorCount, sharedCopyEngineCount, sharedDecoderCount, sharedEncoderCount, sharedJpegCount,
        sharedOfaCount, gpuInstanceSliceCount, computeInstanceSliceCount, memorySizeMB
    }
    nvmlGpuInstanceProfileInfo_v2_t {
        id, isP2pSupported, sliceCount, instanceCount, multiprocessorCount, copyEngineCount, decoderCount,
        encoderCount, jpegCount, ofaCount, memorySizeMB [name] .. version = 0
    }
}

type Fields<'a> = Option<&'a BTreeMap<String, Value>>;

fn fields_of<'a>(value: Option<&'a Value>, names: &[&str]) -> Result<Fields<'a>, String> {
    match value {
        None => Ok(None),
        Some(Value::Table(fields)) => {
            match fields.keys().find(|name| !names.contains(&name.as_str())) {
                None => Ok(Some(fields)),
                Some(name) => {
                    Err(format!("unknown field `{name}`; the fields are {}", names.join(", ")))
                }
            }
        }
        Some(_) => Err(format!("expected a table with {}", names.join(", "))),
    }
}

fn field<T: Wire>(fields: Fields<'_>, name: &str) -> Result<T, String> {
    T::from_value(fields.and_then(|fields| fields.get(name)))
        .map_err(|cause| format!("`{name}`: {cause}"))
}

fn text(chars: &[c_char]) -> Value {
    Bytes(RawString::from_chars("", chars).into_bytes()).to_value()
}

/// A numbered field. A bare whole number is an `unsigned long long`, and a fraction a `double`;
/// a table gives another `valueType`.
pub(crate) struct Field {
    pub value_type: u32,
    pub bits: u64,
}

impl Field {
    pub fn of(number: FieldNumber) -> Field {
        let (value_type, bits) = match number {
            FieldNumber::F64(number) => (0, number.to_bits()),
            FieldNumber::U32(number) => (1, number.into()),
            FieldNumber::U64(number) => (3, number),
            FieldNumber::I64(number) => (4, number as u64),
            FieldNumber::I32(number) => (5, number as u64),
            FieldNumber::U16(number) => (6, number.into()),
            FieldNumber::Other { value_type, bits } => (value_type, bits),
            _ => (u32::MAX, 0),
        };
        Field { value_type, bits }
    }
}

impl Wire for Field {
    fn from_value(value: Option<&Value>) -> Result<Field, String> {
        match value {
            Some(&Value::Integer(number)) => Ok(Field { value_type: 3, bits: number as u64 }),
            Some(&Value::Float(number)) => Ok(Field { value_type: 0, bits: number.to_bits() }),
            table => {
                let fields = fields_of(table, &["value", "valueType"])?;
                Ok(Field { value_type: field(fields, "valueType")?, bits: field(fields, "value")? })
            }
        }
    }

    fn to_value(&self) -> Value {
        match self.value_type {
            0 => Value::Float(f64::from_bits(self.bits)),
            3 => self.bits.to_value(),
            other => Value::Table(BTreeMap::from([
                ("value".to_owned(), self.bits.to_value()),
                ("valueType".to_owned(), other.to_value()),
            ])),
        }
    }
}
