//! Marching on the map: pick an army, see its reach, hover for the road, its supply and the odds.

use bevy_egui::egui::{RichText, Ui};

use super::{MarchInput, movable, waiting};
use crate::app::map::{Highlights, MapView, Pointer};
use crate::app::panels::forces::factors::province;
use crate::app::play::controller::{self, ClickPlan};
use crate::app::play::orders::standing::{self, FarMarch};
use crate::app::play::{Session, Turn};
use crate::app::theme::{ACCENT, FOE, FRIEND, PAPER, WARNING};
use crate::app::widgets::{self, aside, strong};
use crate::engine::Board;
use crate::model::{
    ATTACKER, Corps, Hundredths, Inside, Order, PieceId, Province, ProvinceId, Question, Ratings,
    Reserve, SetUpArea, Troops,
};
use crate::report::{self, words};
use crate::rules::battle::{self, factors};
use crate::rules::leaders::{self, Leadership};
use crate::rules::movement::{self, Route};
use crate::rules::{forces, supply};

/// For each pair of plans: few enough to hover over, and good to a few points in a hundred.
const TRIALS: u32 = 150;

/// Each province that a click would send something to, with the road there.
fn reach(turn: Turn, march_input: &MarchInput) -> Vec<Route> {
    let board = turn.board();
    let step = |from: Option<ProvinceId>, to| Route {
        path: from.into_iter().chain([to]).collect(),
        cost: 0,
    };
    match turn.prompt.question {
        Question::Move
            if march_input.pieces.iter().all(|it| board.get::<Inside>(*it).is_none()) =>
        {
            movement::reach(board, &march_input.pieces, march_input.forced)
        }
        Question::Retreat => {
            let corps = turn.prompt.subject.expect("a retreat is of a corps").into();
            battle::retreat_roads(board, corps)
                .into_iter()
                .map(|to| step(board.place(corps), to))
                .collect()
        }
        Question::SetUp => {
            let places = march_input
                .pieces
                .first()
                .and_then(|it| board.get::<SetUpArea>(*it))
                .map(|it| it.provinces.to_vec());
            let allowed = |to: &ProvinceId| {
                orders(turn, (&march_input.pieces, false), *to)
                    .iter()
                    .all(|order| turn.view.check(turn.seat, order).is_ok())
            };
            places
                .into_iter()
                .flatten()
                .filter(allowed)
                .map(|to| step(march_input.at, to))
                .collect()
        }
        _ => Vec::new(),
    }
}

fn orders(turn: Turn, (pieces, forced): (&[PieceId], bool), to: ProvinceId) -> Vec<Order> {
    match (turn.prompt.question, turn.prompt.subject) {
        (Question::Retreat, Some(corps)) => vec![Order::Retreat { corps: corps.into(), to }],
        (Question::SetUp, _) => pieces.iter().map(|&piece| Order::Place { piece, to }).collect(),
        _ => vec![Order::Move { pieces: pieces.into(), to, forced }],
    }
}

