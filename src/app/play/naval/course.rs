//! Sailing on the map: pick fleets, see their reach, and hover for the course and its chances.

use bevy_egui::egui::{Color32, RichText, Ui};

use super::{NavalInput, own_fleets, waiting};
use crate::app::map::{Highlights, MapView, Pointer};
use crate::app::play::controller::{self, ClickPlan};
use crate::app::play::orders::in_turn;
use crate::app::play::{Session, Turn};
use crate::app::theme::{ACCENT, FOE, FRIEND, PAPER, WARNING};
use crate::app::widgets::{self, aside, strong};
use crate::engine::Board;
use crate::model::{ATTACKER, Berth, Fleet, Occasion, PieceId, PowerId, Switch};
use crate::report::{self, words};
use crate::rules::movement;
use crate::rules::naval::{self, SeaOdds};

pub fn show(window: &mut Ui, turn: Turn, session: &mut Session, map: &mut MapView) {
    let board = turn.board();
    let naval_input = &session.naval_input;
    let lit = Highlights {
        idle: waiting(turn).into_iter().flat_map(|at| own_fleets(turn, at)).collect(),
        piece: naval_input.fleets.first().copied(),
        province: session.selection.province(board),
        courses: naval::courses(board, &naval_input.fleets),
        ..Highlights::default()
    };
    let course_to =
        |at| lit.courses.iter().find(|it| it.last().is_some_and(|end| end.province() == at));
    let attacks = |to| {
        naval_input.hunting
            && matches!(to, Berth::Sea(_))
            && turn.allows(&naval_input.sail(to, true)).is_ok()
    };
    let plan = |pointer: &Pointer, at| {
        // A click on a fleet of one's own picks it up rather than sailing to it.
        let is_own = |it: &PieceId| board.has::<Fleet>(*it) && board.seat_of(*it) == turn.seat;
        let to =
            course_to(at).and_then(|it| it.last()).filter(|_| !pointer.pieces.iter().any(is_own));
        to.map_or(ClickPlan::Select, |to| {
            ClickPlan::Give(vec![naval_input.sail(*to, attacks(*to))])
        })
    };
    let explain = |ui: &mut Ui, at, plan: &ClickPlan| match (plan, course_to(at)) {
        (ClickPlan::Give(_), Some(course)) => {
            prospects(ui, turn, naval_input, course, attacks(course[course.len() - 1]))
        }
        _ => in_turn::describe(ui, board, "", at),
    };
    controller::show((window, map), &lit, plan, explain).carry_out(Some(turn), session);
}

fn line(ui: &mut Ui, text: String, colour: Color32) {
    ui.label(RichText::new(text).size(15.5).color(colour));
}

fn prospects(ui: &mut Ui, turn: Turn, naval_input: &NavalInput, course: &[Berth], attack: bool) {
    let board = turn.board();
    let to = course[course.len() - 1];
    let side = turn.board().side(turn.power());
    let points = naval::points_left(board, &naval_input.fleets);
    let cost = course.len() as u8 - 1;
    let blockade = course[1..].iter().find(|it| {
        matches!(it, Berth::Station(_)) && movement::enemies_at(board, side, **it).next().is_some()
    });
    let verb = match to {
        _ if attack => "Seek the enemy in",
        Berth::Sea(_) => "Sail to",
        Berth::Port(_) => "Put into",
        Berth::Station(_) if blockade == Some(&to) => "Fight the blockaders off",
        Berth::Station(_) => "Blockade",
    };
    ui.label(strong(format!("{verb} {}", words::place(board, to.province())), 18.0).color(ACCENT));
    line(ui, format!("{cost} of {}", words::count(points, "move")), PAPER);
    let mut all = Vec::new();
    for &berth in &course[1..] {
        let threats = match berth {
            Berth::Sea(zone) => naval::threats(board, side, zone),
            _ if Some(&berth) == blockade => {
                line(
                    ui,
                    format!(
                        "{}: the blockaders are sure to catch you",
                        words::sentence(&report::naval::lying(board, berth))
                    ),
                    WARNING,
                );
                continue;
            }
            _ => continue,
        };
        let name = board.name(berth.province());
        line(
            ui,
            if threats.is_empty() {
                format!("{name}: clear")
            } else {
                format!("{name}: may be intercepted by")
            },
            if threats.is_empty() { PAPER } else { WARNING },
        );
        for threat in &threats {
            ui.label(
                aside(format!(
                    "   {} {}: {}",
                    report::naval::force(board, &threat.fleets),
                    report::naval::lying(board, threat.from),
                    report::naval::chance(&threat.test)
                ))
                .size(14.5),
            );
        }
        all.extend(threats);
    }
    if !all.is_empty() {
        line(ui, format!("If all try: {:.0}% to be caught", naval::risk(&all) * 100.0), PAPER);
    }
    if attack {
        line(ui, search(board, turn.power(), to, points - cost), PAPER);
    }
    if let Some(berth) = blockade.copied().or(attack.then_some(to)) {
        forecast(ui, board, &naval_input.fleets, berth);
    }
}

/// The chance of finding the enemy in a sea zone.
pub fn search(board: Board, power: PowerId, zone: Berth, points_left: u8) -> String {
    let test = naval::finding(board, power, zone.province(), points_left)
        .filter(|_| board.is_on(Switch::Finding));
    let terms = |test: naval::Test| {
        let help = test.modifiers.iter().map(|it| format!(", {}", words::why(board, &it.why)));
        format!(
            "Finding him: {} ({} left{})",
            report::naval::chance(&test),
            words::count(points_left, "move"),
            help.collect::<String>()
        )
    };
    test.map_or("You are sure to find him".into(), terms)
}

/// The odds of an attack from a berth.
pub fn forecast(ui: &mut Ui, board: Board, fleets: &[PieceId], berth: Berth) {
    let Some((occasion, enemy)) = naval::opponents(board, board.side_of(fleets[0]), berth) else {
        return;
    };
    let harbour = (occasion == Occasion::Harbour).then_some(berth.province());
    let guns = harbour
        .map(|port| naval::guns(board, board.side_of(fleets[0]), port))
        .filter(|guns| guns.0 > 0);
    let guns =
        guns.map_or(String::new(), |guns| format!(", and guns worth {guns} that fire first"));
    line(ui, format!("Enemy: {}{guns}", report::naval::force(board, &enemy)), PAPER);
    odds(
        ui,
        naval::odds(board, [&naval::with_consorts(board, fleets, berth, &enemy), &enemy], harbour),
        ATTACKER,
    );
}

pub fn odds(ui: &mut Ui, odds: SeaOdds, side: usize) {
    widgets::bar(ui, odds.wins[side], FRIEND, FOE);
    let wins = odds.wins[side] * 100.0;
    let own = odds.losses[side];
    let his = odds.losses[1 - side];
    ui.label(
        aside(format!("In battle, {wins:.0}% to win; expect {own:.1} lost to his {his:.1}"))
            .color(PAPER),
    );
}
