//! The findings behind the verdicts, and the Xids that have come while `top` ran.

use cuda_system::health::{Action, Finding, Verdict};
use ratatui::text::Line;

use super::super::history::{HeardXid, History};
use super::super::scene::Scene;
use super::text::{clock, span};
use crate::text::escape;
use crate::view::{BAD, BOLD, DIM, PLAIN, verdicts, wrap};

/// The width of a verdict or a time, and of the space after it.
const MARGIN: usize = "unknown  ".len();

/// At most `most` lines for under the GPUs: the worst findings, and the latest Xid.
pub fn alerts(scene: &Scene, history: &History, most: usize) -> Vec<Line<'static>> {
    let mut all: Vec<_> =
        findings(scene, None).filter(|it| it.1.verdict != Verdict::Pass).collect();
    all.dedup_by_key(|(gpu, _)| *gpu);
    all.sort_by_key(|(_, finding)| std::cmp::Reverse(finding.verdict));
    let line = |&(gpu, finding): &(_, &Finding)| {
        Line::from(vec![
            span(verdicts::colour(finding.verdict), format!("{} ", finding.verdict)),
            span(PLAIN, sentence(gpu, finding)),
        ])
    };
    let xid = history.xids.front().into_iter().flat_map(|heard| xid(heard, None));
    all.iter().map(line).chain(xid).take(most).collect()
}

/// Everything, for one GPU or for all.
pub fn lines(
    scene: &Scene,
    history: &History,
    only: Option<u32>,
    width: u16,
) -> Vec<Line<'static>> {
    let room = Some(usize::from(width).saturating_sub(MARGIN));
    let mut lines = Vec::new();
    let mut paragraph = |mut margin: Option<Verdict>, look, text: &str| {
        for line in wrap(&escape(text), room) {
            let verdict = margin.take();
            let word = verdict.map_or(String::new(), |it| it.to_string());
            let margin = span(verdict.map_or(PLAIN, verdicts::colour), format!("{word:MARGIN$}"));
            lines.push(Line::from(vec![margin, span(look, line)]));
        }
    };
    if findings(scene, only).next().is_none() {
        paragraph(Some(Verdict::Pass), PLAIN, "No check has found anything");
    }
    for (gpu, finding) in findings(scene, only) {
        paragraph(Some(finding.verdict), PLAIN, &sentence(gpu, finding));
        finding.detail.iter().flat_map(|it| it.lines()).for_each(|it| paragraph(None, DIM, it));
    }
    let doubts = scene.reading.selection().doubts.iter().map(ToString::to_string);
    scene.report.notes.iter().cloned().chain(doubts).for_each(|it| paragraph(None, DIM, &it));

    let heard = history.xids.iter().filter(|it| only.is_none() || it.gpu == only);
    let xids: Vec<_> = heard.flat_map(|heard| xid(heard, room)).collect();
    let title = if xids.is_empty() {
        span(DIM, "No Xid since the start")
    } else {
        span(BOLD, "Xids since the start")
    };
    [lines, vec![Line::default(), title.into()], xids].concat()
}

fn findings(scene: &Scene, only: Option<u32>) -> impl Iterator<Item = (Option<u32>, &Finding)> {
    let gpus =
        scene.report.gpus.iter().filter(move |gpu| only.is_none_or(|only| only == gpu.index));
    let of_gpus = gpus.flat_map(|gpu| gpu.findings.iter().map(|it| (Some(gpu.index), it)));
    scene.report.findings.iter().map(|it| (None, it)).chain(of_gpus)
}

fn sentence(gpu: Option<u32>, finding: &Finding) -> String {
    let subject = gpu.map_or(String::new(), |index| format!("GPU {index}: "));
    match finding.action {
        Action::None => format!("{subject}{}", finding.summary),
        action => format!("{subject}{} ({action})", finding.summary),
    }
}

/// With no `room` given, it is one line.
fn xid(heard: &HeardXid, room: Option<usize>) -> Vec<Line<'static>> {
    let gpu = heard.gpu.map_or(String::new(), |index| format!("GPU {index}: "));
    let times = if heard.count > 1 { format!(" ({} times)", heard.count) } else { String::new() };
    let mut time = clock(heard.time);
    let line = |text| {
        let margin = format!("{:MARGIN$}", std::mem::take(&mut time));
        Line::from(vec![span(DIM, margin), span(BAD, text)])
    };
    wrap(&format!("{gpu}{}{times}", heard.xid), room).into_iter().map(line).collect()
}
