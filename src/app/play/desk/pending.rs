//! A deed that waits to be confirmed: a result whose consequences are shown, or dice to type in.

use bevy_egui::egui::{Context, DragValue, RichText, Sense, Ui};

use crate::app::play::Session;
use crate::app::theme::ACCENT;
use crate::app::widgets::{self, aside, strong};
use crate::engine::{Foresight, Game};
use crate::model::*;
use crate::report::stories::{self, Story};
use crate::report::words;

pub struct Pending {
    deed: Deed,
    waits_for: Wait,
}

enum Wait {
    Consent(Vec<Story>),
    /// The faces so far, the next die, and the face that is being typed for it.
    Die(Vec<u16>, Cast, u16),
}

impl Pending {
    /// Shows what a result would lead to, or says why it is refused.
    pub fn preview(session: &mut Session, deed: Deed) {
        match session.game.foresee(deed.clone(), Viewer::Public) {
            Ok(Foresight { news, view }) => {
                let told = news.iter().filter(|it| !matches!(it.what, Happening::Desk(_)));
                let stories = told.map(|news| stories::story(view.board(), news)).collect();
                (session.pending, session.notice) =
                    (Some(Self { deed, waits_for: Wait::Consent(stories) }), None);
            }
            Err(error) => session.refuse(&error),
        }
    }

    /// None if the deed rolls no more dice than have these faces. Lots are the program's to draw.
    pub fn dice(game: &Game, deed: Deed, mut faces: Vec<u16>) -> Option<Self> {
        let casts = game.casts(deed.clone(), &faces).ok()?;
        let (place, next) =
            casts.into_iter().enumerate().skip(faces.len()).find(|it| !it.1.is_lot)?;
        faces.resize(place, 0);
        Some(Self { deed, waits_for: Wait::Die(faces, next, 1) })
    }
}

pub fn confirm(ctx: &Context, session: &mut Session, entered: bool, cancelled: bool) {
    let Some(mut pending) = session.pending.take().filter(|_| !cancelled) else { return };
    let (mut face, mut agreed) = (None, entered);
    let dropped = widgets::dialog(ctx, "pending", 480.0, |ui| {
        let go_on = match &mut pending.waits_for {
            Wait::Consent(stories) => {
                consequences(ui, stories);
                "Let it stand"
            }
            Wait::Die(faces, cast, typed) => {
                face = die(ui, faces, *cast, typed);
                "Let the program roll the rest"
            }
        };
        widgets::footer(ui, |ui| {
            agreed |= ui.add(widgets::gold(go_on)).clicked();
            ui.add(widgets::plain("Go back")).clicked()
        })
    });
    match (pending.waits_for, face) {
        _ if dropped => {}
        (Wait::Consent(_), _) if agreed => session.attempt(pending.deed),
        (Wait::Die(mut faces, ..), Some(face)) => {
            faces.push(face);
            session.pending = Pending::dice(&session.game, pending.deed.clone(), faces.clone());
            if session.pending.is_none() {
                session.perform(pending.deed, &faces);
            }
        }
        (Wait::Die(faces, ..), None) if agreed => session.perform(pending.deed, &faces),
        (waits_for, _) => session.pending = Some(Pending { waits_for, ..pending }),
    }
}

fn consequences(ui: &mut Ui, stories: &[Story]) {
    ui.label(strong("If this result stands", 24.0).color(ACCENT));
    widgets::scrolling(ui, 260.0, |ui| {
        for story in stories {
            ui.label(RichText::new(&story.headline).size(17.0));
            if !story.detail.is_empty() {
                ui.add_space(-6.0);
                ui.label(aside(&story.detail));
            }
        }
    });
    ui.label(aside("This looks ahead as far as the next choice or die. Nothing has changed yet."));
}

/// Returns the face, once one is given. A nought leaves the die to the program.
fn die(
    ui: &mut Ui,
    faces: &[u16],
    Cast { sides, stage, .. }: Cast,
    typed: &mut u16,
) -> Option<u16> {
    ui.label(strong(format!("Roll a d{sides}"), 24.0).color(ACCENT));
    ui.label(aside(format!(
        "Die {}, for {}",
        faces.iter().filter(|it| **it > 0).count() + 1,
        words::rolled_for(stage)
    )));
    let mut face = None;
    ui.horizontal(|ui| {
        if sides <= 6 {
            for pips in 1..=sides {
                face = face.or(widgets::die(ui, pips, 44.0)
                    .interact(Sense::click())
                    .clicked()
                    .then_some(pips));
            }
        } else {
            ui.add_sized([70.0, 34.0], DragValue::new(typed).range(1..=sides));
            face = ui.add(widgets::plain("That is the roll")).clicked().then_some(*typed);
        }
        face = face.or(ui.add(widgets::plain("Roll it for me")).clicked().then_some(0));
    });
    face
}
