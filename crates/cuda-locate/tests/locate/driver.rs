//! The driver's libraries on Linux, where the system's loader has the first say.

use std::os::unix::fs::symlink;
use std::path::Path;

use cuda_locate::{ErrorKind, Locator};

use crate::image::Image;
use crate::support::{Theirs, alone, loaded, tag};

const NVML: &str = "libnvidia-ml.so.1";
const BOTH: &[(&str, &str)] = &[("LD_LIBRARY_PATH", "@/first|@/second")];

fn stub() -> Image {
    Image::new().soname(NVML).tag("libnvidia-ml.so in GDK package is a stub library")
}

/// What each of the first candidates gives: its tag, or the kind of its error.
fn outcomes(name: &str, count: usize) -> Vec<Result<String, ErrorKind>> {
    let candidates = Locator::new().candidates(name).unwrap().take(count);
    candidates.map(|it| it.load().map(|it| tag(&it)).map_err(|error| error.kind())).collect()
}

#[test]
fn the_loader_picks_first_and_each_copy_then_has_one_turn() {
    alone(BOTH, |root| {
        let first = Image::new().tag("first").write(root.join("first"), NVML);
        symlink(&first, root.join("first/libnvidia-ml.so")).unwrap();
        Image::new().tag("second").write(root.join("second"), NVML);

        let candidate = Locator::new().candidates("nvml").unwrap().next().unwrap();
        assert_eq!(candidate.path(), Path::new(NVML));
        assert_eq!(cuda_locate::find("nvml").unwrap().path(), first);
        for _ in 0..2 {
            assert_eq!(outcomes("nvml", 2), [Ok("first".into()), Ok("second".into())]);
        }
        assert_eq!((candidate.load().unwrap().path(), candidate.path()), (&*first, &*first));
    });
}

#[test]
fn a_stub_first_on_the_path_is_reported_and_leaves_no_trace() {
    alone(BOTH, |root| {
        let stub = stub().write(root.join("first"), NVML);
        let real = Image::new().tag("real").write(root.join("second"), NVML);

        let all = Locator::new().find_all("nvml").unwrap();
        assert_eq!((all[0].path(), all[0].problem().unwrap().kind()), (&*stub, ErrorKind::Stub));
        assert_eq!(outcomes("nvml", 2), [Err(ErrorKind::Stub), Ok("real".into())]);
        // Other code that asks for the usual name now gets the real one too.
        assert_eq!(Theirs::load(NVML).0, cuda_locate::load_path(real).unwrap().as_raw());
    });
}

#[test]
fn a_link_into_stubs_and_a_copy_of_libcudas_stub_are_stubs() {
    alone(BOTH, |root| {
        let target = Image::new().write(root.join("stubs"), "libnvidia-ml.so");
        symlink(target, root.join("first").join(NVML)).unwrap();
        assert_eq!(outcomes("nvml", 1), [Err(ErrorKind::Stub)]);

        Image::new().write(root.join("first"), "libcuda.so.1");
        Image::new().needs("libc.so.6").tag("real").write(root.join("second"), "libcuda.so.1");
        assert_eq!(outcomes("cuda", 2), [Err(ErrorKind::Stub), Ok("real".into())]);
    });
}

#[test]
fn a_stub_that_someone_else_loaded_is_not_reused() {
    alone(BOTH, |root| {
        let _theirs = Theirs::load(stub().write(root.join("first"), NVML));
        Image::new().tag("real").write(root.join("second"), NVML);
        assert_eq!(loaded("nvml"), None);
        assert_eq!(tag(&cuda_locate::load("nvml").unwrap()), "real");
    });
}

#[test]
fn the_usual_name_comes_before_others_and_a_broken_link_is_told() {
    alone(BOTH, |root| {
        symlink("libnvidia-ml.so.550.54", root.join("first").join(NVML)).unwrap();
        let leftover = Image::new().write(root.join("first"), "libnvidia-ml.so.535.1");
        let usual = Image::new().write(root.join("second"), NVML);

        let mut all = Locator::new().find_all("nvml").unwrap();
        all.retain(|copy| copy.path().starts_with(root));
        assert!(all[0].problem().unwrap().to_string().ends_with("it is a broken link"));
        assert_eq!(all[1..].iter().map(|it| it.path()).collect::<Vec<_>>(), [&usual, &leftover]);
        assert_eq!(cuda_locate::load("nvml").unwrap().path(), usual);
    });
}

#[test]
fn the_folders_of_wsl_and_containers_are_tried() {
    alone(&[], |_| {
        let error = Locator::new().major_version(9).load("nvml").unwrap_err().to_string();
        for place in ["/etc/ld.so.cache", "/usr/lib/wsl/lib", "/usr/local/nvidia/lib64"] {
            assert!(error.contains(place), "{error}");
        }
    });
}

#[test]
fn the_loader_is_not_given_a_file_that_is_cut_short() {
    alone(BOTH, |root| {
        Image::new().write_cut_short(root.join("first"), NVML);
        Image::new().tag("whole").write(root.join("second"), NVML);
        assert_eq!(outcomes("nvml", 2), [Err(ErrorKind::LoadFailed), Ok("whole".into())]);
    });
}
