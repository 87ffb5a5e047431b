//! `CUDA_VISIBLE_DEVICES` as we read it, against CUDA itself.
#![allow(clippy::print_stdout)]

use std::process::ExitCode;

use anyhow::Result;
use cuda_system::{ErrorKind, System};
use gpu_check::{Report, program};

fn main() -> Result<ExitCode> {
    let system = System::new()?;
    // The variables are process-wide, so each case runs this program again.
    if std::env::args().nth(1).is_some() {
        match system.visible_devices() {
            Ok(visible) => {
                for visible in visible {
                    println!("{}", visible?.device.uuid()?[4..].replace('-', ""));
                }
            }
            Err(error) if error.kind() == ErrorKind::InvalidInput => println!("error 101"),
            Err(error) => println!("{error}"),
        }
        return Ok(ExitCode::SUCCESS);
    }

    let uuid = system.device(0)?.uuid()?[4..].to_owned();
    let indices = [
        "0", "0,", ",0", "0,1", "1,0", "0,0", "0,1,0", "00", "+0", "-0", "0x", " 0", "0 ", "0, 0",
        "", "-1", "1",
    ];
    let words = [
        "all",
        "NoDevFiles",
        "\"0\"",
        "4294967296",
        "-4294967296",
        "18446744073709551616",
        "GPU--",
        "GPU-#/0/0",
        "MIG-GPU-#",
        "MIG-GPU-#/0/0",
        "GPU-#,MIG-#",
        "0,GPU-#",
        "GPU-#,0",
        "GPU-#,GPU-#",
        "GPU-#,GPU-x",
    ];
    let uuids = ["GPU-#", "GPU-", "gpu-#", "#", " GPU-#", "GPU-# ", "GPU-#0", "GPU-#x", "MIG-#"]
        .map(|v| v.replace('#', &uuid));
    let prefixes = [1, 8, 9, 12].map(|length| format!("GPU-{}", &uuid[..length]));
    let start = &uuid[..4];
    let respelt = [
        uuid.to_uppercase(),
        uuid.replace('-', ""),
        format!("-{start}"),
        format!("{start}x"),
        format!("{start} "),
    ]
    .map(|uuid| format!("GPU-{uuid}"));
    let values = indices
        .iter()
        .chain(&words)
        .map(|v| v.replace('#', &uuid))
        .chain(uuids)
        .chain(prefixes)
        .chain(respelt);
    let cases = values.map(|value| ("CUDA_VISIBLE_DEVICES", value));
    let orders = ["PCI_BUS_ID", "FASTEST_FIRST", "pci_bus_id", "", "other"]
        .map(|v| ("CUDA_DEVICE_ORDER", v.to_owned()));

    let mut report = Report::default();
    for (variable, value) in cases.chain(orders) {
        let see = |name| -> Result<String> {
            Ok(String::from_utf8(
                program(name)?.arg("visible").env(variable, &value).output()?.stdout,
            )?)
        };
        let shown = value.replace(&uuid, "<uuid>");
        report.equal(
            format_args!("{variable}={shown:?}"),
            see("check-visible")?,
            see("cuda-workload")?,
        );
    }
    if system.device_count()? == 1 {
        report.skip("the order of several GPUs, and MIG: this host has one whole GPU");
    }
    Ok(report.finish())
}
