//! A report as one page, which needs no network and reads on a phone.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Report, form};
use crate::engine::{Board, Record, RecordError};
use crate::model::{
    Bearer, Campaign, Corps, Depot, Fleet, Leader, Piece, PieceId, Province, ProvinceId, Regime,
    Seat, SeatId, TableBattle,
};
use crate::report::aims::{self, GoalProgress};
use crate::report::alarms::alarms;
use crate::report::forces::{blocks, regimes};
use crate::report::gazette::{Gazette, LinkedText};
use crate::report::history::{History, Reader};
use crate::report::picture::{Layer, Plate, Subject};
use crate::report::umpire::queued;
use crate::report::words::{self, sentence};
use crate::report::{diplomacy, fog, own_rules, position, prompts, stories};
use crate::rules::supply::{self, Chains};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// In pixels: enough for every place to be named.
pub(super) fn map_width(board: Board) -> u16 {
    let places = board.ids::<Province>().count() as f32;
    (130.0 * places.sqrt()).clamp(760.0, 2600.0) as u16
}

/// A titled list, or nothing if it is empty.
fn listed(title: &str, lines: impl IntoIterator<Item = String>) -> Markup {
    let lines: Vec<_> = lines.into_iter().collect();
    html! { @if !lines.is_empty() { h3 { (title) } ul { @for line in lines { li { (sentence(&line)) } } } } }
}

fn figures(title: &str, rows: impl IntoIterator<Item = (String, String)>) -> Markup {
    let rows: Vec<_> = rows.into_iter().collect();
    html! {
        @if !rows.is_empty() {
            h3 { (title) }
            table { @for (what, figure) in rows { tr { td { (sentence(&what)) } td.figure { (figure) } } } }
        }
    }
}

pub(super) fn write(
    report: &Report,
    record: &Record,
    plate: &Plate,
) -> Result<Markup, RecordError> {
    let (board, seat) = (report.board(), report.seat);
    let side = board.the::<Seat>(seat).side;
    let gazette = Gazette::covering(record, seat, report.events.clone())?;
    Ok(html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (super::HEADING) (board.name(seat)) ", " (words::today(board)) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    p.aside { (board.global::<Campaign>().name) " · Report " (board.round().0) }
                    h1 { (board.name(seat)) }
                    p { (words::today(board)) " · " (words::turn(board)) }
                }
                nav {
                    a href="#news" { "News" } a href="#map" { "Map" } a href="#goal" { "Goal" } a href="#forces" { "Forces" }
                    @if !board.is_over() { a.gold href="#letter" { "Your letter" } }
                }
                main {
                    @if board.is_over() {
                        @let (who, how) = stories::ending(board, board.global());
                        div.alarm { b { (who) } p { (how) "." } }
                    } @else {
                        @if let Some(prompt) = form::question(board, seat) {
                            div.alarm { b { (prompts::question(board, seat, prompt)) } p { a href="#letter" { "The campaign waits for your answer." } } }
                        }
                        @for alarm in alarms(board, side) { div.alarm { b { (alarm.headline) } p { (alarm.detail) } } }
                    }
                    section #news { (news(report, &gazette)) }
                    section #map { h2 { "The map" } (map(report, record, plate)?) }
                    section #goal { h2 { "Your goal" } (goal(board, &gazette)) }
                    section #forces { h2 { "Your forces" } (forces(board, seat)) (resources(board, &gazette)) }
                    section { h2 { "Friends and enemies" } (others(board, seat)) }
                    @if !board.is_over() { section #letter { h2 { "Your letter" } (form::write(report)) } }
                }
                footer.aside { "Made with Bivouac. It holds only what " (board.name(seat)) " may know." }
                script { (PreEscaped(SCRIPT)) }
            }
        }
    })
}

