//! The rules of capturing, in this process, against the fake CUPTI.
#![cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
#![allow(unsafe_code)]

mod common;
mod fake;

use std::sync::{Mutex, MutexGuard, PoisonError};

use common::{corpus, corpus_path, names};
use fake::driver::{self, QUERIES, get_kernel, load, load_at, load_file, ptx};
use ptx_capture::{Capture, ErrorKind, Options, Origin};

#[used]
#[unsafe(link_section = ".nv_fatbin")]
static OWN_FATBIN: [u8; 13536] = *include_bytes!("corpus/multi_default.fatbin");

const DIRECT: [&str; 4] =
    ["cuModuleLoadData", "cuModuleLoadDataEx", "cuLinkAddData", "cuLinkAddData_v2"];
const MODULE: &str = "cuModuleLoadData";
const LIBRARY: &str = "cuLibraryLoadData";

/// CUPTI has one subscriber, so tests take turns. Bind the turn first, and it is dropped last.
fn start(options: Options) -> (MutexGuard<'static, ()>, Capture) {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    (turn, Capture::with_options(&options.cupti(fake::cupti())).unwrap())
}

fn padded(name: &str, size: usize) -> String {
    let text = ptx(name, 1);
    format!("{text}//{}", " ".repeat(size - text.len() - 2))
}

#[test]
fn each_direct_call_counts_only_on_success() {
    let (_turn, mut capture) = start(Options::new());
    for call in DIRECT {
        load(call, ptx(call, 1), 222);
        load(call, ptx(call, 2), 0);
        let batch = capture.flush();
        assert_eq!(names(&batch.kernels), [call]);
        assert_eq!(batch.modules[0].bytes(), ptx(call, 2).as_bytes());
        assert_eq!(batch.kernels[0].origin().as_str(), call);
        assert!(batch.rejected.is_empty());
    }
    assert_eq!((capture.summary().kernels, capture.summary().rejected), (4, 4));
}

#[test]
fn rejected_ptx_is_kept_apart_on_request() {
    let (_turn, mut capture) = start(Options::new().keep_rejected(true));
    let headless = format!("#line 1\n{}", ptx("k", 1));
    load(MODULE, &headless, 200);
    load(MODULE, &headless, 200);
    let library = load(LIBRARY, ptx("k", 2), 0);
    get_kernel(library, 218);
    get_kernel(library, 218);
    load("cuModuleLoadFatBinary", corpus("multi_speed.fatbin"), 222);
    load(MODULE, ptx("k", 3), 2); // Out of memory says nothing about the code.
    let batch = capture.flush();
    assert!(batch.kernels.is_empty());
    assert_eq!(batch.rejected.iter().map(|r| r.status()).collect::<Vec<_>>(), [200, 218, 222, 222]);
    assert_eq!(batch.rejected[0].bytes(), headless.as_bytes());
    assert_eq!(batch.rejected[1].origin().as_str(), LIBRARY);

    load(MODULE, ptx("k", 2), 0);
    assert_eq!(names(&capture.flush().kernels), ["k"]);
}

#[test]
fn a_library_is_copied_at_load_and_counts_once_accepted() {
    let (_turn, mut capture) = start(Options::new());
    for (value, query) in (0..).zip(QUERIES) {
        let (bad, good) = (load(LIBRARY, ptx("k", 99), 0), load(LIBRARY, ptx("k", value), 0));
        driver::query(query, bad, 222);
        driver::query(query, good, 500); // CUDA_ERROR_NOT_FOUND settles nothing.
        assert!(capture.flush().modules.is_empty());
        assert_eq!(capture.summary().unused_libraries, 1);
        driver::query(query, good, 0);
        assert_eq!(capture.flush().modules[0].bytes(), ptx("k", value).as_bytes());
    }
    assert_eq!((capture.summary().rejected, capture.summary().unused_libraries), (5, 0));
}

#[test]
fn listing_accepts_a_library_only_if_it_shows_kernels() {
    let (_turn, mut capture) = start(Options::new());
    driver::list_kernels(load(LIBRARY, ptx("refused", 1), 0), 0);
    driver::list_kernels(load(LIBRARY, ptx("accepted", 1), 0), 1);
    assert_eq!(names(&capture.flush().kernels), ["accepted"]);
}

#[test]
fn a_second_gpu_may_accept_a_library_but_an_unloaded_one_is_gone() {
    let (_turn, mut capture) = start(Options::new());
    let (retried, unloaded) =
        (load(LIBRARY, ptx("retried", 1), 0), load(LIBRARY, ptx("unloaded", 1), 0));
    get_kernel(retried, 209);
    get_kernel(retried, 0);
    driver::unload(unloaded);
    get_kernel(unloaded, 0);
    assert_eq!(names(&capture.flush().kernels), ["retried"]);
    assert_eq!(capture.summary().unused_libraries, 1);
}