pub fn show(window: &mut Ui, turn: Option<Turn>, session: &mut Session, map: &mut MapView) {
    let Some(scene) = map.scene() else { return };
    let board = scene.view.board();
    let here = session.selection.province(scene.view.board());
    let routes = turn.map(|turn| reach(turn, &session.march_input)).unwrap_or_default();
    let idle = turn
        .into_iter()
        .flat_map(|turn| waiting(turn).into_iter().flat_map(move |at| movable(turn, at)));
    let mut lit = Highlights {
        idle: idle.filter(|piece| board.get::<Corps>(*piece).is_some()).collect(),
        piece: turn.and(session.march_input.pieces.first().copied()),
        province: turn.and_then(|turn| turn.place()).or(here),
        reach: routes.iter().map(Route::end).collect(),
        roads: routes.iter().map(|route| route.path.clone()).collect(),
        ..Highlights::default()
    };
    if let Some(turn) = turn.filter(|turn| turn.prompt.question == Question::Reinforce) {
        let nations = board
            .nations_of(turn.power())
            .filter(|it| !board.the::<Reserve>(*it).troops.is_empty());
        lit.reach =
            nations.flat_map(|nation| forces::home_cities(board, turn.power(), nation)).collect();
    }
    let route_to = |at| routes.iter().find(|route| route.end() == at);
    let question = turn.map(|turn| turn.prompt.question);
    let march_input = &session.march_input;
    let pieces = march_input.pieces.clone();
    let forced = march_input.forced;
    let can_march = question == Some(Question::Move) && !routes.is_empty();
    let far = march_input.far.filter(|_| can_march).and_then(|to| FarMarch::to(board, &pieces, to));
    if let Some(turn) = turn {
        lit.long_marches = standing::on_map(session, turn, &pieces, far.as_ref());
    }
    let far_to = |to| far.as_ref().filter(|far| far.goal() == to);
    let halts_to = |to| far_to(to).map(|far| &far.halts);
    let plan = |pointer: &Pointer, to| match (turn.zip(route_to(to)), turn.zip(halts_to(to))) {
        _ if controller::picks_up(&lit, pointer) => ClickPlan::Select,
        (Some((turn, _)), _) => ClickPlan::Give(orders(turn, (&pieces, forced), to)),
        (_, Some((_, halts))) if Some(halts[0]) == here => ClickPlan::Give(Vec::new()),
        (_, Some((turn, halts))) => ClickPlan::Give(orders(turn, (&pieces, false), halts[0])),
        _ if can_march && Some(to) != here => ClickPlan::Refused("Out of reach this month".into()),
        _ => ClickPlan::Select,
    };
    let explain = |ui: &mut Ui, at, plan: &ClickPlan| match (plan, turn.zip(route_to(at)), question)
    {
        (ClickPlan::Give(_), Some((turn, route)), Some(Question::Move)) => {
            prospects(ui, turn, &mut session.march_input, route)
        }
        (ClickPlan::Give(_), None, Some(Question::Move)) => {
            halts_to(at).into_iter().for_each(|halts| standing::describe(ui, board, &pieces, halts))
        }
        (ClickPlan::Give(_), _, Some(Question::Retreat)) => {
            describe(ui, board, "Fall back to ", at)
        }
        (ClickPlan::Give(_), ..) => describe(ui, board, "Set up at ", at),
        _ => {
            describe(ui, board, "", at);
            plan.refusal().into_iter().for_each(|reason| _ = ui.label(aside(reason)));
        }
    };
    let gesture = controller::show((window, map), &lit, plan, explain);
    let Pointer { province, clicked, .. } = gesture.pointer;
    let is_far = |to: &ProvinceId| route_to(*to).is_none() && Some(*to) != here;
    let pointed =
        province.filter(|to| can_march && is_far(to) && gesture.pointer.pieces.is_empty());
    if std::mem::replace(&mut session.march_input.far, pointed) != pointed {
        window.ctx().request_repaint();
    }
    if clicked && can_march && matches!(gesture.plan, ClickPlan::Give(_)) {
        standing::replace(session, board, pieces, province.and_then(far_to));
    }
    gesture.carry_out(turn, session);
}

pub fn describe(ui: &mut Ui, board: Board, verb: &str, at: ProvinceId) {
    ui.label(strong(format!("{verb}{}", board.name(at)), 18.0).color(ACCENT));
    ui.add_space(3.0);
    province::heading(ui, board, at);
    for piece in province::pieces(board, at) {
        let troops = board
            .get::<Troops>(piece)
            .filter(|it| !it.is_empty())
            .map(|it| format!(": {}", report::forces::factors::brief(*it)));
        ui.horizontal(|ui| {
            widgets::flag(ui, board, board.nation_of(piece), 9.0);
            ui.label(
                RichText::new(format!(
                    "{}{}",
                    province::name(board, piece),
                    troops.unwrap_or_default()
                ))
                .size(15.0),
            );
        });
    }
}

