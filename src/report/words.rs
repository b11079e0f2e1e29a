//! Names, dates, lists and rolls, as prose needs them.

use chrono::Datelike;

use super::forces::factors;
use crate::engine::Board;
use crate::model::{
    About, Arm, Bearer, Calendar, Campaign, Character, Commander, Constitution, Date, Dummy, Edge,
    Goal, Going, Headquarters, Id, Listing, Method, Modifier, NationId, Pace, PieceId, Province,
    ProvinceId, Roll, Sequence, Stack, Stage, Terms, UnitId, Viewer, Why,
};
use crate::report::forces::vocabulary;
use crate::rules::{forces, gauges, marches, moments};

/// "Marmont's VI Corps", or a leader's name.
pub fn piece(board: Board, id: PieceId) -> String {
    board.get::<Dummy>(id).map_or_else(|| guise(board, id), |dummy| dummy.name.text.to_string())
}

/// The same, but for a dummy it is what the enemy takes it for.
pub fn guise(board: Board, id: PieceId) -> String {
    match board.get::<Commander>(id) {
        Some(commander) => format!("{}’s {}", commander.name, board.name(id)),
        None if board.has::<Headquarters>(id) => {
            format!("{}’s {}", board.name(board.power_of(id)), board.name(id))
        }
        None => (vocabulary(board).title)(board, id),
    }
}

/// The one name that a piece goes by: its commander's, its formation's if that is known, or its own.
pub fn short(board: Board<'_>, id: PieceId) -> &str {
    let dummy = board.get::<Dummy>(id).map(|dummy| &dummy.name.text);
    let commander = dummy.or(board.get::<Commander>(id).map(|commander| &commander.name));
    commander.or(board.formation(id).map(|it| &it.name)).map_or(board.name(id), |name| name)
}

pub fn unit(board: Board, id: UnitId) -> String {
    match board.unit(id) {
        Some(unit) => format!("{} ({})", unit.muster.name, short(board, id.0)),
        None => format!("Unit {} of {}", u32::from(id.1) + 1, piece(board, id.0)),
    }
}

/// A province within a sentence: "Mantua", "the Celtic Sea".
pub fn place(board: Board, at: ProvinceId) -> String {
    format!("{}{}", if board.the::<Province>(at).article { "the " } else { "" }, board.name(at))
}

/// The same with no hex's number, which a newcomer takes for a year: "the country near Verdun".
pub fn rough_place(board: Board, at: ProvinceId) -> String {
    let near = |town| format!("the country near {town}");
    nearest_town(board, at).map_or_else(|| place(board, at), near)
}

/// "at Mantua", "near Verdun".
pub fn roughly_at(board: Board, at: ProvinceId) -> String {
    nearest_town(board, at).map_or_else(|| site(board, at), |town| format!("near {town}"))
}

/// The hexes of open country that some prose names, in its order, each with its town.
pub fn hexes_in<'w>(board: Board<'w>, prose: &str) -> impl Iterator<Item = (ProvinceId, &'w str)> {
    let numbers = prose.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    let hexes = numbers.filter_map(move |number| board.find::<Province>(number));
    let named = hexes.filter(move |at| prose.contains(board.name(*at)));
    named.filter_map(move |at| Some((at, nearest_town(board, at)?)))
}

/// Prose with "near Verdun" in place of each "Verdun 3133" or "at Verdun 3133".
pub fn without_hex_numbers(board: Board, prose: &str) -> String {
    hexes_in(board, prose).fold(prose.into(), |prose: String, (at, town)| {
        let name = board.name(at);
        let near = format!("near {town}");
        prose.replace(&format!(" at {name}"), &format!(" {near}")).replace(name, &near)
    })
}

/// A place as a title: "Tyrol", "Near Verdun".
pub fn place_title(board: Board, at: ProvinceId) -> String {
    nearest_town(board, at).map_or(board.name(at).into(), |town| format!("Near {town}"))
}

