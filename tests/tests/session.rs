//! The session's lifetime: in this process, in a fresh one, and across `fork`.

use cuda_system::{Device, ErrorKind, System};
use end_to_end::{builtin, mock_library, start, wait_until, with_mock_as_driver};
use nvml_mock::{Fault, Mock, Status};
use nvml_raw::Library;

/// Whether anyone has the shared mock library started.
fn is_started() -> bool {
    Library::open(mock_library()).unwrap().device_get_count_v2().is_ok()
}

#[test]
fn the_last_handle_shuts_down_once() {
    fn owned<T: Clone + Send + Sync + 'static>() {}
    owned::<(System, Device, cuda_system::Error, cuda_system::Process)>();

    let (mock, system) = start(builtin("h100"));
    let device = system.clone().device(0).unwrap();
    let raw = device.raw().unwrap();
    drop((system, device));
    assert_eq!(raw.get_index(), Ok(0));
    assert_eq!(mock.open_sessions(), 1);
    drop(raw);
    assert_eq!(mock.open_sessions(), 0);
    assert_eq!(mock.calls().iter().filter(|call| call.function == "nvmlShutdown").count(), 1);
}

#[test]
fn a_shutdown_waits_for_raw_calls_and_handles_that_are_not_the_systems() {
    let mock = Mock::builtin("h100").unwrap();
    let library = mock.library();
    let system = System::from_library(library.clone()).unwrap();
    let gpu = library.device_get_handle_by_index_v2(0).unwrap();
    mock.add_fault(Fault::hang().pid(644));
    let naming = std::thread::spawn(move || library.system_get_process_name(644, &mut [0; 99]));
    wait_until(|| mock.calls().iter().any(|call| call.pid == Some(644)));

    drop(system);
    assert_eq!((gpu.get_index(), mock.open_sessions()), (Ok(0), 1));
    drop(gpu);
    assert_eq!(mock.open_sessions(), 1);
    mock.clear_faults();
    assert!(naming.join().unwrap().is_ok());
    assert_eq!(mock.open_sessions(), 0);
}

#[test]
fn a_shutdown_waits_for_a_handle_from_another_copy_of_the_library() {
    with_mock_as_driver("h100", || {
        let system = System::new().unwrap();
        let gpu = Library::open(mock_library()).unwrap().device_get_handle_by_index_v2(0).unwrap();
        drop(system);
        assert_eq!(gpu.get_index(), Ok(0));
        drop(gpu);
        assert!(!is_started());
    });
}

#[test]
#[allow(unsafe_code)]
fn the_free_functions_and_new_systems_recover_from_a_reload() {
    with_mock_as_driver("h100", || {
        let reload = || {
            // SAFETY: no call is running, and the mock checks for a start before it uses a handle.
            unsafe { Library::open(mock_library()).unwrap().shutdown() }.unwrap();
        };
        cuda_system::process_name(644).unwrap();
        reload();
        assert_eq!(cuda_system::process_name(644).unwrap(), "/usr/bin/python3");
        reload();
        assert_eq!(cuda_system::driver_version().unwrap(), "580.178.04");
        assert!(is_started(), "the version was remembered from the old session");

        let old = System::new().unwrap();
        reload();
        let error = old.device_count().unwrap_err().to_string();
        assert!(error.ends_with("needs a new session"), "{error}");
        assert_eq!(System::new().unwrap().device_count(), Ok(1));
    });
}

#[test]
fn a_session_from_before_a_reload_does_not_end_the_one_that_replaces_it() {
    let mock = Mock::new(builtin("h100")).unwrap();
    let mut system = System::from_library(mock.library()).unwrap();
    for _ in 0..3 {
        mock.reload_driver();
        assert!(system.device_count().is_err() && system.is_outdated());
        system = System::from_library(mock.library()).unwrap();
        assert_eq!((system.device_count(), system.is_outdated()), (Ok(1), false));
    }
    system.scope(|| {
        for _ in 0..3 {
            mock.reload_driver();
            assert_eq!(cuda_system::driver_version().unwrap(), "580.178.04");
        }
    });
}

