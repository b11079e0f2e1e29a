//! Giving orders on the field: pick a unit, see its reach and its targets, point for the dice, click to go.

use bevy_egui::egui::{Color32, CursorIcon, Pos2, RichText, Shape, Stroke, Ui};

use super::HexFieldInput;
use crate::app::panels::hex_field::{HexPainter, Lit, describe, is_worth_telling, reasons};
use crate::app::play::Turn;
use crate::app::theme::{ACCENT, FOE, INK, PAPER, WARNING};
use crate::app::widgets::{aside, strong};
use crate::model::{
    ATTACKER, Boon, CardKind, DEFENDER, Face, Feature, FieldOrder, Manner, Order, Question, Spot,
    StandId,
};
use crate::report::hex_field::sketch::Viewpoint;
use crate::report::{hex_field as prose, refusals, words};
use crate::rules::hex_field::HexBoard;

fn choices<'a>(turn: Turn<'a>) -> impl Iterator<Item = FieldOrder> + Clone + 'a {
    turn.choices
        .iter()
        .filter_map(|it| if let Order::Tactics(order) = it { Some(*order) } else { None })
}

/// The stands that can still move or attack.
pub(super) fn idle(field: &HexBoard, turn: Turn) -> Vec<(StandId, Spot)> {
    let acts = |id, order| match order {
        FieldOrder::March(at, _) | FieldOrder::Attack(at, _) | FieldOrder::Reform(at) => {
            field.unit_at(at) == Some(id)
        }
        FieldOrder::Ride(at, _) => field.leader_at(at) == Some(id),
        _ => false,
    };
    field
        .stands(field.hex_battle.active)
        .filter(|it| choices(turn).any(|order| acts(it.0, order)))
        .collect()
}

/// What a click on a hex would mean.
fn meaning(
    field: &HexBoard,
    turn: Turn,
    chosen: Option<(StandId, Spot)>,
    at: Spot,
) -> Option<FieldOrder> {
    let holder = field.stand_at(at).map(|it| field[it].side);
    match (turn.prompt.question, chosen) {
        (Question::Militia, _) => Some(FieldOrder::Spend(Boon::Militia(at))),
        (Question::Follow, _) => Some(FieldOrder::Advance(at)),
        (_, Some((_, from))) if from == at => None,
        (Question::Manoeuvre, Some((id, from))) if field.row(id).is_none() => {
            Some(FieldOrder::Ride(from, at))
        }
        (Question::Manoeuvre, Some((_, from))) if field.unit_at(at).is_none() => {
            Some(FieldOrder::March(from, at))
        }
        (Question::Strike, Some((_, from))) if holder == Some(1 - field.hex_battle.active) => {
            Some(FieldOrder::Attack(from, at))
        }
        _ => None,
    }
}

fn lights(field: &HexBoard, turn: Turn, chosen: Option<(StandId, Spot)>) -> Lit {
    let is_offered = |at: &Spot| {
        meaning(field, turn, chosen, *at).is_some_and(|it| choices(turn).any(|legal| legal == it))
    };
    let unit = chosen.filter(|it| field.row(it.0).is_some());
    let fights = |to: Spot| {
        let Some((id, _)) = unit.filter(|_| turn.prompt.question == Question::Manoeuvre) else {
            return true;
        };
        let disordered =
            field.ground(to).is(Feature::Disorders) && field.row(id).is_some_and(|row| !row.light);
        !disordered
            && field.route(id, to).is_some_and(|path| path.len() <= field.moves(id).0.into())
    };
    let hex_attack =
        field.hex_battle.hex_attack.as_ref().filter(|_| turn.prompt.question != Question::Follow);
    let aimed = |at: &Spot| {
        unit.is_some_and(|(id, _)| field.check_called(id).is_ok() && field.aim(id, *at).is_ok())
    };
    Lit {
        idle: idle(field, turn).into_iter().map(|it| it.1).collect(),
        chosen: field
            .hex_battle
            .hex_attack
            .as_ref()
            .map(|it| it.spots[ATTACKER])
            .or(chosen.map(|it| it.1)),
        reach: Spot::all()
            .filter(|at| turn.prompt.question != Question::Strike && is_offered(at))
            .map(|at| (at, fights(at)))
            .collect(),
        targets: hex_attack
            .map_or_else(|| Spot::all().filter(aimed).collect(), |it| vec![it.spots[DEFENDER]]),
    }
}

