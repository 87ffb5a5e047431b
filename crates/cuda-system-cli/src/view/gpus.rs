//! The table of GPUs.

use cuda_system::{DeviceSnapshot, Field, Health, Memory, MigInstance, SliceSnapshot, Snapshot};

use super::table::{Cell, Column, Table};
use super::{BAD, BOLD, DIM, paint, units};
use crate::text;

pub fn versions(snapshot: &Snapshot) -> String {
    let shown = |version: Option<String>| paint(BOLD, version.as_deref().unwrap_or("unknown"));
    let driver = shown(snapshot.driver_version.value().map(text::escape));
    let cuda = shown(snapshot.cuda_version.value().map(ToString::to_string));
    format!("Driver {driver}, CUDA {cuda}")
}

pub fn table(snapshot: &Snapshot) -> Table {
    let mut table = Table::new([
        Column::right("GPU"),
        Column::left("NAME").shrinks_to(21),
        Column::left("MEMORY"),
        Column::left("LOAD"),
        Column::right("TEMP").spare(0),
        Column::right("POWER").spare(1),
        Column::right("CLOCK").spare(2),
        Column::left("BUS ID").spare(3),
    ]);
    for gpu in &snapshot.devices {
        table.row(row(gpu));
        for slice in gpu.mig_slices.value().into_iter().flatten() {
            table.row(slice_row(gpu.index, slice));
        }
    }
    table
}

/// `0` for a GPU, and `0/2.0` for its GPU instance 2, compute instance 0.
pub fn label(index: u32, slice: Option<MigInstance>) -> String {
    match slice {
        Some(slice) => format!("{index}/{}.{}", slice.gpu_instance_id, slice.compute_instance_id),
        None => index.to_string(),
    }
}

fn row(gpu: &DeviceSnapshot) -> Vec<Cell> {
    let index = Cell::new(label(gpu.index, None));
    let name = gpu.name.value().map_or_else(Cell::absent, Cell::keeping_end);
    if !matches!(gpu.health, Health::Ok | Health::Degraded) && gpu.memory.value().is_none() {
        let function = gpu.errors.last().and_then(|failure| failure.error.function());
        let remark = match function {
            Some(function) if gpu.health == Health::Hung => format!("hung in {function}"),
            _ => gpu.health.to_string(),
        };
        return vec![index.style(BAD), name, Cell::remark(remark).style(BAD)];
    }
    let limit = gpu.power_limit_milliwatts.value();
    let limit = limit.map_or(String::new(), |&limit| format!(" / {}", units::watts(limit)));
    vec![
        index,
        name,
        cell(&gpu.memory, memory),
        cell(&gpu.utilization, |busy| {
            Cell::gauge(f64::from(busy.gpu_percent) / 100.0, format!("{:3}%", busy.gpu_percent))
        }),
        cell(&gpu.temperature_celsius, |degrees| Cell::new(format!("{degrees}°C"))),
        cell(&gpu.power_milliwatts, |&draw| Cell::new(format!("{}{limit} W", units::watts(draw)))),
        cell(&gpu.sm_clock_mhz, |clock| Cell::new(format!("{clock} MHz"))),
        cell(&gpu.bus_id, |bus_id| Cell::new(bus_id).style(DIM)),
    ]
}

fn slice_row(index: u32, slice: &SliceSnapshot) -> [Cell; 3] {
    // A slice's name repeats its GPU's before the profile.
    let profile =
        |name: &String| Cell::new(format!("  {}", &name[name.find("MIG ").unwrap_or(0)..]));
    let label = Cell::new(label(index, slice.mig_instance.value().copied()));
    [label, cell(&slice.name, profile), cell(&slice.memory, memory)]
}

fn memory(memory: &Memory) -> Cell {
    match (memory.used_bytes, memory.total_bytes) {
        _ if memory.shared_with_host => Cell::new("shared with the host"),
        (Some(used), Some(total)) => {
            Cell::gauge(used as f64 / total.max(1) as f64, units::bytes_of(used, total))
        }
        (Some(used), None) => Cell::new(format!("{} used", units::bytes(used))),
        (None, Some(total)) => Cell::new(format!("- / {}", units::bytes(total))),
        (None, None) => Cell::absent(),
    }
}

fn cell<T>(field: &Field<T>, show: impl FnOnce(&T) -> Cell) -> Cell {
    match field {
        Field::Value(value) => show(value),
        Field::Failed(_) => Cell::new("error").style(BAD),
        _ => Cell::absent(),
    }
}
