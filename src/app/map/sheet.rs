//! Keeps Bevy's meshes and materials in step with the scene.

use std::sync::Arc;

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, Extent3d, TextureDimension, TextureFormat};
use bevy::shader::{Shader, ShaderRef};
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};
use bevy::window::RequestRedraw;

use super::meshes::{self, Detail};
use super::modes::Mode;
use super::{MapView, Scene, Tints};
use crate::app::Step;
use crate::model::Colour;
use crate::report::picture::map_colours::Politics;
use crate::scenario::shipped;

const GROUND_SHADER: Handle<Shader> = uuid_handle!("5b0c1f0e-6f0b-4d53-9a57-1813b1a0ac01");
const INK_SHADER: Handle<Shader> = uuid_handle!("5b0c1f0e-6f0b-4d53-9a57-1813b1a0ac02");

pub(super) fn plugin(app: &mut App) {
    install_shader(app, GROUND_SHADER, "shaders/ground.wgsl");
    install_shader(app, INK_SHADER, "shaders/ink.wgsl");
    app.add_plugins((
        Material2dPlugin::<GroundMaterial>::default(),
        Material2dPlugin::<Ink>::default(),
    ))
    .init_resource::<Unsettled>()
    .add_systems(Update, redraw_sheet.in_set(Step::Draw).after(super::camera::aim));
}

pub(super) fn install_shader(app: &mut App, handle: Handle<Shader>, path: &'static str) {
    let source = String::from_utf8_lossy(shipped(path).expect("the shaders are shipped"));
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    shaders
        .insert(&handle, Shader::from_wgsl(source, path))
        .expect("a fixed handle is always valid");
}

/// The frames that the sheet's last change may still take to reach the screen.
#[derive(Resource, Default)]
pub(super) struct Unsettled(pub u8);

impl Unsettled {
    /// New meshes, pictures and pipelines take a few.
    pub const ANEW: Self = Self(4);
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct GroundMaterial {
    #[uniform(0)]
    sheet: Vec4,
    #[texture(1)]
    #[sampler(2)]
    fields: Handle<Image>,
}

impl Material2d for GroundMaterial {
    fn fragment_shader() -> ShaderRef {
        GROUND_SHADER.into()
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct Ink {
    #[uniform(0)]
    pub sheet: Vec4,
}

impl Material2d for Ink {
    fn vertex_shader() -> ShaderRef {
        INK_SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        INK_SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

/// The two meshes, and the handles that their entities hold.
#[derive(Default)]
pub(super) struct DrawnSheet {
    scene: Option<Arc<Scene>>,
    politics: Option<Politics>,
    mode: Mode,
    tints: Tints,
    detail: Detail,
    sheet: Vec4,
    entities: Option<[Entity; 2]>,
}

type SheetAssets<'w> = (
    ResMut<'w, Assets<Mesh>>,
    ResMut<'w, Assets<Image>>,
    ResMut<'w, Assets<GroundMaterial>>,
    ResMut<'w, Assets<Ink>>,
);

pub(super) fn redraw_sheet(
    mut commands: Commands,
    map: Res<MapView>,
    (mut drawn, mut unsettled): (Local<DrawnSheet>, ResMut<Unsettled>),
    (mut meshes, mut images, mut grounds, mut inks): SheetAssets,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if unsettled.0 > 0 {
        unsettled.0 -= 1;
        redraw.write(RequestRedraw);
    }
    let Some(scene) = map.scene() else {
        for part in std::mem::take(&mut *drawn).entities.into_iter().flatten() {
            commands.entity(part).despawn();
            *unsettled = Unsettled::ANEW;
        }
        return;
    };
    let chart = &*scene.chart;
    let sheet = Vec4::new(
        chart.sheet().width(),
        chart.sheet().height(),
        map.camera.pixels_per_point(),
        f32::from(chart.atlas.is_picture()),
    );
    let detail = Detail::at(map.camera.scale());
    let same_mode = std::mem::replace(&mut drawn.mode, map.mode) == map.mode;
    let old = drawn.scene.replace(scene.clone());
    let unchanged = same_mode
        && drawn.tints == map.tints
        && old.as_ref().is_some_and(|old| Arc::ptr_eq(old, &scene));
    if unchanged && (drawn.detail, drawn.sheet) == (detail, sheet) {
        return;
    }
    drawn.tints.clone_from(&map.tints);
    let tint = |id| {
        let wash = map.tints.get(&id).copied().or_else(|| map.mode.wash(&scene, id));
        wash.map(|it| Colour([it.r(), it.g(), it.b()]))
    };
    let politics = Politics::of(scene.view.board(), &chart.atlas, tint);
    let same_lines = old.as_ref().is_some_and(|old| Arc::ptr_eq(&old.chart, &scene.chart));
    let same_shapes = old.is_some_and(|old| Arc::ptr_eq(&old.chart.shapes, &chart.shapes));
    let repaint =
        !same_shapes || drawn.politics.as_ref() != Some(&politics) || drawn.sheet != sheet;
    if !repaint && same_lines && detail == drawn.detail {
        return;
    }

    let spawn = || [(); 2].map(|()| commands.spawn((NoFrustumCulling, super::cache::SHEET)).id());
    let [ground, ink] = *drawn.entities.get_or_insert_with(spawn);
    commands.entity(ink).insert((
        Mesh2d(meshes.add(meshes::ink(&politics, chart, detail))),
        MeshMaterial2d(inks.add(Ink { sheet })),
    ));
    if repaint {
        let frontiers =
            chart.atlas.geometry.borders.iter().filter(|it| politics.frontier(it).is_some());
        let picture =
            chart.shapes.fields.with_frontiers(frontiers.flat_map(|it| &it.lines)).picture;
        let size =
            Extent3d { width: picture.width(), height: picture.height(), depth_or_array_layers: 1 };
        let format = TextureFormat::Rgba8Unorm;
        let usage = RenderAssetUsages::RENDER_WORLD;
        let fields =
            images.add(Image::new(size, TextureDimension::D2, picture.into_raw(), format, usage));
        let material = MeshMaterial2d(grounds.add(GroundMaterial { sheet, fields }));
        commands
            .entity(ground)
            .insert((Mesh2d(meshes.add(meshes::ground(&politics, chart))), material));
    }
    (drawn.politics, drawn.detail, drawn.sheet, *unsettled) =
        (Some(politics), detail, sheet, Unsettled::ANEW);
    redraw.write(RequestRedraw);
}