/// `pointed` is a card in hand that is under the pointer.
pub(super) fn show(
    window: &mut Ui,
    field: &HexBoard,
    (view, turn): (Viewpoint, Option<Turn>),
    hex_input: &mut HexFieldInput,
    pointed: Option<CardKind>,
) -> Option<FieldOrder> {
    let commanding =
        turn.filter(|it| matches!(it.prompt.question, Question::Manoeuvre | Question::Strike));
    let chosen = commanding.and(hex_input.chosen(field));
    let mut lit = turn.map(|turn| lights(field, turn, chosen)).unwrap_or_default();
    if let Some(card) = pointed.filter(|_| field.hex_battle.command.is_none()) {
        let mut trial = field.clone();
        trial.hex_battle.command = Some(field.command(card));
        lit.idle = field
            .stands(field.hex_battle.active)
            .filter(|it| trial.check_called(it.0).is_ok())
            .map(|it| it.1)
            .collect();
    }
    let (hex_painter, response) =
        HexPainter::field(window, window.available_rect_before_wrap(), field, view, &lit);
    foretell(&hex_painter, field);
    let pointer = response.hover_pos();
    let turning = commanding
        .zip(chosen.filter(|it| field.row(it.0).is_some()))
        .and_then(|(turn, (_, at))| handles(&hex_painter, turn, at, pointer));
    if response.secondary_clicked() {
        hex_input.put_down();
    }
    if let Some(order) = turning {
        window.ctx().set_cursor_icon(CursorIcon::PointingHand);
        return response.clicked().then_some(order);
    }
    let at = hex_painter.spot_under(pointer?)?;
    let meant = turn.and_then(|turn| {
        meaning(field, turn, chosen, at).map(|it| turn.allows(&it.into()).map(|()| it))
    });
    if let (Some(Ok(FieldOrder::March(..) | FieldOrder::Ride(..))), Some((id, from))) =
        (&meant, chosen)
    {
        hex_painter.arrow(&[vec![from], field.route(id, at).unwrap_or_default()].concat(), ACCENT);
    }
    let is_enemy = field.stand_at(at).is_some_and(|it| field[it].side != field.hex_battle.active);
    let aimed = chosen
        .filter(|it| is_enemy && field.row(it.0).is_some())
        .map(|(id, _)| (id, field.aim(id, at)));
    let trouble = match (&aimed, &meant) {
        (Some((_, Err(refusal))), _) => {
            Some(format!("{}.", refusals::reason(field.board, refusal)))
        }
        (Some(_), None) => Some("Attacks follow when the moves are ended.".into()),
        (_, Some(Err(why))) if is_enemy || chosen.is_some_and(|it| it.1.distance(at) == 1) => {
            Some(why.clone())
        }
        _ => None,
    };
    // A card over the chosen unit would hide the corners that it can turn to.
    if trouble.is_some() || (is_worth_telling(field, at) && chosen.is_none_or(|it| it.1 != at)) {
        hex_painter.tooltip(at, chosen.map(|it| it.1), |ui| {
            match &aimed {
                Some((id, Ok((target, manner)))) => {
                    prospects(ui, &hex_painter, field, [*id, *target], *manner)
                }
                _ => describe(ui, field, at),
            }
            trouble.into_iter().for_each(|it| _ = ui.label(aside(it).color(WARNING)));
        });
    }
    let clicked = response.clicked();
    if clicked {
        window.ctx().request_repaint();
    }
    if clicked && !matches!(meant, Some(Ok(_))) {
        // A second click on a unit picks its leader.
        let here = field.unit_at(at).into_iter().chain(field.leader_at(at));
        let own: Vec<_> = here.filter(|it| field[*it].side == field.hex_battle.active).collect();
        hex_input.chosen = crate::app::panels::selection::next_after(&own, hex_input.chosen)
            .or(hex_input.chosen.filter(|_| is_enemy));
    }
    meant?.ok().filter(|_| clicked)
}

