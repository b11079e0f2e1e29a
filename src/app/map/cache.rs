//! Bevy's two cameras. One prints the sheet's meshes on a picture, only when it must; the other shows that
//! picture in the window. Without a graphics card, the meshes would be most of a frame.

use bevy::asset::uuid_handle;
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{RenderTarget, Viewport};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, TextureFormat};
use bevy::shader::{Shader, ShaderRef};
use bevy::sprite_render::{Material2d, Material2dPlugin};
use bevy_egui::{EguiGlobalSettings, PrimaryEguiContext};

use super::MapView;
use super::sheet::{self, Unsettled};
use crate::app::Step;
use crate::app::theme::FRAME;

/// What is printed is on this layer.
pub(super) const SHEET: RenderLayers = RenderLayers::layer(1);
const SHADER: Handle<Shader> = uuid_handle!("5b0c1f0e-6f0b-4d53-9a57-1813b1a0ac03");
/// The pixels that are printed beyond each edge of the window once the map is being panned.
const MARGIN: u32 = 200;
/// Bevy's own shaders load during the first frames, so nothing printed in those is kept.
const FIRST_FRAMES: u32 = 30;

pub(super) fn plugin(app: &mut App) {
    sheet::install_shader(app, SHADER, "shaders/print.wgsl");
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    app.insert_resource(ClearColor(Color::srgb_u8(FRAME.r(), FRAME.g(), FRAME.b())))
        .add_plugins(Material2dPlugin::<Print>::default())
        .add_systems(Startup, set_up)
        .add_systems(Update, print.in_set(Step::Draw).after(sheet::redraw_sheet));
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Print {
    #[texture(0)]
    picture: Handle<Image>,
}

impl Material2d for Print {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

/// On the camera that prints: what the picture now holds.
#[derive(Component, Default)]
struct MapCache {
    /// In pixels.
    window: UVec2,
    margin: u32,
    /// In kilometres.
    centre: Vec2,
    pixels_per_km: f32,
}

/// On what shows the picture.
#[derive(Component)]
struct CachedQuad;

fn set_up(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) {
    // The lines are soft-edged already, and multisampling is slow without a graphics card.
    let plain = (Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled);
    let resting = Camera { order: -1, is_active: false, ..default() };
    commands.spawn((plain.clone(), PrimaryEguiContext));
    commands.spawn((plain, resting, SHEET, MapCache::default()));
    commands.spawn((CachedQuad, Mesh2d(meshes.add(Rectangle::new(1.0, 1.0)))));
}

type Lens<'a> = (Entity, &'a mut MapCache, &'a mut Camera, &'a mut Transform);

fn print(
    mut commands: Commands,
    (map, mut unsettled, frames): (Res<MapView>, ResMut<Unsettled>, Res<FrameCount>),
    window: Single<&Window>,
    lens: Single<Lens, Without<CachedQuad>>,
    quad: Single<(Entity, &mut Transform), With<CachedQuad>>,
    (mut images, mut prints): (ResMut<Assets<Image>>, ResMut<Assets<Print>>),
) {
    let ((lens, mut cache, mut camera, mut aim), (quad, mut hex_terrain)) =
        (lens.into_inner(), quad.into_inner());
    let pixels = window.physical_size().max(UVec2::ONE);
    let centre = map.camera.centre();
    let centre = Vec2::new(centre.x, centre.y);
    let whole = pixels + 2 * MARGIN;
    let pixels_per_km = map.camera.scale() * map.camera.pixels_per_point();
    if pixels != cache.window {
        let blank =
            Image::new_target_texture(whole.x, whole.y, TextureFormat::Rgba8UnormSrgb, None);
        let picture = images.add(blank);
        *unsettled = Unsettled::ANEW;
        commands.entity(lens).insert(RenderTarget::Image(picture.clone().into()));
        commands.entity(quad).insert(MeshMaterial2d(prints.add(Print { picture })));
    }

    let is_outdated = unsettled.0 > 0
        || frames.0 < FIRST_FRAMES
        || (pixels, pixels_per_km) != (cache.window, cache.pixels_per_km);
    let drift = ((centre - cache.centre) * pixels_per_km).round().abs().max_element();
    camera.is_active = is_outdated || drift > cache.margin as f32;
    if camera.is_active {
        let margin = if is_outdated { 0 } else { MARGIN };
        *cache = MapCache { window: pixels, margin, centre, pixels_per_km };
        camera.viewport = Some(Viewport {
            physical_position: UVec2::splat(MARGIN - margin),
            physical_size: pixels + 2 * margin,
            ..default()
        });
        let km_per_pixel = if pixels_per_km > 0.0 { pixels_per_km.recip() } else { 1.0 };
        let flat = Projection::Orthographic(OrthographicProjection {
            scale: km_per_pixel,
            ..OrthographicProjection::default_2d()
        });
        commands.entity(lens).insert(flat);
        aim.translation = centre.extend(0.0);
    }
    // By whole pixels, so that it stays sharp.
    let shift = ((cache.centre - centre) * pixels_per_km).round();
    let density = window.scale_factor();
    *hex_terrain = Transform::from_translation((shift / density).extend(0.0))
        .with_scale((whole.as_vec2() / density).extend(1.0));
}