/// The town that a hex of open country is named for. Its own name is the town's with its number.
pub fn nearest_town(board: Board<'_>, at: ProvinceId) -> Option<&str> {
    board.the::<Province>(at).plot?;
    board.name(at).strip_suffix(board.slug(at))?.strip_suffix(' ')
}

/// A power or a state within a sentence: "Bavaria", "the Papal States".
pub fn nation(board: Board, nation: NationId) -> String {
    let has_article = board.get::<Character>(nation).is_some_and(|it| it.article);
    format!("{}{}", if has_article { "the " } else { "" }, board.name(nation))
}

/// "at Mantua", "in the Celtic Sea".
pub fn site(board: Board, at: ProvinceId) -> String {
    format!("{} {}", if board.is_sea(at) { "in" } else { "at" }, place(board, at))
}

pub fn date(board: Board, date: Date) -> String {
    match board.global::<Campaign>().pace {
        Pace::Days => date.format("%-d %B %Y").to_string(),
        Pace::Months => date.format("%B %Y").to_string(),
        Pace::Seasons => format!("{} {}", season(date.month()), date.year()),
    }
}

/// January is month 1.
pub fn season(month: u32) -> &'static str {
    ["Winter", "Spring", "Summer", "Autumn"][(month % 12 / 3) as usize]
}

/// It is the same in the plural.
pub const CEH: &str = "CEH";

/// What a campaign counts its troops in.
pub fn measure(board: Board) -> &'static str {
    forces::of(board).measure(board)
}

/// "12 figures", "4200 men".
pub fn troops(board: Board, number: impl ToString) -> String {
    count(number, measure(board))
}

/// What marches are written for.
pub fn marcher(board: Board) -> &'static str {
    if board.ids::<Headquarters>().next().is_some() { "headquarters" } else { "command" }
}

/// How a battle was settled: "by dice".
pub fn method(method: Method) -> &'static str {
    match method {
        Method::Dice => "by dice",
        Method::Table => "at the table",
        Method::Hexes => "on the hex field",
    }
}

pub fn edge(edge: Edge) -> &'static str {
    match edge {
        Edge::North => "north",
        Edge::East => "east",
        Edge::South => "south",
        Edge::West => "west",
    }
}

pub fn today(board: Board) -> String {
    date(board, board.global::<Calendar>().date)
}

/// "a, b and c".
pub fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => String::new(),
    }
}

/// "1 card", "2 cards".
pub fn count(number: impl ToString, thing: &str) -> String {
    let number = number.to_string();
    format!("{number} {}", if number == "1" { thing.into() } else { plural(thing) })
}

pub fn plural(thing: &str) -> String {
    match thing {
        CEH => thing.into(),
        "man" => "men".into(),
        _ => format!("{thing}s"),
    }
}

/// With a true minus sign.
pub fn signed(number: i32) -> String {
    format!("{}{}", if number < 0 { '−' } else { '+' }, number.abs())
}

pub fn why<'a>(board: Board<'a>, why: &'a Why) -> &'a str {
    match why {
        Why::Leader(leader) => board.name(*leader),
        Why::Strength => "strength",
        Why::River => "unbridged river",
        Why::Ground(name) | Why::Named(name) => name,
        Why::NoLeader => "command",
        Why::Cavalry => "double cavalry",
        Why::Terrain(terrain) => factors::terrain(*terrain),
        Why::Crossing => "crossing water",
        Why::Fortress => "fortress",
        Why::Months => "months of siege",
        Why::FewDefenders => "few defenders",
        Why::Crowding => "other corps",
        Why::ForcedMarch => "forced march",
        Why::Winter => "winter",
        Why::Era => "old supply system",
        Why::Home => "at home",
        Why::Rest => "unused movement",
        Why::Mouths => "mouths to feed",
        Why::Setback => "defeats",
        Why::Sailors(nation) => factors::adjective(board, *nation),
        Why::OwnCoast => "own coast",
        Why::Harbour => "in harbour",
        Why::Standing => "standing",
        Why::Leaning => "old ties",
        Why::AtWar => "at war",
        Why::Occupying => "choice of ground",
        Why::Scouting => "scouting",
        Why::Surprise => "surprise",
        Why::NoTrains => "no baggage",
        Why::Prepared => "prepared position",
        Why::Guns => "artillery",
        Why::EnemyNear => "enemy near",
        Why::Earthworks => "earthworks",
        Why::Discontent => "restless colonies",
    }
}

