//! How a snapshot's cost grows with the machine. It runs on the mock, so it needs no GPU.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System as Heap};
use std::hint::black_box;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use cuda_system::{Details, SnapshotOptions, System};
use gpu_check::{Report, race, shown};
use nvml_mock::{Gpu, Mock, Process, Scenario};

struct Counting;

static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

// SAFETY: every request goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(LIVE.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        // SAFETY: the caller's promise.
        unsafe { Heap.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller's promise.
        unsafe { Heap.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn machine(gpus: u32, processes: u32) -> Result<(Mock, System)> {
    let job = |pid| {
        Process::new(pid, format!("/opt/jobs/worker-{pid}"))
            .memory_bytes(1 << 28)
            .user(1000 + pid % 7, "someone")
    };
    let gpu = |index| {
        (1..=processes)
            .filter(|pid| pid % gpus == index)
            .map(job)
            .fold(Gpu::new("NVIDIA H100"), Gpu::process)
    };
    let mock = Mock::new((0..gpus).map(gpu).fold(Scenario::new(), Scenario::gpu))?;
    let system = System::from_library(mock.library())?;
    // Once the mock's log of calls is full it stops growing, and the heap's growth is the snapshot's.
    for _ in 0..100_000 {
        system.device_count()?;
    }
    Ok((mock, system))
}

fn main() -> Result<ExitCode> {
    let mut report = Report::default();
    let (small, large) = (machine(8, 100)?, machine(80, 1000)?);
    let options = SnapshotOptions::new().details(Details::new().user().container());
    let snapshot = |(_, system): &(Mock, System)| {
        assert!(!black_box(system.snapshot_with(&options)).is_partial());
    };

    let [small_time, large_time] = race(10, [&mut || snapshot(&small), &mut || snapshot(&large)]);
    let ratio = large_time / small_time;
    let times = format!(
        "8 GPUs and 100 processes {}, ten times as many {}",
        shown(small_time),
        shown(large_time)
    );
    report.check(ratio <= 12.0, format_args!("{times}: {ratio:.1}x (at most 12x)"));

    let [small_bytes, large_bytes] = [&small, &large].map(|machine| {
        let before = LIVE.load(Relaxed);
        PEAK.store(before, Relaxed);
        snapshot(machine);
        PEAK.load(Relaxed) - before
    });
    let ratio = large_bytes as f64 / small_bytes as f64;
    report.check(
        ratio <= 12.0,
        format_args!("peak heap {small_bytes} and {large_bytes} bytes: {ratio:.1}x (at most 12x)"),
    );
    Ok(report.finish())
}
