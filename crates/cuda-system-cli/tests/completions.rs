//! `cuda-system completions` and `man-pages`.

use std::process::Command;

const PROGRAM: &str = env!("CARGO_BIN_EXE_cuda-system");

#[test]
fn each_shell_gets_a_script_that_knows_the_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let output = Command::new(PROGRAM).args(["completions", shell]).output().unwrap();
        assert!(output.status.success(), "{shell}");
        assert!(String::from_utf8(output.stdout).unwrap().contains("host-proc"), "{shell}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_commands_and_their_arguments() {
    let script = r#"
        source <("$0" completions bash)
        try() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); $(complete -p cuda-system | grep -o '_cuda[a-z_]*') "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"; }
        try cuda-system compl
        try cuda-system completions zs
        try cuda-system libs --js
        try cuda-system libs --mo
        try cuda-system top --mo
    "#;
    let output = Command::new("bash").args(["-c", script, PROGRAM]).output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        "completions\nzsh\n--json\n\n--mock\n",
        "{output:?}"
    );
}

#[test]
fn a_man_page_gives_the_exit_statuses_under_notes() {
    let folder = tempfile::tempdir().unwrap();
    assert!(Command::new(PROGRAM).arg("man-pages").arg(folder.path()).status().unwrap().success());
    let page = std::fs::read_to_string(folder.path().join("cuda-system-check.1")).unwrap();
    assert!(page.contains("\n.SH NOTES\nExit status: 0 pass"), "{page}");
}
