//! `query`. The forms expected here are those of driver 580's `nvidia-smi`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

use nvml_mock::{Change, Fault, Gpu, Process, Scenario, Status};

use crate::support::{Machine, TIMEOUT, h100, run, two_gpus};

#[test]
fn headers_units_and_gaps_are_those_of_nvidia_smi() {
    let query =
        "query --query-gpu=index,gpu_name,memory.total,power.limit,clocks.sm,fan.speed,pstate";
    let printed = |format| Machine::builtin("h100").run(&format!("{query} --format={format}")).out;
    let header = "index, name, memory.total [MiB], power.limit [W], clocks.current.sm [MHz], fan.speed [%], pstate\n";
    let row = "0, NVIDIA H100 80GB HBM3, 81559 MiB, 700.00 W, 1980 MHz, [N/A], P0\n";
    let bare = "0, NVIDIA H100 80GB HBM3, 81559, 700.00, 1980, [N/A], P0\n";
    assert_eq!(printed("csv"), format!("{header}{row}"));
    assert_eq!(printed("csv,nounits"), format!("{header}{bare}"));
    assert_eq!(printed("noheader,csv,nounits"), bare);
}

#[test]
fn a_missing_fabric_has_no_brackets() {
    let fields = "fabric.state,fabric.cliqueId,fabric.health.bandwidth,fan.speed";
    let outcome =
        Machine::builtin("h100").run(&format!("query --query-gpu={fields} --format=csv,noheader"));
    assert_eq!(outcome.out, "N/A, N/A, N/A, [N/A]\n");
}

#[test]
fn numbers_in_hex_and_memory_that_rounds_up() {
    let gpu = Gpu::new("NVIDIA L4").bus_id("00000001:3B:00.0").used_memory_bytes((5 << 20) + 1);
    let fields = "pci.bus_id,pci.domain,pci.bus,pci.device,memory.used";
    let outcome =
        Machine::new(Scenario::new().gpu(gpu)).run(&format!("query --query-gpu={fields}"));
    assert_eq!(outcome.row("3B"), "00000001:3B:00.0, 0x0001, 0x3B, 0x00, 6 MiB");
}

#[test]
fn every_listed_field_can_be_asked_for() {
    let machine = Machine::builtin("everything");
    let help = machine.run("query --help-query-gpu").out;
    let of_smi = help.lines().filter(|it| it.starts_with('"')).flat_map(|it| it.split(" or "));
    let of_catalogue = help.lines().filter_map(|it| it.strip_prefix("  ")?.split(':').next());
    let names: Vec<_> = of_smi.map(|it| it.trim_matches('"')).chain(of_catalogue).collect();
    assert!(names.len() > 400, "{}", names.len());
    let outcome = machine.run(&format!("query -i 0 --query-gpu={}", names.join(",")));
    assert_eq!((outcome.status, outcome.err.as_str()), (0, ""));
    let widths: Vec<_> = outcome.out.lines().map(|line| line.split(',').count()).collect();
    assert_eq!(widths, [names.len(); 2]);
}

#[test]
fn the_catalogue_can_be_asked_too() {
    let machine = Machine::builtin("h100");
    let outcome = machine.run("query --query-gpu=pcie_width,memory/total_bytes,utilization,fans_x");
    assert_eq!((outcome.status, outcome.out.as_str()), (2, ""));
    let outcome = machine.run("query --query-gpu=pcie_width,memory/total_bytes,ecc_mode,numa_node");
    assert_eq!(outcome.row("16,"), "16, 85520809984, current=true pending=true, [N/A]");
    let outcome = machine.run("query --query-gpu=memory/total");
    assert!(outcome.status == 2 && outcome.out.is_empty() && outcome.err.contains("total_bytes"));
}

#[test]
fn a_misspelt_field_suggests_the_right_one() {
    for (args, meant) in [
        ("--query-gpu=name,memory.usde", "memory.used"),
        ("--query-gpu=utilisation.gpu", "utilization.gpu"),
        ("--query-gpu=PCIE_WIDHT", "pcie_width"),
        ("--query-gpu=gpu_util", "utilization.gpu"),
        ("--query-gpu=gpu_uid", "gpu_uuid"),
        ("--query-compute-apps=proces_name", "process_name"),
    ] {
        let outcome = Machine::builtin("h100").run(&format!("query {args}"));
        assert_eq!((outcome.status, outcome.out.as_str()), (2, ""));
        assert!(outcome.err.contains(&format!("did you mean \"{meant}\"?")), "{outcome:?}");
    }
}