#[test]
fn a_failed_start_is_neither_remembered_nor_shut_down() {
    let late = Fault::status(Status::DRIVER_NOT_LOADED).function("nvmlInit").times(1);
    let mock = Mock::new(builtin("h100").fault(late)).unwrap();
    assert_eq!(
        System::from_library(mock.library()).unwrap_err().kind(),
        ErrorKind::DriverNotLoaded
    );
    assert_eq!(mock.calls().len(), 1);
    assert_eq!(System::from_library(mock.library()).unwrap().device_count().unwrap(), 1);
}

#[test]
fn the_free_functions_share_a_session_that_can_be_released() {
    with_mock_as_driver("h100", || {
        assert!(!is_started());
        assert_eq!(cuda_system::process_name(644).unwrap(), "/usr/bin/python3");
        assert_eq!(cuda_system::driver_version().unwrap(), "580.178.04");
        assert_eq!(cuda_system::nvml_version().unwrap(), "13.580.178.04");
        assert_eq!(cuda_system::cuda_version().unwrap().to_string(), "13.0");

        let system = System::new().unwrap();
        cuda_system::release();
        assert!(is_started());
        drop(system);
        assert!(!is_started());
        assert_eq!(
            cuda_system::process_name_within(644, end_to_end::AMPLE).unwrap(),
            "/usr/bin/python3"
        );
    });
}

#[test]
fn the_free_functions_try_again_after_a_failed_start() {
    let folder = tempfile::tempdir().unwrap();
    let late = Fault::status(Status::DRIVER_NOT_LOADED).function("nvmlInit").times(1);
    let file = folder.path().join("late.toml");
    std::fs::write(&file, builtin("h100").fault(late).to_toml().unwrap()).unwrap();
    with_mock_as_driver(file.to_str().unwrap(), || {
        assert_eq!(cuda_system::process_name(644).unwrap_err().kind(), ErrorKind::DriverNotLoaded);
        assert_eq!(cuda_system::process_name(644).unwrap(), "/usr/bin/python3");
    });
}

#[test]
fn releasing_under_other_threads_breaks_no_lookup() {
    with_mock_as_driver("h100", || {
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    for _ in 0..200 {
                        assert_eq!(cuda_system::process_name(644).unwrap(), "/usr/bin/python3");
                        cuda_system::release();
                    }
                });
            }
        });
        assert!(!is_started());
    });
}