#[test]
fn every_kind_of_image_is_read_from_memory_and_by_file_name() {
    let (_turn, mut capture) = start(Options::new());
    for (file, kernels) in [
        ("multi.ptx", 6),
        ("multi_default.fatbin", 12),
        ("multi_concat.fatbin", 12),
        ("lineinfo_sass.fatbin", 1),
        ("triton_block1024.cubin", 1),
        ("nvjitlink_lineinfo.cubin", 1),
    ] {
        for call in [
            MODULE,
            LIBRARY,
            "cuModuleLoad",
            "cuLinkAddFile",
            "cuLinkAddFile_v2",
            "cuLibraryLoadFromFile",
        ] {
            capture.reset();
            let by_name = ![MODULE, LIBRARY].contains(&call);
            get_kernel(
                if by_name {
                    load_file(call, corpus_path(file), 0)
                } else {
                    load(call, corpus(file), 0)
                },
                0,
            );
            assert_eq!(
                capture.flush().kernels.len(),
                kernels,
                "{file} by {call}: {}",
                capture.summary()
            );
        }
    }
    load_file("cuLinkAddFile_v2", corpus_path("exe_two_units.elf"), 0);
    assert_eq!(capture.flush().kernels.len(), 3);
}

#[test]
fn nvccs_wrappers_are_followed() {
    let (_turn, mut capture) = start(Options::new());
    let (with_ptx, linked) = (corpus("multi_speed.fatbin"), corpus("sass_only.fatbin"));
    let parts = [with_ptx.as_ptr() as usize, 0];
    for wrapper in [
        [0x1_4662_43B1, parts[0], 0],
        [0x2_4662_43B1, linked.as_ptr() as usize, parts.as_ptr() as usize],
    ] {
        capture.reset();
        get_kernel(load_at(LIBRARY, wrapper.as_ptr().cast(), 0, 0), 0);
        assert_eq!(capture.flush().kernels.len(), 12);
    }
}

#[test]
fn modules_without_ptx_are_counted_with_a_remedy() {
    let (_turn, mut capture) = start(Options::new());
    for file in ["multi_plain.cubin", "sass_only.fatbin", "lto_only.fatbin"] {
        load(MODULE, corpus(file), 0);
        load(LIBRARY, corpus(file), 0);
    }
    assert!(capture.flush().modules.is_empty());
    let summary = capture.summary();
    assert!(summary.is_complete());
    assert!(
        summary.to_string().contains("6 modules held no PTX. To keep it, build with -lineinfo"),
        "{summary}"
    );
}

#[test]
fn a_read_stops_at_the_given_size_and_survives_bad_pointers() {
    let (_turn, mut capture) = start(Options::new().keep_rejected(true));
    let (first, text) = (ptx("first", 1), ptx("first", 1) + ".entry second() {}");
    load_at("cuLinkAddData_v2", text.as_ptr(), first.len(), 0);
    load_at(MODULE, std::ptr::null(), 0, 1);
    load_at(MODULE, std::ptr::without_provenance(8), 0, 1);
    let mut liar = corpus("triton_block1024.cubin");
    liar[40..48].copy_from_slice(&(1_u64 << 50).to_le_bytes());
    get_kernel(load(LIBRARY, liar, 0), 0);
    load_file("cuModuleLoad", "/no/such/file", 0);
    assert_eq!(names(&capture.flush().kernels), ["first"]);
    assert_eq!(capture.summary().unreadable, 2);
}

#[test]
fn nothing_is_given_twice_and_variants_are_all_kept() {
    let (_turn, mut capture) = start(Options::new());
    let mut counts = |image: &[u8]| {
        load(MODULE, image, 0);
        let batch = capture.flush();
        (batch.modules.len(), batch.kernels.len())
    };
    assert_eq!(counts(ptx("k", 1).as_bytes()), (1, 1));
    assert_eq!(counts(ptx("k", 1).as_bytes()), (0, 0));
    assert_eq!(counts(ptx("k", 2).as_bytes()), (1, 1));
    assert_eq!(counts((ptx("k", 2) + ".entry more() {}").as_bytes()), (1, 1));
    assert_eq!(counts(&corpus("multi_none.fatbin")), (2, 12));
    assert_eq!(counts(&corpus("multi_speed.fatbin")), (0, 0));
    assert_eq!(counts(&corpus("triton_block1024.ptx")), (1, 1));
    assert_eq!(counts(&corpus("triton_block1024.cubin")), (1, 0));
}

