//! The array texture that holds the atlas's pages.

use super::state::{State, Unit};
use super::texture::{TexelFormat, Texture};
use crate::base::{Error, ErrorKind, Result};
use crate::tileset::atlas::{Atlas, PAGE};

/// Brings the texture up to date with what has been packed and evicted.
pub(super) fn update(state: &mut State<'_>, texture: &mut Option<Texture>, atlas: &mut Atlas) -> Result<()> {
    let (needed, held) = (atlas.page_count(), texture.as_ref().map_or(0, |texture| texture.pages));
    if needed > state.gl.most_pages {
        let cause =
            format!("the tiles in use need {needed} texture pages, and OpenGL has {}", state.gl.most_pages);
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    // An array cannot change its length, and filling a new one is slow, so there is slack both ways.
    if needed > held || 2 * needed + 1 < held {
        texture.take().into_iter().for_each(|old| old.delete(state));
        let pages = (needed + needed / 4).clamp(1, state.gl.most_pages);
        *texture = Some(Texture::new(state, Unit::Picture, TexelFormat::RGBA8, [PAGE; 2], pages)?);
        atlas.mark_all_fresh();
    }
    if let Some(texture) = texture.as_ref().filter(|_| atlas.has_fresh()) {
        atlas.upload_fresh(|patch| {
            texture.write(state, patch.page, patch.corner, patch.size, patch.pixels.as_flattened());
        });
    }
    Ok(())
}
