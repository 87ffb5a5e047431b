//! WSL's name cache: the bug through `nvml-raw`, and each part of the cure through `cuda-system`.
#![cfg(target_os = "linux")]

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use cuda_system::{ErrorKind, System};
use end_to_end::locale::{in_utf8, is_utf8};
use end_to_end::{builtin, gpu_with, start, wait_until};
use nvml_mock::{Call, Fault, Gpu, Host, MigSlice, Mock, Process, ProcessState, Scenario, Status};
use nvml_raw::{Library, ListVersion, ProcessList};

const NAME: &str = "nvmlSystemGetProcessName";
const COMPUTE: &str = "nvmlDeviceGetComputeRunningProcesses_v3";

fn raw_list(nvml: &Library) {
    let gpu = nvml.device_get_handle_by_index_v2(0).unwrap();
    gpu.get_running_processes(ProcessList::Compute, ListVersion::V3, 16).unwrap();
}

fn raw_name(nvml: &Library) -> nvml_raw::Result<nvml_raw::RawString> {
    nvml.system_get_process_name(4242, &mut [0; 256])
}

/// WSL with neither of the signs that give it away.
fn disguised() -> Scenario {
    builtin("wsl").host(Host::new()).fault(Fault::status(Status::NOT_FOUND).file("/dev/dxg"))
}

/// Asserts that once one of our threads has begun to prime, no other of ours lists until it has read.
fn assert_primes_are_undisturbed(calls: &[Call], naming: &[thread::ThreadId]) {
    let mut priming = None;
    for call in calls {
        if call.is_listing() {
            assert!(
                priming.is_none_or(|thread| thread == call.thread),
                "{call:?} came between a prime and its read"
            );
            priming = naming.contains(&call.thread).then_some(call.thread);
        } else if call.function == NAME && priming == Some(call.thread) {
            priming = None;
        }
    }
}

#[test]
fn raw_shows_the_bug_until_the_listing_too_is_in_the_c_locale() {
    let nvml = Mock::builtin("wsl").unwrap().library();
    nvml.init_v2().unwrap();
    assert_eq!(raw_name(&nvml).unwrap_err().status(), Status::NOT_FOUND);

    let scrambled = in_utf8(|| {
        raw_list(&nvml);
        raw_name(&nvml).unwrap()
    });
    assert!(
        scrambled
            .as_bytes()
            .starts_with(b"\xf8\x9a\x80\x80\xaf\xf8\x9b\x90\x81\xaf\xf8\x8b\xb0\x81\xa5")
    );
    assert!(scrambled.as_bytes().ends_with(b"/python3"));
    assert!(scrambled.clone().decode().unwrap_err().is_wsl_pattern());

    assert_eq!(raw_name(&nvml).unwrap(), scrambled, "reading in the C locale does not help");
    raw_list(&nvml);
    assert_eq!(in_utf8(|| raw_name(&nvml)).unwrap().as_bytes(), b"python3");
}

#[test]
fn every_listing_is_made_in_the_c_locale() {
    let (mock, system) = start(builtin("wsl"));
    in_utf8(|| {
        assert_eq!(system.process_name(4242).unwrap(), "python3");
        assert_eq!(system.get_process_name(27).unwrap(), "Xwayland");
        let gpu = system.device(0).unwrap();
        assert_eq!(gpu.processes().unwrap().len(), 3);
        assert_eq!(gpu.compute_processes().unwrap().len(), 2);
        assert_eq!(system.devices_used_by(4242).unwrap().len(), 1);
    });
    let (listings, others): (Vec<_>, Vec<_>) = mock.calls().into_iter().partition(Call::is_listing);
    assert!(listings.len() > 8 && listings.iter().all(|call| call.locale == "C"), "{listings:#?}");
    assert!(
        others.iter().any(|call| call.locale == "C.UTF-8"),
        "the test was not in another locale"
    );
}

#[test]
fn each_lookup_primes_every_gpu_first() {
    let (mock, system) = start(builtin("wsl").gpu(Gpu::new("Second")));
    for _ in 0..2 {
        mock.take_calls();
        let _ = system.process_name(4242);
        let calls =
            mock.take_calls().into_iter().filter(|call| call.is_listing() || call.function == NAME);
        let calls: Vec<_> = calls.map(|call| (call.function, call.gpu)).collect();
        assert_eq!(calls, [(COMPUTE, Some(0)), (COMPUTE, Some(1)), (NAME, None)]);
    }
}

