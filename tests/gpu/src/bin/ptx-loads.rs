//! A Rust program that hands PTX text to the driver, for `check-ptx` and `bench-ptx` to capture.
//! Each argument is one step.
#![allow(unsafe_code, clippy::print_stdout)]

use std::ffi::CString;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use ptx_capture::Capture;

/// Calls a driver function and gives its status. Every argument is passed as a word, as the 64-bit
/// calling conventions allow for integers and pointers alike.
macro_rules! status {
    ($name:literal $(, $argument:expr)*) => {{
        let driver = DRIVER.as_ref().map_err(|error| anyhow::anyhow!("{error}"))?;
        // SAFETY: each use follows the function's declaration in cuda.h.
        let function: extern "C" fn($(status!(@word $argument)),*) -> i32 = unsafe { driver.symbol($name)? };
        function($($argument as usize),*)
    }};
    (@word $argument:expr) => { usize };
}

/// Calls a driver function that must succeed.
macro_rules! call {
    ($name:literal $(, $argument:expr)*) => {{
        let status = status!($name $(, $argument)*);
        ensure!(status == 0, "{} gave {status}", $name);
    }};
}

static DRIVER: std::sync::LazyLock<cuda_locate::Result<cuda_locate::Library>> =
    std::sync::LazyLock::new(|| cuda_locate::load("cuda"));

const NULL: usize = 0;
const INPUT_PTX: usize = 1;

fn main() -> Result<()> {
    let steps: Vec<String> = std::env::args().skip(1).collect();
    // As the first step, a guard starts even before CUDA does.
    let mut guard =
        steps.first().filter(|step| *step == "guard").map(|_| Capture::start()).transpose()?;
    let mut context = NULL;
    call!("cuInit", 0);
    call!("cuDevicePrimaryCtxRetain", &raw mut context, 0);
    call!("cuCtxSetCurrent", context);

    for step in &steps {
        match step.split_once(':').unwrap_or((step, "")) {
            ("guard", _) => guard = Some(guard.map_or_else(Capture::start, Ok)?),
            ("load", how) => println!("{how}: {}", launch(load(how, &ptx("8.0", how, 7))?)?),
            ("fallback", how) => {
                let refusal = load(how, &ptx("99.9", how, 1)).err().map(|error| error.to_string());
                println!("{how}: {refusal:?}, then {}", launch(load(how, &ptx("8.0", how, 2))?)?);
            }
            ("queries", _) => queries()?,
            ("launches", count) => launches(count.parse()?)?,
            ("abort", _) => std::process::abort(),
            _ => bail!("unknown step {step}"),
        }
    }
    for kernel in guard.map(|guard| guard.finish().0.kernels).unwrap_or_default() {
        println!("guard: {} {}", kernel.name(), kernel.origin());
    }
    Ok(())
}

/// A kernel that is named after the call that will load it, and stores `value`.
fn ptx(version: &str, name: &str, value: u32) -> String {
    format!(
        ".version {version}\n.target sm_75\n.address_size 64\n.visible .global .u32 unused;\n\
         .visible .entry {name}(.param .u64 out)\n{{\n.reg .u64 %p;\nld.param.u64 %p, [out];\n\
         st.u32 [%p], {value};\nret;\n}}\n"
    )
}

