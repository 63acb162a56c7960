//! Finds whether a swarm shows any normal maps or emission maps in one view, so that a map that is
//! out of view adds no pass.

use super::lister::bounds_of;
use super::table::SwarmTable;
use super::view::SwarmView;
use crate::art::MapKinds;

/// For more particles than this, looking at each takes longer than the draw calls that it could
/// save.
const MAX_SEARCHED: usize = 2048;

/// The kinds of map that the visible particles have. A large swarm is assumed to show every kind
/// that its art has.
#[inline]
pub(super) fn maps_in_view(crowd: &SwarmView<'_>, table: &SwarmTable) -> MapKinds {
    let all = table.any_maps();
    let count = crowd.swarm.fields.len();
    if all.is_empty() || count > MAX_SEARCHED {
        return all;
    }
    let visible = crowd.view.culling_rect();
    let mut found = MapKinds::NONE;
    for pose in (0..count).filter_map(|index| crowd.pose(index)) {
        let with_its_own = found | table.maps(pose.tile);
        if with_its_own != found
            && let Some(bounds) = bounds_of(crowd, table, &pose)
        {
            let near = bounds.positions_touching(&visible);
            crowd.periods.for_each_copy(pose.position.into(), &near, 1, |_| found = with_its_own);
        }
        if found == all {
            break;
        }
    }
    found
}
