//! Builds the elements of a tileset's terrain sets.

use super::fields::Fields;
use super::{Builder, element, leaf};
use crate::base::Result;

const LISTS: [(&str, &str); 4] = [
    ("colors", "wangcolor"),
    ("cornercolors", "wangcornercolor"),
    ("edgecolors", "wangedgecolor"),
    ("wangtiles", "wangtile"),
];

/// Builds a tileset's terrain elements. Members of an unexpected form are left out, since the map
/// can be drawn without them.
pub(super) fn terrains(tileset: &Fields<'_>, out: &mut Builder<'_>) -> Result<()> {
    let transformations = tileset.fields("transformations", out)?;
    leaf("transformations")(&transformations, out)?;
    let old = tileset.objects("terrains", out)?;
    if !old.is_empty() {
        element("terraintypes", &Fields::default(), out, |out| {
            old.iter().try_for_each(|terrain| leaf("terrain")(terrain, out))
        })?;
    }
    element("wangsets", &Fields::default(), out, |out| {
        for set in tileset.objects("wangsets", out)? {
            element("wangset", &set, out, |out| {
                for (list, name) in LISTS {
                    for item in set.objects(list, out)? {
                        leaf(name)(&item, out)?;
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    })
}
