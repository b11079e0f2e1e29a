//! The result of a battle at the table, out to a spreadsheet as a form and back, and the list of
//! battles that have been fought.

use super::spreadsheet::{self, SheetRow, Spreadsheet};
use super::{Entry, camps, find_table_battle, key};
use crate::engine::{Board, Dispatch};
use crate::model::{
    ATTACKER, Battle, BattleId, BlockOrder, BlockResult, Blocks, Ceh, ClubRules, DEFENDER,
    FieldResult, Figures, FrayResult, Order, PieceId, Question, RegimeBattle, RegimeOrder,
    TableBattle, TableResult, Tokens, TroopType, Troops, UnitId, unknown,
};
use crate::report::notation::{self, ROLES};
use crate::report::summary::{BattleSummary, Casualties, LandResult};
use crate::report::{Misreading, words};
use crate::rules::forces::TroopKind;

const COLUMNS: [&str; 7] = ["battle", "side", "id", "name", "present", "lost", "won"];
const NEEDED: [&str; 4] = ["battle", "id", "lost", "won"];
const DRAWN: &str = "drawn";

/// What was written on a form, however it was filled in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Returns {
    /// A place in the battle's pairs. None for a drawn battle, or where objectives decide.
    pub winner: Option<usize>,
    /// For a third-party battle.
    pub strategic: bool,
    pub gained: [Vec<u8>; 2],
    /// For each side, in table units.
    pub losses: [Vec<(PieceId, TroopKind, u32)>; 2],
}

impl Returns {
    /// The place for what an entry of one side lost.
    pub fn lost(&mut self, side: usize, piece: PieceId, item: TroopKind) -> &mut u32 {
        let losses = &mut self.losses[side];
        let place =
            losses.iter().position(|it| (it.0, it.1) == (piece, item)).unwrap_or_else(|| {
                losses.push((piece, item, 0));
                losses.len() - 1
            });
        &mut losses[place].2
    }

    pub fn order(&self, board: Board, id: BattleId) -> Order {
        let losses = self.losses.iter().flatten().filter(|it| it.2 > 0);
        match board.the::<TableBattle>(id).question {
            Question::Result => {
                let of_unit = |&(corps, item, lost): &_| {
                    if let TroopKind::Unit(place) = item {
                        Some((UnitId(corps, place), Figures(lost)))
                    } else {
                        None
                    }
                };
                Order::Result(Box::new(TableResult {
                    gained: self.gained.clone(),
                    losses: losses.filter_map(of_unit).collect(),
                }))
            }
            Question::Combat => {
                let of_hq = |&(hq, item, lost): &(_, _, u32)| {
                    if let TroopKind::Block(block) = item {
                        Some((hq, Blocks::of(block, lost as u16)))
                    } else {
                        None
                    }
                };
                BlockOrder::Result(BlockResult {
                    winner: self.winner.unwrap_or(DEFENDER),
                    losses: losses.filter_map(of_hq).collect(),
                    is_drawn: self.winner.is_none(),
                })
                .into()
            }
            Question::Fray => RegimeOrder::Result(FrayResult {
                winner: self.winner.unwrap_or(DEFENDER),
                strategic: self.strategic,
                losses: losses.map(|&(corps, _, lost)| (corps, Ceh(lost))).collect(),
            })
            .into(),
            _ => {
                // A side's units are added up before they are rounded to factors.
                let losses = self.losses.each_ref().map(|side| {
                    let units = |kind| {
                        side.iter()
                            .filter(|it| it.1 == TroopKind::Troops(kind))
                            .map(|it| it.2)
                            .sum()
                    };
                    TroopType::ALL
                        .iter()
                        .map(|&kind| {
                            Troops::of(
                                kind,
                                board.global::<ClubRules>().factors_in(kind, units(kind)),
                            )
                        })
                        .sum()
                });
                Order::Outcome(Box::new(FieldResult { winner: self.winner, losses }))
            }
        }
    }
}

/// A line of the form that is answered yes or no.
#[derive(Clone, Copy, PartialEq)]
enum YesOrNoLine {
    Objective(usize, u8),
    Field(Option<usize>),
    Strategic,
}

