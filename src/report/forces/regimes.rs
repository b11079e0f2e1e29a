//! Words for a campaign between regimes.

use super::{blocks, factors};
use crate::engine::Board;
use crate::model::{
    Attack, Auxiliary, Blocks, Coffers, Commission, Constitution, Fitness, Footing, Gift, Leader,
    PieceId, Plot, Post, PowerId, Province, ProvinceId, Rank, Regime, Tenure, Township, Understudy,
    Yield,
};
use crate::report::words::{self, count, list};
use crate::rules::forces::units;
use crate::rules::powers::realms;
use crate::rules::{economy, leaders, supply};

/// "Soult’s IV Corps", "the French XX Corps", or a leader's name.
pub fn title(board: Board, piece: PieceId) -> String {
    let name = board.name(piece);
    match leaders::chief_of(board, piece) {
        _ if board.has::<Leader>(piece) => name.into(),
        Some(leader) if !board.has::<Understudy>(leader) => {
            format!("{}’s {name}", board.name(leader))
        }
        _ => formation(board, piece),
    }
}

/// "the French IV Corps", which stays true whoever leads it.
pub fn formation(board: Board, piece: PieceId) -> String {
    match board.has::<Auxiliary>(piece) {
        _ if board.has::<Leader>(piece) => board.name(piece).into(),
        true => format!("the {}", board.name(piece)),
        false => {
            format!(
                "the {} {}",
                factors::adjective(board, board.nation_of(piece)),
                board.name(piece)
            )
        }
    }
}

/// "4 stars, staff 30%, army leader".
pub fn rank(board: Board, leader: PieceId) -> String {
    let Rank { stars, staff, .. } = board.the(leader);
    let umpire_rules = match (*stars, leaders::is_army_leader(board, leader)) {
        (Rank::CHIEF, _) => ", commander in chief",
        (_, true) => ", army leader",
        _ if board.has::<Post>(leader) => "",
        _ => ", no command",
    };
    format!("{stars} stars, staff {staff}%{umpire_rules}")
}

/// "58 CEH", or "12 ships".
pub fn size(board: Board, units: &Blocks) -> String {
    match board.regimes().are_ships(units) {
        true => count(units.total(), "ship"),
        false => count(board.regimes().ceh(units), words::CEH),
    }
}

/// All that there is to know of a piece on the map.
pub fn condition(board: Board, piece: PieceId) -> String {
    let Some(units) = board.get::<Blocks>(piece) else { return rank(board, piece) };
    let Fitness { readiness, points, .. } = board.the(piece);
    let attack =
        board.get::<Attack>(piece).map(|on| format!(", attacking {}", words::place(board, on.0)));
    format!(
        "{} ({}), readiness {readiness}, {points} AP{}",
        size(board, units),
        blocks::blocks(board, units),
        attack.unwrap_or_default()
    )
}

/// "104% (100, trade +4)".
pub fn productivity(made: Yield) -> String {
    let parts = [("trade", made.trade), ("tribute", made.tribute), ("piracy", made.piracy)];
    let added: String =
        parts.iter().filter(|it| it.1 > 0).map(|(why, by)| format!(", {why} +{by}")).collect();
    match &*added {
        "" => format!("{}%", made.percent()),
        _ => format!("{}% ({}{added})", made.percent(), made.productivity),
    }
}

pub fn footing(board: Board, power: PowerId) -> String {
    let regime = board.the::<Regime>(power);
    let usual = match regime.footing {
        _ if realms::has_advantage(board, power) => {
            "The computer’s advantage: moves as in the field, is supplied as in garrison"
        }
        Footing::Garrison => "In garrison",
        Footing::Field => "In the field",
    };
    let more = [(regime.forced, ", on a forced march"), (regime.asleep, ", asleep")];
    more.iter().filter(|it| it.0).fold(usual.into(), |all, it| all + it.1)
}

/// Headed lines on how a regime stands.
pub fn summary(board: Board, power: PowerId) -> Vec<(&'static str, String)> {
    let tenure = board.the::<Tenure>(power);
    let coffers = board.the::<Coffers>(power);
    if let Some(heir) = board.the::<Regime>(power).heir {
        return vec![("Joined", board.name(heir).into())];
    }
    let (made, (_, needed)) = (economy::production(board, power), supply::need(board, power));
    let enemies = realms::living(board).filter(|it| board.are_enemies(power, *it));
    let par = board.the::<Constitution>(power).par;
    let par = par.map_or(String::new(), |par| format!(", against a par of {par}"));
    let lines = [
        ("Footing", footing(board, power)),
        ("Points", format!("{} at the start, {} on average{par}", tenure.start, tenure.average())),
        (
            "Production",
            format!(
                "{} in hand; {} a month at {}",
                coffers.output,
                made.output(),
                productivity(made)
            ),
        ),
        ("Supply", format!("{} in stock; {needed} needed a month", coffers.supply)),
        ("Political points", coffers.points.to_string()),
        ("At war with", list(enemies.map(|it| board.name(it)))),
    ];
    lines.into_iter().filter(|it| !it.1.is_empty()).collect()
}

/// "6 infantry at Paris in March 1805".
pub fn commission(board: Board, Commission { blocks: units, at, ready }: &Commission) -> String {
    let when = words::date(board, ready.first_day());
    format!("{} at {} in {when}", blocks::blocks(board, units), board.name(*at))
}

pub fn gift(board: Board, gift: &Gift) -> String {
    match gift {
        Gift::Supply(supply) => format!("{supply} supply"),
        Gift::Points(points) => format!("{points} PP"),
        Gift::Units(_, units) => blocks::blocks(board, units),
    }
}

/// "Held by France · Clear · 4 spires · port · 4 VP · trade 3".
pub fn about_place(board: Board, at: ProvinceId) -> String {
    let province = board.the::<Province>(at);
    let Some(Plot { town, .. }) = province.plot else { return "Sea zone".into() };
    let owner = realms::owner(board, at).map_or("nobody", |it| board.name(it));
    let trade = board.get::<Township>(at).map_or(0, |it| it.trade);
    let parts = [
        Some(format!("Held by {owner}")),
        Some(factors::ground(board, at)),
        (town != at).then(|| format!("hex {} · goes with {}", board.slug(at), board.name(town))),
        (town == at).then(|| format!("{} VP · walls {}", province.worth, units::walls(board, at))),
        (trade > 0).then(|| format!("trade {trade}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
