//! A map that has not been written yet.

use bevy_egui::egui::{
    self, Align2, Color32, ColorImage, Mesh, Painter, Pos2, Rect, Sense, Shape, Stroke,
    TextureHandle, Ui, emath::TSTransform, pos2, vec2,
};
use geo::{Contains, Coord, LineString, Polygon, TriangulateEarcut};

use super::source::Drawn;
use crate::app::theme::{self, FRIEND, INK, PAPER};
use crate::app::widgets::{aside, strong};
use crate::report::words;
use crate::scenario::recipe::{Recipe, wash_for};
use crate::scenario::survey::NewMap;

const ROAD: Color32 = Color32::from_rgb(0x8A, 0x5A, 0x2B);
const SCENERY: Color32 = Color32::from_rgb(0xD8, 0xD0, 0xBA);
const MOST_NOTES: usize = 300;

pub(super) struct Preview {
    pub map: NewMap,
    pub properties: Vec<String>,
    /// Each shape in kilometres, with its place in the map's list unless it is scenery.
    meshes: Vec<(Option<usize>, Mesh)>,
    picture: Option<ColorImage>,
    texture: Option<TextureHandle>,
}

/// North is up on the screen.
fn flipped(at: Coord) -> Pos2 {
    pos2(at.x as f32, -at.y as f32)
}

pub(super) fn mesh(patches: impl Iterator<Item = Polygon>, place: fn(Coord) -> Pos2) -> Mesh {
    let mut mesh = Mesh::default();
    for triangles in patches.map(|patch| patch.earcut_triangles_raw()) {
        let first = mesh.vertices.len();
        mesh.indices.extend(triangles.triangle_indices.iter().map(|it| (first + it) as u32));
        for at in triangles.vertices.chunks_exact(2) {
            mesh.colored_vertex(place(Coord { x: at[0], y: at[1] }), PAPER);
        }
    }
    mesh
}

pub(super) fn paint_mesh(painter: &Painter, mesh: &Mesh, view: TSTransform, fill: Color32) {
    let mut mesh = mesh.clone();
    for vertex in &mut mesh.vertices {
        vertex.pos = view * vertex.pos;
        vertex.color = fill;
    }
    painter.add(mesh);
}

/// Writes a name beside a dot, unless another is in the way. Returns whether it did.
pub(super) fn paint_name(painter: &Painter, at: Pos2, name: &str, taken: &mut Vec<Rect>) -> bool {
    let galley = painter.layout_no_wrap(name.into(), theme::regular(15.0), INK);
    let mut room = Align2::LEFT_CENTER.anchor_size(at + vec2(7.0, 0.0), galley.size());
    if room.right() > painter.clip_rect().right() {
        room = Align2::RIGHT_CENTER.anchor_size(at - vec2(7.0, 0.0), galley.size());
    }
    let is_free = taken.iter().all(|other| !other.intersects(room.expand2(vec2(8.0, 0.0))));
    if is_free {
        painter.galley(room.min, galley, INK);
        taken.push(room);
    }
    is_free
}

impl Preview {
    pub fn of((map, properties): Drawn) -> Self {
        let shapes = map.atlas.geometry.shapes.iter();
        let place = |id: &str| map.places.iter().position(|place| place.id == id);
        let meshes =
            shapes.map(|shape| (place(&shape.id), mesh(shape.outlines(), flipped))).collect();
        let picture =
            image::load_from_memory(&map.atlas.relief).ok().filter(|_| map.atlas.is_picture());
        let picture = picture.map(|picture| {
            let small = picture.thumbnail(1600, 1600).into_rgb8();
            ColorImage::from_rgb([small.width() as usize, small.height() as usize], &small)
        });
        Self { map, properties, meshes, picture, texture: None }
    }

    pub fn notes(&self, ui: &mut Ui) {
        let NewMap { places, atlas, notes, .. } = &self.map;
        let (width, height) = atlas.plan.frame.kilometres;
        let kind = if atlas.is_grid() { "square" } else { "province" };
        ui.label(strong(
            format!("{}, on a sheet of {width} by {height} km", words::count(places.len(), kind)),
            18.0,
        ));
        notes.iter().take(MOST_NOTES).for_each(|note| _ = ui.label(note.to_string()));
        if notes.len() > MOST_NOTES {
            ui.label(format!("And {} more.", notes.len() - MOST_NOTES));
        }
        ui.label(aside("Nothing has been written yet. Towns, roads and borders can all be changed later, in the editor."));
    }

