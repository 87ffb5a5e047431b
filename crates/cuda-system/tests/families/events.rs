//! Waiting for events.

use std::time::{Duration, Instant};

use cuda_system::raw::Status;
use cuda_system::{DriverEventKind, ErrorKind, EventKinds, Result, Xid};
use nvml_mock::{Driver, Event, Fault};

use crate::{builtin, everything, kind, start};

const LONG: Duration = Duration::from_secs(60);

#[test]
fn events_come_in_order_from_their_gpus_and_only_of_the_kinds_asked() -> Result<()> {
    let (mock, system) = builtin("8-gpu");
    mock.send_event(0, Event::xid(13));
    let mut events = system.events(EventKinds::XID | EventKinds::DOUBLE_BIT_ECC_ERROR)?;
    for (gpu, event) in
        [(5, Event::xid(79)), (1, Event::new(16, 0)), (2, Event::new(2, 48)), (7, Event::xid(999))]
    {
        mock.send_event(gpu, event);
    }
    let seen: Result<Vec<_>> = events
        .iter(Duration::ZERO)
        .map(|event| event.map(|e| (e.device_index, e.kind, e.xid)))
        .collect();
    assert_eq!(
        seen?,
        [
            (Some(5), EventKinds::XID, Some(Xid::new(79))),
            (Some(2), EventKinds::DOUBLE_BIT_ECC_ERROR, None),
            (Some(7), EventKinds::XID, None)
        ]
    );
    Ok(())
}

#[test]
fn a_wait_for_ever_wakes_for_an_event_from_another_thread() -> Result<()> {
    let (mock, system) = builtin("h100");
    let mut events = system.device(0)?.events(EventKinds::KNOWN)?;
    let waiter = std::thread::spawn(move || events.wait(Duration::MAX));
    while !mock.calls().iter().any(|call| call.function == "nvmlEventSetWait_v2") {
        std::thread::yield_now();
    }
    mock.send_event(0, Event::xid(31));
    assert_eq!(waiter.join().unwrap()?.and_then(|event| event.xid), Some(Xid::new(31)));
    Ok(())
}

#[test]
fn an_early_time_out_is_not_the_end() -> Result<()> {
    let (mock, system) = builtin("h100");
    let mut events = system.events(EventKinds::XID)?;
    mock.add_fault(Fault::status(Status::TIMEOUT).function("nvmlEventSetWait").times(3));
    mock.send_event(0, Event::xid(43));
    assert_eq!(events.wait(LONG)?.map(|event| event.data), Some(43));

    mock.add_fault(Fault::status(Status::TIMEOUT).function("nvmlEventSetWait"));
    mock.take_calls();
    let began = Instant::now();
    assert_eq!(events.wait(Duration::from_millis(40))?, None);
    assert!(began.elapsed() >= Duration::from_millis(40));
    assert!(mock.calls().len() < 30, "it spins");
    Ok(())
}

#[test]
fn an_error_is_yielded_once_and_the_watch_goes_on() -> Result<()> {
    let (mock, system) = builtin("h100");
    let mut events = system.events(EventKinds::XID)?;
    mock.add_fault(Fault::status(Status::GPU_IS_LOST).function("nvmlEventSetWait"));
    assert_eq!(events.iter(LONG).map(kind).collect::<Vec<_>>(), [ErrorKind::GpuLost]);
    mock.clear_faults();
    mock.send_event(0, Event::xid(79));
    assert_eq!(events.iter(Duration::ZERO).count(), 1);
    Ok(())
}

#[test]
fn a_gpu_that_cannot_be_watched_stops_no_other() -> Result<()> {
    let (mock, system) = builtin("8-gpu");
    mock.add_fault(Fault::status(Status::GPU_IS_LOST).gpu(1));
    mock.add_fault(Fault::status(Status::UNKNOWN).gpu(3).function("nvmlDeviceRegisterEvents"));
    mock.update_gpu(5, |gpu| gpu.answer("nvmlDeviceGetSupportedEventTypes", 16));
    let mut events = system.events(EventKinds::XID)?;
    assert_eq!(events.devices().iter().map(|gpu| gpu.index()).collect::<Vec<_>>(), [0, 2, 4, 6, 7]);
    assert_eq!(
        events.skipped().iter().map(|error| error.device_index()).collect::<Vec<_>>(),
        [1, 3, 5].map(Some)
    );
    assert_eq!(mock.calls().iter().filter(|call| call.function == "nvmlEventSetCreate").count(), 2);
    mock.send_event(0, Event::xid(8));
    assert!(events.wait(Duration::ZERO)?.is_some());
    assert_eq!(kind(builtin("wsl").1.events(EventKinds::KNOWN)), ErrorKind::Unsupported);
    Ok(())
}

#[test]
fn a_watch_keeps_the_session_and_frees_its_set() -> Result<()> {
    let (mock, system) = builtin("h100");
    let watches = (system.events(EventKinds::XID)?, system.driver_events()?);
    drop(system);
    assert_eq!((mock.open_sessions(), mock.open_objects()), (1, 2));
    drop(watches);
    assert_eq!((mock.open_sessions(), mock.open_objects()), (0, 0));
    Ok(())
}

#[test]
fn a_scenario_holds_events_for_old_drivers_and_new() -> Result<()> {
    for (version, gpu_instance) in [("580.65", Some(2)), ("440.33", None)] {
        let mut events =
            start(everything().driver(Driver::new(version))).1.events(EventKinds::KNOWN)?;
        let seen = events.iter(LONG).take(2).collect::<Result<Vec<_>>>()?;
        assert_eq!((seen[0].xid, seen[1].kind), (Some(Xid::new(31)), EventKinds::CLOCK));
        assert_eq!(seen[0].mig_instance.map(|slice| slice.gpu_instance_id), gpu_instance);
        #[cfg(feature = "serde")]
        {
            let json = serde_json::json!(seen[0]);
            assert_eq!(
                (json["kind"].as_str(), json["xid"]["number"].as_u64()),
                (Some("xid"), Some(31))
            );
        }
    }
    Ok(())
}

#[test]
fn the_drivers_own_events_name_the_gpus_address() -> Result<()> {
    let seen =
        start(everything()).1.driver_events()?.iter(LONG).take(2).collect::<Result<Vec<_>>>()?;
    assert_eq!([seen[0].kind, seen[1].kind], [DriverEventKind::Unbind, DriverEventKind::Bind]);
    assert_eq!(seen[0].bus_id, "00000002:3B:04.0");
    assert_eq!(kind(builtin("driver-535").1.driver_events()), ErrorKind::Unsupported);
    Ok(())
}

#[test]
fn the_driver_can_be_watched_again_though_it_takes_one_registration() -> Result<()> {
    let (mock, system) = builtin("h100");
    let watch = system.driver_events()?;
    assert_eq!(kind(system.driver_events()), ErrorKind::LimitExceeded);
    drop(watch);
    assert_eq!(system.driver_events()?.wait(Duration::ZERO)?, None);

    let other = cuda_system::System::from_library(mock.library())?;
    assert!(other.driver_events().unwrap_err().to_string().contains("other code"));
    drop((system, other));
    let last: Vec<_> = mock.take_calls().iter().rev().take(3).map(|call| call.function).collect();
    assert_eq!(last, ["nvmlShutdown", "nvmlShutdown", "nvmlSystemEventSetFree"]);
    Ok(())
}
