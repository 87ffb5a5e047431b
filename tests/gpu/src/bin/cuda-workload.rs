//! A CUDA process: `idle MIB` or `busy MIB` holds memory until stdin closes, and `visible` prints
//! the UUIDs of the devices that CUDA sees.
#![allow(unsafe_code, clippy::print_stdout)]

use std::ffi::{CStr, c_char, c_void};
use std::ptr::null_mut;

use anyhow::{Result, bail, ensure};

type Handle = *mut c_void;

/// A kernel that spins for twenty million cycles.
const SPIN: &CStr = c".version 7.0
.target sm_52
.address_size 64
.visible .entry spin() {
    .reg .u64 %end, %now;
    .reg .pred %more;
    mov.u64 %end, %clock64;
    add.u64 %end, %end, 20000000;
again:
    mov.u64 %now, %clock64;
    setp.lt.u64 %more, %now, %end;
    @%more bra again;
    ret;
}";

fn main() -> Result<()> {
    let cuda = cuda_locate::load("cuda")?;
    macro_rules! status {
        ($name:ident($($arg:expr => $type:ty),*)) => {{
            // SAFETY: each use states the function's signature from cuda.h.
            let function: extern "C" fn($($type),*) -> i32 = unsafe { cuda.symbol(stringify!($name)) }?;
            function($($arg),*)
        }};
    }
    macro_rules! call {
        ($name:ident $args:tt) => {{
            let status = status!($name $args);
            ensure!(status == 0, "{} returned {status}", stringify!($name));
        }};
    }

    let args: Vec<String> =
        std::env::args_os().skip(1).map(|arg| arg.to_string_lossy().into_owned()).collect();
    let (busy, bytes) = match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [mode @ ("idle" | "busy"), mebibytes] => {
            (mode == "busy", mebibytes.parse::<usize>()?.max(1) << 20)
        }
        ["visible"] => {
            let mut count = 0;
            match status!(cuInit(0 => u32)) {
                0 => call!(cuDeviceGetCount(&mut count => &mut i32)),
                100 => {} // CUDA_ERROR_NO_DEVICE
                status => println!("error {status}"),
            }
            for device in 0..count {
                let mut uuid = [0; 16];
                call!(cuDeviceGetUuid_v2(&mut uuid => &mut [u8; 16], device => i32));
                println!("{:032x}", u128::from_be_bytes(uuid));
            }
            return Ok(());
        }
        _ => bail!("usage: cuda-workload idle MIB | busy MIB | visible"),
    };

    let (mut context, mut module, mut kernel, mut memory) = (null_mut(), null_mut(), null_mut(), 0);
    call!(cuInit(0 => u32));
    call!(cuDevicePrimaryCtxRetain(&mut context => &mut Handle, 0 => i32));
    call!(cuCtxSetCurrent(context => Handle));
    call!(cuMemAlloc_v2(&mut memory => &mut u64, bytes => usize));
    if busy {
        call!(cuModuleLoadData(&mut module => &mut Handle, SPIN.as_ptr() => *const c_char));
        call!(cuModuleGetFunction(&mut kernel => &mut Handle, module => Handle, c"spin".as_ptr() => *const c_char));
    }
    println!("ready");

    let parent = std::thread::spawn(|| std::io::copy(&mut std::io::stdin(), &mut std::io::sink()));
    while busy && !parent.is_finished() {
        call!(cuLaunchKernel(
            kernel => Handle, 132 => u32, 1 => u32, 1 => u32, 128 => u32, 1 => u32, 1 => u32, 0 => u32,
            null_mut() => Handle, null_mut() => Handle, null_mut() => Handle
        ));
        call!(cuCtxSynchronize());
    }
    let _ = parent.join();
    Ok(())
}