#[test]
fn no_listing_of_ours_comes_between_a_prime_and_its_read() {
    let (mock, system) = start(builtin("wsl"));
    // A second session on the same driver must share the lock.
    let gpu = System::from_library(mock.library()).unwrap().device(0).unwrap();
    mock.add_fault(Fault::delay(Duration::from_millis(200)).function(COMPUTE).times(1));

    let naming = thread::spawn(move || system.process_name(4242));
    let id = naming.thread().id();
    wait_until(|| mock.calls().iter().any(Call::is_listing));
    gpu.listed_processes().unwrap();
    assert_eq!(naming.join().unwrap().unwrap(), "python3");
    assert_primes_are_undisturbed(&mock.calls(), &[id]);
}

#[test]
fn many_threads_and_a_spoiler_get_no_wrong_name() {
    let (mock, system) = start(builtin("wsl"));
    let names = HashMap::from([(4242, "python3"), (5150, "ollama"), (27, "Xwayland")]);
    let (done, nvml) = (AtomicBool::new(false), mock.library());
    let name_often = |pid: u32| {
        for _ in 0..100 {
            assert_eq!(system.process_name(pid).unwrap(), names[&pid]);
            assert!(is_utf8());
        }
    };
    let list_often = || {
        for _ in 0..100 {
            for process in system.device(0).unwrap().processes().unwrap() {
                assert_eq!(process.name().unwrap(), names[&process.pid()]);
            }
            assert!(!is_utf8());
        }
    };
    let (spoiler, naming) = thread::scope(|scope| {
        let spoiler = scope.spawn(|| {
            in_utf8(|| {
                for _ in (0..20_000).take_while(|_| !done.load(Ordering::Relaxed)) {
                    raw_list(&nvml);
                    assert!(is_utf8());
                    thread::yield_now();
                }
            });
        });
        let naming =
            [4242, 5150, 4242, 5150].map(|pid| scope.spawn(move || in_utf8(|| name_often(pid))));
        let ids = naming.each_ref().map(|thread| thread.thread().id());
        let listing = [(); 3].map(|()| scope.spawn(list_often));
        let outcomes: Vec<_> =
            naming.into_iter().chain(listing).map(|thread| thread.join()).collect();
        done.store(true, Ordering::Relaxed);
        assert!(outcomes.iter().all(Result::is_ok));
        (spoiler.thread().id(), ids)
    });
    let ours: Vec<_> = mock.calls().into_iter().filter(|call| call.thread != spoiler).collect();
    assert_primes_are_undisturbed(&ours, &naming);
}

#[test]
fn a_name_spoiled_between_prime_and_read_is_repaired() {
    let (mock, system) = start(builtin("wsl").fault(Fault::hang().function(NAME)));
    let other = system.clone();
    let naming = thread::spawn(move || other.process_name_bytes(4242));
    wait_until(|| mock.calls().iter().any(|call| call.function == NAME));
    in_utf8(|| raw_list(&mock.library()));
    mock.clear_faults();
    assert_eq!(naming.join().unwrap().unwrap(), b"python3");
    assert!(raw_name(&mock.library()).unwrap().decode().is_err(), "the cache was not spoiled");
}

#[test]
fn the_locale_and_the_lock_come_back_after_an_error() {
    let (_, system) = start(builtin("wsl"));
    in_utf8(|| {
        assert_eq!(system.process_name(1).unwrap_err().kind(), ErrorKind::NotFound);
        assert!(is_utf8());
    });
    assert_eq!(
        thread::spawn(move || system.process_name(4242)).join().unwrap().unwrap(),
        "python3"
    );
}

