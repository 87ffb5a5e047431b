//! Libraries that are in the process already.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use cuda_locate::{Locator, Source};

use crate::image::{Image, file};
use crate::support::{LIB, Theirs, alone, loaded, tag};

const UNHEARD_OF: &str =
    if cfg!(windows) { "CUPTI64_2087.9.14.dll" } else { "libcupti.so.87.9.14" };

fn is_reused(path: &Path) {
    assert_eq!(loaded("cupti"), None);
    let theirs = Theirs::load(path);
    for ours in [
        cuda_locate::already_loaded("cupti").unwrap().unwrap(),
        cuda_locate::load("cupti").unwrap(),
    ] {
        assert_eq!((ours.path(), ours.as_raw()), (path, theirs.0));
        assert_eq!((ours.source(), ours.was_already_loaded()), (Source::AlreadyLoaded, true));
    }
    assert_eq!(cuda_locate::find("cupti").unwrap().path(), path);
}

#[test]
fn a_version_that_exists_nowhere_is_seen_and_reused() {
    alone(&[("CUDA_HOME", "@/toolkit")], |root| {
        Image::new().write(root.join("toolkit").join(LIB), &file("cupti", 13));
        is_reused(&Image::new().write(root.join("elsewhere"), UNHEARD_OF));
    });
}

#[test]
#[cfg(windows)]
#[ignore = "needs NVIDIA's DLL, which `cargo xtask windows --real-cupti` fetches"]
fn the_real_cupti_is_seen_and_reused() {
    alone(&[], |_| {
        let path = std::path::absolute(std::env::var_os("REAL_CUPTI").unwrap()).unwrap();
        assert!(path.ends_with("cupti64_2026.1.1.dll"));
        let found =
            Locator::new().python_env(path.ancestors().nth(5).unwrap()).find("cupti").unwrap();
        assert_eq!((found.path(), found.major_version()), (path.as_path(), Some(13)));
        is_reused(&path);
        cuda_locate::load("cupti").unwrap().address("cuptiSubscribe").unwrap();
    });
}

#[test]
fn a_look_alike_is_not_taken_for_it() {
    alone(&[], |root| {
        let path = Image::new().write(root, &file("cublasLt", 13));
        let _theirs = Theirs::load(&path);
        assert_eq!((loaded("cublas"), loaded("cublasLt")), (None, Some(path)));
    });
}

#[test]
fn it_stays_loaded_when_its_owner_lets_go() {
    alone(&[], |root| {
        let path = Image::new().tag("still here").write(root, UNHEARD_OF);
        drop(Theirs::load(&path));
        assert_eq!(loaded("cupti"), None);

        let theirs = Theirs::load(&path);
        let ours = cuda_locate::already_loaded("cupti").unwrap().unwrap();
        drop(theirs);
        assert_eq!((tag(&ours).as_str(), loaded("cupti")), ("still here", Some(path)));
    });
}

#[test]
fn one_that_goes_after_it_is_found_is_not_brought_back() {
    alone(&[], |root| {
        let theirs = Theirs::load(Image::new().write(root, UNHEARD_OF));
        let found = cuda_locate::find("cupti").unwrap();
        drop(theirs);
        assert!(found.load().unwrap_err().to_string().ends_with("it has been unloaded"));
    });
}

#[test]
fn finding_loads_nothing_and_a_second_load_is_the_first() {
    alone(&[], |root| {
        let path = Image::new().write(root, &file("cufft", 12));
        let locator = Locator::new().folder(root);
        let found = locator.find("CUFFT").unwrap();
        assert_eq!((found.name(), found.path(), loaded("cufft")), ("cufft", path.as_path(), None));

        let first = locator.load("cufft").unwrap();
        assert!(!first.was_already_loaded());
        for again in [locator.load("cufft"), found.load(), cuda_locate::load_path(&path)] {
            let again = again.unwrap();
            assert_eq!((again.as_raw(), again.was_already_loaded()), (first.as_raw(), true));
        }
        assert_eq!(Theirs::load(first.path()).0, first.as_raw());
    });
}

#[test]
#[cfg(unix)]
fn a_relative_path_is_made_full_and_a_deleted_file_is_no_matter() {
    alone(&[], |root| {
        let path = Image::new().write(root.join("here"), UNHEARD_OF).canonicalize().unwrap();
        let _theirs = Theirs::load(format!("./{UNHEARD_OF}"));
        std::env::set_current_dir("/").unwrap();
        std::fs::remove_file(&path).unwrap();
        assert_eq!(loaded("cupti"), Some(path));
    });
}

#[test]
#[cfg(unix)]
fn a_relative_path_may_start_at_a_folder_that_is_gone() {
    alone(&[], |root| {
        let real = Image::new().write(root, "libcupti.so.87.1").canonicalize().unwrap();
        let link = real.with_file_name("libcupti.so.87");
        std::os::unix::fs::symlink(real, &link).unwrap();
        std::fs::remove_dir(root.join("here")).unwrap();
        let _theirs = Theirs::load("../libcupti.so.87");
        assert_eq!(loaded("cupti"), Some(link));
    });
}

#[test]
fn modules_may_come_and_go_meanwhile() {
    alone(&[], |root| {
        let crowd = (0..300).map(|n| Theirs::load(Image::new().write(root, &file("crowd", n))));
        let _crowd: Vec<_> = crowd.collect();
        let steady = Image::new().write(root, UNHEARD_OF);
        let _steady = Theirs::load(&steady);
        let done = AtomicBool::new(false);
        // Wine asks its server about every module.
        let looks = if cfg!(windows) { 10 } else { 200 };

        let seen = std::thread::scope(|scope| {
            for stem in ["other", "curand"] {
                let paths: Vec<_> =
                    (0..20).map(|n| Image::new().tag(stem).write(root, &file(stem, n))).collect();
                let done = &done;
                scope.spawn(move || {
                    for path in paths.iter().cycle().take_while(|_| !done.load(Ordering::Relaxed)) {
                        drop(Theirs::load(path));
                    }
                });
            }
            let look = |n: u32| {
                let fleeting = Locator::new().major_version(n % 20).already_loaded("curand");
                (loaded("cupti"), fleeting.unwrap())
            };
            let seen = scope.spawn(move || (0..looks).map(look).collect::<Vec<_>>()).join();
            done.store(true, Ordering::Relaxed);
            seen.unwrap()
        });
        for (cupti, fleeting) in seen {
            assert_eq!(cupti.as_ref(), Some(&steady));
            assert!(fleeting.is_none_or(|library| tag(&library) == "curand"));
        }
    });
}
