//! The command on drivers that report success with rubbish, or write records of the wrong size.
#![cfg(all(target_os = "linux", target_env = "gnu"))]

mod drivers;

use std::process::Command;

use serde_json::{Value, json};

use self::drivers::StandIn;

#[track_caller]
fn json_of(command: &mut Command) -> Value {
    let output = command.output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|error| panic!("{error}: {output:?}"))
}

#[test]
fn rubbish_samples_are_dropped_and_never_clamped() {
    let driver = StandIn::build("rubbish_samples.c", &[]);
    let rows = &json_of(&mut driver.command("--json ps"))["processes"];
    assert_eq!((&rows[0]["pid"], &rows[1]["pid"]), (&json!(4100011), &json!(4100012)));
    assert_eq!(rows[0]["utilization"]["gpu_percent"], 37);
    // It is idle, or unknown if the tests run in a PID namespace.
    let load = &rows[1]["utilization"];
    assert!(load.is_null() || load["gpu_percent"] == 0, "{load}");
}

#[test]
fn impossible_power_is_an_error_and_an_overshoot_is_shown() {
    let driver = StandIn::build("laptop_power.c", &[]);
    let gpu_drawing = |milliwatts| {
        json_of(driver.command("--json").env("MILLIWATTS", milliwatts))["devices"][0].take()
    };
    let gpu = gpu_drawing("591200");
    assert_eq!(gpu["power_milliwatts"], Value::Null);
    assert_eq!(gpu["power_limit_milliwatts"], 45_000);
    assert_eq!(gpu["errors"][0]["kind"], "impossible_value");
    assert!(gpu["errors"][0]["message"].as_str().unwrap().contains("591200 mW"), "{gpu}");

    let gpu = gpu_drawing("54000");
    assert_eq!((&gpu["power_milliwatts"], &gpu["health"]), (&json!(54_000), &json!("ok")));
}

#[test]
fn a_query_loop_keeps_its_file_and_has_one_header_after_a_crash() {
    let (driver, folder) = (StandIn::build("unstable.c", &[]), tempfile::tempdir().unwrap());
    let file = folder.path().join("log.csv");
    let mut command = driver.command("--query-gpu=index,clocks.sm -lms 5 -f");
    command.arg(&file).env("CONTROL", folder.path()).stderr(std::process::Stdio::null());
    let mut child = command.spawn().unwrap();
    let log_with = |row: &str| {
        let mut logs = (0..6000).map(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            std::fs::read_to_string(&file).unwrap_or_default()
        });
        logs.find(|log| log.contains(row)).unwrap_or_default()
    };
    let before = log_with("1, 1200 MHz");
    std::fs::write(folder.path().join("crash"), "").unwrap();
    let after = log_with("1, [Unknown Error]");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(after.starts_with(&before), "{after}");
    assert_eq!(after.matches("index").count(), 1, "{after}");
}

#[test]
fn the_drivers_tables_are_marked_for_huge_pages_before_it_starts() {
    let driver = StandIn::build("own_memory.c", &[]);
    let kernel_has_them = std::path::Path::new("/sys/kernel/mm/transparent_hugepage").exists();
    let version = json_of(&mut driver.command("--json"))["driver_version"].take();
    assert_eq!(version, if kernel_has_them { "huge" } else { "small" });
}

#[test]
fn threads_share_one_heap_in_the_command_and_in_its_helper() {
    let driver = StandIn::build("own_memory.c", &[]);
    for args in ["--json", "--json --watch --count 1"] {
        assert_eq!(json_of(&mut driver.command(args))["devices"][0]["name"], "main heap", "{args}");
    }
}

#[test]
fn memory_over_its_quota_leaves_nothing_free() {
    let driver = StandIn::build("over_quota.c", &[]);
    let memory = &json_of(&mut driver.command("--json"))["devices"][0]["memory"];
    assert_eq!(memory["free_bytes"], 0);
    assert_eq!(memory["used_bytes"], (4096u64 + 96) << 20);

    let metrics = String::from_utf8(driver.command("metrics").output().unwrap().stdout).unwrap();
    let free = metrics.lines().find(|line| line.starts_with("cuda_gpu_memory_free_bytes"));
    assert!(free.is_some_and(|line| line.ends_with(" 0")), "{metrics}");
}

#[track_caller]
fn lists_the_same_at_every_record_size(macros: &[&str]) {
    let driver = StandIn::build("record_size.c", macros);
    let expected = [(4100041, 700u64), (4100042, 1400), (4100043, 2100)]
        .map(|(pid, mib)| json!([pid, mib << 20, null]));
    for bytes in ["16", "24", "32"] {
        let listing = json_of(driver.command("--json ps").env("RECORD_BYTES", bytes));
        let row = |row: &Value| json!([row["pid"], row["used_memory_bytes"], row["mig_instance"]]);
        let rows: Vec<_> = listing["processes"].as_array().unwrap().iter().map(row).collect();
        assert_eq!(rows, expected, "{bytes}-byte records");
        assert_eq!(listing["errors"], json!([]));
    }
}

#[test]
fn the_newest_list_may_have_any_record_size() {
    lists_the_same_at_every_record_size(&["LIST=nvmlDeviceGetComputeRunningProcesses_v3"]);
}

#[test]
fn the_unversioned_mps_list_may_have_any_record_size() {
    lists_the_same_at_every_record_size(&[
        "OLD_LISTS",
        "LIST=nvmlDeviceGetMPSComputeRunningProcesses",
    ]);
}

#[test]
fn a_uuid_without_a_prefix_chooses_its_gpu_in_either_spelling() {
    let driver = StandIn::build("jetson.c", &[]);
    for name in ["3e9b7a10-62c4-5f08-8d21-7a40c95be6f3", "GPU-3E9B7A10-62c4", "3e9b7a10-6"] {
        let gpus = &json_of(&mut driver.command(&format!("--json --gpu {name}")))["devices"];
        assert_eq!(gpus[0]["name"], "Orin (nvgpu)", "{name}");
    }
}

#[test]
fn doctor_names_the_variable_that_hides_the_gpus_behind_mps() {
    let driver = StandIn::build("jetson.c", &[]);
    for (value, is_named) in [("1", true), ("0", false)] {
        let report =
            json_of(driver.command("--json doctor").env("NVML_MPS_DEVICE_ENUMERATION", value));
        assert_eq!(report.to_string().contains("NVML_MPS_DEVICE_ENUMERATION=1"), is_named);
    }
}

#[test]
fn an_xid_belongs_to_the_gpu_that_it_names_whichever_set_delivers_it() {
    let driver = StandIn::build("stray_event.c", &[]);
    let event = json_of(&mut driver.command("--json events -n 1"));
    assert_eq!((&event["gpu_index"], &event["xid"]["number"]), (&json!(1), &json!(48)));
}
