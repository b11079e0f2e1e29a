//! A battle's papers: a sheet for each side to print, made from its commander's view, and a form
//! for the result.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Camp, Paper, PaperKind, camps, entries, results, table_top};
use crate::engine::{Board, Game};
use crate::model::{
    ATTACKER, Battle, BattleId, BlockBattle, Campaign, ClubRules, Deployment, Edge, FactorBattle,
    PieceId, Province, Ratings, SeatId, TableBattle, Tokens, Viewer,
};
use crate::report::battle::{blocks, regimes};
use crate::report::forces::{factors, vocabulary};
use crate::report::words::{self, count, list, sentence};
use crate::report::{briefing, picture};
use crate::rules::battle::{self, figures, queue};
use crate::rules::forces::TroopKind;
use crate::rules::{leaders, marches, movement};

const STYLE: &str = include_str!("sheet.css");

type Lines = Vec<(&'static str, String)>;

/// For every battle in the queue: both sides' sheets, or only those that one seat commands.
pub fn sheets(game: &Game, only: Option<SeatId>) -> Vec<Paper> {
    let public = game.view(Viewer::Public);
    let board = public.board();
    let mut papers = Vec::new();
    for id in board.ids::<TableBattle>() {
        let place = board.slug(board.the::<Battle>(id).province);
        let before = papers.len();
        for (side, camp) in camps(board, id).iter().enumerate() {
            if only.is_none_or(|seat| seat == camp.seat || Some(seat) == camp.stand_in) {
                let text = sheet(game.view(Viewer::Seat(camp.seat)).board(), id, side).into();
                papers.push(Paper {
                    name: format!("{place}-{}.html", board.slug(camp.side)),
                    text,
                    kind: PaperKind::Page,
                });
            }
        }
        if papers.len() > before {
            papers.push(Paper {
                name: format!("{place}-result.csv"),
                text: results::form(board, id),
                kind: PaperKind::Form,
            });
        }
    }
    papers
}

/// The ground and the weather.
pub fn conditions(board: Board, id: BattleId) -> Lines {
    let at = board.the::<Battle>(id).province;
    if let Some(lineup) = board.get(id) {
        return regimes::conditions(board, lineup);
    }
    match (board.get::<FactorBattle>(id), board.get::<BlockBattle>(id)) {
        (Some(fight), _) => {
            let wintry = board.land().supply.winter_months.contains(&board.month().number());
            let weather = match (wintry, board.the::<Province>(at).winter) {
                (true, true) => "Hard winter",
                (true, false) => "Mild winter",
                (false, _) => "Fair",
            };
            let river = fight
                .crossing
                .then(|| ("River", "The attacker must cross water to reach the field".into()));
            [("Ground", factors::ground(board, at)), ("Weather", weather.into())]
                .into_iter()
                .chain(river)
                .collect()
        }
        (_, Some(block_battle)) => {
            let terrain = sentence(factors::terrain(board.the::<Province>(at).terrain));
            vec![
                ("Ground", format!("{terrain} country around {}", board.name(at))),
                ("Weather", block_battle.weather.name.to_string()),
            ]
        }
        _ => briefing::briefing(board, id).conditions,
    }
}

/// Where a side sets up, and when and where its troops come on.
fn deployment(board: Board, id: BattleId, side: usize, camp: &Camp) -> Lines {
    if let Some(block_battle) = board.get::<BlockBattle>(id) {
        return blocks::orders_of_the_day(board, &block_battle.wings[side]);
    }
    if let Some(lineup) = board.get(id) {
        return regimes::orders_of_the_day(board, lineup, side);
    }
    let fight = board.the::<Battle>(id);
    let at = fight.province;
    let road = |piece: &PieceId| movement::came_from(board, *piece);
    let set_up = match (fight.meeting, side) {
        (true, _) => "Both armies are on the march, and neither sets up: each enters by its roads",
        (false, ATTACKER) => "Enters by its roads once the enemy has set up",
        (false, _) => "Sets up first, in the half of the table away from the enemy’s roads",
    };
    let deployment = match (fight.meeting, side) {
        (true, _) => Deployment::Meeting { scouted: false },
        (false, ATTACKER) => Deployment::Attacking { scouted: false },
        (false, _) => Deployment::Occupying,
    };
    let set_up =
        table_top::own_set_up(board, deployment, base(board, id, side)).unwrap_or(set_up.into());
    let road = |piece: &PieceId| (marches::arrival(board, at, *piece).unwrap_or(1), road(piece));
    let mut roads: Vec<_> = camp.pieces.iter().map(road).collect();
    roads.sort();
    roads.dedup();
    let arrivals = roads.into_iter().map(|from| {
        let who = list(
            camp.pieces.iter().filter(|it| road(it) == from).map(|it| words::piece(board, *it)),
        );
        let (turn, Some(from)) = from else { return ("On the field", who) };
        let over =
            if battle::factors::is_crossing(board, Some(from), at) { ", across water" } else { "" };
        let edge = words::edge(movement::bearing(board, at, from));
        (
            "Arrival",
            format!(
                "Turn {turn}, by the {edge} edge, from {}{over}: {who}",
                words::place(board, from)
            ),
        )
    });
    let own = board.leaders_in(at).filter(|it| board.side_of(*it) == camp.side);
    let rated = |it| {
        if leaders::is_general(board, it) && board.has::<Ratings>(it) {
            format!("{} ({})", board.name(it), factors::ratings(board, it))
        } else {
            board.name(it).into()
        }
    };
    let led = Some(("Leaders", list(own.map(rated)))).filter(|it| !it.1.is_empty());
    [("Set-up", set_up)].into_iter().chain(arrivals).chain(led).collect()
}

/// The edge that a side came in by, or else the one opposite the enemy's.
fn base(board: Board, id: BattleId, side: usize) -> Edge {
    let at = board.the::<Battle>(id).province;
    let camps = camps(board, id);
    let entry = |camp: &Camp| {
        let first = camp.pieces.iter().filter(|it| marches::arrival(board, at, **it).is_none());
        let mut roads = first.filter_map(|piece| movement::came_from(board, *piece));
        roads.next().map(|from| movement::bearing(board, at, from))
    };
    entry(&camps[side]).or(entry(&camps[1 - side]).map(Edge::opposite)).unwrap_or(Edge::South)
}

fn lines(lines: &Lines) -> Markup {
    html! { dl { @for (what, how) in lines { dt { (what) } dd { (how) } } } }
}

fn forces(board: Board, camp: &Camp) -> Markup {
    let vocabulary = vocabulary(board);
    html! {
        table {
            thead { tr {
                th { "Unit" }
                @for column in vocabulary.sheet_columns {
                    th { @if *column == "Figures" { (sentence(&words::plural(words::measure(board)))) } @else { (column) } }
                }
                th { "Lost" }
            } }
            @for (piece, entries) in camp.pieces.iter().map(|it| (*it, entries(board, *it))).filter(|it| !it.1.is_empty()) {
                tbody {
                    tr { th colspan="6" { (words::piece(board, piece)) } }
                    @for entry in entries {
                        @let (name, present) = entry.on_table(board);
                        tr {
                            td { (sentence(&name)) }
                            @if let Some(ace) = entry.ace { td { (entry.kind) } td { (entry.grade) } td { (ace) } }
                            @if let TroopKind::Troops(kind) = entry.item {
                                td { (battle::factors::morale_of(board, board.nation_of(piece), kind)) } td { (entry.count) }
                            }
                            td { (present) }
                            td.blank {}
                        }
                    }
                }
            }
        }
        @if let Some(note) = vocabulary.sheet_note { p.aside { (note) } }
    }
}

fn sheet(board: Board, id: BattleId, side: usize) -> Markup {
    let table_battle = board.the::<TableBattle>(id);
    let camps = camps(board, id);
    let own = &camps[side];
    let enemy = &camps[1 - side];
    let title = format!("The battle of {}", board.name(board.the::<Battle>(id).province));
    let strength = |camp: &Camp| {
        count(
            camp.pieces.iter().filter_map(|it| board.strength(*it)).sum::<u32>(),
            words::measure(board),
        )
    };
    let nights = count(queue::most_nights(board, table_battle), "night");
    let extra = if table_battle.extra_night { "as agreed" } else { "or one more if both agree" };
    let club = &board.global::<ClubRules>().sheet;
    let mut conditions = conditions(board, id);
    conditions.push(("Time", format!("{nights}, {extra}; {} played", table_battle.nights)));
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                title { (title) ": " (board.name(own.side)) }
                style { (PreEscaped(STYLE)) (PreEscaped(picture::font_styles())) }
            }
            body {
                h1 { (title) }
                p.aside { (board.global::<Campaign>().name) " · " (table_battle.date.map_or_else(|| words::today(board), |joined| words::date(board, joined))) }
                p { b { (sentence(board.name(own.side))) ", " (own.role) } " with " (strength(own)) ". In command: " (own.commander(board)) "." }
                h2 { "The field" }
                (lines(&conditions))
                @if club.surroundings { (table_top::surroundings(board, board.the::<Battle>(id).province)) }
                @for (heading, text) in &club.notes {
                    h2 { (**heading) }
                    @for line in text.lines() { p { (line.trim()) } }
                }
                h2 { "Deployment and arrivals" }
                (lines(&deployment(board, id, side, own)))
                @if let Some(objectives) = figures::objectives(board, id, side) {
                    h2 { "Your objectives" }
                    p.aside { "Keep their values to yourself. Tick those that you gain." }
                    @for aim in objectives { p { span.box {} (aim.text) ": " b { (count(aim.points, "point")) } } }
                } @else {
                    h2 { "Your objective" }
                    p { span.box {} "Hold the field when the battle ends." }
                }
                h2 { "Your forces" }
                (forces(board, own))
                h2 { "The enemy" }
                p { b { (sentence(board.name(enemy.side))) ", " (enemy.role) } " with " (strength(enemy)) ". In command: " (enemy.commander(board)) "." }
                (lines(&deployment(board, id, 1 - side, enemy)))
                @if let Some(Tokens(tokens)) = board.get(id) { p { "His tokens lie face down on: " (tokens[1 - side].join("; ")) "." } }
            }
        }
    }
}