#[test]
#[allow(unsafe_code)]
fn the_locale_comes_back_after_a_panic() {
    /// The mock's driver, on a WSL whose `/proc` panics.
    struct Panicking(#[allow(dead_code)] Library);
    impl nvml_raw::Host for Panicking {
        fn read(&self, path: &std::path::Path) -> std::io::Result<Vec<u8>> {
            assert!(is_utf8(), "a panic in the C locale");
            if path.ends_with("osrelease") {
                Ok(b"microsoft".into())
            } else {
                Err(std::io::ErrorKind::NotFound.into())
            }
        }
    }
    let gone = Process::new(9, "gone").state(ProcessState::Exited);
    let mock = Mock::new(builtin("wsl").gpu(gpu_with([gone]))).unwrap().library();
    // SAFETY: the C library is loaded already.
    let mut table = unsafe { nvml_raw::sys::NvmlLib::new("libc.so.6") }.unwrap();
    macro_rules! borrow {
        ($($function:ident),*) => { $(table.$function = Ok(*mock.sys().$function.as_ref().unwrap());)* };
    }
    borrow!(
        nvmlInit_v2,
        nvmlDeviceGetHandleByIndex_v2,
        nvmlDeviceGetComputeRunningProcesses_v3,
        nvmlSystemGetProcessName
    );
    // SAFETY: the functions are the mock's, which the host keeps alive.
    let library = unsafe { Library::from_table(table, std::sync::Arc::new(Panicking(mock))) };

    in_utf8(|| {
        let gpu = System::from_library(library).unwrap().device(1).unwrap();
        let panic = catch_unwind(AssertUnwindSafe(|| gpu.processes())).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&"a panic in the C locale"));
        assert!(is_utf8());
    });
}

#[test]
fn graphics_mps_and_mig_processes_are_named() {
    let mps = Process::new(60, "/bin/client").lists([nvml_mock::List::Mps]);
    let slice = MigSlice::new("slice", 1).process(Process::new(61, "/bin/sliced"));
    let mig = Gpu::new("MIG").mig_slice(slice).only_slices_permitted();
    let (_, system) = start(builtin("wsl").gpu(gpu_with([mps])).gpu(mig));
    for (pid, name) in [(27, "Xwayland"), (60, "client"), (61, "sliced")] {
        assert_eq!(system.process_name(pid).unwrap(), name);
    }
}

#[test]
fn a_broken_gpu_matters_only_if_the_read_fails() {
    let scenario = builtin("wsl").gpu(gpu_with([Process::new(70, "/bin/second")]));
    let (_, system) = start(scenario.fault(Fault::status(Status::UNKNOWN).gpu(0)));
    assert_eq!(system.process_name(70).unwrap(), "second");
    let error = system.process_name(4242).unwrap_err();
    assert_eq!((error.kind(), error.device_index()), (ErrorKind::GpuLost, Some(0)), "{error}");
}

#[test]
fn others_go_on_while_the_locks_holder_hangs_on_a_gpu() {
    let scenario = builtin("wsl").gpu(gpu_with([Process::new(70, "/bin/second")]));
    let (mock, system) = start(scenario.fault(Fault::hang().gpu(0).function(COMPUTE)));
    let stuck = thread::spawn({
        let system = system.clone();
        move || system.process_name(4242)
    });
    wait_until(|| mock.calls().iter().any(Call::is_listing));

    assert_eq!(in_utf8(|| system.process_name(70)).unwrap(), "second");
    assert!(mock.calls().iter().filter(|call| call.is_listing()).all(|call| call.locale == "C"));
    mock.clear_faults();
    assert_eq!(stuck.join().unwrap().unwrap(), "python3");
}

#[test]
fn a_recycled_pid_never_gets_its_earlier_owners_name() {
    for scenario in [builtin("wsl"), disguised()] {
        let (mock, system) = start(scenario);
        assert_eq!(system.process_name(4242).unwrap(), "python3");
        mock.remove_process(4242);
        assert_eq!(system.process_name(4242).unwrap_err().kind(), ErrorKind::NotFound);
        mock.add_process(
            0,
            Process::new(4242, "/usr/bin/blender").lists([nvml_mock::List::Graphics]),
        );
        assert_eq!(system.process_name(4242).unwrap(), "blender");
    }
}

#[test]
fn wsls_pattern_gives_an_undetected_cache_away() {
    let (mock, system) = start(disguised());
    in_utf8(|| raw_list(&mock.library()));
    assert_eq!(system.process_name(4242).unwrap(), "python3");
    mock.take_calls();
    assert_eq!(system.process_name(5150).unwrap(), "ollama");
    assert!(mock.calls().iter().any(Call::is_listing), "it did not stay guarded");
}

#[test]
fn a_zombie_is_told_from_a_vanished_process() {
    let (_, system) =
        start(builtin("wsl").gpu(gpu_with([Process::new(8, "z").state(ProcessState::Zombie)])));
    assert_eq!(system.process_name(8).unwrap_err().kind(), ErrorKind::Zombie);
    assert_eq!(system.process_name(9).unwrap_err().kind(), ErrorKind::NotFound);
}
