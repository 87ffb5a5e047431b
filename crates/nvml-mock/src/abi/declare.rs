//! Turns safe-looking bodies into C functions. Assigning each to its field of the table has the
//! compiler check its signature against NVML's.

/// Declares functions whose first argument is a device handle, and `DEVICE`, their list.
///
/// The body gets a `DeviceCall` in its place, and each pointer as an `Out`.
macro_rules! device_functions {
    ($(fn $function:ident($call:pat_param $(, $arg:ident: $type:ty)* $(,)?) $body:block)*) => {
        $(
            #[cfg_attr(feature = "export", unsafe(no_mangle))]
            unsafe extern "C" fn $function(handle: nvml_raw::sys::nvmlDevice_t $(, $arg: $type)*) -> u32 {
                // SAFETY: the C caller passes what NVML's header asks for.
                $(let $arg = unsafe { $crate::abi::out::Argument::receive($arg) };)*
                $crate::abi::code($crate::abi::device::with(stringify!($function), handle, |$call| $body))
            }
        )*

        pub(crate) static DEVICE: &[$crate::abi::Symbol] = &[$($crate::abi::Symbol {
            name: stringify!($function),
            install: |table, _| table.$function = Ok($function),
            is_in: |table| table.$function.is_ok(),
        }),*];
    };
}

/// Declares functions without a handle, once for each slot, and `SYSTEM`, their list.
///
/// The body gets a `SystemCall`, on which it must call `enter` first.
macro_rules! system_functions {
    ($(fn $function:ident($call:pat_param $(, $arg:ident: $type:ty)* $(,)?) $body:block)*) => {
        $(mod $function {
            #[allow(unused_imports)]
            use super::*;

            unsafe fn run(slot: usize $(, $arg: $type)*) -> u32 {
                // SAFETY: the C caller passes what NVML's header asks for.
                $(let $arg = unsafe { $crate::abi::out::Argument::receive($arg) };)*
                $crate::abi::code($crate::abi::device::with_system(stringify!($function), slot, |$call| $body))
            }

            unsafe extern "C" fn in_slot<const SLOT: usize>($($arg: $type),*) -> u32 {
                // SAFETY: the arguments go on as they came.
                unsafe { run(SLOT $(, $arg)*) }
            }

            pub(super) static BY_SLOT: [unsafe extern "C" fn($($type),*) -> u32; $crate::slots::COUNT] =
                $crate::slots::for_each_slot!(in_slot);

            #[cfg(feature = "export")]
            #[unsafe(no_mangle)]
            unsafe extern "C" fn $function($($arg: $type),*) -> u32 {
                // SAFETY: the arguments go on as they came.
                unsafe { run($crate::slots::SHARED $(, $arg)*) }
            }
        })*

        pub(super) static SYSTEM: &[$crate::abi::Symbol] = &[$($crate::abi::Symbol {
            name: stringify!($function),
            install: |table, slot| table.$function = Ok($function::BY_SLOT[slot]),
            is_in: |table| table.$function.is_ok(),
        }),*];
    };
}
