//! All that a frame shows of one reading. It is worked out away from the thread that draws.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use cuda_system::Reading;
use cuda_system::health::{CheckOptions, GpuReport, Report};
use cuda_system::tracker::{TrackedProcess, Tracker};
use cuda_system::usage::{Account, Ledger, Owner};

use crate::view::processes;

pub struct Scene {
    pub reading: Reading,
    pub report: Report,
    pub processes: Vec<TrackedProcess>,
    /// The places of the processes with the widest cells. The table is measured with them, so that
    /// its columns stand still as it scrolls.
    pub widest: Vec<usize>,
    ledger: Ledger,
}

/// What one user or job has of some GPUs.
pub struct Total {
    pub owner: Owner,
    pub gpus: Vec<u32>,
    pub account: Account,
}

pub struct SceneMaker {
    judging: CheckOptions,
    tracker: Tracker,
    ledger: Ledger,
    /// The last two scenes. Freeing a large one would hold up a key, so each is kept here until the
    /// thread that draws has let go of it.
    recent: VecDeque<Arc<Scene>>,
}

impl SceneMaker {
    pub fn new(judging: CheckOptions) -> SceneMaker {
        SceneMaker {
            judging,
            tracker: Tracker::new(),
            ledger: Ledger::new(),
            recent: VecDeque::new(),
        }
    }

    pub fn make(&mut self, reading: Reading) -> Arc<Scene> {
        self.recent.truncate(1);
        self.ledger.add(&reading);
        let processes = self.tracker.update(&reading);
        let widths: [fn(&TrackedProcess) -> Option<usize>; 7] = [
            |it| Some(it.process.pid() as usize),
            |it| Some(it.process.mig_instance()?.gpu_instance_id as usize),
            |it| Some(it.process.user()?.name.as_ref()?.len()),
            |it| Some(processes::slurm_job(&it.process)?.len()),
            |it| Some(it.process.container()?.id.len()),
            |it| Some(processes::pod(&it.process)?.len()),
            |it| it.idle.map(|_| 0),
        ];
        let widest =
            |width: fn(&_) -> _| (0..processes.len()).max_by_key(|&at| width(&processes[at]));
        let scene = Arc::new(Scene {
            report: reading.check(&self.judging),
            widest: widths.into_iter().filter_map(widest).collect(),
            ledger: self.ledger.clone(),
            processes,
            reading,
        });
        self.recent.push_front(Arc::clone(&scene));
        scene
    }
}

impl Scene {
    pub fn report_on(&self, index: u32) -> Option<&GpuReport> {
        self.report.gpus.iter().find(|gpu| gpu.index == index)
    }

    /// The users or the jobs on one GPU or on all, those with the most memory first.
    pub fn totals(&self, by_job: bool, only_gpu: Option<u32>) -> Vec<Total> {
        let mut totals = BTreeMap::new();
        let indices = self.reading.devices.iter().map(|gpu| gpu.index);
        for index in indices.filter(|&index| only_gpu.is_none_or(|only| only == index)) {
            let accounts: Vec<_> = match by_job {
                true => self.ledger.jobs(index).collect(),
                false => self.ledger.users(index).collect(),
            };
            for (owner, account) in accounts.into_iter().filter(|(_, it)| it.processes > 0) {
                let (gpus, sum) = totals.entry(owner).or_insert((Vec::new(), Account::default()));
                gpus.push(index);
                *sum += *account;
            }
        }
        let total =
            |(owner, (gpus, account)): (&Owner, _)| Total { owner: owner.clone(), gpus, account };
        let mut totals: Vec<_> = totals.into_iter().map(total).collect();
        totals.sort_by_key(|total| Reverse(total.account.memory_bytes));
        totals
    }
}
