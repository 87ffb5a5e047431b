//! Links between GPUs, and what is near each.

use cuda_system::raw::Status;
use cuda_system::*;
use nvml_mock::Fault;

use crate::{builtin, everything, first, only, start};

fn indices(devices: Vec<Device>) -> Vec<u32> {
    devices.iter().map(Device::index).collect()
}

#[test]
fn affinity_masks_become_numbers() -> Result<()> {
    let gpu = first(everything());
    assert_eq!(gpu.cpu_affinity(AffinityScope::Socket)?, [0, 1, 2, 3, 64, 200]);
    assert_eq!((gpu.memory_affinity(AffinityScope::Node)?, gpu.numa_node()?), (vec![1, 3], 8));
    Ok(())
}

#[test]
fn a_lost_neighbour_hides_no_other() -> Result<()> {
    let gpu = builtin("lost-gpu").1.device(0)?;
    assert_eq!(indices(gpu.nearest_gpus(TopologyLevel::System)?), [2]);
    Ok(())
}

#[test]
fn neighbours() -> Result<()> {
    let system = builtin("8-gpu").1;
    let gpu = system.device(2)?;
    assert_eq!(indices(gpu.nearest_gpus(TopologyLevel::Board)?), [0; 0]);
    assert_eq!(indices(gpu.nearest_gpus(TopologyLevel::Switch)?), [3]);
    assert_eq!(indices(gpu.nearest_gpus(TopologyLevel::NumaNode)?), [0, 1, 3]);
    assert_eq!(indices(system.gpus_near_cpu(20)?), [4, 5, 6, 7]);
    assert_eq!(gpu.common_ancestor(&system.device(6)?)?, TopologyLevel::System);
    Ok(())
}

#[test]
fn another_drivers_gpu_is_refused_without_a_call() {
    let (mock, system) = builtin("8-gpu");
    let error = system.device(0).unwrap().common_ancestor(&first(everything())).unwrap_err();
    assert_eq!(error.status(), Some(Status::INVALID_ARGUMENT));
    assert!(mock.calls().iter().all(|call| !call.function.contains("Topology")));
}

#[test]
fn a_direct_link_counts_and_one_that_is_down_does_not() -> Result<()> {
    let (mock, system) = start(everything());
    let links = system.device(0)?.nvlinks()?;
    assert_eq!(
        (links[0].version, links[0].peer, links[1].is_active),
        (Some(NvLinkVersion::V5_0), Some(NvLinkPeer::Gpu), Some(false))
    );
    assert_eq!(system.device(0)?.nvlink_error_count(0, NvLinkErrorCounter::Recovery)?, 12);
    mock.update_gpu(1, |gpu| gpu.answer("nvmlDeviceGetFieldValues(91)", 0));
    let [way] = system.topology()?[0].connections[..] else { panic!("there is one peer") };
    assert_eq!(
        (way.peer_index, way.level, way.nvlink_count),
        (1, Some(TopologyLevel::Switches), Some(1))
    );
    assert_eq!((way.p2p_read, way.p2p_write), (Some(P2pStatus::Ok), Some(P2pStatus::Disabled)));
    Ok(())
}

#[test]
fn links_through_switches_count_only_where_both_ends_have_them() -> Result<()> {
    let (mock, system) = builtin("8-gpu");
    mock.update_gpu(1, |gpu| gpu.answer("nvmlDeviceGetNvLinkState(4)", 0));
    mock.update_gpu(0, |gpu| gpu.answer("nvmlDeviceGetP2PStatus(2, 2)", 5));
    let counts: Vec<_> =
        system.topology()?[0].connections.iter().map(|way| way.nvlink_count).collect();
    assert_eq!(counts, [17, 0, 18, 18, 18, 18, 18].map(Some));
    Ok(())
}

#[test]
fn links_past_the_bindings_limit_are_read() -> Result<()> {
    let gpu = only(|gpu| {
        gpu.answer("nvmlDeviceGetFieldValues(91)", 36).answer("nvmlDeviceGetNvLinkState", 1)
    });
    assert_eq!(
        gpu.nvlinks()?.last().map(|link| (link.link, link.is_active)),
        Some((35, Some(true)))
    );
    assert_eq!(only(|gpu| gpu).nvlinks()?, []);
    Ok(())
}

#[test]
fn a_lost_gpu_keeps_its_row_and_spoils_no_other() -> Result<()> {
    let (mock, system) = builtin("8-gpu");
    mock.add_fault(Fault::status(Status::UNKNOWN).gpu(1));
    mock.add_fault(Fault::status(Status::GPU_IS_LOST).gpu(6).after(1));
    let rows = system.topology()?;
    assert_eq!(
        rows.iter().map(|row| row.errors.len()).collect::<Vec<_>>(),
        [0, 1, 0, 0, 0, 0, 1, 0]
    );
    assert_eq!(
        rows[0].connections.iter().map(|way| way.peer_index).collect::<Vec<_>>(),
        [2, 3, 4, 5, 7]
    );
    Ok(())
}
