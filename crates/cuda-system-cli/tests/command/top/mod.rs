//! `top`, driven through a pseudo-terminal.

mod session;

use std::os::unix::process::ExitStatusExt;

use nix::sys::signal::Signal;
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nvml_mock::{Fault, Gpu, Scenario};

use self::session::Session;
use crate::support::{Machine, command, h100, two_gpus};

const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const END: &str = "\x1b[F";
const PAGE_DOWN: &str = "\x1b[6~";
const ESC: &str = "\x1b";

fn top(machine: &Machine, args: &str, columns: u16, rows: u16) -> Session {
    Session::start(machine.command(&format!("top {args}")), columns, rows)
}

#[test]
fn the_readme_starts_it() {
    let readme = concat!(env!("CARGO_MANIFEST_DIR"), "/../../README.md");
    let readme = std::fs::read_to_string(readme).unwrap();
    let (_, line) = readme.split_once("$ cuda-system ").unwrap();
    let mut top = Session::start(command(line.split(" #").next().unwrap()), 80, 24);
    assert!(top.shows("llm-server").press("q").ends().success());
}

#[test]
fn it_shows_load_throttling_verdicts_and_plots() {
    let mut top = top(&Machine::builtin("training"), "-d 20ms", 160, 40);
    top.shows("VERDICT MEMORY LOAD THROTTLE TEMP POWER CLOCK").shows("thermal");
    top.shows("MEMORY▼ LOAD IDLE CPU RSS AGE JOB");
    let titles = top.rows().iter().position(|row| row.starts_with("Load ")).unwrap();
    for title in ["Memory", "Power", "Tensor"] {
        assert!(top.rows()[titles].contains(title));
    }
    top.until(|it| it.rows()[titles + 1..titles + 8].iter().any(|row| row.contains("█████")));
    top.press("p").until(|it| !it.has("Tensor"));
    top.press("?").shows("Reverse the order").press("x").until(|it| !it.has("Reverse the order"));
    assert!(top.press("q").ends().success());
}

#[test]
fn every_process_of_a_shared_machine_can_be_reached_sorted_and_filtered() {
    let mut top = top(&Machine::file("busy"), "-a", 80, 24);
    top.shows("1 of 24").press("SS").shows("PID▲").chooses("3100000");
    top.press(DOWN).chooses("3100001").press(END).chooses("3100023").shows("24 of 24");
    top.press("g").chooses("3100000").press(PAGE_DOWN).until(|it| !it.has("3100000"));
    top.press("r").shows("PID▼").chooses("3100023").press("r").chooses("3100000");

    top.press("u").shows("[user alice]").shows("1 of 6");
    assert!(!top.has("bob"));
    top.press("u").shows("1 of 24").press("J").shows("[job 1234500]").shows("1 of 1");
    top.press(ESC).shows("1 of 24").press(RIGHT).press(RIGHT).shows("[GPU 1]").shows("1 of 3");
    top.press(LEFT).press(LEFT).shows("1 of 24");
    top.press("/RUN17.y\r").shows("1 of 1").chooses("3100017");
    top.press("\r").shows("Process 3100017").shows("bob (uid 1001)").shows("/home/bob/miniconda3");
    top.press("/q").shows("No process fits").press(ESC).shows("1 of 24");
}

#[test]
fn totals_lead_to_their_processes() {
    let mut top = top(&Machine::file("busy"), "", 120, 40);
    top.shows("1 of 24").press("\t").shows("1 of 4").shows("alice 0-2,4-6 6 ");
    top.press("3").shows("1234500 alice 0 1 8.0 GiB");
    top.press("2").shows("1 of 4").press("\r").shows("[user ").shows("1 of 6");
}

#[test]
fn mig_instances_stand_under_their_gpu() {
    let mut top = top(&Machine::builtin("mig"), "", 100, 30);
    top.shows("0/2.0 MIG 3g.40gb").shows("31.0 / 39.2 GiB").shows("0/9.0 MIG 1g.10gb");
    top.chooses("0/2.0");
}

#[test]
fn sixteen_gpus_fit_every_size_and_follow_a_resize() {
    let gpu =
        |number: u64| Gpu::new("NVIDIA L4").ordinary_readings().used_memory_bytes(number << 30);
    let machine = Machine::new((0..16).map(gpu).fold(Scenario::new(), Scenario::gpu));
    let mut top = top(&machine, "", 80, 24);
    let has_all = |it: &Session| {
        let rows = it.rows();
        let count = |text| rows[1..].iter().map(|row| row.matches(text).count()).sum::<usize>();
        count("°C") == 16
            && count("No processes") == 1
            && rows.last().unwrap().starts_with("? help")
    };
    top.until(has_all);
    for (columns, rows) in [(250, 60), (250, 24), (120, 30), (80, 50), (80, 24)] {
        top.resize(columns, rows).until(has_all);
    }
    // Below that it shows what it can.
    for (columns, rows) in [(2, 2), (7, 3), (30, 6), (45, 12)] {
        let before = top.bytes.len();
        top.resize(columns, rows).until(|it| it.bytes.len() > before);
    }
    top.resize(80, 24).until(has_all);
}

#[test]
fn a_terminal_that_reports_no_size_gets_80_by_24() {
    top(&Machine::builtin("h100"), "", 0, 0).shows("1 of 3");
}

