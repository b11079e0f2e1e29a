//! One page of news for a seat, from what it may know: the gravest first, and then what the turn cost.

mod lead;
mod links;

use std::ops::Range;

pub use lead::Lead;
pub use links::{Gazetteer, LinkedText};

use super::aims::{self, GoalProgress};
use super::history::{Concern, History, NewsLine, Reader, TimelineMark, Topic, Weight};
use super::summary::BattleSummary;
use super::words;
use crate::engine::{Board, Record, RecordError, View};
use crate::model::{
    Account, Calendar, Character, Coffers, Garrison, Happening, Inside, Ledger, Money, Owner,
    PowerId, Province, ProvinceId, Seat, SeatId, SideId, Stage, Township, Treasury, Viewer,
};
use crate::rules::{economy, supply};

/// How many lines each column has room for.
const MOST_BRIEFS: usize = 4;
const MOST_AT_SEA: usize = 3;
const MOST_AT_COURT: usize = 4;

pub struct Gazette {
    pub seat: SeatId,
    /// How things stood as it went to press.
    pub view: View,
    /// Those of the record that it covers.
    pub events: Range<usize>,
    pub number: u32,
    /// "As it is known in Paris".
    pub byline: String,
    pub dates: String,
    /// Whether it has anything that a player should be stopped for.
    pub has_news: bool,
    pub lead: Option<Lead>,
    pub briefs: Vec<LinkedText>,
    /// The chief places first.
    pub places: Vec<(ProvinceId, PlaceFate)>,
    pub sea: Vec<LinkedText>,
    pub courts: Vec<LinkedText>,
    /// By cause, as the campaign counts its troops.
    pub losses: Vec<(&'static str, u32)>,
    pub ships_lost: u32,
    /// Not all who fall in a battle are lost for good.
    pub some_return: bool,
    pub treasury: Vec<(&'static str, String)>,
    pub aims: Vec<GoalProgress>,
    pub race: Vec<(SideId, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PlaceFate {
    Lost,
    Besieged,
    Gained,
    Invested,
}

impl PlaceFate {
    pub fn words(self) -> &'static str {
        match self {
            Self::Lost => "lost",
            Self::Besieged => "under siege",
            Self::Gained => "gained",
            Self::Invested => "we besiege it",
        }
    }

    pub fn is_ill(self) -> bool {
        self <= Self::Besieged
    }
}

impl Gazette {
    /// The issue for the last round that was over after so many events. None in the first round.
    pub fn before(
        record: &Record,
        seat: SeatId,
        position: usize,
    ) -> Result<Option<Self>, RecordError> {
        let end = record.start_of_round(position)?;
        let Some(last) = end.checked_sub(1) else { return Ok(None) };
        Self::covering(record, seat, record.start_of_round(last)?..end).map(Some)
    }

    pub fn covering(
        record: &Record,
        seat: SeatId,
        events: Range<usize>,
    ) -> Result<Self, RecordError> {
        let mut reader = Reader::new(record.clone(), Viewer::Seat(seat), events.start)?;
        let Seat { side, power } = *reader.board().the(seat);
        let held_before = holdings(reader.board(), side);
        let history = reader.read(events.len())?;
        let view = reader.view();
        let board = reader.board();
        let names = Gazetteer::new(board);

        let is_fit_to_print = |line: &&NewsLine| match line.concern {
            Concern::Abroad => line.weight >= Weight::Notable,
            Concern::General | Concern::War | Concern::Own => line.weight >= Weight::Minor,
        };
        let mut lines: Vec<_> = history.lines.iter().filter(is_fit_to_print).collect();
        lines.reverse();
        lines.dedup_by(|earlier, later| {
            let legs = earlier.journey.as_ref().zip(later.journey.as_ref());
            legs.is_some_and(|(earlier, later)| earlier.is_same_voyage(later))
        });
        if board.lists(Stage::Marches) {
            keep_last_steps(&mut lines);
        }
        lines.reverse();
        lines.sort_by_cached_key(|line| std::cmp::Reverse(lead::gravity(board, side, line)));
        let column = |most, is_for_it: &dyn Fn(&NewsLine) -> bool| {
            let mut headlines = Vec::new();
            for line in lines.iter().skip(1).filter(|line| is_for_it(line)) {
                let brief = brief(line);
                if headlines.len() < most && !headlines.contains(&brief) {
                    headlines.push(brief);
                }
            }
            headlines.into_iter().map(|it| names.link(it)).collect()
        };
        let is_at_sea = |line: &NewsLine| {
            line.topic == Topic::Sea || line.place.is_some_and(|at| board.is_sea(at))
        };
        let places = places(board, side, &held_before);
        let losses = history.losses(|it| board.side(it) == side);
        let has_changed_hands = |it: &(_, _)| matches!(it.1, PlaceFate::Lost | PlaceFate::Gained);
        // Under written orders nobody sees a march fail until he reads of it.
        let is_failed_march = |line: &NewsLine| {
            line.has_failed && line.concern == Concern::Own && board.lists(Stage::Marches)
        };
        let (number, dates) = dateline(board, &history);
        Ok(Self {
            seat,
            events,
            view,
            number,
            byline: byline(board, seat, power),
            dates,
            has_news: lines.iter().any(|line| is_pressing(line) || is_failed_march(line))
                || places.iter().any(has_changed_hands)
                || !losses.is_empty(),
            lead: lines.first().map(|line| Lead::new(board, &names, line, &history.lines)),
            briefs: column(MOST_BRIEFS, &|line| {
                let is_in_lead = line.place == lines[0].place && line.journey.is_some();
                !is_at_sea(line)
                    && !is_in_lead
                    && !matches!(line.topic, Topic::Politics | Topic::Other)
            }),
            places,
            sea: column(MOST_AT_SEA, &is_at_sea),
            courts: column(MOST_AT_COURT, &|line| line.topic == Topic::Politics),
            losses,
            ships_lost: history.lines.iter().map(|line| ships_lost(board, side, line)).sum(),
            some_return: lead::some_return(board)
                && history.lines.iter().any(|line| line.battle.is_some()),
            treasury: treasury(board, power),
            aims: aims::aims(board, side),
            race: aims::race(board),
        })
    }
}

/// A written march is made a step at a time, and its last says enough. The lines are the latest first.
fn keep_last_steps(lines: &mut Vec<&NewsLine>) {
    let mut told = Vec::new();
    lines.retain(|line| {
        let Some(march) = line.journey.as_ref().filter(|it| !it.in_retreat) else { return true };
        let is_first = !told.contains(&&march.pieces);
        told.push(&march.pieces);
        is_first
    });
}

/// The headline, but a courier's message or the cause of a halt is the whole of its news.
fn brief(line: &NewsLine) -> String {
    let is_fogs = matches!(line.event.as_deref(), Some(Happening::Fog(_)));
    match is_fogs || (line.has_failed && !line.has_dice) {
        true => line.story.text(),
        false => format!("{}.", line.story.headline),
    }
}

/// A side's own great news, and any war or peace of its allies and enemies.
fn is_pressing(line: &NewsLine) -> bool {
    match line.concern {
        Concern::Own => line.weight >= Weight::Notable,
        Concern::General | Concern::War => {
            matches!(line.mark, Some(TimelineMark::War | TimelineMark::Treaty))
        }
        Concern::Abroad => false,
    }
}

/// A side's, in a battle at sea.
fn ships_lost(board: Board, side: SideId, line: &NewsLine) -> u32 {
    let battle = line.battle.as_ref().and_then(|news| BattleSummary::of(&news.what));
    let Some(BattleSummary::Sea(battle)) = battle else { return 0 };
    let own = battle.sides.iter().filter(|it| board.side(it.powers[0]) == side);
    own.map(|squadron| squadron.lost.0).sum()
}

fn byline(board: Board, seat: SeatId, power: PowerId) -> String {
    match board.get::<Character>(power.nation()).and_then(|it| it.capital) {
        Some(capital) => format!("As it is known in {}", board.name(capital)),
        None => format!("As it is known to {}", board.name(seat)),
    }
}

/// The number, which is that of its last round, and the dates of its first and last.
fn dateline(board: Board, history: &History) -> (u32, String) {
    let now: Calendar = *board.global();
    let calendars = history.samples.iter().map(|sample| sample.calendar);
    let mut past = calendars.filter(|calendar| calendar.round < now.round);
    let first = past.next().unwrap_or(now);
    let last = past.next_back().unwrap_or(first);
    let mut dates = vec![words::date(board, first.date), words::date(board, last.date)];
    dates.dedup();
    (last.round.0, dates.join(" to "))
}

/// On hexes only the towns count.
fn holdings(board: Board, side: SideId) -> Vec<ProvinceId> {
    let is_place =
        |at: &ProvinceId| board.the::<Province>(*at).plot.is_none() || board.has::<Township>(*at);
    board.ids::<Owner>().filter(|at| board.holder(*at) == Some(side)).filter(is_place).collect()
}

fn places(board: Board, side: SideId, before: &[ProvinceId]) -> Vec<(ProvinceId, PlaceFate)> {
    let now = holdings(board, side);
    let gained = now.iter().filter(|at| !before.contains(at)).map(|at| (*at, PlaceFate::Gained));
    let lost = before.iter().filter(|at| !now.contains(at) && board.has::<Province>(**at));
    let mut places: Vec<_> = gained.chain(lost.map(|at| (*at, PlaceFate::Lost))).collect();
    for piece in board.ids::<Garrison>().chain(board.ids::<Inside>()) {
        let Some(at) = board.place(piece).filter(|at| board.is_besieged(*at)) else { continue };
        if board.side_of(piece) == side {
            places.push((at, PlaceFate::Besieged));
        } else if board.at_war(side, board.side_of(piece)) && !board.force(at, side).is_empty() {
            places.push((at, PlaceFate::Invested));
        }
    }
    places.sort_by_key(|&(at, fate)| {
        let province = board.the::<Province>(at);
        (std::cmp::Reverse((province.spires + province.fortress, province.worth)), at, fate)
    });
    places.dedup_by_key(|(at, _)| *at);
    places
}

fn treasury(board: Board, power: PowerId) -> Vec<(&'static str, String)> {
    if let Some(Treasury(money)) = board.get(power) {
        let next = economy::forecast(board, power);
        let mut accounts = vec![
            ("In hand", money.to_string()),
            ("The quarter’s income", format!("+{}", next.income())),
            ("Its upkeep and dues", format!("−{}", next.outlay())),
        ];
        let page = board.the::<Ledger>(power).page.0.iter();
        let in_the_field = page.filter(|line| matches!(line.0, Account::Supply | Account::Depots));
        let spent: Money = in_the_field.map(|(_, _, outlay)| *outlay).sum();
        accounts.extend((spent.0 > 0).then(|| ("Supply, so far", format!("−{spent}"))));
        return accounts;
    }
    let Some(coffers) = board.get::<Coffers>(power) else { return Vec::new() };
    vec![
        ("A month’s production", economy::production(board, power).output().to_string()),
        ("Supply needed", supply::need(board, power).1.to_string()),
        ("Supply in stock", coffers.supply.to_string()),
        ("Political points", coffers.points.to_string()),
    ]
}
