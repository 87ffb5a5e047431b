//! Process names on a native driver.

use cuda_system::{ErrorKind, MAX_NAME_BYTES};
use end_to_end::{builtin, one_gpu, start};
use nvml_mock::{Driver, Fault, Host, Process, ProcessState, Status};

#[test]
fn a_usual_name_is_one_driver_call() {
    let (mock, system) = start(builtin("h100"));
    mock.take_calls();
    assert_eq!(system.scope(|| cuda_system::process_name(3117)).unwrap(), "./训练");
    assert_eq!(system.process_name(1).unwrap_err().kind(), ErrorKind::NotFound);
    let calls: Vec<_> = mock.calls().iter().map(|call| (call.function, call.pid)).collect();
    assert_eq!(
        calls,
        [("nvmlSystemGetProcessName", Some(3117)), ("nvmlSystemGetProcessName", Some(1))]
    );
}

#[test]
fn the_guarded_form_always_primes_and_agrees() {
    let host = Host::new().process(Process::new(1, "/sbin/init"));
    let (mock, system) = start(builtin("h100").host(host));
    for pid in [644, 1] {
        mock.take_calls();
        assert_eq!(system.get_process_name(pid).unwrap(), system.process_name(pid).unwrap());
        assert!(mock.calls().iter().any(|call| call.is_listing()));
    }
}

#[test]
fn a_broken_gpu_changes_no_answer() {
    let (_, system) = start(builtin("h100").fault(Fault::status(Status::UNKNOWN).gpu(0)));
    for name in [cuda_system::process_name, cuda_system::get_process_name] {
        assert_eq!(system.scope(|| name(644)).unwrap(), "/usr/bin/python3");
        assert_eq!(system.scope(|| name(1)).unwrap_err().kind(), ErrorKind::NotFound);
    }
}

#[test]
fn names_are_never_cropped_with_or_without_a_nul() {
    let lengths =
        [0, 1, 1022, 1023, 1024, 1025, 5000, 16383, 16384, 131_071, 2 << 20, MAX_NAME_BYTES];
    let name = |length| "0123456789".repeat(length / 10 + 1)[..length].to_owned();
    for driver in [Driver::default(), Driver::default().omits_nul()] {
        let processes = (1..).zip(lengths).map(|(pid, length)| Process::new(pid, name(length)));
        let too_long = Process::new(99, name(MAX_NAME_BYTES + 1));
        let (_, system) = start(one_gpu(processes.chain([too_long])).driver(driver));
        for (pid, length) in (1..).zip(lengths) {
            assert!(system.process_name(pid).unwrap() == name(length), "length {length}");
        }
        assert_eq!(system.process_name(99).unwrap_err().kind(), ErrorKind::LimitExceeded);
    }
}

#[test]
fn a_name_that_is_not_text_is_an_error_that_loses_nothing() {
    let (_, system) = start(one_gpu([Process::new(7, *b"caf\xe9").memory_bytes(5)]));
    let error = system.process_name(7).unwrap_err();
    assert_eq!((error.kind(), error.bytes()), (ErrorKind::InvalidText, Some(&b"caf\xe9"[..])));
    assert!(
        error.to_string().contains("nvmlSystemGetProcessName")
            && error.to_string().contains("63 61 66 e9")
    );
    assert_eq!(system.process_name_bytes(7).unwrap(), b"caf\xe9");

    let rows = system.device(0).unwrap().processes().unwrap();
    assert_eq!(
        (rows[0].name_bytes(), rows[0].used_memory_bytes()),
        (Some(&b"caf\xe9"[..]), Some(5))
    );
    let json = serde_json::to_value(&rows[0]).unwrap();
    assert_eq!((&json["name"], &json["name_bytes"][3]), (&r"caf\xe9".into(), &0xe9.into()));
}

#[test]
fn a_process_that_imitates_wsls_pattern_fools_nobody() {
    let imitation = b"\xf8\x9a\x80\x80\xaf/sshd";
    let (mock, system) = start(one_gpu([Process::new(7, *imitation)]));
    assert_eq!(system.process_name_bytes(7).unwrap(), imitation);
    assert!(!mock.calls().iter().any(|call| call.is_listing()));
    assert_eq!(system.get_process_name(7).unwrap_err().bytes().unwrap(), imitation);
    assert_eq!(system.device(0).unwrap().processes().unwrap()[0].name_bytes().unwrap(), imitation);
}

#[test]
fn a_zombie_a_vanished_pid_and_a_refusal_are_told_apart() {
    let processes = [Process::new(1, "z").state(ProcessState::Zombie), Process::new(3, "secret")];
    let (_, system) = start(one_gpu(processes).fault(Fault::status(Status::NO_PERMISSION).pid(3)));
    for (pid, kind) in
        [(1, ErrorKind::Zombie), (2, ErrorKind::NotFound), (3, ErrorKind::NoPermission)]
    {
        for error in
            [system.process_name(pid).unwrap_err(), system.get_process_name(pid).unwrap_err()]
        {
            assert_eq!(
                (error.kind(), error.function()),
                (kind, Some("nvmlSystemGetProcessName")),
                "{error}"
            );
        }
    }
}

#[test]
fn scopes_nest_and_end_with_a_panic() {
    let (_, outer) = start(one_gpu([Process::new(7, "outer")]));
    let (_, inner) = start(one_gpu([Process::new(7, "inner")]));
    outer.scope(|| {
        assert_eq!(inner.scope(|| cuda_system::System::new()?.process_name(7)).unwrap(), "inner");
        assert!(
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(
                || inner.scope(|| panic!("on purpose"))
            ))
            .is_err()
        );
        assert_eq!(cuda_system::process_name(7).unwrap(), "outer");
    });
}

#[test]
fn a_mocks_pid_never_picks_up_a_real_processs_details() {
    let own = Process::new(std::process::id(), "mocked").user(4321, "nobody-real");
    let (_, system) = start(one_gpu([own]));
    let rows = system
        .device(0)
        .unwrap()
        .processes_with(cuda_system::Details::new().user().arguments())
        .unwrap();
    assert_eq!((rows[0].user().unwrap().uid, rows[0].arguments().unwrap().len()), (4321, 0));
}