fn news(report: &Report, gazette: &Gazette) -> Markup {
    let board = report.board();
    let texts = |column: &[LinkedText]| column.iter().map(|it| it.text.clone()).collect::<Vec<_>>();
    let places =
        gazette.places.iter().map(|(at, fate)| (board.name(*at).into(), fate.words().into()));
    let losses =
        gazette.losses.iter().map(|(cause, lost)| (cause.to_string(), words::troops(board, lost)));
    let ships = (gazette.ships_lost > 0)
        .then(|| ("At sea".into(), words::count(gazette.ships_lost, "ship")));
    html! {
        h2 { "The Gazette" }
        p.aside { (gazette.byline) }
        @match &gazette.lead {
            Some(lead) => { h3.lead { (lead.headline.text) } p { (lead.article.text) } }
            None => p { "There is no news." },
        }
        (listed("In brief", texts(&gazette.briefs)))
        (listed("At sea", texts(&gazette.sea)))
        (listed("The courts", texts(&gazette.courts)))
        (figures("Places won and lost", places))
        (figures("Your side’s losses", losses.chain(ships)))
        (listed("Waiting for the table", board.ids::<TableBattle>().map(|id| queued(board, id))))
        @if !report.news.is_empty() {
            details {
                summary { "Every dispatch (" (report.news.len()) ")" }
                ul { @for news in &report.news { li { (stories::story(board, news).text()) } } }
            }
        }
        @if !report.read_back.is_empty() {
            details { summary { "How your last letter was read" } ul { @for line in &report.read_back { li { (line) } } } }
        }
    }
}

fn map(report: &Report, record: &Record, plate: &Plate) -> Result<Markup, RecordError> {
    let board = report.board();
    let mut history = History::default();
    let mut reader = Reader::new(record.clone(), report.view.viewer(), report.events.start)?;
    history.append(reader.read(report.events.len())?);
    let layer = Layer::Since(report.events.start);
    let caption = words::eyes(board, report.view.viewer());
    let subject =
        Subject { board, history: &history, position: report.events.end, caption: &caption, layer };
    let corps = pieces(board, report.seat).into_iter().filter(|piece| board.has::<Corps>(*piece));
    let troops_beside = |piece: &PieceId| {
        let army = board.force(board.position(*piece), board.side_of(*piece));
        army.into_iter().filter_map(|corps| board.strength(corps)).sum::<u32>()
    };
    let strongest = corps.max_by_key(troops_beside);
    let (across, down) =
        strongest.map_or((0.5, 0.5), |piece| plate.share(board, board.position(piece)));
    Ok(html! {
        div.map data-across=(format!("{across:.3}")) data-down=(format!("{down:.3}")) {
            (plate.map(&subject, "m", &plate.definitions()))
        }
        button #zoom type="button" hidden { "Look closer" }
    })
}

fn goal(board: Board, gazette: &Gazette) -> Markup {
    let side = board.the::<Seat>(gazette.seat).side;
    let rows = |aims: Vec<GoalProgress>| aims.into_iter().map(|aim| (aim.text, aim.progress));
    let race = gazette.race.iter().map(|(side, how)| (board.name(*side).into(), how.clone()));
    html! {
        (figures("To win", rows(gazette.aims.clone())))
        @if let Some((enemy, aims)) = aims::perils(board, side) { (figures(&format!("What {enemy} must do"), rows(aims))) }
        (figures("The race", race))
    }
}

/// A seat's leaders, corps and fleets on the map, place by place.
pub(super) fn pieces(board: Board, seat: SeatId) -> Vec<PieceId> {
    let is_own = |id: &PieceId| board.get::<Piece>(*id).is_some_and(|it| it.seat == seat);
    let mut own: Vec<_> =
        fog::on_map(board).into_iter().filter(is_own).filter(|it| is_mobile(board, *it)).collect();
    own.sort_by_key(|piece| (board.name(board.position(*piece)), !board.has::<Leader>(*piece)));
    own
}

fn is_mobile(board: Board, piece: PieceId) -> bool {
    board.has::<Corps>(piece) || board.has::<Leader>(piece) || board.has::<Fleet>(piece)
}