#[test]
fn the_shared_mock_library_never_stands_in_unasked() {
    end_to_end::in_fresh_process(
        |command| _ = command.env_remove("NVML_MOCK_SCENARIO"),
        || {
            let error = System::builder().library_path(mock_library()).build().unwrap_err();
            assert_eq!(error.kind(), ErrorKind::DriverNotLoaded);
        },
    );
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod linux {
    use end_to_end::locale;

    use super::*;

    /// Runs `body` in a forked child, which is killed if it deadlocks.
    fn in_forked_child(body: impl FnOnce()) {
        // SAFETY: the child runs only `body`, and leaves without returning into the test harness.
        let child = unsafe { libc::fork() };
        if child == 0 {
            // SAFETY: no arguments are pointers.
            unsafe { libc::alarm(60) };
            let failed = std::panic::catch_unwind(std::panic::AssertUnwindSafe(body)).is_err();
            // SAFETY: as above.
            unsafe { libc::_exit(failed.into()) };
        }
        let mut status = 0;
        // SAFETY: `status` outlives the call.
        assert_eq!(unsafe { libc::waitpid(child, &mut status, 0) }, child);
        assert_eq!(status, 0, "the child failed");
    }

    #[test]
    fn a_library_that_is_not_nvml_is_an_error() {
        let error = System::from_library(Library::open("libc.so.6").unwrap()).unwrap_err();
        assert_eq!((error.kind(), error.function()), (ErrorKind::NoLibrary, Some("nvmlInit_v2")));
    }

    #[test]
    fn a_process_in_a_utf8_locale_gets_right_names_and_keeps_its_locale() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("own-pid.toml");
        // PID 1 exists in the real `/proc`, which is what gives the undetected cache away.
        let init = end_to_end::gpu_with([nvml_mock::Process::new(1, "/home/dev/train")]);
        std::fs::write(&file, builtin("wsl").gpu(init).to_toml().unwrap()).unwrap();
        with_mock_as_driver(file.to_str().unwrap(), || {
            locale::set_process_to_utf8();
            assert_eq!(cuda_system::process_name(1).unwrap(), "train");
            assert_eq!(
                std::thread::spawn(|| cuda_system::process_name(4242)).join().unwrap().unwrap(),
                "python3"
            );
            assert!(locale::is_utf8());
            let cached =
                Library::open(mock_library()).unwrap().system_get_process_name(5150, &mut [0; 99]);
            assert_eq!(cached.unwrap().as_bytes(), b"ollama");
        });
    }

    #[test]
    fn a_forked_child_starts_afresh_and_leaves_its_parent_alone() {
        with_mock_as_driver("h100", || {
            cuda_system::process_name(644).unwrap();
            let inherited = System::new().unwrap().device(0).unwrap();
            inherited.name().unwrap();
            let mut for_the_child = Some(inherited.clone());
            in_forked_child(|| {
                let inherited = for_the_child.take().unwrap();
                assert_eq!(inherited.name().unwrap_err().kind(), ErrorKind::Forked);
                assert_eq!(inherited.processes().unwrap_err().kind(), ErrorKind::Forked);
                assert_eq!(inherited.system().snapshot().errors[0].error.kind(), ErrorKind::Forked);
                assert_eq!(cuda_system::process_name(644).unwrap(), "/usr/bin/python3");
                assert!(System::new().unwrap().device(0).unwrap().memory().is_ok());
            });
            assert!(inherited.memory().is_ok());
        });
    }

    #[test]
    fn a_guard_in_a_forked_child_leaves_the_setting_to_its_parent() {
        with_mock_as_driver("h100", || {
            let limit = || System::new().unwrap().device(0).unwrap().power_limit_milliwatts();
            let control = System::new().unwrap().device(0).unwrap().control();
            let mut guard = control.hold_power_limit_milliwatts(250_000).ok();
            in_forked_child(|| {
                drop(guard.take());
                assert_eq!(limit(), Ok(250_000));
            });
            drop(guard);
            assert_eq!(limit(), Ok(700_000));
        });
    }

    #[test]
    fn a_child_forked_inside_a_scope_gets_its_own_session_on_that_driver() {
        let body = || {
            start(builtin("wsl")).1.scope(|| {
                in_forked_child(|| {
                    assert_eq!(cuda_system::process_name(4242).unwrap(), "python3");
                    assert_eq!(System::new().unwrap().device_count(), Ok(1));
                });
            });
        };
        end_to_end::in_fresh_process(|_| {}, body);
    }

    #[test]
    fn a_scope_works_while_the_process_exits() {
        static SYSTEM: std::sync::OnceLock<System> = std::sync::OnceLock::new();
        extern "C" fn at_exit() {
            let name = SYSTEM.get().unwrap().scope(|| cuda_system::process_name(644));
            // SAFETY: it takes no pointer.
            unsafe { libc::_exit(name.is_err().into()) }
        }
        let body = || {
            in_forked_child(|| {
                SYSTEM.get_or_init(|| start(builtin("h100")).1).scope(|| {});
                // SAFETY: the handler is a plain function.
                unsafe { libc::atexit(at_exit) };
                std::process::exit(1);
            });
        };
        end_to_end::in_fresh_process(|_| {}, body);
    }

    #[test]
    fn a_child_forked_beside_idle_workers_can_use_deadlines() {
        let slow =
            Fault::delay(std::time::Duration::from_millis(5)).function("nvmlDeviceGetMemoryInfo");
        let options = cuda_system::SnapshotOptions::new().timeout(end_to_end::AMPLE);
        let body = || {
            let (mock, system) = start(builtin("8-gpu").fault(slow.clone()));
            for _ in 0..4 {
                assert!(!system.snapshot_with(&options).is_partial());
                in_forked_child(|| {
                    let own = System::from_library(mock.library()).unwrap();
                    (0..3).for_each(|_| assert!(!own.snapshot_with(&options).is_partial()));
                });
            }
        };
        end_to_end::in_fresh_process(|_| {}, body);
    }

    #[test]
    fn a_forked_child_has_a_lock_of_its_own_and_never_shuts_down_for_its_parent() {
        end_to_end::in_fresh_process(
            |_| {},
            || {
                let (mock, system) =
                    start(builtin("wsl").fault(Fault::hang().gpu(0).after(1).times(1)));
                let mut sole = Some(System::from_library(mock.library()).unwrap());
                let holder = std::thread::spawn(move || system.process_name(4242));
                wait_until(|| mock.calls().iter().any(|call| call.is_listing()));
                in_forked_child(|| {
                    let own = System::from_library(mock.library()).unwrap();
                    drop(sole.take());
                    assert_eq!(mock.open_sessions(), 1);
                    // With the parent's lock, this would give up on it and skip the holder's GPU.
                    assert_eq!(own.process_name(4242).unwrap(), "python3");
                });
                mock.clear_faults();
                assert_eq!(holder.join().unwrap().unwrap(), "python3");
            },
        );
    }
}

