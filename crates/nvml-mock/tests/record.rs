//! What a recording hides, and what it does with a machine that misbehaves.

use std::time::Duration;

use nvml_mock::{
    Driver, Fault, Gpu, Host, Mock, Process, ProcessState, Recorder, Scenario, Status,
};
use nvml_raw::Library;

fn text(recorder: Recorder, scenario: Scenario) -> String {
    recorder.record(&Mock::new(scenario).unwrap().library()).into_scenario().to_toml().unwrap()
}

fn replay(scenario: Scenario) -> Library {
    Mock::new(Scenario::from_toml(&text(Recorder::new(), scenario)).unwrap()).unwrap().library()
}

#[test]
fn identifiers_go_unless_kept_and_arguments_always_do() {
    let scenario = Scenario::from_toml(include_str!("data/version-1.toml")).unwrap();
    let (hidden, kept) = (
        text(Recorder::new(), scenario.clone()),
        text(Recorder::new().keep_identifiers(), scenario),
    );
    for secret in [
        "GPU-aaaaaaaa",
        "MIG-aaaaaaaa",
        "1324567890123",
        "alice",
        "4711",
        "secret-project",
        "3f4e5d6c",
        "0a1b2c3d",
        "14, 15, 255",
    ] {
        assert!(kept.contains(secret) && !hidden.contains(secret), "{secret} in:\n{hidden}");
    }
    assert!(!kept.contains("hunter2"));
    assert!(hidden.contains("/folder/train") && hidden.contains("cri-containerd-"), "{hidden}");
}

#[test]
fn what_programs_put_in_their_names_goes_too() {
    for (host, name, shown) in [
        (Host::new(), "python3", "python3"),
        (Host::new(), "/opt/chrome --user-data-dir=/home/alice", "/folder/chrome"),
        (Host::new(), "postgres: alice shop", "postgres:"),
        (Host::new(), "python /home/alice/x.py", "python"),
        (Host::new(), "/home/Alice Smith/bin/x", "/folder/program"),
        (
            Host::new().code_page(1252),
            r"C:\Users\Alice Smith\My Game.exe",
            r"C:\folder\My Game.exe",
        ),
    ] {
        let nvml =
            replay(Scenario::new().host(host).gpu(Gpu::new("L4").process(Process::new(7, name))));
        nvml.init_v2().unwrap();
        assert_eq!(nvml.system_get_process_name(7, &mut [0; 99]).unwrap().decode().unwrap(), shown);
    }
    let process = Process::new(7, "x")
        .cgroup("0::/user.slice/user-4711.slice/user@4711.service/alice-train.scope");
    let hidden = text(Recorder::new(), Scenario::new().gpu(Gpu::new("L4").process(process)));
    assert!(
        hidden.contains("0::/user.slice/user-1001.slice/user@1001.service/name1-name2.scope"),
        "{hidden}"
    );
}

#[test]
fn a_stranger_under_a_hosts_pid_is_left_out() {
    let host = Host::new().pid_namespace().process(Process::new(7, "stranger").user(5, "bob"));
    let gpu = Gpu::new("L4").process(Process::new(7, "theirs").state(ProcessState::Hidden));
    let kept = text(Recorder::new().keep_identifiers(), Scenario::new().host(host).gpu(gpu));
    assert!(
        kept.contains("state = \"hidden\"") && !kept.contains("stranger") && !kept.contains("bob"),
        "{kept}"
    );
}

#[test]
fn a_hung_gpu_and_a_hung_name_cost_nothing_else() {
    let mock = Mock::builtin("8-gpu").unwrap();
    mock.add_fault(Fault::hang().gpu(2).function("nvmlDeviceGetPowerUsage"));
    mock.add_fault(Fault::hang().pid(9100));
    let recording = Recorder::new().timeout(Duration::from_secs(2)).record(&mock.library());
    mock.clear_faults();
    assert_eq!(
        recording.hangs(),
        [
            "GPU 2: nvmlDeviceGetPowerUsage did not return",
            "process 9100: nvmlSystemGetProcessName did not return"
        ]
    );
    let text = recording.into_scenario().to_toml().unwrap();
    assert_eq!(
        (
            text.matches("nvmlDeviceGetPowerUsage =").count(),
            text.matches("effect = \"hang\"").count()
        ),
        (7, 2)
    );
}

#[test]
fn a_driver_that_does_not_start_is_recorded_as_such() {
    let nvml =
        replay(Scenario::new().driver(Driver::new("570.86.10").kernel_module_version("550.54.14")));
    assert_eq!(nvml.init_v2().unwrap_err().status(), Status::LIB_RM_VERSION_MISMATCH);
    let module = nvml.host().unwrap().read("/proc/driver/nvidia/version".as_ref()).unwrap();
    assert!(String::from_utf8(module).unwrap().contains("550.54.14"));
    assert_eq!(nvml.system_get_nvml_version().unwrap().decode().unwrap(), "13.570.86.10");
}

#[test]
fn chosen_gpus_are_numbered_afresh_and_no_other_is_touched() {
    let mock = Mock::builtin("8-gpu").unwrap();
    let scenario = Recorder::new().gpus([5, 4]).record(&mock.library()).into_scenario();
    assert!(mock.calls().iter().all(|call| matches!(call.gpu, None | Some(4 | 5))));
    assert_eq!((mock.open_sessions(), mock.open_objects()), (0, 0));
    let nvml = Mock::new(scenario).unwrap().library();
    nvml.init_v2().unwrap();
    let [first, second] = [0, 1].map(|index| nvml.device_get_handle_by_index_v2(index).unwrap());
    assert_eq!(
        (first.get_minor_number(), first.get_topology_common_ancestor(&second)),
        (Ok(5), Ok(10))
    );
}

#[test]
fn symbols_are_recorded_as_they_are() {
    let nvml = replay(
        Scenario::new().driver(Driver::new("580.65").without_symbol("nvmlDeviceGetMemoryInfo_v2")),
    );
    assert!(
        nvml.sys().nvmlDeviceGetMemoryInfo_v2.is_err()
            && nvml.sys().nvmlDeviceGetMemoryInfo.is_ok()
    );
}
