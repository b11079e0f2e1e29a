//! A report as plain text, to be pasted into an email.

use super::Report;
use crate::engine::Board;
use crate::model::{ATTACKER, Corps, FollowUp, Piece, Province, Seat, SeatId, Stage, Switch};
use crate::report::umpire::letter::meaning::{Interpreter, topic};
use crate::report::umpire::phrases::{Phrasebook, standing};
use crate::report::{position, stories, words};
use crate::rules::fog::couriers;
use crate::rules::umpire;

/// How every report begins.
pub const HEADING: &str = "Report to ";
/// How its last line begins. The rest is a hash of all before, which shows if someone has typed in it.
pub const ENDING: &str = "End of report ";

fn with_ending(body: &str) -> String {
    format!("{body}{ENDING}{}\n", &blake3::hash(body.as_bytes()).to_hex()[..6])
}

/// Whether a text is a report, with no sign of anything typed into it.
pub(in crate::report) fn is_bare_report(text: &str) -> bool {
    let is_whole = |(body, _)| with_ending(body).trim_end() == text.trim_end();
    text.starts_with(HEADING) && text.rsplit_once(ENDING).is_none_or(is_whole)
}

/// Nothing, if it has no lines.
fn section(title: &str, lines: impl IntoIterator<Item = String>) -> String {
    let lines: String = lines.into_iter().map(|line| format!("  {line}\n")).collect();
    if lines.is_empty() { lines } else { format!("{title}\n{lines}\n") }
}

pub(super) fn write(report: &Report) -> String {
    let (board, seat) = (report.board(), report.seat);
    let told = report.news.iter().map(|news| {
        format!("{}: {}", words::date(board, news.date), stories::story(board, news).text())
    });
    let nothing = report.news.is_empty().then(|| "Nothing.".into());
    let mut text = format!("{HEADING}{}\n\n", board.name(seat));
    text += &section("HOW YOUR LETTER WAS READ", report.read_back.iter().cloned());
    text += &section("SINCE YOUR LAST ORDERS", told.chain(nothing));
    text += &format!("THE POSITION\n{}\n\n", position::position(&report.view));
    if !board.is_over() {
        text += &section("YOUR STANDING ORDERS", standing_orders(board, seat));
        text += &how_to_answer(board, seat);
    }
    with_ending(&format!("{text}\n"))
}

fn standing_orders(board: Board, seat: SeatId) -> Vec<String> {
    let book = Phrasebook::new(board, seat);
    let interpreter = Interpreter { board, seat, book: &book };
    let kinds = FollowUp::ALL.into_iter().filter(|kind| umpire::arises(board, *kind));
    let line = |kind| format!("{}: {}.", words::sentence(topic(kind)), interpreter.standing(kind));
    let names: Vec<_> = kinds.clone().map(|kind| standing::names(kind)[0]).collect();
    let help = format!(
        "To decide any yourself, write \"Ask me about\" and its name: {}.",
        names.join(", ")
    );
    kinds.map(line).chain([help]).collect()
}

/// With the roads from each place where the seat has troops, as its player may have no map to hand.
fn how_to_answer(board: Board, seat: SeatId) -> String {
    let own: Vec<_> = board
        .ids::<Corps>()
        .filter(|it| board.get::<Piece>(*it).is_some_and(|it| it.seat == seat))
        .filter_map(|it| Some((board.place(it)?, it)))
        .collect();
    let side = board.the::<Seat>(seat).side;
    let roads = |at| {
        board
            .the::<Province>(at)
            .neighbours
            .iter()
            .filter(move |to| !board.is_sea(**to) && board.the::<Province>(**to).admits(side))
            .map(|to| board.name(*to))
    };
    let camps: std::collections::BTreeSet<_> = own.iter().map(|it| it.0).collect();
    let mut lines = vec!["YOUR ROADS".to_owned()];
    lines.extend(
        camps
            .into_iter()
            .map(|at| format!("  From {}: {}", board.name(at), words::list(roads(at)))),
    );
    lines.push("\nHOW TO ANSWER\nWrite one order to a line, by name or as listed above. Marches are for one round, and\nwhatever you do not move stays where it is. Standing orders last until you change them. For example:".into());
    let example =
        own.first().and_then(|&(at, corps)| Some((words::short(board, corps), roads(at).next()?)));
    let (corps, to) = example.unwrap_or(("I Corps", "Paris"));
    lines.push(format!("  Seat: {}\n  {corps} to {to}", board.slug(seat)));
    lines.push(match () {
        () if board.lists(Stage::Operations) => format!("  {corps} to {to} if stronger\n  field"),
        () if board.lists(Stage::Marches) => format!("  {corps} to {to} if clear, else hold"),
        () if board.lists(Stage::Move) => {
            let plan = &board.land().battle.plans(ATTACKER)[0];
            format!("  {corps} to {to} if stronger\n  plan {}", *plan.id)
        }
        () => "  Contest if stronger, else withdraw".into(),
    });
    let ally = couriers::correspondents(board, seat).next();
    lines.extend(ally.map(|ally| format!("  Send to {}: I will stand at {to}", board.name(ally))));
    lines.extend(board.is_on(Switch::TableBattles).then(|| "  Table (or: Dice)".into()));
    lines.join("\n") + "\n"
}