#[test]
fn two_async_scopes_take_turns_on_one_thread() {
    use std::task::{Context, Poll, Waker};

    let name_after_a_pause = |scenario| {
        let mut has_paused = false;
        Box::pin(start(builtin(scenario)).1.scope_async(std::future::poll_fn(move |_| {
            if !std::mem::replace(&mut has_paused, true) {
                return Poll::Pending;
            }
            Poll::Ready(System::new().unwrap().device(0).unwrap().name().unwrap().to_string())
        })))
    };
    let mut futures = ["h100", "mig"].map(name_after_a_pause);
    let mut poll =
        || futures.each_mut().map(|it| it.as_mut().poll(&mut Context::from_waker(Waker::noop())));
    assert_eq!(poll(), [Poll::Pending, Poll::Pending]);
    assert_eq!(
        poll(),
        ["NVIDIA H100 80GB HBM3", "NVIDIA A100-SXM4-80GB"].map(|it| Poll::Ready(it.to_owned()))
    );
}

#[test]
fn each_shared_mock_is_a_machine_of_its_own_that_survives_being_unloaded() {
    use nvml_mock_library::{Change, SharedMock};

    let mocks = ["h100", "mig"].map(|name| SharedMock::builtin(name).unwrap());
    mocks[1].apply(Change::gpu(0).temperature_celsius(91)).unwrap();
    let refused = mocks[1].apply(Change::gpu(1).temperature_celsius(91)).unwrap_err();
    assert!(refused.to_string().contains("on GPU 1, and the scenario has 1"), "{refused}");
    for (mock, celsius) in mocks.iter().zip([42, 91]) {
        let nvml = Library::open(mock.path()).unwrap();
        nvml.init().unwrap();
        assert_eq!(nvml.device_get_handle_by_index(0).unwrap().get_temperature(0), Ok(celsius));
        assert_eq!(
            mock.take_calls().unwrap()[2].to_string(),
            "nvmlDeviceGetTemperature(gpu 0, sensor = 0)"
        );
        assert_eq!(mock.calls().unwrap(), []);

        // Threads that take the calls at the same time get each one once.
        let call_and_take = || {
            let taken = |_| nvml.device_get_count_v2().map(|_| mock.take_calls().unwrap().len());
            (0..50).flat_map(taken).sum::<usize>()
        };
        let taken = std::thread::scope(|scope| {
            [(); 4].map(|()| scope.spawn(call_and_take)).map(|thread| thread.join().unwrap())
        });
        assert_eq!(taken.iter().sum::<usize>(), 200);
    }

    // Dropping the table unloads the library, and the thread's destructors run after that.
    with_mock_as_driver("h100", || {
        let client = || {
            #[allow(unsafe_code)]
            // SAFETY: the library is the mock, and this function takes no argument.
            unsafe {
                nvml_raw::sys::NvmlLib::new(mock_library()).unwrap().nvmlInit_v2()
            }
        };
        assert_eq!(std::thread::spawn(client).join().unwrap(), 0);
    });
}
