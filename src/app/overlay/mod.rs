//! Dialogs that can lie over any screen: the rules, and the settings. While one is open, it has the keys.

mod rules;
mod settings;

use bevy::prelude::*;
use bevy_egui::egui::{self, Context};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::controls::{Action, Keys, Muted};
use super::map::MapView;
use super::preferences::Preferences;
use super::{Pass, Screen};
use rules::RulesDialog;
use settings::SettingsDialog;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(Pass::Over));
}

#[derive(Clone, Copy, Default)]
pub enum Wanted {
    #[default]
    Rules,
    Settings,
}

enum Open {
    Rules(RulesDialog),
    Settings(SettingsDialog),
}

pub fn open(ctx: &Context, wanted: Wanted) {
    ctx.data_mut(|data| data.insert_temp(egui::Id::NULL, wanted));
}

fn show(
    mut contexts: EguiContexts,
    (mut open, mut preferences, mut muted): (
        Local<Option<Open>>,
        ResMut<Preferences>,
        ResMut<Muted>,
    ),
    (map, screen): (Res<MapView>, Res<State<Screen>>),
    (keys, pressed): (Single<&Keys>, Res<ButtonInput<KeyCode>>),
) -> Result {
    let ctx = &*contexts.ctx_mut()?;
    let asked = keys
        .just_pressed(&Action::Rules)
        .then_some(Wanted::Rules)
        .filter(|_| **screen != Screen::Menu);
    let key = pressed.get_just_pressed().next().copied();
    let closed = match &mut *open {
        Some(Open::Rules(dialog)) => {
            dialog.show(ctx)
                || key == Some(KeyCode::Escape)
                || key == Some(preferences.key(Action::Rules))
        }
        Some(Open::Settings(dialog)) => dialog.show(ctx, &mut preferences, key),
        None => false,
    };
    let wanted = ctx.data_mut(|data| data.remove_temp(egui::Id::NULL)).or(asked);
    if closed || wanted.is_some() {
        *open = wanted.and_then(|wanted| match wanted {
            Wanted::Rules => map.scene().map(|scene| Open::Rules(RulesDialog::new(&scene.view))),
            Wanted::Settings => Some(Open::Settings(default())),
        });
        ctx.request_repaint();
    }
    // The key that closes it must not go on to act on the screen beneath.
    muted.0 = open.is_some() || (muted.0 && pressed.get_pressed().next().is_some());
    Ok(())
}
