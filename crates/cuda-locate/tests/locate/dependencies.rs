//! What is loaded along with a library.

use cuda_locate::{ErrorKind, Locator};

use crate::image::{Image, file};
use crate::support::{LIB, LOADER_PATH, SITE, Theirs, alone, loaded};

#[test]
fn they_come_from_the_same_place_and_in_the_version_linked_to() {
    alone(&[("VIRTUAL_ENV", "@"), (LOADER_PATH, "@/first")], |root| {
        let wheel = |package| root.join(SITE).join("nvidia").join(package).join(LIB);
        let [lt, blas] = ["cublasLt", "cublas"].map(|name| file(name, 12));
        for decoys in ["given", "first"] {
            Image::new().write(root.join(decoys), &lt);
            Image::new().write(root.join(decoys), &blas);
        }
        Image::new().write(wheel("cu13"), &file("cublas", 13));
        let lt_path = Image::new().write(wheel("cublas"), &lt);
        let blas_path = Image::new().needs(&lt).write(wheel("cublas"), &blas);
        Image::new().needs(&blas).write(wheel("cusolver"), &file("cusolver", 11));

        Locator::new().folder(root.join("given")).load("cusolver").unwrap();
        assert_eq!((loaded("cublas"), loaded("cublasLt")), (Some(blas_path), Some(lt_path)));
    });
}

#[test]
fn a_file_named_by_its_path_gets_them_from_its_own_wheels() {
    alone(&[("VIRTUAL_ENV", "@/active")], |root| {
        let wheel = |env, package| root.join(env).join(SITE).join("nvidia").join(package).join(LIB);
        let link = file("nvJitLink", 12);
        let [_, own] =
            ["active", "other"].map(|env| Image::new().write(wheel(env, "nvjitlink"), &link));
        let sparse =
            Image::new().needs(&link).write(wheel("other", "cusparse"), &file("cusparse", 12));
        cuda_locate::load_path(sparse).unwrap();
        assert_eq!(loaded("nvJitLink"), Some(own));
    });
}

#[test]
fn one_that_the_place_lacks_is_searched_for() {
    alone(&[("CUDA_HOME", "@/toolkit")], |root| {
        let link = Image::new().write(root.join("toolkit").join(LIB), &file("nvJitLink", 42));
        Image::new().needs(&file("nvJitLink", 42)).write(root.join("own"), &file("cusparse", 12));
        Locator::new().folder(root.join("own")).load("cusparse").unwrap();
        assert_eq!(loaded("nvJitLink"), Some(link));
    });
}

#[test]
fn one_that_is_loaded_is_not_loaded_again() {
    alone(&[], |root| {
        let core = file("nppc", 13);
        let _theirs = Theirs::load(Image::new().write(root.join("theirs"), &core));
        let ours = Image::new().write(root, &core);
        Image::new().needs(&core).write(root, &file("npps", 13));
        Locator::new().folder(root).load("npps").unwrap();
        assert!(!cuda_locate::load_path(ours).unwrap().was_already_loaded());
    });
}

#[test]
fn those_opened_later_are_loaded_too_but_may_be_missing() {
    alone(&[("VIRTUAL_ENV", "@")], |root| {
        let wheel = |package| root.join(SITE).join("nvidia").join(package).join(LIB);
        let lt = Image::new().write(wheel("cu13"), &file("cublasLt", 13));
        Image::new().write(wheel("cudnn"), &file("cudnn", 9));
        cuda_locate::load("cudnn").unwrap();
        assert_eq!((loaded("cublasLt"), loaded("nvrtc")), (Some(lt), None));
    });
}

#[test]
fn nvrtc_brings_its_own_builtins() {
    alone(&[], |root| {
        let names = match cfg!(windows) {
            true => {
                "nvrtc64_130_0.dll nvrtc-builtins64_135.dll nvrtc-builtins64_129.dll nvrtc-builtins.alt64_135.dll"
            }
            false => {
                "libnvrtc.so.13 libnvrtc-builtins.so.13.5 libnvrtc-builtins.so.12.9 libnvrtc-builtins.alt.so.13.5"
            }
        };
        let paths: Vec<_> = names.split(' ').map(|name| Image::new().write(root, name)).collect();
        Locator::new().folder(root).load("nvrtc").unwrap();
        let was_loaded = |path| cuda_locate::load_path(path).unwrap().was_already_loaded();
        assert_eq!(paths.iter().map(was_loaded).collect::<Vec<_>>(), [true, true, false, false]);
    });
}

#[test]
fn a_missing_or_broken_one_is_the_reason_given() {
    alone(&[], |root| {
        let (gone, broken) = (file("gone", 1), file("cutensor", 77));
        Image::new().needs(&gone).write(root, &file("custabilizer", 0));
        Image::new().needs(&broken).write(root, &file("cupauliprop", 0));
        std::fs::write(root.join(&broken), "text").unwrap();
        for (name, culprit) in [("custabilizer", gone), ("cupauliprop", broken)] {
            let error = Locator::new().folder(root).load(name).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::LoadFailed);
            assert!(error.to_string().lines().nth(1).unwrap().contains(&culprit), "{error}");
        }
    });
}

#[test]
fn a_ring_ends() {
    alone(&[], |root| {
        let [a, b] = ["cupauliprop", "custabilizer"].map(|name| file(name, 0));
        Image::new().needs(&b).needs(&file("gone", 1)).write(root, &a);
        Image::new().needs(&a).write(root, &b);
        let error = Locator::new().folder(root).load("cupauliprop").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::LoadFailed);
    });
}
