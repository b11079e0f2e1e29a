//! Edits to the scenario's files while its game is being played.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{self, Align2, Context, Rect, Ui, vec2};

use super::Session;
use crate::app::Launch;
use crate::app::panels::faults;
use crate::app::source::Source;
use crate::app::theme::{self, WARNING};
use crate::app::widgets::{self, Notice, aside, strong};
use crate::engine::Revised;
use crate::model::{Edition, Viewer};
use crate::scenario::Scenario;

pub struct Edits {
    /// A new game follows its files. A loaded one keeps its own copy until told otherwise.
    following: bool,
    /// The reading of the files that was last looked at.
    seen: Option<u64>,
    offer: Option<Offer>,
}

#[derive(Clone, Copy)]
enum Offer {
    Follow,
    Restart(Revised),
}

impl Edits {
    pub fn new(following: bool) -> Self {
        Self { following, seen: None, offer: None }
    }
}

pub fn take_in(mut session: ResMut<Session>, source: Res<Source>) {
    let Some(scenario) = source.scenario() else { return };
    if session.edits.seen.replace(source.readings) == Some(source.readings) {
        return;
    }
    let session = &mut *session;
    let record = session.game.record();
    if !session.edits.following {
        let edition = *session.game.view(Viewer::Public).board().global::<Edition>();
        session.edits.offer = (*record.files(edition) != scenario.files).then_some(Offer::Follow);
        return;
    }
    let opening = scenario.opening(&record.header.options);
    match session.game.revise(&scenario.files, &opening) {
        Ok(revised) => {
            session.edits.offer = revised.needs_restart.then_some(Offer::Restart(revised))
        }
        Err(cause) => {
            session.notice =
                Some(Notice::Trouble(format!("The edit could not be applied: {cause}")))
        }
    }
    session.catch_up();
}

/// Over the top of the map: what is wrong with the files, or what they offer.
pub fn banner(ctx: &Context, map: Rect, session: &mut Session, source: &Source) -> Option<Launch> {
    let faults = source.faults().filter(|_| session.edits.following);
    let unwatched = source.unwatched.as_ref().filter(|_| session.edits.following);
    let offer = session.edits.offer.zip(source.scenario());
    if faults.is_none() && unwatched.is_none() && offer.is_none() {
        return None;
    }
    let area =
        egui::Area::new("edits".into()).order(egui::Order::Foreground).pivot(Align2::CENTER_TOP);
    let shown = area.fixed_pos(map.center_top() + vec2(0.0, 10.0)).show(ctx, |ui| {
        theme::card().inner_margin(12).show(ui, |ui| {
            ui.set_width(560.0);
            if let Some(cause) = unwatched {
                ui.label(
                    aside(format!("Saved changes to the scenario will not be noticed: {cause}"))
                        .color(WARNING),
                );
            }
            if let Some(found) = faults {
                ui.label(strong("The scenario’s files have faults", 18.0));
                ui.label(aside("The game carries on under the last good copy."));
                faults::show(ui, found);
            }
            offer.and_then(|(offer, scenario)| propose(ui, offer, scenario, session))
        })
    });
    shown.inner.inner
}

fn propose(
    ui: &mut Ui,
    offer: Offer,
    scenario: &Scenario,
    session: &mut Session,
) -> Option<Launch> {
    let (title, detail, accept) = match offer {
        Offer::Follow => (
            "The scenario’s files have changed",
            "This game is playing under its own saved copy.",
            "Follow the files",
        ),
        Offer::Restart(Revised { applied, .. }) => {
            let detail = match applied {
                true => "Names, numbers and shapes have been applied. The rest needs a new game.",
                false => {
                    "Pieces, places, seats or grades were added, removed or reordered, so nothing can be applied to this game."
                }
            };
            ("The set-up or sequence has changed", detail, "Restart")
        }
    };
    ui.label(strong(title, 18.0));
    ui.label(aside(detail));
    let (accepted, declined) = widgets::footer(ui, |ui| {
        (ui.add(widgets::gold(accept)).clicked(), ui.add(widgets::plain("Not now")).clicked())
    });
    if declined {
        session.edits.offer = None;
    }
    match offer {
        _ if !accepted => None,
        Offer::Follow => {
            session.edits = Edits::new(true);
            None
        }
        Offer::Restart(_) => {
            let header = &session.game.record().header;
            let mut settings = header.options.clone();
            settings.retain(|id, _| scenario.options.iter().any(|rule| *rule.id == **id));
            let end = session.game.view(Viewer::Public).board().chosen_end();
            let begun = Session::begin(scenario, &settings, header.players.clone(), end);
            let begun = begun.map(|mut next| {
                next.game.set_chores(header.chores.clone());
                next
            });
            let begun = begun.map_err(|cause| session.notice = Some(Notice::trouble(cause)));
            begun.ok().map(|fresh| Launch::Play(Box::new(fresh)))
        }
    }
}
