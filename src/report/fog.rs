//! The fog of war in words: sightings, dummies and couriers.

use super::forces::factors;
use super::words::{self, count};
use crate::engine::Board;
use crate::model::{
    Calendar, Campaign, Commander, Corps, FogNews, Location, Pace, Packet, PieceId, ProvinceId,
    Seat, Sighting,
};

/// "about 40 figures".
pub fn about(board: Board, estimate: u32) -> String {
    format!("about {}", count(estimate, words::measure(board)))
}

/// Men are given by the thousand: "12k", "4.5k".
fn brief(board: Board, strength: u32) -> String {
    match strength {
        _ if words::measure(board) != "man" => strength.to_string(),
        ..1000 => strength.to_string(),
        1000..9950 => format!("{}k", f64::from((strength + 50) / 100) / 10.0),
        _ => format!("{}k", (strength + 500) / 1000),
    }
}

/// What a counter says of some corps: "42", "~40" if any is only estimated, or "?".
pub fn on_counter(board: Board, corps: &[PieceId]) -> String {
    let is_known = corps.iter().all(|it| board.sees(*it) && board.strength(*it).is_some());
    match corps.iter().map(|it| board.supposed_strength(*it)).sum::<Option<u32>>() {
        Some(strength) if is_known => brief(board, strength),
        Some(estimate) => format!("~{}", brief(board, estimate)),
        None => "?".into(),
    }
}

/// What is said of some corps whose troops the viewer cannot count.
pub fn unknown_strength(board: Board, pieces: &[PieceId]) -> String {
    let corps = pieces.iter().filter(|it| board.has::<Corps>(**it));
    let estimates = corps.map(|it| board.supposed_strength(*it));
    let estimate = estimates.sum::<Option<u32>>().filter(|estimate| *estimate > 0);
    estimate.map_or("strength unknown".into(), |estimate| about(board, estimate))
}

/// When a sighting was made, as short as can be: "today", "15 Jun", "Aug 1805".
pub fn when(board: Board, sighting: &Sighting) -> String {
    let is_today = sighting.date == board.global::<Calendar>().date;
    match board.global::<Campaign>().pace {
        Pace::Days if is_today => "today".into(),
        Pace::Days => sighting.date.format("%-d %b").to_string(),
        Pace::Months => sighting.date.format("%b %Y").to_string(),
        Pace::Seasons => words::date(board, sighting.date),
    }
}

/// "Reille’s II Corps, about 95 figures, at Thuin on 15 June 1815".
pub fn memory(board: Board, piece: PieceId, sighting: &Sighting) -> String {
    let strength = sighting.estimate.map_or(String::new(), |it| format!(", {}", about(board, it)));
    let on = if board.global::<Campaign>().pace == Pace::Days { "on" } else { "in" };
    format!(
        "{}{strength}, {} {on} {}{}",
        words::sentence(&words::piece(board, piece)),
        words::site(board, sighting.at),
        words::date(board, sighting.date),
        if sighting.stands() { "" } else { ", and since gone" }
    )
}

/// The pieces that the viewer sees. Under fog their order does not tell a dummy from a corps.
pub fn on_map(board: Board) -> Vec<PieceId> {
    let mut pieces: Vec<_> = board.ids::<Location>().collect();
    if board.ids::<Commander>().next().is_some() && board.has_fog() {
        pieces.sort_by_key(|it| (board.slug(*it), board.place(*it), board.supposed_strength(*it)));
    }
    pieces
}

/// What the viewer has lost sight of, in an order that does not tell a dummy from a corps.
pub fn memories<'w>(board: Board<'w>) -> Vec<(PieceId, &'w Sighting)> {
    let mut all: Vec<_> = board.memories().collect();
    all.sort_by_key(|(piece, it)| (board.side_of(*piece), it.at, board.slug(*piece), it.estimate));
    all
}

/// The seats that a piece of news is about, or that it is told to.
pub fn parties(board: Board, news: &FogNews) -> Vec<Seat> {
    let seats = match news {
        FogNews::Sighted { army, .. } | FogNews::Left { army, .. } => {
            vec![board.seat_of(army.pieces[0])]
        }
        FogNews::FoundOut { dummy, .. } => vec![board.seat_of(*dummy)],
        FogNews::Foiled(seat) | FogNews::Taken { by: seat, .. } => vec![*seat],
        FogNews::Sent(packet) | FogNews::Delivered(packet) => vec![packet.from, packet.to],
    };
    seats.into_iter().map(|seat| *board.the(seat)).collect()
}

pub fn place(news: &FogNews) -> Option<ProvinceId> {
    match *news {
        FogNews::Sighted { at, .. }
        | FogNews::Left { to: at, .. }
        | FogNews::FoundOut { at, .. }
        | FogNews::Taken { at, .. } => Some(at),
        FogNews::Foiled(_) | FogNews::Sent(_) | FogNews::Delivered(_) => None,
    }
}

pub fn story(board: Board, news: &FogNews) -> (&'static str, String, String) {
    let sent = |packet: &Packet| words::date(board, packet.sent);
    let quoted = |packet: &Packet| packet.message.as_ref().map(|text| format!("“{text}”"));
    match news {
        FogNews::Sighted { army, at, estimate } => (
            "sighting",
            format!("{} is seen {}", factors::column(board, army), words::site(board, *at)),
            estimate.map_or(String::new(), |estimate| about(board, estimate)),
        ),
        FogNews::Left { army, to } => {
            let (army, to) = (factors::column(board, army), words::place(board, *to));
            ("out_of_sight", format!("{army} marches out of sight, towards {to}"), String::new())
        }
        FogNews::FoundOut { dummy, at } => (
            "found_out",
            format!("A feint is found out {}", words::site(board, *at)),
            format!("A few horsemen had passed for {}", words::guise(board, *dummy)),
        ),
        FogNews::Foiled(_) => (
            "foiled",
            "The order cannot be carried out".into(),
            "An enemy whom nobody had seen is in the way".into(),
        ),
        FogNews::Sent(packet) => (
            "courier_sent",
            format!("A courier rides for {}", board.name(packet.to)),
            quoted(packet).unwrap_or_default(),
        ),
        FogNews::Delivered(packet) => {
            let what = if packet.message.is_some() { "A message" } else { "A report" };
            let headline = format!("{what} from {}", board.name(packet.from));
            let text = quoted(packet).map_or(String::new(), |text| format!(": {text}"));
            ("courier", headline, format!("Sent {}{text}", sent(packet)))
        }
        FogNews::Taken { packet, at, .. } => {
            let [from, to] = [packet.from, packet.to].map(|seat| board.name(seat));
            let carried = quoted(packet).unwrap_or(format!("where {from}’s troops stood"));
            (
                "courier_taken",
                format!("A courier from {from} to {to} is taken {}", words::site(board, *at)),
                format!("His dispatch of {} says {carried}", sent(packet)),
            )
        }
    }
}
