//! `diagnose` as a library call. The command's tests have each cause.

use cuda_system::{Check, Diagnosis, System};
use end_to_end::{AMPLE, builtin, start};
use nvml_mock::Answer;

fn gpu_problems(diagnosis: &Diagnosis) -> Vec<&str> {
    let problems = diagnosis.problems().filter(|problem| problem.check == Check::Gpu);
    problems.map(|problem| problem.summary.as_str()).collect()
}

#[test]
fn a_gpu_that_answers_and_needs_repair() {
    let cases: [(&str, Answer, &str); 3] = [
        ("nvmlDeviceGetRemappedRows", [0, 1, 0, 1].into(), "could not remap"),
        ("nvmlDeviceGetRemappedRows", [0, 1, 1, 0].into(), "a reset will remap"),
        ("nvmlDeviceGetFieldValues(230)", 1.into(), "asks for recovery"),
    ];
    for (call, answer, words) in cases {
        let (mock, _system) = start(builtin("h100"));
        let diagnose = || System::builder().library(mock.library()).diagnose(AMPLE);
        assert_eq!(gpu_problems(&diagnose()), [""; 0]);

        mock.update_gpu(0, |gpu| gpu.answer(call, answer));
        let diagnosis = diagnose();
        let problems = gpu_problems(&diagnosis);
        assert!(matches!(problems[..], [one] if one.contains(words)), "{problems:?}");
    }
}

#[test]
fn in_a_scope_it_examines_the_mocks_host() {
    let (_mock, system) = start(builtin("wsl"));
    let diagnosis = system.scope(|| System::builder().diagnose(AMPLE));
    assert!(diagnosis.findings.iter().any(|finding| finding.check == Check::Wsl), "{diagnosis:#?}");
    assert_eq!(diagnosis.problems().count(), 0, "{diagnosis:#?}");
}