#[test]
fn a_hung_gpu_is_marked_and_holds_up_no_key() {
    let machine = two_gpus(Fault::hang().gpu(1).function("nvmlDeviceGetMemoryInfo"));
    let mut waiting = top(&machine, "--timeout 1h", 80, 24);
    waiting.shows("Waiting for the driver").press("?").shows("Reverse the order");
    assert!(waiting.press("\x03").ends().success());

    let mut top = top(&machine, "-d 20ms", 100, 30);
    top.shows("fail hung in nvmlDeviceGetMemoryInfo").shows("processes of GPU 1 are not all known");
    top.shows("1 of 3").press(DOWN).chooses("2301").press("4").shows("fail GPU 1: ");
    assert!(top.press("q").ends().success());
}

#[test]
fn an_xid_shows_as_it_comes() {
    let machine = Machine::new(crate::events::with_xid(h100()));
    top(&machine, "-d 20ms", 100, 30)
        .press("4")
        .shows("Xids since the start")
        .shows("GPU 1: Xid 79");
}

#[test]
fn a_long_xid_is_wrapped_in_its_pane_and_ends_in_an_ellipsis_elsewhere() {
    let machine = Machine::new(crate::events::with_xid(h100()));
    let mut top = top(&machine, "-d 20ms", 50, 40);
    top.until(|it| it.rows().iter().any(|row| row.contains("Xid 79") && row.ends_with('…')));
    top.press("4").shows("Xids since the start").until(|it| it.rows().contains(&"bus".to_owned()));
}

#[test]
fn what_a_crashing_driver_prints_stays_off_the_screen() {
    let driver = crate::drivers::StandIn::build("last_words.c", &[]);
    let mut top = Session::start(driver.command("top -d 20ms"), 120, 30);
    assert!(top.shows("crashed").press("q").ends().success());
    assert!(!String::from_utf8_lossy(&top.bytes).contains("last words"));
}

#[test]
fn hostile_names_stay_text() {
    let mut top = top(&Machine::file("hostile"), "-a -s pid", 200, 40);
    top.shows(r"\u{1b}[2J\u{202e}\u{9b}").shows(r"caf\xe9\xff").shows(r#""\r\n# TYPE"#);
    top.press("\r");
    for pid in 1..=9 {
        top.shows(&format!("Process {pid} ")).press(DOWN);
    }
    top.press("2").shows("PROCESSES").press("3").shows("JOB").press("4").shows("No Xid");
    let written = String::from_utf8(top.bytes.clone()).unwrap();
    assert!(!written.contains(['\n', '\r', '\t', '\u{202e}', '\u{9b}']));
    // It clears the screen once, as it starts.
    assert_eq!(written.matches("\x1b[2J").count(), 1);
}

#[test]
fn colours_are_the_terminals_own_and_no_color_leaves_the_marks() {
    use vt100::Color;
    let machine = Machine::builtin("training");
    let colours = |top: &Session| {
        let cells = (0..30).flat_map(|row| (0..100).map(move |column| (row, column)));
        let cells = cells.map(|(row, column)| top.screen().cell(row, column).unwrap());
        cells.map(|cell| (cell.fgcolor(), cell.bgcolor())).collect::<Vec<_>>()
    };
    let coloured = colours(top(&machine, "", 100, 30).chooses("GiB"));
    assert!(coloured.contains(&(Color::Idx(1), Color::Default)));
    let is_of_theme = |it: &_| matches!(it, (Color::Default | Color::Idx(1..=6), Color::Default));
    assert!(coloured.iter().all(is_of_theme));

    let mut command = machine.command("top");
    command.env("NO_COLOR", "1");
    let plain = colours(Session::start(command, 100, 30).chooses("GiB").shows("thermal"));
    assert!(plain.iter().all(|it| *it == (Color::Default, Color::Default)));
}

#[test]
fn the_terminal_is_restored_after_each_signal() {
    let machine = Machine::builtin("h100");
    for signal in [Signal::SIGTERM, Signal::SIGINT, Signal::SIGHUP, Signal::SIGUSR1] {
        let status = top(&machine, "", 80, 24).shows("1 of 3").signal(signal).ends();
        assert_eq!(status.signal(), Some(signal as i32));
    }
    let mut top = top(&machine, "", 80, 24);
    top.shows("1 of 3").press("\x1a").is_restored();
    assert!(matches!(
        waitpid(top.pid(), Some(WaitPidFlag::WUNTRACED)),
        Ok(WaitStatus::Stopped(..))
    ));
    top.signal(Signal::SIGCONT).shows("1 of 3").press("j").shows("2 of 3");
    assert!(top.press("q").ends().success());
}

/// `timeout` runs its command in the background, where a change to the terminal stops it.
#[test]
fn a_signal_ends_it_in_the_background_too() {
    let top = Machine::builtin("h100").command("top");
    let mut shell = std::process::Command::new("setsid");
    shell.args(["--ctty", "sh", "-c", "timeout 1 \"$@\"; echo ended with $?", "sh"]);
    shell.arg(top.get_program()).args(top.get_args());
    Session::start(shell, 80, 24).shows("ended with 124");
}

#[test]
fn an_error_comes_on_the_restored_screen() {
    let mut top = top(&Machine::builtin("h100"), "-g 7", 80, 24);
    assert_eq!(top.shows("error: there is no GPU 7").ends().code(), Some(1));
}

#[test]
fn without_a_terminal_it_names_watch() {
    let outcome = Machine::builtin("h100").run("top");
    assert!(outcome.status == 1 && outcome.out.is_empty() && outcome.err.contains("--watch"));
}
