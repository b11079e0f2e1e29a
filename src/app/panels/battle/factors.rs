//! A battle in factors: the two armies, and the fight round by round with its dice.

use bevy_egui::egui::{Context, RichText, ScrollArea, Ui};

use crate::app::theme::{ACCENT, CONTROL, FRIEND, MUTED};
use crate::app::widgets::{self, aside, strong};
use crate::engine::Board;
use crate::model::{Blow, Date, FactorBattle, Fortunes, Incident, Party, Province};
use crate::report::{battle, forces, words};
use crate::rules::battle::factors;

pub const WIDTH: f32 = 640.0;

/// Returns whether it was closed.
pub fn report(ctx: &Context, board: Board, date: Date, fight: &FactorBattle) -> bool {
    widgets::dialog(ctx, "battle report", WIDTH, |ui| {
        ui.label(strong(battle::factors::verdict(board, fight), 25.0).color(ACCENT));
        let stakes = (fight.stakes > 0)
            .then(|| format!("{} at stake", words::count(fight.stakes, "political point")));
        let setting = [
            words::date(board, date),
            words::sentence(forces::factors::terrain(
                board.the::<Province>(fight.province).terrain,
            )),
        ];
        let setting = setting
            .into_iter()
            .chain(fight.at_table.then(|| words::sentence(words::method(fight.method()))))
            .chain(stakes);
        ui.label(aside(setting.collect::<Vec<_>>().join(" · ")));
        show(ui, board, fight, 380.0);
        widgets::footer(ui, |ui| ui.add(widgets::gold("Carry on")).clicked())
    })
}

/// `spare` is the height of the window that the story must leave for everything else.
pub fn show(ui: &mut Ui, board: Board, fight: &FactorBattle, spare: f32) {
    ui.columns(2, |columns| {
        (0..2)
            .zip(columns)
            .for_each(|(side, ui)| _ = ui.vertical(|ui| army(ui, board, fight, side)))
    });
    if fight.story.is_empty() {
        return;
    }
    let height = (ui.ctx().viewport_rect().height() - spare).max(80.0);
    let area = ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true]);
    area.stick_to_bottom(fight.verdict.is_none()).show(ui, |ui| {
        let mut rounds = 0;
        for incident in &fight.story {
            if let Incident::Round(blows) = incident {
                rounds += 1;
                ui.label(
                    strong(format!("Round {}", (rounds - 1) % factors::ROUNDS_A_DAY + 1), 15.0)
                        .color(ACCENT),
                );
                ui.add_space(-4.0);
                ui.columns(2, |columns| {
                    blows.iter().zip(columns).for_each(|(struck, ui)| blow(ui, board, struck))
                });
                continue;
            }
            let (headline, detail) = battle::factors::incident(
                board,
                fight.parties.each_ref().map(Party::nation),
                incident,
            );
            ui.horizontal_wrapped(|ui| {
                ui.label(RichText::new(format!("{headline}.")).size(15.5));
                ui.label(aside(detail).size(14.0));
            });
        }
    });
}

fn army(ui: &mut Ui, board: Board, fight: &FactorBattle, side: usize) {
    let party = &fight.parties[side];
    ui.set_width(ui.available_width() - 10.0);
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        widgets::flag(ui, board, party.power, 14.0);
        ui.label(strong(battle::factors::party(board, party), 18.0));
        let role =
            party.plan.as_ref().filter(|_| !fight.at_table).map(|plan| plan.name.to_string());
        ui.label(aside(role.unwrap_or(["attacks", "defends"][side].into())));
    });
    ui.add_space(-4.0);
    let Fortunes { morale, shaken, lost, .. } = party.fortunes;
    ui.label(RichText::new(words::sentence(&forces::factors::troops(party.engaged))).size(15.5));
    if let Some(hosts) = factors::hosts(board, fight).filter(|_| fight.verdict.is_none()) {
        let command = hosts[side].command;
        let modifiers = factors::setting(board, fight).modifiers(
            hosts.each_ref(),
            side,
            fight.time() == (1, 0),
        );
        let dice = if modifiers.is_empty() {
            "no modifier".into()
        } else {
            words::modifiers(board, &modifiers)
        };
        ui.add_space(-4.0);
        ui.label(
            aside(format!(
                "Strategy {} · Tactics {} · Die: {dice}",
                command.strategic, command.tactical
            ))
            .size(14.0),
        );
    }
    widgets::bar(ui, (morale - shaken).0 as f32 / morale.0.max(1) as f32, FRIEND, CONTROL)
        .on_hover_text("Its morale is the average over its factors. It breaks when none is left.");
    ui.add_space(-5.0);
    ui.horizontal(|ui| {
        ui.label(
            RichText::new(format!("Morale {} of {morale}", morale - shaken))
                .size(14.5)
                .color(MUTED),
        );
        widgets::right(ui, |ui| {
            ui.label(RichText::new(format!("Lost {lost} of {}", party.engaged.total())).size(14.5))
        });
    });
}

fn blow(ui: &mut Ui, board: Board, blow: &Blow) {
    ui.horizontal(|ui| {
        widgets::die(ui, blow.roll.value, 28.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = -3.0;
            ui.label(
                RichText::new(format!(
                    "Inflicts {}, and {} morale",
                    words::count(blow.hits, "factor"),
                    blow.shock
                ))
                .size(15.5),
            )
            .on_hover_text(format!(
                "{}% of its own factors. Fractions are carried to the next round.",
                blow.percent
            ));
            ui.label(aside(words::sentence(&words::roll(board, &blow.roll))).size(13.5));
        });
    });
}