fn forces(board: Board, seat: SeatId) -> Markup {
    let power = board.the::<Seat>(seat).power;
    let chains = board.depot_chains().map(|_| Chains::of(board, power));
    let hunger = |piece: PieceId| {
        let chains =
            chains.as_ref().filter(|_| board.has::<Corps>(piece) && !board.is_aboard(piece))?;
        Some(match chains.bill(board, board.position(piece)) {
            _ if !supply::needs_supply(board, piece) => "Lives off the country".into(),
            Some(bill) => format!("Can be fed for {}", bill.cost),
            None => format!(
                "Out of supply: foraging would cost about {}",
                supply::prospects(board, piece, true).expected()
            ),
        })
    };
    let own = pieces(board, seat);
    html! {
        @if own.is_empty() { p { "You have none on the map." } }
        @for camp in own.chunk_by(|one, other| board.place(*one) == board.place(*other)) {
            div.card {
                h3 { (board.name(board.position(camp[0]))) }
                @for &piece in camp {
                    @let notes: Vec<_> = own_rules::notes(board, piece).into_iter().chain(hunger(piece)).collect();
                    p { b { (sentence(&words::piece(board, piece))) } ": " (position::strength(board, piece)) }
                    @if !notes.is_empty() { p.aside { (notes.join(" · ")) } }
                    (units(board, piece))
                }
            }
        }
    }
}

fn units(board: Board, corps: PieceId) -> Markup {
    html! {
        @if board.units(corps).next().is_some() {
            details {
                summary { "Its units" }
                table { @for unit in board.units(corps) { tr {
                    td { (unit.muster.name) }
                    td { (board.tables().grade_name(unit.now.grade)) }
                    td.figure { (unit.now.figures) }
                } } }
            }
        }
    }
}

/// Supply, money, gauges and cards.
fn resources(board: Board, gazette: &Gazette) -> Markup {
    let seat = gazette.seat;
    let power = board.the::<Seat>(seat).power;
    let stores_at = |at: ProvinceId| {
        blocks::stores(board, at).into_iter().map(move |it| format!("At {}, {it}", board.name(at)))
    };
    let stores =
        board.ids::<Province>().filter(|_| board.logistics().is_some()).flat_map(stores_at);
    let depots =
        board.owned::<Depot>(power).map(|(_, at)| format!("A depot {}", words::site(board, at)));
    let accounts = match board.has::<Regime>(power) {
        true => regimes::summary(board, power),
        false => gazette.treasury.clone(),
    };
    let gauges =
        [words::gauges(board, Bearer::Power, power), words::gauges(board, Bearer::Seat, seat)];
    let cards =
        own_rules::hand(board, seat).into_iter().map(|(name, text)| format!("{name}. {text}"));
    html! {
        (listed("Supply", stores.chain(depots)))
        (figures("Your treasury", accounts.into_iter().map(|(what, how)| (what.into(), how))))
        (listed("Gauges", gauges.concat().into_iter().chain(position::gauges_of_places(board))))
        (listed("Your cards", cards))
        (listed("Cards in play", own_rules::in_play(board).into_iter().map(Into::into)))
    }
}

fn others(board: Board, seat: SeatId) -> Markup {
    let Seat { side, power } = *board.the(seat);
    let seen = |is_wanted: &dyn Fn(PieceId) -> bool| {
        let all = fog::on_map(board)
            .into_iter()
            .filter(|it| board.has::<Piece>(*it) && is_mobile(board, *it));
        let mut all: Vec<_> =
            all.filter(|it| board.seat_of(*it) != seat && is_wanted(*it)).collect();
        all.sort_by_key(|piece| (board.name(board.position(*piece)), !board.has::<Leader>(*piece)));
        let told = |piece: &PieceId| match board.has::<Leader>(*piece) {
            true => words::piece(board, *piece),
            false => {
                format!("{} ({})", words::piece(board, *piece), position::strength(board, *piece))
            }
        };
        let camps = all.chunk_by(|one, other| board.place(*one) == board.place(*other));
        let line = |camp: &[PieceId]| {
            let at = words::site(board, board.position(camp[0]));
            format!("{at}: {}", words::list(camp.iter().map(told)))
        };
        camps.map(line).collect::<Vec<_>>()
    };
    let memories =
        fog::memories(board).into_iter().map(|(piece, it)| fog::memory(board, piece, it));
    let wars = match board.politics() {
        Some(_) => [diplomacy::wars::scores(board, power), diplomacy::bonds(board, power)].concat(),
        None => own_rules::relations(board, power),
    };
    let enemies = seen(&|piece| board.at_war(side, board.side_of(piece)));
    html! {
        (listed("Wars and treaties", wars))
        @if enemies.is_empty() { p { "No enemy is in sight." } }
        (listed("The enemy", enemies))
        (listed("Last seen", memories))
        (listed("Your allies", seen(&|piece| board.are_friends(side, board.side_of(piece)))))
    }
}