fn prospects(ui: &mut Ui, turn: Turn, march_input: &mut MarchInput, route: &Route) {
    let board = turn.board();
    let to = route.end();
    let side = turn.board().side(turn.power());
    let corps: Vec<_> =
        march_input.pieces.iter().copied().filter(|it| board.get::<Corps>(*it).is_some()).collect();
    let enemy: Vec<_> =
        board.in_field(to).filter(|it| board.at_war(side, board.side_of(*it))).collect();
    let title = match (&corps[..], &enemy[..]) {
        (_, []) if board.is_sea(route.path[0]) => "Land at".into(),
        ([], _) => "Ride to".into(),
        (_, []) if supply::faces_city(board, side, to) => "Besiege".into(),
        (_, []) => "March to".into(),
        _ => {
            let leader = leaders::command(board, &enemy, leaders::generals_in(board, to)).leader;
            leader.map_or("Attack at".into(), |leader| format!("Attack {} at", board.name(leader)))
        }
    };
    ui.label(strong(format!("{title} {}", board.name(to)), 18.0).color(ACCENT));
    let line = |ui: &mut Ui, text: String, colour| {
        _ = ui.label(RichText::new(text).size(15.5).color(colour))
    };
    line(
        ui,
        report::forces::factors::road(
            board,
            side,
            route,
            movement::points_left(board, &march_input.pieces, march_input.forced),
        ),
        PAPER,
    );
    if corps.is_empty() {
        return;
    }

    if let Some(loss) = left_behind(board, &corps) {
        line(ui, loss, WARNING);
    }

    let others = board.in_field(to).count() + corps.len() - 1;
    let together = supply::may_besiege(board, side, to);
    let expected = |together| -> Hundredths {
        let spent = |it: &PieceId| board.move_state(*it).spent + route.cost;
        let foraging =
            |it: &PieceId| supply::foraging(board, *it, to, (spent(it), others), together);
        corps.iter().map(|corps| foraging(corps).expected()).sum()
    };
    let risk = expected(together);
    let chains = supply::Chains::of(board, turn.power());
    let bill = chains.bill(board, to);
    let supplied = bill.map(|bill| {
        let depot = board.place(bill.depot).map_or("", |at| board.name(at));
        format!("Supply: {depot} depot, {} money", bill.cost * corps.len() as u32)
    });
    line(
        ui,
        supplied.unwrap_or("Supply: no depot in reach".into()),
        if bill.is_none() && risk.0 > 0 { WARNING } else { PAPER },
    );
    let toll = if risk.0 == 0 {
        "safe".into()
    } else {
        format!("expect {:.1} lost", f64::from(risk.0) / 100.0)
    };
    let choice = if bill.is_some() { "Or forage" } else { "Foraging" };
    line(ui, format!("{choice}: {toll}"), PAPER);
    if expected(false) < risk {
        let spread = f64::from(expected(false).0) / 100.0;
        line(ui, format!("Spread out, with no siege: {spread:.1} lost"), PAPER);
    }
    let straggle = board.land().movement.straggle;
    if straggle > 0 && route.cost > movement::points_left(board, &march_input.pieces, false) {
        line(
            ui,
            format!("Forced march: each corps loses a factor, {straggle} times in 6"),
            WARNING,
        );
    }
    let cut_off = board.land().battle.cut_off;
    if cut_off > 0 && !chains.reaches(board, to) {
        line(ui, format!("No road home: a defeat here costs {cut_off}% more of the army"), WARNING);
    }
    let mut offended: Vec<_> =
        route.path[1..].iter().filter_map(|at| movement::trespasses_on(board, side, *at)).collect();
    offended.dedup();
    for power in offended {
        line(
            ui,
            format!(
                "Enters {} without leave: standing {}",
                board.name(power),
                words::signed(board.land().standing.trespass.into())
            ),
            WARNING,
        );
    }
    if !enemy.is_empty() {
        odds(ui, board, march_input, route, &enemy);
    }
}

/// What these corps would give up by leaving their province.
fn left_behind(board: Board, corps: &[PieceId]) -> Option<String> {
    let side = board.side_of(corps[0]);
    let at = board.place(corps[0]).filter(|at| !board.is_sea(*at))?;
    let stays = |it: &PieceId| !corps.contains(it) && board.are_friends(side, board.side_of(*it));
    if board.in_field(at).chain(board.in_city(at)).any(|it| stays(&it)) {
        return None;
    }
    let is_enemy_land = board.sovereign(at).is_some_and(|it| board.at_war(side, board.side(it)));
    match supply::faces_city(board, side, at) {
        true => Some(format!("Lifts the siege of {}", board.name(at))),
        false if is_enemy_land && board.the::<Province>(at).spires > 0 => {
            Some(format!("Gives up {}, unless you leave a garrison", board.name(at)))
        }
        false => None,
    }
}

