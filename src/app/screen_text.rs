//! Lets a script read the window. If `BIVOUAC_SCREEN_TEXT` names a file, every frame rewrites it
//! with each piece of text on screen and where it is, as JSON. The window's own test uses it.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, LayerId, Shape};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use serde_json::{Value, json};

use super::Pass;
use super::map::MapView;
use crate::model::Province;

#[derive(Resource)]
struct Transcript(PathBuf);

pub(super) fn plugin(app: &mut App) {
    if let Some(path) = std::env::var_os("BIVOUAC_SCREEN_TEXT") {
        app.insert_resource(Transcript(path.into()));
        app.add_systems(EguiPrimaryContextPass, transcribe.in_set(Pass::End));
    }
}

fn transcribe(mut contexts: EguiContexts, file: Res<Transcript>, map: Res<MapView>) -> Result {
    let ctx = contexts.ctx_mut()?;
    let scale = ctx.pixels_per_point();
    let pixels =
        |point: egui::Pos2| [point.x, point.y].map(|points| (points * scale).round() as i32);
    let mut layers: Vec<_> = ctx.memory(|memory| memory.layer_ids().collect());
    layers.retain(|layer| *layer != LayerId::background());
    layers.insert(0, LayerId::background());

    let mut texts = Vec::new();
    ctx.graphics(|graphics| {
        for entry in layers
            .iter()
            .filter_map(|layer| graphics.get(*layer))
            .flat_map(|list| list.all_entries())
        {
            let Shape::Text(text) = &entry.shape else { continue };
            let middle = text.visual_bounding_rect().center();
            // A halo is the same text again, recoloured.
            if entry.clip_rect.contains(middle) && text.override_text_color.is_none() {
                texts.push(json!({ "text": text.galley.text(), "at": pixels(middle) }));
            }
        }
    });
    let provinces = map.scene().into_iter().flat_map(|scene| {
        let board = scene.view.board();
        let spot = |id| json!({ "text": board.name(id), "at": pixels(map.camera.to_screen(scene.anchor(id))) });
        board.ids::<Province>().map(spot).collect::<Vec<_>>()
    });
    let frame = json!({
        "frame": ctx.cumulative_frame_nr(),

        "texts": texts,
        "provinces": provinces.collect::<Value>(),
    });
    let draft = file.0.with_extension("draft");
    std::fs::write(&draft, frame.to_string())?;
    Ok(std::fs::rename(draft, &file.0)?)
}