/// Loads `text` through the call `how`, and gives its kernel's function.
fn load(how: &str, text: &str) -> Result<usize> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, text)?;
    let path = CString::new(file.path().as_os_str().as_encoded_bytes())?;
    let (name, mut image) = (CString::new(how)?, CString::new(text)?.into_bytes_with_nul());
    let (mut handle, mut function) = (NULL, NULL);
    let (out, data, path) = (&raw mut handle, image.as_ptr(), path.as_ptr());
    match how {
        "cuModuleLoad" => call!("cuModuleLoad", out, path),
        "cuModuleLoadData" => call!("cuModuleLoadData", out, data),
        "cuModuleLoadDataEx" => call!("cuModuleLoadDataEx", out, data, 0, NULL, NULL),
        "cuLibraryLoadData" => call!("cuLibraryLoadData", out, data, NULL, NULL, 0, NULL, NULL, 0),
        "cuLibraryLoadFromFile" => {
            call!("cuLibraryLoadFromFile", out, path, NULL, NULL, 0, NULL, NULL, 0)
        }
        _ => {
            let (mut link, mut cubin, mut size) = (NULL, NULL, 0_usize);
            call!("cuLinkCreate_v2", 0, NULL, NULL, &raw mut link);
            match how {
                "cuLinkAddFile_v2" => {
                    call!("cuLinkAddFile_v2", link, INPUT_PTX, path, 0, NULL, NULL)
                }
                _ => call!(
                    "cuLinkAddData_v2",
                    link,
                    INPUT_PTX,
                    data,
                    image.len(),
                    NULL,
                    0,
                    NULL,
                    NULL
                ),
            }
            call!("cuLinkComplete", link, &raw mut cubin, &raw mut size);
            call!("cuModuleLoadData", out, cubin);
        }
    }
    image.fill(0); // The caller may reuse its buffer before a library is compiled.
    if how.starts_with("cuLibrary") {
        let mut kernel = NULL;
        call!("cuLibraryGetKernel", &raw mut kernel, handle, name.as_ptr());
        call!("cuKernelGetFunction", &raw mut function, kernel);
    } else {
        call!("cuModuleGetFunction", &raw mut function, handle, name.as_ptr());
    }
    Ok(function)
}

/// Asks each kind of question of one sound library and two broken ones.
fn queries() -> Result<()> {
    for query in ["module", "global", "count"] {
        let sound = ptx("8.0", &format!("good_{query}"), 1);
        let broken = sound.replace("good_", "bad_");
        for text in [broken.replace("8.0", "99.9"), broken.replace("ret;", "bogus;"), sound] {
            let (text, mut library, mut answer) = (CString::new(text)?, NULL, [NULL; 2]);
            let out = answer.as_mut_ptr();
            call!(
                "cuLibraryLoadData",
                &raw mut library,
                text.as_ptr(),
                NULL,
                NULL,
                0,
                NULL,
                NULL,
                0
            );
            let status = match query {
                "module" => status!("cuLibraryGetModule", out, library),
                "global" => status!("cuLibraryGetGlobal", out, NULL, library, c"unused".as_ptr()),
                _ => status!("cuLibraryGetKernelCount", out, library),
            };
            println!("{query}: {status}, with an answer: {}", answer[0] != NULL);
            // This succeeds whatever the library holds, so it must not count as acceptance.
            call!("cuLibraryEnumerateKernels", answer.as_mut_ptr(), 1, library);
            call!("cuLibraryUnload", library);
        }
    }
    Ok(())
}

fn launch(function: usize) -> Result<u32> {
    Ok(launch_many(function, 1, 1)?.0)
}

/// Gives what the kernel stored, and the nanoseconds for one launch in each round.
fn launch_many(function: usize, rounds: u32, count: u32) -> Result<(u32, Vec<f64>)> {
    type Launch = extern "C" fn(
        usize,
        u32,
        u32,
        u32,
        u32,
        u32,
        u32,
        u32,
        usize,
        *const *mut usize,
        usize,
    ) -> i32;
    // SAFETY: this is its declaration in cuda.h. It is looked up once, to keep the loop tight.
    let launch: Launch = unsafe { cuda_locate::load("cuda")?.symbol("cuLaunchKernel")? };
    let (mut memory, mut value, mut times) = (NULL, 0_u32, Vec::new());
    call!("cuMemAlloc_v2", &raw mut memory, 4);
    let arguments = [&raw mut memory];
    for _ in 0..rounds {
        let start = Instant::now();
        for _ in 0..count {
            ensure!(
                launch(function, 1, 1, 1, 1, 1, 1, 0, NULL, arguments.as_ptr(), NULL) == 0,
                "no launch"
            );
        }
        call!("cuCtxSynchronize");
        times.push(start.elapsed().as_secs_f64() * 1e9 / f64::from(count));
    }
    call!("cuMemcpyDtoH_v2", &raw mut value, memory, 4);
    Ok((value, times))
}

/// Prints the median over several rounds of the nanoseconds that a launch takes.
fn launches(count: u32) -> Result<()> {
    let how = "cuModuleLoadData";
    let (_, mut times) = launch_many(load(how, &ptx("8.0", how, 7))?, 9, count)?;
    times.sort_by(f64::total_cmp);
    println!("{}", times[times.len() / 2]);
    Ok(())
}