/// Each with its side, id and wording.
fn claims(board: Board, id: BattleId) -> Vec<(YesOrNoLine, Option<usize>, String, String)> {
    if let Some(Tokens(tokens)) = board.get(id) {
        let of_side = |side: usize| {
            (0..).zip(&tokens[side]).map(move |(place, text)| {
                (
                    YesOrNoLine::Objective(side, place),
                    Some(side),
                    notation::token(side, place),
                    text.to_string(),
                )
            })
        };
        return [ATTACKER, DEFENDER].into_iter().flat_map(of_side).collect();
    }
    let won = [ATTACKER, DEFENDER].map(|side| {
        (YesOrNoLine::Field(Some(side)), Some(side), ROLES[side].into(), "Held the field".into())
    });
    let drawn = (!board.has::<RegimeBattle>(id))
        .then(|| (YesOrNoLine::Field(None), None, DRAWN.into(), "Neither side won".into()));
    let strategic = board.has::<RegimeBattle>(id).then(|| {
        (YesOrNoLine::Strategic, None, "strategic".into(), "The victory was strategic".into())
    });
    won.into_iter().chain(drawn).chain(strategic).collect()
}

/// With `lost` and `won` left blank.
pub(super) fn form(board: Board, id: BattleId) -> String {
    let place = board.name(board.the::<Battle>(id).province);
    let camps = camps(board, id);
    let row = |side: Option<usize>, id, name, present| {
        let side = side.map_or("", |side| board.name(camps[side].side));
        vec![place.into(), side.into(), id, name, present, String::new(), String::new()]
    };
    let claims =
        claims(board, id).into_iter().map(|(_, side, id, text)| row(side, id, text, String::new()));
    let units = [ATTACKER, DEFENDER]
        .into_iter()
        .flat_map(|side| camps[side].entries(board).into_iter().map(move |entry| (side, entry)));
    let units = units.map(|(side, entry)| {
        let (name, present) = entry.on_table(board);
        row(
            Some(side),
            entry.id,
            format!("{name} ({})", words::short(board, entry.piece)),
            present.to_string(),
        )
    });
    spreadsheet::write(&COLUMNS, claims.chain(units))
}

fn is_blank(row: &SheetRow) -> bool {
    row.text("lost").is_empty() && row.text("won").is_empty()
}

fn rows(text: &str) -> Result<Vec<SheetRow>, Misreading> {
    Spreadsheet::of_text(text).rows(&COLUMNS, &NEEDED)
}

/// Whether a spreadsheet is a form for a result, and not an order of battle.
pub fn is_form(sheet: &Spreadsheet) -> bool {
    sheet.has_columns(&["lost", "won"])
}

pub(in crate::report) fn is_filled_in(text: &str) -> bool {
    rows(text).is_ok_and(|rows| !rows.iter().all(is_blank))
}

/// Whether a form is blank, with no notes either.
pub(in crate::report) fn is_as_written(text: &str) -> bool {
    spreadsheet::has_plain_header(text, &COLUMNS)
        && rows(text).is_ok_and(|rows| rows.iter().all(is_blank))
}

/// Whether every line of a filled-in form is on a blank one, with the same troops present.
pub(super) fn is_same_form(filled: &str, blank: &str) -> bool {
    let line =
        |row: &SheetRow| (key(row.text("id")), key(row.text("name")), row.number("present").ok());
    let lines = |text| rows(text).unwrap_or_default().iter().map(line).collect::<Vec<_>>();
    let blank = lines(blank);
    lines(filled).iter().all(|line| blank.contains(line))
}

fn is_yes(row: &SheetRow) -> Result<bool, Misreading> {
    match &*row.text("won").to_lowercase() {
        "yes" | "y" | "x" | "1" | "true" | "won" | "gained" | "✓" => Ok(true),
        "no" | "n" | "" | "0" | "false" | "-" => Ok(false),
        _ => Err(row.bad_cell("won", "neither yes nor no")),
    }
}