fn odds(ui: &mut Ui, board: Board, march_input: &mut MarchInput, route: &Route, enemy: &[PieceId]) {
    let march = Order::Move {
        pieces: march_input.pieces.clone(),
        to: route.end(),
        forced: march_input.forced,
    };
    let hidden = enemy.iter().any(|corps| board.get::<Troops>(*corps).is_none());
    let strength = if hidden {
        report::fog::unknown_strength(board, enemy)
    } else {
        report::forces::factors::brief(board.troops_of(enemy))
    };
    ui.label(RichText::new(format!("Enemy: {} corps, {strength}", enemy.len())).size(15.5));
    let from = route.path[route.path.len() - 2];
    let Some((setting, hosts)) = factors::prospect(board, &march_input.pieces, from, route.end())
    else {
        return;
    };
    if setting.prepared {
        ui.label(
            RichText::new(format!(
                "They hold a prepared position: {}",
                words::signed(setting.table.prepared.into())
            ))
            .size(15.5)
            .color(WARNING),
        );
    }
    commander(ui, board, hosts.each_ref().map(|host| host.command));
    let advice = passed_over(board, &march_input.pieces, hosts[ATTACKER].command);
    for warning in advice.into_iter().chain(relief(board, &march_input.pieces, route.end())) {
        ui.label(RichText::new(warning).size(15.5).color(WARNING));
    }
    if march_input.forecast.as_ref().is_none_or(|(known, _)| *known != march) {
        march_input.forecast = Some((march, factors::odds(&setting, &hosts, TRIALS)));
    }
    let Some((_, odds)) = march_input.forecast else { return };
    widgets::bar(ui, odds.attacker_wins as f32, FRIEND, FOE);
    let tenths = (odds.attacker_wins * 10.0).round();
    let chance = if tenths < 1.0 {
        "Under 1".into()
    } else if tenths > 9.0 {
        "Over 9".into()
    } else {
        format!("About {tenths}")
    };
    ui.label(
        aside(format!("{chance} in 10 to win; expect {:.0} lost", odds.losses[ATTACKER]))
            .color(PAPER),
    );
    if hidden {
        ui.label(aside("Hidden corps are judged by their last battle and supply.").size(13.5));
    }
}

/// Who would command, with a warning if he would have more corps than he can lead.
fn commander(ui: &mut Ui, board: Board, [command, enemy]: [Leadership; 2]) {
    let (text, colour) = match command.leader {
        None => ("No general would command".into(), WARNING),
        Some(leader) => {
            let text = format!(
                "{} would command, at tactics {} against {}",
                board.name(leader),
                command.tactical,
                enemy.tactical
            );
            match command.tactical < board.the::<Ratings>(leader).tactical {
                true => (format!("{text}: he leads only {} corps well", command.leads), WARNING),
                false => (text, PAPER),
            }
        }
    };
    ui.label(RichText::new(text).size(15.5).color(colour));
}

/// An abler general among these pieces, whom the commander outranks.
fn passed_over(board: Board, pieces: &[PieceId], command: Leadership) -> Option<String> {
    let senior = command.leader?;
    let tactics = |piece: PieceId| board.get::<Ratings>(piece).map_or(0, |it| it.tactical);
    let ablest = pieces.iter().copied().max_by_key(|piece| tactics(*piece))?;
    (tactics(ablest) > tactics(senior)).then(|| {
        let [senior, ablest] = [senior, ablest].map(|it| board.name(it));
        format!("{senior} outranks {ablest}, who is abler: untick him to leave him behind")
    })
}

/// The enemy corps next to a battlefield, which the odds leave out.
fn relief(board: Board, pieces: &[PieceId], at: ProvinceId) -> Option<String> {
    let side = board.side_of(pieces[0]);
    let is_camp = |it: &ProvinceId| !board.is_sea(*it) && board.has_enemy_of(side, *it);
    let camps = words::list(board.neighbours(at).filter(is_camp).map(|it| board.name(it)));
    (!camps.is_empty()).then(|| format!("The enemy at {camps} may join in; the odds leave him out"))
}
