//! Changing the working folder affects the whole process, so this test has one to itself.

use std::{env, fs};

use ptx_capture::{Folder, FolderWriter, Module};

#[test]
fn a_capture_stays_where_it_was_started() {
    let (here, there) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let other = there.path().join("unused/index.jsonl");
    fs::create_dir(other.parent().unwrap()).unwrap();
    fs::write(&other, "another capture").unwrap();
    let module = Module::parse(".version 8.0 .target sm_80 .entry k() {}").unwrap();

    env::set_current_dir(&here).unwrap();
    let mut writer = FolderWriter::create("capture").unwrap();
    let unused = FolderWriter::create("unused").unwrap();
    env::set_current_dir(&there).unwrap();
    writer.write_module(&module).unwrap();
    drop(unused);
    assert!(other.exists() && !here.path().join("unused").exists());

    env::set_current_dir(&here).unwrap();
    let folder = Folder::open("capture").unwrap();
    env::set_current_dir(env::temp_dir()).unwrap();
    assert_eq!(folder.kernels().unwrap().len(), 1);
}
