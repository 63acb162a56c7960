//! Emits a layer's characters for one view. Their shadows are the same sprites, drawn again.

use nalgebra_glm::DVec2;

use super::CharactersLayer;
use super::culler::Culler;
use super::kept_looks::KeptLooks;
use super::look::Look;
use super::look_table::{Snapping, Terms};
use super::packer::{Packer, Packing};
use super::pipeline::{ADDS, CHARACTERS, CharacterUniforms, EFFECTS, LINEAR, STYLED};
use super::view::CharactersView;
use crate::art::MapKinds;
use crate::base::{Result, math};
use crate::gpu::{
    Blend, DrawCall, Filter, Geometry, LayerDraws, Runs, TemplateTable, TextureSource,
};
use crate::layer::sprite::{ArtTable, Sort, Sprite, SpriteStream, add_call};
use crate::layer::{DrawInput, EmitContext, LayerView};

/// Working memory that all layers of characters share.
#[derive(Default)]
struct Scratch {
    packer: Packer,
    runs: Runs,
}

/// The state that a renderer keeps for one layer of characters.
#[derive(Default)]
pub(super) struct Kept {
    pub looks: KeptLooks,
    stream: SpriteStream<Sprite>,
}

pub(super) fn emit(
    layer: &CharactersLayer,
    input @ &DrawInput { view, material, link, .. }: &DrawInput<'_>,
    draws: &mut LayerDraws,
    EmitContext { assets, scratch, gpu, .. }: &mut EmitContext<'_>,
) -> Result<()> {
    if layer.is_empty() {
        return Ok(());
    }
    let Scratch { packer, runs } = scratch.get_or_default();
    let Kept { looks, stream } = draws.state.get_or_default();
    let crowd = CharactersView::new(layer, view, link);
    let projector = layer.shadows.map(|shadows| shadows.projector(view));
    let silhouettes = match link {
        Some(link) => link.shadows.map(|(_, silhouettes)| silhouettes),
        None => layer.shadows.map(|shadows| shadows.silhouettes(view, material.tint[3])),
    };
    let margin = silhouettes.map_or(0, |silhouettes| silhouettes.margin());
    let culler = Culler::new(&crowd, projector.as_ref(), margin);
    let terms = Terms {
        trim: material.trim(),
        has_shadows: projector.is_some(),
        sorts_by_feet: crowd.order.sort == Sort::Feet,
        snapping: snapping_of(view),
        ..Terms::default()
    };
    looks.follow(&layer.store, terms, assets);
    let packing = Packing { culler: &culler, kept: looks, assets, sprites: stream.next() };
    let any = packer.pack(packing, &mut draws.depth_runs);
    let upload = &mut assets.upload_to(&mut draws.textures, *gpu);
    let layer_data = looks.upload(any.has(Look::HAS_RECORD), upload)?;
    let sprites = stream.send(draws.id, *gpu)?;
    if sprites.is_empty() {
        return Ok(());
    }

    draws.origin = crowd.origin;
    let uniforms = CharacterUniforms {
        shadow_light: projector
            .as_ref()
            .map(|projector| projector.uniform(crowd.origin))
            .unwrap_or_default(),
        elapsed: looks.table.clock.elapsed(assets.time),
        snap_unit: view.snap_unit().unwrap_or(0.0) as f32,
    };
    let geometry = Geometry::Instanced {
        quads_each: Sprite::PER_INSTANCE,
        words_each: Sprite::LAYOUT.words_each,
    };
    let mut call =
        DrawCall::new(&CHARACTERS, &uniforms, geometry, 0..sprites.len() as u32, *material);
    call.layer_data = layer_data;
    call.features = STYLED.when(any.has(Look::HAS_RECORD));
    if any.has(Look::CASTS_SHADOW) {
        draws.calls.push(DrawCall { material: material.for_silhouettes(), ..call });
        draws.shadows = silhouettes;
    }
    if any.has(Look::HAS_EFFECTS) {
        call.features = call.features
            | EFFECTS
            | LINEAR.when(material.sampler.filter != Filter::Nearest)
            | ADDS.when(layer.settings.blend == Blend::Normal);
        let palettes = layer.palettes.as_ref().map(|image| assets.whole_image(image, *gpu));
        call.lookup = palettes.transpose()?.map(TextureSource::Texture);
    }

    let bounds = sprites.iter().map(|sprite| {
        let look = Look(sprite.word);
        let table = &looks.table.art;
        let lift = view.snapped_offset(DVec2::new(0.0, look.lift(table)));
        culler.bounds(look, table, &assets.templates).moved(math::to_f64(sprite.position) - lift)
    });
    add_call(&call, bounds, crowd.origin, input, runs, &mut draws.calls, &mut draws.run_bounds);
    let tallest = input.is_lit_at_feet(&layer.settings, terms.sorts_by_feet).then(|| {
        let art = &looks.table.art;
        let styled = if any.has(Look::HAS_RECORD) { sprites } else { &[] };
        styled
            .iter()
            .map(|sprite| Look(sprite.word).height_bound(art))
            .fold(art.tallest(), f64::max)
    });
    if any.has(Look::AFFECTS_LIGHT) {
        let all = sprites.iter().map(|sprite| Look(sprite.word));
        let mut marked = all.filter(|look| look.has(Look::AFFECTS_LIGHT));
        let table = &looks.table;
        let maps = maps_of(marked.clone(), &table.art, &assets.templates);
        draws.has_glow = table.any_glow && marked.any(|look| look.glows(&table.art));
        draws.use_maps(maps);
    }
    if let Some(tallest) = tallest {
        draws.light_at_feet(tallest);
    }
    Ok(())
}

/// The kinds of map that any of these looks has.
fn maps_of(
    looks: impl Iterator<Item = Look>,
    table: &ArtTable,
    templates: &TemplateTable,
) -> MapKinds {
    let mut maps = MapKinds::NONE;
    for look in looks {
        maps |= look.maps(table, templates);
        if maps == table.any_maps() {
            break;
        }
    }
    maps
}

fn snapping_of(view: &LayerView) -> Snapping {
    match view.snap_density() {
        None => Snapping::None,
        Some(density) if density == density.map(math::round) => Snapping::BetweenTexels,
        Some(_) => Snapping::Any,
    }
}