/// While an attack waits for an answer: its arrow, or the retreat that bravery could prevent.
fn foretell(hex_painter: &HexPainter, field: &HexBoard) {
    match (field.flagged(), &field.hex_battle.hex_attack) {
        (Some((id, flags)), _) => hex_painter.arrow(
            &[vec![field.spot(id)], field.flight(id, flags * field.stride(id)).path].concat(),
            PAPER,
        ),
        (_, Some(hex_attack)) if field.hex_battle.salvos.is_empty() => {
            hex_painter.arrow(&hex_attack.spots, FOE)
        }
        _ => {}
    }
}

/// An arrowhead at each corner that a unit could turn to. Returns the turn that is under the pointer.
fn handles(
    hex_painter: &HexPainter,
    turn: Turn,
    at: Spot,
    pointer: Option<Pos2>,
) -> Option<FieldOrder> {
    let mut under = None;
    for order in choices(turn) {
        let FieldOrder::Face(of, facing) = order else { continue };
        if of != at {
            continue;
        }
        let centre = hex_painter.view.centre(at);
        let way = hex_painter.view.corner(facing);
        let is_under = pointer.is_some_and(|it| {
            it.distance(hex_painter.screen(centre + way * 1.05)) < hex_painter.radius * 0.3
        });
        let size = if is_under { 0.33 } else { 0.24 };
        let corners = [0.0, 4.0, 8.0]
            .map(|hours| hex_painter.screen(centre + way * 1.05 + way.turned(hours) * size));
        hex_painter.painter.add(Shape::convex_polygon(
            corners.into(),
            if is_under { Color32::WHITE } else { ACCENT },
            Stroke::new(1.3, INK),
        ));
        under = under.or(is_under.then_some(order));
    }
    under
}

/// The dice and why, where the target would fall back, and what it could do in return.
fn prospects(
    ui: &mut Ui,
    hex_painter: &HexPainter,
    field: &HexBoard,
    [id, target]: [StandId; 2],
    manner: Manner,
) {
    let board = field.board;
    let volley = field.volley(id, target, manner);
    let line =
        |ui: &mut Ui, text: String| _ = ui.label(RichText::new(words::sentence(&text)).size(15.5));
    let verb = if manner == Manner::Fire { "Fire on" } else { "Melee with" };
    ui.label(
        strong(
            format!("{verb} {}", prose::title(board, field[target].nation, &field[target].role)),
            17.5,
        )
        .color(ACCENT),
    );
    let faces = Face::ALL.into_iter().filter(|face| field.hits(*face, id, target, manner)).count();
    ui.label(strong(
        format!("{}, each hitting {faces} times in 6", prose::dice(volley.total())),
        16.5,
    ));
    ui.label(aside(reasons(board, &volley)));
    let from = field.spot(id);
    let at = field.spot(target);
    hex_painter.arrow(&[from, at], FOE);
    if field.row(target).is_none() {
        let path = field.escape(target, from);
        line(
            ui,
            path.last().map_or("If unhurt, he quits the field".into(), |to| {
                format!("If unhurt, he rides to {to}")
            }),
        );
        return hex_painter.arrow(&[vec![at], path].concat(), PAPER);
    }
    let steadiness = field.steadiness(target);
    let flight = field.flight(target, field.stride(target));
    if steadiness.total() > 0 {
        line(ui, format!("It ignores {}", words::count(steadiness.total(), "flag")));
        ui.label(aside(reasons(board, &steadiness)));
    }
    let results = [
        flight.path.last().map(|to| format!("drives it to {to}")),
        (flight.short > 0)
            .then(|| format!("costs it {}, for want of room", words::count(flight.short, "block"))),
    ];
    let flag = if steadiness.total() > 0 { "A further flag" } else { "A flag" };
    line(ui, format!("{flag} {}", words::list(results.into_iter().flatten())));
    hex_painter.arrow(&[vec![at], flight.path].concat(), PAPER);
    if manner == Manner::Melee {
        line(
            ui,
            format!(
                "It strikes back with up to {}",
                prose::dice(field.volley(target, id, Manner::Back).total())
            ),
        );
        let answers = [
            (field.can_square([id, target]), "It may form square, leaving you 1 die"),
            (field.can_retire([id, target]), "It may retire"),
        ];
        answers.into_iter().filter(|it| it.0).for_each(|it| line(ui, it.1.into()));
    }
}
