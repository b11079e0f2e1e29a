//! Keys and the wheel, as named actions.

use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};
use leafwing_input_manager::buttonlike::ButtonValue;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::updating::CentralInputStore;
use leafwing_input_manager::prelude::*;

#[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
}

pub type Keys = ActionState<Action>;

pub(super) fn plugin(app: &mut App) {
    let between = (InputManagerSystem::Unify, InputManagerSystem::Update);
    app.add_plugins(InputManagerPlugin::<Action>::default())
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn(bindings()))
        .add_systems(PreUpdate, sift_keys.after(between.0).before(between.1))
        .add_systems(
            PreUpdate,
            hush_modifiers
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        );
}

fn bindings() -> InputMap<Action> {
    use {Action::*, KeyCode::*};
    let keys = InputMap::new([
        (PanUp, KeyW),
        (PanUp, ArrowUp),
        (PanDown, KeyS),
        (PanDown, ArrowDown),
        (PanLeft, KeyA),
        (PanLeft, ArrowLeft),
        (PanRight, KeyD),
        (PanRight, ArrowRight),
        (Action::ZoomIn, Equal),
        (Action::ZoomOut, Minus),
        (WholeMap, Home),
        (NextPiece, Tab),
        (Confirm, Enter),
        (Confirm, NumpadEnter),
        (Cancel, Escape),
        (PlayPause, Space),
        (StepBack, ArrowLeft),
        (StepOn, ArrowRight),
    ]);
    let chords = [(Action::Undo, KeyZ), (Redo, KeyY), (Save, KeyS)];
    let modifiers = [ModifierKey::Control, ModifierKey::Super];
    let chords = modifiers.into_iter().flat_map(|held| {
        chords.map(|(action, key)| (action, ButtonlikeChord::modified(held, key)))
    });
    keys.with_multiple(chords).with_axis(Zoom, MouseScrollAxis::Y)
}

/// A key tapped and let go within one slow frame still counts, as does the modifier that was held
/// for it. One typed into a field does not.
fn sift_keys(
    keys: Res<ButtonInput<KeyCode>>,
    egui: Res<EguiWantsInput>,
    mut store: ResMut<CentralInputStore>,
) {
    use KeyCode::{ControlLeft, ControlRight, SuperLeft, SuperRight};
    let is_modifier =
        |key: &&KeyCode| matches!(key, ControlLeft | ControlRight | SuperLeft | SuperRight);
    let let_go = keys.get_just_released().filter(is_modifier);
    for &key in keys.get_just_pressed().chain(keys.get_pressed()).chain(let_go) {
        let counts =
            !egui.wants_keyboard_input() || matches!(key, KeyCode::Escape | KeyCode::Enter);
        store.update_buttonlike(key, ButtonValue::from_pressed(counts));
    }
}

/// `bevy_egui` reports the modifier keys every frame, and any report has egui draw another.
fn hush_modifiers(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, *now) != *now,
        _ => true,
    });
}