#[test]
fn only_the_named_fields_are_read() {
    let others = ["nvmlDeviceGetPowerUsage", "nvmlDeviceGetUtilizationRates", "nvmlDeviceGetName"];
    let hanging =
        others.into_iter().fold(h100(), |it, call| it.fault(Fault::hang().function(call)));
    let hanging = hanging.fault(Fault::hang().function("nvmlSystemGetProcessName"));
    let machine = Machine::new(hanging);
    assert_eq!(machine.run("query --query-gpu=index,memory.used,temperature.gpu").status, 0);
    assert_eq!(machine.run("query --query-compute-apps=pid,used_memory").status, 0);
}

#[test]
fn a_failed_gpu_keeps_its_row() {
    let args =
        format!("{TIMEOUT} query --query-gpu=index,memory.total --format=csv,noheader,nounits");
    for (fault, cell) in [
        (Fault::status(Status::GPU_IS_LOST), "[GPU is lost]"),
        (
            Fault::status(Status::RESET_REQUIRED).function("nvmlDeviceGetMemoryInfo"),
            "[GPU requires reset]",
        ),
        (Fault::hang(), "[Timeout]"),
    ] {
        let outcome = two_gpus(fault.gpu(1)).run(&args);
        assert_eq!((outcome.status, &outcome.out), (3, &format!("0, 81559\n1, {cell}\n")));
        assert!(outcome.err.contains("GPU 1"), "{outcome:?}");
    }
}

#[test]
fn a_name_cannot_break_a_row_or_be_a_formula() {
    let names: [(&[u8], &str); 6] = [
        (b"a, b\n1, c", r"a\x2c b\n1\x2c c"),
        (b"=cmd|' /C calc'!A0", "'=cmd|' /C calc'!A0"),
        (b" @SUM(A1)", "' @SUM(A1)"),
        (b"\"x;+1", r"\x22x\x3b+1"),
        (b"\t-1\x1b[2J\xe9", r"\t-1\u{1b}[2J\xe9"),
        ("/opt/训练".as_bytes(), "/opt/训练"),
    ];
    let processes =
        (1..).zip(names).map(|(pid, (name, _))| Process::new(pid, name).memory_bytes(2 << 20));
    let machine = Machine::new(Scenario::new().gpu(processes.fold(Gpu::new("-L4"), Gpu::process)));
    let rows = (1..).zip(names).map(|(pid, (_, shown))| format!("'-L4, {pid}, {shown}, 2 MiB\n"));
    assert_eq!(
        machine.run("query --query-compute-apps=gpu_name,pid,name,used_memory --format=csv").out,
        "gpu_name, pid, process_name, used_gpu_memory [MiB]\n".to_owned()
            + &rows.collect::<String>()
    );
}

#[test]
fn a_script_changes_one_word() {
    let machine = Machine::builtin("8-gpu");
    for args in ["query -lms 1", "-lms 1", "-lms=1", "--loop-ms=1"] {
        let mut command = machine.command(&format!("{args} --query-gpu=index --format=csv -i 3,5"));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().take(5);
        assert_eq!(lines.map(Result::unwrap).collect::<Vec<_>>(), ["index", "3", "5", "3", "5"]);
        assert!(child.wait().unwrap().success(), "{args}");
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("gpus.csv");
    assert_eq!(run(machine.command("--id=7 --query-gpu=count -f").arg(&file)).out, "");
    assert_eq!(run(machine.command("--query-gpu=memory/total -f").arg(&file)).status, 2);
    assert_eq!(std::fs::read_to_string(file).unwrap(), "count\n8\n");
    assert_eq!(machine.run("--query-gpu name -i 0").out, "name\nNVIDIA H100 80GB HBM3\n");
}

#[test]
fn a_loop_reports_a_lasting_failure_once() {
    let machine = two_gpus(Fault::status(Status::GPU_IS_LOST).gpu(1));
    let mut command = machine.command("--query-gpu=memory.total -lms 1");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(9).count(), 9);
    let errors = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert_eq!(errors.lines().count(), 1, "{errors}");
}

#[test]
fn a_loop_goes_on_through_reloads_of_the_driver() {
    let gpu = Gpu::new("NVIDIA L4").uuid("GPU-a");
    let reloads = [300, 600].map(Duration::from_millis);
    let scenario =
        reloads.iter().fold(Scenario::new().gpu(gpu), |it, at| it.at(*at, Change::new().reload()));
    let last = Change::gpu(0).start_process(Process::new(7, "train").memory_bytes(72 << 20));
    let machine = Machine::new(scenario.at(Duration::from_millis(900), last));
    let mut command = machine.command("--query-gpu=memory.used -i GPU-a -lms 20");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let rows = BufReader::new(child.stdout.take().unwrap()).lines().take(200);
    let last = rows.map(Result::unwrap).find(|row| row.starts_with('7'));
    child.wait().unwrap();
    assert_eq!(last.as_deref(), Some("72 MiB"));
}
