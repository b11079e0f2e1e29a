//! The scale, animation, colours and keys.

use bevy::prelude::{KeyCode, ResMut};
use bevy_egui::egui::{Button, Context, Grid, RichText, Ui, vec2};

use crate::app::controls::{Action, REBINDABLE};
use crate::app::preferences::{Preferences, SCALES};
use crate::app::theme::WARNING;
use crate::app::widgets::{self, aside, strong};

#[derive(Default)]
pub(super) struct SettingsDialog {
    /// The action that the next key will be for.
    listening: Option<Action>,
}

fn key_name(key: KeyCode) -> String {
    let name = format!("{key:?}");
    ["Key", "Digit", "Arrow"].iter().find_map(|it| name.strip_prefix(it)).unwrap_or(&name).into()
}

impl SettingsDialog {
    fn keys(&mut self, ui: &mut Ui, preferences: &Preferences) {
        Grid::new("keys").spacing([12.0, 4.0]).min_col_width(124.0).show(ui, |ui| {
            for (place, (action, name, _)) in REBINDABLE.into_iter().enumerate() {
                let is_listening = self.listening == Some(action);
                let held = if action.takes_control() { "Ctrl+" } else { "" };
                let key = if is_listening {
                    "Press a key".into()
                } else {
                    format!("{held}{}", key_name(preferences.key(action)))
                };
                ui.label(name);
                if ui
                    .add(Button::new(key).selected(is_listening).min_size(vec2(124.0, 24.0)))
                    .clicked()
                {
                    self.listening = (!is_listening).then_some(action);
                }
                if place % 2 == 1 {
                    ui.end_row();
                }
            }
        });
    }

    /// `key` has just been pressed. Returns whether it was closed.
    pub fn show(
        &mut self,
        ctx: &Context,
        kept: &mut ResMut<Preferences>,
        key: Option<KeyCode>,
    ) -> bool {
        let mut preferences = kept.clone();
        let escaped = self.listening.is_none() && key == Some(KeyCode::Escape);
        let key = key.filter(|it| {
            !["Control", "Super", "Shift", "Alt"].iter().any(|held| key_name(*it).starts_with(held))
        });
        if let Some((action, key)) = self.listening.take_if(|_| key.is_some()).zip(key) {
            preferences.bind(action, key);
        }
        let closed = widgets::dialog(ctx, "settings", 560.0, |ui| {
            ui.label(strong("Settings", 24.0));
            widgets::scrolling(ui, 170.0, |ui| {
                ui.horizontal(|ui| {
                    ui.label("Scale").on_hover_text("As far as the window has room for.");
                    for scale in SCALES {
                        if ui
                            .add(
                                Button::new(format!("{scale}%"))
                                    .selected(preferences.scale == scale),
                            )
                            .clicked()
                        {
                            preferences.scale = scale;
                        }
                    }
                });
                ui.checkbox(&mut preferences.calm, "Less animation");
                ui.checkbox(&mut preferences.told_apart, "Colours for red-green colour blindness");
                let interruptions = &mut preferences.interruptions;
                ui.checkbox(
                    &mut interruptions.news,
                    "Stop me for briefings, the gazette and alarms",
                );
                ui.checkbox(
                    &mut interruptions.second_thoughts,
                    "Ask before the gold button gives something up",
                );
                widgets::section(ui, "Keys");
                ui.label(aside("Click one, and press its new key. An action that had that key takes the old one."));
                self.keys(ui, &preferences);
            });
            preferences
                .trouble
                .iter()
                .for_each(|it| _ = ui.label(RichText::new(it).color(WARNING)));
            widgets::footer(ui, |ui| {
                let done = ui.add(widgets::gold("Done")).clicked();
                if ui.add(widgets::plain("The usual keys")).clicked() {
                    preferences.keys.clear();
                }
                done
            })
        });
        if preferences != **kept {
            preferences.save();
            **kept = preferences;
            ctx.request_repaint();
        }
        closed || escaped
    }
}
