//! Loads what is to be drawn, and refuses what is too large as early as it can.

use multiplane::formats::sprites::SpriteSheet;
use multiplane::loading::Loader;
use multiplane::{Character, CharactersLayer, Layer, Rect, Scene};

use super::{ADVICE, Arguments, Framing, check_size, picture_size};
use crate::content::{Content, Data};
use crate::{Failure, terminal};

/// Loads the content, and returns it with the bounds of a picture that shows all of it.
pub(super) fn load(
    arguments: &Arguments,
    framing: Framing,
    loader: Loader<'_>,
) -> Result<(Content, Option<Rect>), Failure> {
    let Arguments { source, selection, zoom, .. } = arguments;
    let zoom = *zoom;
    let check = move |bounds| match framing {
        Framing::Whole => check_size(picture_size(bounds, zoom))
            .map(drop)
            .map_err(|excess| format!("at least {excess}")),
        _ => Ok(()),
    };
    let mut loader = loader.with_bounds_check(move |bounds| {
        check(bounds).map_err(|excess| format!("the picture would be {excess}; {ADVICE}"))
    });
    let view = match framing {
        Framing::View { center, size } => {
            Some(Rect::new(center, center).grown(size.cast() / (2.0 * zoom)))
        }
        _ => None,
    };
    let prepare = |scene: &mut Scene, data: Data<'_>| {
        selection.apply(scene, data, zoom);
        if view.is_none() {
            flatten(scene, data, arguments.confine);
        }
    };

    let mut content =
        source.open(&mut loader, view.is_some() || arguments.confine, &selection.shown)?;
    let blame = |cause: String| format!("{}: {cause}", source.map.display());
    match &mut content {
        Content::Sprite(sheet, scene) => {
            let frame = show_frame(sheet, arguments.frame.unwrap_or(0), scene).map_err(blame)?;
            return Ok((content, Some(frame)));
        }
        _ if arguments.frame.is_some() => {
            return Err(blame("--frame is for sprites; try --time".into()).into());
        }
        Content::Map(map) => prepare(&mut map.scene, Data::Map(&map.data)),
        Content::Level(level) => prepare(&mut level.scene, Data::Level(&level.data)),
        Content::Maps(..) | Content::Levels(..) => {}
    }
    let mut so_far = None;
    for place in content.request() {
        match content.load(&place, &mut loader, prepare) {
            Ok(bounds) => {
                let all = *so_far.insert(so_far.unwrap_or(bounds).union(&bounds));
                check(all).map_err(|excess| arguments.too_large(excess))?;
            }
            Err(error) if view.is_some_and(|view| !view.overlaps(&place.bounds())) => {
                terminal::warn(error)
            }
            Err(error) => return Err(error.into()),
        }
    }
    let frame = content.frame();
    Ok((content, frame))
}

/// Makes a map or a level look as its editor exports it: with no parallax, and usually with no
/// background.
fn flatten(scene: &mut Scene, data: Data<'_>, keeps_background: bool) {
    for id in scene.ids() {
        let layer = &mut scene[id];
        if layer.parallax().x != 1.0 {
            // LDtk scales a layer by its parallax.
            layer.set_offset(layer.offset().component_div(&layer.scale()));
            layer.set_scale(1.0);
        }
        layer.set_parallax(1.0);
    }
    match data {
        _ if keeps_background => {}
        Data::Level(level) if level.exports_background() => {}
        Data::Level(level) => {
            scene.set_background(None);
            if let Some(id) = level.background_layer() {
                scene[id].set_visible(false);
            }
        }
        Data::Map(_) => scene.set_background(None),
    }
}

fn show_frame(sheet: &SpriteSheet, number: usize, scene: &mut Scene) -> Result<Rect, String> {
    let last = sheet.frames().len() - 1;
    let frame = sheet
        .frames()
        .get(number)
        .ok_or_else(|| format!("there is no frame {number}: they run from 0 to {last}"))?;
    let character = Character::new(frame.tile().clone())
        .with_anchor([0.0, 0.0])
        .with_scale(frame.pixel_size().recip());
    let bounds = character.bounds(0.0);
    let layer = scene.add(CharactersLayer::new());
    scene[layer].add(character);
    Ok(bounds)
}