/// The battle that a filled-in form is for, and its result. A line that is left out is nothing lost
/// or not won.
pub fn read(board: Board, sheet: &Spreadsheet) -> Result<(BattleId, Order), Misreading> {
    let mut rows = sheet.rows(&COLUMNS, &NEEDED)?;
    rows.retain(|row| !row.is_total("id"));
    let mut named = rows.iter().filter(|row| !row.text("battle").is_empty());
    let first = named.next().ok_or(Misreading::NoBattle)?;
    let id = find_table_battle(board, first.text("battle")).map_err(|cause| first.fault(cause))?;
    if let Some(other) = named.find(|row| find_table_battle(board, row.text("battle")) != Ok(id)) {
        let theirs = other.text("battle");
        let ours = first.text("battle");
        return Err(other.fault(Misreading::OtherBattle(theirs.into(), ours.into())));
    }
    if rows.iter().all(is_blank) {
        return Err(Misreading::BlankForm);
    }
    let claims = claims(board, id);
    let entries = camps(board, id).map(|camp| camp.entries(board));
    let mut returns = Returns::default();
    let mut seen = Vec::new();
    let mut held = None;
    for row in &rows {
        let line = key(row.text("id"));
        let lost = row.number("lost")?.unwrap_or(0);
        let won = is_yes(row)?;
        if seen.contains(&line) {
            return Err(row.fault(Misreading::ListedTwice(row.text("id").into())));
        }
        let entry =
            |side: usize| Some((side, entries[side].iter().find(|it| key(&it.id) == line)?));
        match (claims.iter().find(|it| key(&it.2) == line), entry(ATTACKER).or(entry(DEFENDER))) {
            (Some(_), _) if lost > 0 => {
                return Err(row.fault(Misreading::TakesNoLosses));
            }
            (Some(_), _) if !won => {}
            (Some(&(YesOrNoLine::Objective(side, place), ..)), _) => {
                returns.gained[side].push(place)
            }
            (Some((YesOrNoLine::Strategic, ..)), _) => returns.strategic = true,
            (Some(&(YesOrNoLine::Field(winner), ..)), _) if held.replace(winner).is_none() => {
                returns.winner = winner
            }
            (Some(_), _) => return Err(row.fault(Misreading::TwoWinners)),
            (_, Some(_)) if won => {
                return Err(row.fault(Misreading::TakesOnlyLosses));
            }
            (_, Some((side, entry))) => returns.losses[side].push(loss(board, row, entry, lost)?),
            (None, None) => {
                let ids = claims
                    .iter()
                    .map(|it| &*it.2)
                    .chain(entries.iter().flatten().map(|it| &*it.id));
                let stray = unknown("line in this battle with the id", row.text("id"), ids);
                return Err(row.fault(stray.into()));
            }
        }
        seen.push(line);
    }
    if held.is_none() && !board.has::<Tokens>(id) {
        return Err(Misreading::NoWinner);
    }
    Ok((id, returns.order(board, id)))
}

fn loss(
    board: Board,
    row: &SheetRow,
    entry: &Entry,
    lost: u32,
) -> Result<(PieceId, TroopKind, u32), Misreading> {
    let (name, present) = entry.on_table(board);
    let troops = format!("{name} ({})", words::short(board, entry.piece));
    if let Some(written) = row.number("present")?.filter(|written| *written != present) {
        return Err(row.fault(Misreading::OtherPresent { troops, written, present }));
    }
    if lost > present {
        return Err(row.fault(Misreading::TooManyLost { troops, lost, present }));
    }
    Ok((entry.piece, entry.item, lost))
}

/// Every battle on land in the news, a row to each side.
pub fn history(board: Board, news: &[Dispatch]) -> String {
    let rows = news.iter().filter_map(|news| {
        let battle = BattleSummary::of(&news.what)?;
        let at = battle.place();
        let LandResult { sides, winner, method } = battle.on_land(board)?;
        Some([ATTACKER, DEFENDER].map(|side| {
            let Casualties { who, engaged, lost } = sides[side];
            let result = winner.map_or(DRAWN, |winner| if winner == side { "won" } else { "lost" });
            let texts = [board.name(at), method.word(), board.name(who), ROLES[side], result]
                .map(String::from);
            [news.date.to_string()]
                .into_iter()
                .chain(texts)
                .chain([engaged.to_string(), lost.to_string()])
                .collect()
        }))
    });
    spreadsheet::write(
        &["date", "battle", "settled", "side", "role", "result", "engaged", "lost"],
        rows.flatten(),
    )
}