#[test]
fn a_module_that_cannot_be_split_is_kept_whole() {
    let (_turn, mut capture) = start(Options::new());
    load(MODULE, ptx("k", 1) + "syntax of the future", 0);
    assert_eq!(capture.flush().modules.len(), 1);
    assert!(capture.summary().problems[0].contains("line 9"), "{}", capture.summary());
}

#[test]
fn the_end_drains_all_and_adds_the_executable_less_what_was_loaded() {
    let (_turn, mut capture) = start(Options::new());
    load(MODULE, corpus("multi.ptx"), 0);
    assert_eq!(capture.flush().kernels.len(), 6);
    (0..2000).for_each(|value| _ = load(MODULE, ptx("late", value), 0));
    let (batch, summary) = capture.finish();
    let (late, own) = batch.kernels.split_at(2000);
    assert!(late.iter().all(|kernel| kernel.name() == "late"));
    assert!(
        own.iter()
            .all(|kernel| (kernel.origin(), kernel.arch()) == (&Origin::EXECUTABLE, "sm_90a"))
    );
    assert_eq!((own.len(), summary.kernels), (6, 2012));

    assert_eq!(Capture::start().unwrap().finish().0.kernels.len(), 12);
    let without = Capture::with_options(&Options::new().include_executable(false)).unwrap();
    assert!(without.finish().0.kernels.is_empty());
}

#[test]
fn a_module_may_be_64_mib_and_256_mib_may_be_pending() {
    let (_turn, mut capture) = start(Options::new());
    load(MODULE, padded("too_large", (64 << 20) + 1), 0);
    for name in ["a", "b", "c", "d"] {
        load(MODULE, padded(name, 64 << 20), 0);
    }
    load(MODULE, ptx("no_room", 1), 0);
    assert_eq!(names(&capture.flush().kernels), ["a", "b", "c", "d"]);
    let summary = capture.summary();
    assert_eq!((summary.dropped_too_large, summary.dropped_no_room), (1, 1));
    assert!(
        !summary.is_complete() && summary.to_string().contains("1 module dropped"),
        "{summary}"
    );

    load(MODULE, ptx("no_room", 1), 0);
    assert_eq!(names(&capture.flush().kernels), ["no_room"]);
}

#[test]
fn waiting_libraries_take_room_and_repeats_and_machine_code_do_not() {
    let (_turn, mut capture) = start(Options::new().max_pending_bytes(5000).max_module_bytes(3000));
    (0..10).for_each(|_| _ = load(MODULE, padded("repeated", 2000), 0));
    let waiting = load(LIBRARY, padded("waiting", 3000), 0);
    get_kernel(load(LIBRARY, ptx("no_room", 1), 0), 0);
    load(MODULE, padded("repeated", 2000), 0);
    driver::unload(waiting);
    load(MODULE, corpus("multi_default.fatbin"), 0); // 13 KB, whose two modules pack to less than 2 KB.
    assert_eq!(names(&capture.flush().kernels), ["repeated"]);
    assert_eq!((capture.summary().dropped_no_room, capture.summary().dropped_too_large), (1, 2));
}

#[test]
fn reset_starts_afresh() {
    let (_turn, mut capture) = start(Options::new());
    load(MODULE, ptx("again", 1), 0);
    assert_eq!(capture.flush().kernels.len(), 1);
    load(MODULE, ptx("forgotten", 1), 0);
    let library = load(LIBRARY, ptx("waiting", 1), 0);
    capture.reset();
    assert_eq!(capture.summary().kernels, 0);
    load(MODULE, ptx("again", 1), 0);
    get_kernel(library, 0);
    assert_eq!(names(&capture.flush().kernels), ["again", "waiting"]);
}

#[test]
fn threads_load_while_another_flushes() {
    let (_turn, mut capture) = start(Options::new());
    let mut kernels = 0;
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                (0..200).for_each(|value| get_kernel(load(LIBRARY, ptx("k", value), 0), 0))
            });
        }
        kernels = (0..200).map(|_| capture.flush().kernels.len()).sum();
    });
    assert_eq!(kernels + capture.flush().kernels.len(), 200);
}

#[test]
fn there_is_one_subscriber_and_launches_are_not_watched() {
    let (_turn, mut capture) = start(Options::new());
    // The copy that is loaded comes first, so this path is never tried.
    let error = Capture::with_options(&Options::new().cupti("/no/such/libcupti.so")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Busy);
    assert!(error.to_string().contains("ptx-capture has it"), "{error}");
    load(MODULE, ptx("k", 1), 0);
    assert_eq!(capture.flush().kernels.len(), 1);

    assert!(!driver::call(307, &[0; 11], 0), "cuLaunchKernel");
    assert!(driver::call(680, &[0], 0));
    drop(capture);
    assert!(!driver::call(680, &[0], 0), "dropping unsubscribes");
}
