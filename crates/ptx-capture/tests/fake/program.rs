//! A CUDA program on the fake driver. Each argument is one step. With `--cfg embedded` its
//! executable holds a fatbin, as nvcc's do.

mod driver;

#[cfg(embedded)]
#[used]
#[unsafe(link_section = ".nv_fatbin")]
static FATBIN: [u8; 13536] = *include_bytes!("../corpus/multi_default.fatbin");

unsafe extern "C" {
    safe fn raise(signal: i32) -> i32;
}

fn main() {
    for step in std::env::args().skip(1) {
        match step.split(':').collect::<Vec<_>>()[..] {
            ["init"] => driver::init(),
            ["cupti", path] => driver::load_cupti(path),
            ["rival"] => driver::subscribe_rival(c"SomeProfiler"),
            ["kernel", name] => drop(driver::load("cuModuleLoadData", driver::ptx(name, 1), 0)),
            ["refused", name] => drop(driver::load("cuModuleLoadData", driver::ptx(name, 2), 222)),
            ["unused", name] => drop(driver::load("cuLibraryLoadData", driver::ptx(name, 1), 0)),
            ["padded", name, bytes] => {
                driver::load(
                    "cuModuleLoadData",
                    driver::ptx(name, 1) + &" ".repeat(bytes.parse().unwrap()),
                    0,
                );
            }
            ["library", path] => {
                driver::get_kernel(
                    driver::load("cuLibraryLoadData", std::fs::read(path).unwrap(), 0),
                    0,
                );
            }
            ["say", text] => println!("{text}"),
            ["pid"] => println!("{}", std::process::id()),
            ["wait"] => drop(std::io::stdin().read_line(&mut String::new())),
            ["signal", number] => drop(raise(number.parse().unwrap())),
            ["exit", code] => std::process::exit(code.parse().unwrap()),
            _ => panic!("no such step: {step}"),
        }
    }
}