/// "+2 Napoleon, −1 unbridged river".
pub fn modifiers(board: Board, modifiers: &[Modifier]) -> String {
    let each = modifiers.iter().map(|it| format!("{} {}", signed(it.by), why(board, &it.why)));
    each.collect::<Vec<_>>().join(", ")
}

/// "rolled 74, −20 Napoleon; needed 65 or less".
pub fn roll(board: Board, roll: &Roll) -> String {
    let mut text = format!("rolled {}", roll.value);
    if !roll.modifiers.is_empty() {
        text += &format!(", {}", modifiers(board, &roll.modifiers));
    }
    match roll.target {
        Some(target) if roll.high => format!("{text}; needed {target} or more"),
        Some(target) => format!("{text}; needed {target} or less"),
        None if roll.modifiers.is_empty() => text,
        None => format!("{text}, making {}", roll.total()),
    }
}

/// What the dice of a stage decide, in the order that they are rolled.
pub fn rolled_for(stage: Stage) -> String {
    match stage {
        Stage::CommandCards | Stage::Guns => "an orders test".into(),
        Stage::Marches => "a meeting on a road".into(),
        Stage::DeployBlocks => {
            "the turn on which each further army arrives, and then the weather".into()
        }
        Stage::Field | Stage::Works => "the ground and the weather".into(),
        Stage::Weather => "the weather".into(),
        Stage::History | Stage::PendingTriggers | Stage::Choices => {
            "one of the campaign’s own rules".into()
        }
        Stage::Winter => "the coming or going of winter".into(),
        Stage::Provision => "coastal guns".into(),
        Stage::HexAttack | Stage::Ambush | Stage::Refight => {
            "the battle dice: 1 or 2 is infantry, 3 cavalry, 4 artillery, 5 a sabre and 6 a flag"
                .into()
        }
        Stage::DeployRegimes => "each army leader’s attendance, and then the weather".into(),
        Stage::RegimeBattle => "the battle, the attacker first, and then the leaders’ fates".into(),
        Stage::FigureBattle | Stage::BlockBattle | Stage::FactorBattle => {
            "the battle, the attacker first".into()
        }
        Stage::BattleAftermath => "the pursuit, and the leaders’ fates".into(),
        Stage::Voyage | Stage::SeaBattle | Stage::Havens => "the war at sea".into(),
        _ => stage.title().map_or("the next step".into(), |(_, title)| title.to_lowercase()),
    }
}

/// The listed stage that is running, or has been interrupted. Picking a place in an order of
/// powers counts as the first stage that they take.
pub fn listed_stage(board: Board) -> Stage {
    let frame = board.global::<Stack>().0.last();
    let from = frame.map_or(0, |frame| usize::from(frame.listing.0));
    let mut stages = board.global::<Sequence>().stages[from..].iter().map(|listed| listed.stage);
    match stages.next() {
        Some(Stage::Precedence) => stages.find(|stage| *stage != Stage::Group),
        stage => stage,
    }
    .unwrap_or(Stage::Group)
}

/// "Week 3 of 12, round 2".
pub fn turn(board: Board) -> String {
    let campaign = board.global::<Campaign>();
    let sequence = board.global::<Sequence>();
    let text = format!(
        "{} {} of {}",
        campaign.turn_name,
        board.global::<Calendar>().turn,
        board.last_turn()
    );
    let round = board.global::<Stack>().0.iter().find_map(|frame| {
        let listed = sequence.get(frame.listing);
        let repeats = frame.stage == Stage::Group && matches!(listed.terms, Terms::Times(_));
        let is_march = |it: &Listing| sequence.get(*it).stage == Stage::Marches;
        let word = if listed.children.iter().any(is_march) && marches::moves(board) > 1 {
            "move"
        } else {
            "round"
        };
        repeats.then(|| (word, usize::from(frame.step.max(1) - 1) / listed.children.len() + 1))
    });
    round.map_or(text.clone(), |(word, round)| format!("{text}, {word} {round}"))
}

