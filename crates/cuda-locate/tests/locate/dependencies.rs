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

#[test]
#[cfg(unix)]
fn one_that_is_loaded_under_another_of_its_names_is_not_loaded_again() {
    alone(&[], |root| {
        // Linked to, opened later, and a part.
        let cases = [
            ("libnppc.so.13", "libnppc.so.13.0.1"),
            ("libnvrtc.so.13", "libnvrtc.so"),
            ("libnvrtc-builtins.so.13.0", "libnvrtc-builtins.so.13.0.88"),
        ];
        let write = |(soname, theirs)| {
            let theirs = Image::new().soname(soname).write(root.join("theirs"), theirs);
            (Theirs::load(theirs), Image::new().write(root, soname))
        };
        let copies = cases.map(write);
        Image::new().needs(cases[0].0).write(root, "libnpps.so.13");
        Image::new().write(root, "libmathdx.so.0");
        for name in ["npps", "mathdx"] {
            Locator::new().folder(root).load(name).unwrap();
        }
        for (_, ours) in &copies {
            assert!(!cuda_locate::load_path(ours).unwrap().was_already_loaded(), "{ours:?}");
        }
    });
}

#[test]
fn among_wheels_for_two_cudas_they_are_of_the_librarys_own() {
    alone(&[("VIRTUAL_ENV", "@")], |root| {
        let wheel = |package| root.join(SITE).join("nvidia").join(package).join(LIB);
        for record in ["cusolver", "cusparse", "cudnn"] {
            let record = format!("nvidia_{record}_cu12-1.dist-info");
            std::fs::create_dir_all(root.join(SITE).join(record)).unwrap();
        }
        // CUDA 12 and 13 give cuSPARSE the same name.
        let sparse = file("cusparse", 12);
        let [_, own_sparse] = ["cu13", "cusparse"].map(|it| Image::new().write(wheel(it), &sparse));
        Image::new().write(wheel("cu13"), &file("cublasLt", 13));
        Image::new().write(wheel("cu13"), &file("nvrtc", 13));
        let own_lt = Image::new().write(wheel("cublas"), &file("cublasLt", 12));
        Image::new().needs(&sparse).write(wheel("cusolver"), &file("cusolver", 11));
        Image::new().write(wheel("cudnn"), &file("cudnn", 9));

        cuda_locate::load("cudnn").unwrap();
        assert_eq!((loaded("cublasLt"), loaded("nvrtc")), (Some(own_lt), None));
        cuda_locate::load("cusolver").unwrap();
        assert_eq!(loaded("cusparse"), Some(own_sparse));
    });
}

#[test]
fn one_from_elsewhere_is_of_the_cuda_that_the_library_links_to() {
    alone(&[("CUDA_PATH", "@/newer"), ("CUDA_HOME", "@/older")], |root| {
        let rand = file("curand", 40);
        let [_, own] = [("newer", 42), ("older", 41)].map(|(toolkit, cuda)| {
            Image::new().write(root.join(toolkit).join(LIB), &file("cudart", cuda));
            Image::new().write(root.join(toolkit).join(LIB), &rand)
        });
        let owner = Image::new().needs(&rand).needs(&file("cudart", 41));
        cuda_locate::load_path(owner.write(root.join("own"), &file("cudensitymat", 0))).unwrap();
        assert_eq!(loaded("curand"), Some(own));
    });
}

#[test]
#[cfg(unix)]
fn the_loader_is_not_left_to_take_one_that_the_search_would_not() {
    alone(&[(LOADER_PATH, "@/first|")], |root| {
        let name = file("cutensor", 77);
        let owner = Image::new().needs(&name).write(root.join("own"), &file("cutensorMg", 77));
        let refuses = |bad: std::path::PathBuf, reason| {
            let error = cuda_locate::load_path(&owner).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::LoadFailed);
            assert!(error.to_string().contains(&format!("{name}: {reason}")), "{error}");
            std::fs::remove_file(bad).unwrap();
        };
        refuses(Image::new().write(root.join("here"), &name), "it is in the current folder");
        let stub = Image::new().tag("using the stub version of it");
        refuses(stub.write(root.join("first"), &name), "it is a stub");
        refuses(Image::new().write_cut_short(root.join("first"), &name), "it is cut short");
    });
}
