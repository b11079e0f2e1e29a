//! An intervention that waits to be confirmed: a result whose consequences are shown, or dice to type in.

use bevy_egui::egui::{Context, DragValue, RichText, Sense, Ui};

use crate::app::play::Session;
use crate::app::theme::ACCENT;
use crate::app::widgets::{self, aside, strong};
use crate::model::{Cast, Intervention, Viewer};
use crate::report::stories::Story;
use crate::report::{umpire, words};

pub struct Pending {
    intervention: Intervention,
    waits_for: Wait,
}

enum Wait {
    Consent(Vec<Story>),
    /// The faces so far, the next die, and the face that is being typed for it.
    Die(Vec<u16>, Cast, u16),
}

impl Pending {
    /// Shows what a result would lead to, or says why it is refused.
    pub fn preview(session: &mut Session, intervention: Intervention) {
        match session.game.foresee(intervention.clone(), Viewer::Public) {
            Ok(seen) => {
                let stories = umpire::preview(&intervention, &seen);
                (session.pending, session.notice) =
                    (Some(Self { intervention, waits_for: Wait::Consent(stories) }), None);
            }
            Err(error) => session.refuse(&error),
        }
    }

    /// None if the intervention rolls no more dice than have these faces.
    pub fn dice(session: &Session, intervention: Intervention, faces: Vec<u16>) -> Option<Self> {
        let next = *session.game.dice_for(intervention.clone(), &faces).ok()?.get(faces.len())?;
        Some(Self { intervention, waits_for: Wait::Die(faces, next, 1) })
    }

    /// It may not, once being asked for a die has told the viewer something.
    fn may_be_dropped(&self, viewer: Viewer) -> bool {
        match self.waits_for {
            Wait::Consent(_) => true,
            Wait::Die(_, cast, _) => cast.foreseen_by.includes(viewer),
        }
    }
}

pub fn confirm(ctx: &Context, session: &mut Session, entered: bool, cancelled: bool) {
    let Some(mut pending) = session.pending.take() else { return };
    let may_drop = pending.may_be_dropped(session.hot_seat.eyes());
    if cancelled && may_drop {
        return;
    }
    let mut face = None;
    let mut agreed = entered;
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
            may_drop && ui.add(widgets::plain("Go back")).clicked()
        })
    });
    match (pending.waits_for, face) {
        _ if dropped => {}
        (Wait::Consent(_), _) if agreed => session.attempt(pending.intervention),
        (Wait::Die(mut faces, ..), Some(face)) => {
            faces.push(face);
            session.pending = Pending::dice(session, pending.intervention.clone(), faces.clone());
            if session.pending.is_none() {
                session.perform(pending.intervention, &faces);
            }
        }
        (Wait::Die(faces, ..), None) if agreed => session.perform(pending.intervention, &faces),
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
    ui.label(aside(
        "This looks ahead as far as the next choice, die or secret. Nothing has changed yet.",
    ));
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