/// What a side must do, as an order to it.
pub fn goal(board: Board, goal: &Goal) -> String {
    let turn = board.global::<Campaign>().turn_name.to_lowercase();
    match *goal {
        Goal::Towns { ref provinces, at_end } => {
            let when = if at_end {
                "when the campaign ends".into()
            } else {
                format!("at the end of any {turn}")
            };
            format!("Hold {} {when}", list(provinces.iter().map(|town| board.name(*town))))
        }
        Goal::Quota => {
            "Do best against your own target of victory points when the campaign ends".into()
        }
        Goal::Average if board.all::<Constitution>().any(|(_, it)| it.par.is_some()) => {
            "Have the best average of victory points for your own par when the campaign ends".into()
        }
        Goal::Average => "Have the highest average of victory points when the campaign ends".into(),
        Goal::When { ref text, .. } => text.to_string(),
        Goal::Homes => "Hold every enemy home".into(),
        Goal::TieBreak => "Have the most troops left, of those who are level in the lead".into(),
        Goal::Lead if board.is_linked() => "Win the most banners in all the battles".into(),
        Goal::Lead if board.lists(Stage::Recruiting) => {
            "Hold the most build towns when the campaign ends".into()
        }
        Goal::Lead => "Have the most victory points when the campaign ends".into(),
        Goal::Hold { province, turns: 1 } => {
            format!("Hold {} at the end of a {turn}", board.name(province))
        }
        Goal::Hold { province, turns } => {
            format!("Hold {} at the end of {turns} {turn}s running", board.name(province))
        }
        Goal::Par(points) => format!("Reach {points} campaign points"),
        Goal::Outlast => {
            format!("Hold out to the end of {turn} {}", board.last_turn())
        }
    }
}

/// "Fatigue 2 of 6", for each gauge of a corps, a power or a province.
pub fn gauges(board: Board, kind: Bearer, of: impl Into<Id>) -> Vec<String> {
    let all = gauges::all(board, kind, of);
    all.map(|(gauge, now)| format!("{} {now} of {}", sentence(&gauge.name), *gauge.most)).collect()
}

/// A trigger's line, with its blanks filled in.
pub fn told(board: Board, text: &str, about: About) -> String {
    let name = |id: Option<Id>, unnamed| id.map_or(unnamed, |id| board.name(id));
    let corps = about.corps.map_or("a corps".into(), |it| piece(board, it));
    text.replace("{corps}", &corps)
        .replace("{power}", name(about.bearer(Bearer::Power), "a power"))
        .replace("{other}", name(about.other.map(Id::from), "another power"))
        .replace("{seat}", name(moments::seat(board, about).map(Id::from), "a player"))
        .replace("{unit}", "a unit")
        .replace("{from}", name(about.from.map(Id::from), "another place"))
        .replace("{place}", name(about.bearer(Bearer::Province), "a place"))
}

/// What going does to each arm, if anything: "cavalry 50%".
pub fn going(going: Going) -> Vec<String> {
    let arms = [(Arm::Cavalry, going.cavalry), (Arm::Artillery, going.artillery)];
    let changed = arms.into_iter().filter(|(_, percent)| *percent != 100);
    changed.map(|(arm, percent)| format!("{} {percent}%", arm.word())).collect()
}

/// The same text, starting with a capital.
pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The same text, starting with a small letter.
pub fn uncapitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// Whose knowledge a record is told from.
pub fn eyes(board: Board, viewer: Viewer) -> String {
    match viewer {
        Viewer::Umpire => "As the umpire saw it".into(),
        Viewer::Public => "As everyone saw it".into(),
        Viewer::Seat(seat) => format!("As {} saw it", board.name(seat)),
    }
}
