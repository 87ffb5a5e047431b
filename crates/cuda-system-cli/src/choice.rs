//! The GPUs that `--gpu` names, on a machine where some may not say who they are.

use std::time::Duration;

use anyhow::{Result, bail};
use cuda_system::{Device, ErrorKind, System};

use crate::machine::side_by_side;
use crate::output::Usage;

/// The length of a whole UUID, with its `GPU-` or `MIG-`.
const UUID_LENGTH: usize = 40;

#[derive(Clone, Default, PartialEq)]
pub struct Choice {
    /// Each GPU once, in the order given. A MIG slice stands for its GPU.
    pub indices: Vec<u32>,
    /// A sentence for each name that fits no GPU, or several.
    pub missing: Vec<String>,
    /// A sentence for each name that the failed GPUs stand in for.
    pub doubts: Vec<String>,
}

impl Choice {
    /// With no names, it has every GPU.
    pub fn new(system: &System, names: &[String], timeout: Duration) -> Result<Choice> {
        let count = system.within(timeout, System::device_count)?;
        let mut search = Search { system, timeout, count, survey: None };
        let mut choice = Choice::default();
        if names.is_empty() {
            choice.indices.extend(0..count);
        }
        for name in names.iter().map(|name| name.trim()) {
            match search.find(name)? {
                Found::Gpu(index) => choice.add(index),
                Found::Missing(why) => choice.missing.push(why),
                Found::Among(failed) => {
                    failed.iter().for_each(|&index| choice.add(index));
                    let failed: Vec<_> = failed.iter().map(|it| format!("GPU {it}")).collect();
                    let failed = failed.join(" or ");
                    choice
                        .doubts
                        .push(format!("no GPU that answers is {name}: it may be {failed}"));
                }
            }
        }
        Ok(choice)
    }

    pub fn is_settled(&self) -> bool {
        self.missing.is_empty() && self.doubts.is_empty()
    }

    fn add(&mut self, index: u32) {
        if !self.indices.contains(&index) {
            self.indices.push(index);
        }
    }
}

enum Found {
    Gpu(u32),
    /// If it is here at all, it is one of these, which have failed.
    Among(Vec<u32>),
    Missing(String),
}

struct Search<'a> {
    system: &'a System,
    timeout: Duration,
    count: u32,
    /// The names of each GPU, unless it has failed. It touches them all, so it is made on demand.
    survey: Option<Vec<Option<Vec<String>>>>,
}

impl Search<'_> {
    fn find(&mut self, name: &str) -> Result<Found> {
        // An index needs no lookup, so a failed GPU can be chosen, and reported in its place.
        if let Ok(index) = name.parse() {
            let count = self.count;
            return Ok(match index < count {
                true => Found::Gpu(index),
                false => {
                    Found::Missing(format!("there is no GPU {index}: this machine has {count}"))
                }
            });
        }
        // The library compares such a name with each GPU in turn, and would stop at one that hangs.
        let is_start = ["GPU-", "MIG-"].iter().any(|kind| starts_with(name, kind))
            && ("GPU-x".len()..UUID_LENGTH).contains(&name.len());
        if let Some(found) = is_start.then(|| self.among_failures(name)).flatten() {
            return Ok(found);
        }
        let text = name.to_owned();
        let error = match self.system.within(self.timeout, move |it| it.find_device(&text)) {
            Ok(device) => return Ok(Found::Gpu(device.index())),
            Err(error) => error,
        };
        match error.kind() {
            ErrorKind::InvalidInput => bail!(Usage(error.to_string())),
            ErrorKind::NotFound | ErrorKind::Ambiguous => Ok(Found::Missing(error.to_string())),
            _ => Ok(self.among_failures(name).ok_or(error)?),
        }
    }

    /// Asks every GPU for itself. It gives `None` if none has failed.
    fn among_failures(&mut self, name: &str) -> Option<Found> {
        let survey = self.survey.get_or_insert_with(|| {
            let read = |&index: &u32| self.system.device_within(index, self.timeout, names).ok();
            side_by_side(&Vec::from_iter(0..self.count), read)
        });
        let (mut fitting, mut failed) = (Vec::new(), Vec::new());
        for (index, names) in (0..).zip(survey) {
            match names {
                Some(names) => {
                    fitting.extend(names.iter().filter(|it| fits(it, name)).map(|_| index))
                }
                None => failed.push(index),
            }
        }
        match fitting[..] {
            _ if failed.is_empty() => None,
            [] => Some(Found::Among(failed)),
            [index] => Some(Found::Gpu(index)),
            _ => Some(Found::Missing(format!("{name:?} is ambiguous: several UUIDs start so"))),
        }
    }
}

/// Its UUID, its address, and the UUIDs of its slices.
fn names(gpu: &Device) -> cuda_system::Result<Vec<String>> {
    let mut names = vec![gpu.uuid()?];
    names.extend(gpu.pci().map(|pci| pci.bus_id));
    names.extend(gpu.mig_slices().iter().flatten().flat_map(Device::uuid));
    Ok(names)
}

fn fits(own: &str, name: &str) -> bool {
    address(name).map_or_else(|| starts_with(own, name), |wanted| address(own) == Some(wanted))
}

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
}

/// The numbers of a PCI address, whose domain may be left out.
fn address(text: &str) -> Option<[u32; 4]> {
    let numbers = text.split([':', '.']).map(|number| u32::from_str_radix(number, 16).ok());
    match numbers.collect::<Option<Vec<_>>>()?[..] {
        [bus, device, function] => Some([0, bus, device, function]),
        ref whole => whole.try_into().ok(),
    }
}
