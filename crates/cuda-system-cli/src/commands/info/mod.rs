//! `cuda-system info`: every query.

mod json;
mod print;
mod queries;
mod sheet;

use std::process::ExitCode;

use self::sheet::{Page, Sheet};
use crate::args::Common;
use crate::machine::side_by_side;
use crate::output;
use crate::view::screen;

pub fn run(common: &Common) -> anyhow::Result<ExitCode> {
    let system = common.system()?;
    let indices = common.gpu_indices(&system)?;
    let machine =
        read(|sheet| system.within(common.timeout(), move |it| queries::system(it, &sheet)));
    let gpus = side_by_side(&indices, |&index| {
        read(|sheet| {
            sheet.section("Identity");
            sheet.note("index", &[], Ok(index))?;
            system.device_within(index, common.timeout(), move |gpu| queries::gpu(gpu, &sheet))
        })
    });

    if common.json {
        let mut all = json::object(&machine);
        all["devices"] = gpus.iter().map(json::object).collect();
        output::lines(&[output::json(&all)?])?;
    } else {
        let room = screen::columns();
        let mut lines = print::lines("Driver", &machine, room);
        for (index, gpu) in indices.iter().zip(&gpus) {
            lines.push(String::new());
            lines.extend(print::lines(&format!("GPU {index}"), gpu, room));
        }
        output::lines(&lines)?;
    }
    Ok(output::partial_if([&machine].into_iter().chain(&gpus).flat_map(Page::failures)))
}

fn read(fill: impl FnOnce(Sheet) -> cuda_system::Result<()>) -> Page {
    let sheet = Sheet::default();
    sheet.finish(fill(sheet.clone()));
    sheet.page()
}