    fn paint_land(
        &mut self,
        painter: &Painter,
        view: TSTransform,
        sheet: Rect,
        washes: &[Option<Color32>],
    ) {
        if let Some(picture) = self.picture.take() {
            self.texture =
                Some(painter.ctx().load_texture("picture", picture, egui::TextureOptions::LINEAR));
        }
        if let Some(texture) = &self.texture {
            painter.image(
                texture.id(),
                sheet,
                Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                Color32::WHITE,
            );
            return;
        }
        for (place, mesh) in &self.meshes {
            paint_mesh(
                painter,
                mesh,
                view,
                place.map_or(SCENERY, |it| washes[it].unwrap_or(PAPER)),
            );
        }
    }

    /// With the sides' land in their colours, if they are given. Returns a place that is clicked.
    pub fn show(&mut self, window: &mut Ui, rect: Rect, sides: Option<&Recipe>) -> Option<usize> {
        let painter = window.painter_at(rect);
        let (width, height) = self.map.atlas.plan.frame.kilometres;
        let size = vec2(width.into(), height.into());
        let view =
            TSTransform::new(rect.center().to_vec2(), (rect.shrink(16.0).size() / size).min_elem());
        let sheet = Rect::from_center_size(rect.center(), size * view.scaling);
        let mut washes = vec![None; self.map.places.len()];
        for (power, share) in sides.iter().flat_map(|it| it.powers.iter().zip(it.shares(&self.map)))
        {
            let wash = Some(theme::colour(wash_for(power.colour)));
            share.into_iter().chain([power.home]).for_each(|place| washes[place] = wash);
        }
        painter.rect_filled(rect, 0.0, theme::RAISED);
        painter.rect_filled(sheet, 0.0, theme::SEA);
        self.paint_land(&painter, view, sheet, &washes);

        let NewMap { atlas, places, .. } = &self.map;
        let geometry = &atlas.geometry;
        let draw = |line: &LineString, stroke| {
            painter.add(Shape::line(line.coords().map(|at| view * flipped(*at)).collect(), stroke));
        };
        let borders = geometry
            .borders
            .iter()
            .flat_map(|border| &border.lines)
            .filter(|_| !atlas.is_picture());
        borders.for_each(|line| draw(&line.0, Stroke::new(0.7, theme::thinned(INK, 0.45))));
        geometry.rivers.iter().for_each(|river| draw(&river.line.0, Stroke::new(1.0, FRIEND)));
        geometry.coast.iter().for_each(|line| draw(&line.0, Stroke::new(0.8, INK)));
        atlas.roads().iter().for_each(|(_, line)| draw(&line.0, Stroke::new(1.8, ROAD)));
        let spot = |place: usize| view * flipped(places[place].at.into());
        for (one, other) in &atlas.plan.straits {
            let ends = [one, other].map(|id| places.iter().position(|it| it.id == ***id).map(spot));
            let ends: Vec<_> = ends.into_iter().flatten().collect();
            painter.extend(Shape::dashed_line(&ends, Stroke::new(1.8, FRIEND), 6.0, 4.0));
        }
        let mut taken = Vec::new();
        for place in (0..places.len()).filter(|_| !atlas.is_grid()) {
            painter.circle(spot(place), 3.0, PAPER, Stroke::new(1.2, INK));
            paint_name(&painter, spot(place), &places[place].name, &mut taken);
        }
        for power in sides.iter().flat_map(|recipe| &recipe.powers) {
            painter.circle(
                spot(power.home),
                7.0,
                theme::colour(power.colour),
                Stroke::new(1.5, PAPER),
            );
        }

        let clicked = window.allocate_rect(rect, Sense::click());
        let at = view.inverse() * clicked.interact_pointer_pos().filter(|_| clicked.clicked())?;
        let at = Coord { x: f64::from(at.x), y: f64::from(-at.y) };
        let shape =
            geometry.shapes.iter().find(|shape| shape.outlines().any(|it| it.contains(&at)))?;
        places.iter().position(|place| place.id == shape.id)
    }
}
