//! Keys and the wheel, as named actions.

use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};
use leafwing_input_manager::buttonlike::ButtonValue;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::updating::CentralInputStore;
use leafwing_input_manager::prelude::*;
use serde::{Deserialize, Serialize};

use super::preferences::Preferences;

#[derive(
    Actionlike,
    Reflect,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
pub enum Action {
    PanUp,
    PanDown,
    PanLeft,
    PanRight,
    #[actionlike(Axis)]
    Zoom,
    ZoomIn,
    ZoomOut,
    WholeMap,
    NextPiece,
    Confirm,
    Cancel,
    Undo,
    Redo,
    Save,
    PlayPause,
    StepBack,
    StepOn,
    Rules,
}

/// Each with its name and its usual key.
pub const REBINDABLE: [(Action, &str, KeyCode); 17] = [
    (Action::PanUp, "Pan up", KeyCode::KeyW),
    (Action::PanDown, "Pan down", KeyCode::KeyS),
    (Action::PanLeft, "Pan left", KeyCode::KeyA),
    (Action::PanRight, "Pan right", KeyCode::KeyD),
    (Action::ZoomIn, "Zoom in", KeyCode::Equal),
    (Action::ZoomOut, "Zoom out", KeyCode::Minus),
    (Action::WholeMap, "Whole map", KeyCode::Home),
    (Action::NextPiece, "Next piece", KeyCode::Tab),
    (Action::Confirm, "Gold button", KeyCode::Enter),
    (Action::Cancel, "Cancel", KeyCode::Escape),
    (Action::Undo, "Undo", KeyCode::KeyZ),
    (Action::Redo, "Redo", KeyCode::KeyY),
    (Action::StepBack, "Step back", KeyCode::ArrowLeft),
    (Action::StepOn, "Step on", KeyCode::ArrowRight),
    (Action::PlayPause, "Play or pause", KeyCode::Space),
    (Action::Save, "Save a copy", KeyCode::KeyS),
    (Action::Rules, "Rules", KeyCode::F1),
];

impl Action {
    /// Whether its key goes with Ctrl, or Command.
    pub fn takes_control(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::Save)
    }
}

/// No key does its action.
#[derive(Resource, Default)]
pub struct Muted(pub bool);

pub type Keys = ActionState<Action>;

pub(super) fn plugin(app: &mut App) {
    let between = (InputManagerSystem::Unify, InputManagerSystem::Update);
    app.add_plugins(InputManagerPlugin::<Action>::default())
        .add_systems(Startup, |mut commands: Commands| {
            _ = commands.spawn(InputMap::<Action>::default())
        })
        .init_resource::<Muted>()
        .add_systems(Update, bind.run_if(resource_changed::<Preferences>))
        .add_systems(PreUpdate, sift_keys.after(between.0).before(between.1))
        .add_systems(
            PreUpdate,
            hush_modifiers
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        );
}

fn bind(preferences: Res<Preferences>, mut map: Single<&mut InputMap<Action>>) {
    use {Action::*, KeyCode::*};
    let chosen = REBINDABLE.map(|(action, ..)| (action, preferences.key(action)));
    // The arrows share their work with stepping, and give way to any other action.
    let is_free = |key| chosen.iter().all(|it| it.1 != key || matches!(it.0, StepBack | StepOn));
    let seconds = [
        (PanUp, ArrowUp),
        (PanDown, ArrowDown),
        (PanLeft, ArrowLeft),
        (PanRight, ArrowRight),
        (Confirm, NumpadEnter),
    ];
    let bare = chosen.into_iter().filter(|it| !it.0.takes_control());
    let keys = InputMap::new(bare.chain(seconds.into_iter().filter(|it| is_free(it.1))));
    let chords = [ModifierKey::Control, ModifierKey::Super].into_iter().flat_map(|held| {
        let chords = chosen.into_iter().filter(|it| it.0.takes_control());
        chords.map(move |(action, key)| (action, ButtonlikeChord::modified(held, key)))
    });
    **map = keys.with_multiple(chords).with_axis(Zoom, MouseScrollAxis::Y);
}

/// A key tapped and let go within one slow frame still counts, as does the modifier that was held
/// for it. One typed into a field does not.
fn sift_keys(
    keys: Res<ButtonInput<KeyCode>>,
    (egui, muted): (Res<EguiWantsInput>, Res<Muted>),
    mut store: ResMut<CentralInputStore>,
) {
    use KeyCode::{ControlLeft, ControlRight, SuperLeft, SuperRight};
    let is_modifier =
        |key: &&KeyCode| matches!(key, ControlLeft | ControlRight | SuperLeft | SuperRight);
    let let_go = keys.get_just_released().filter(is_modifier);
    for &key in keys.get_just_pressed().chain(keys.get_pressed()).chain(let_go) {
        let counts =
            !egui.wants_keyboard_input() || matches!(key, KeyCode::Escape | KeyCode::Enter);
        store.update_buttonlike(key, ButtonValue::from_pressed(counts && !muted.0));
    }
}

/// `bevy_egui` reports the modifier keys every frame, and any report has egui draw another.
fn hush_modifiers(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, *now) != *now,
        _ => true,
    });
}
