//! Filing a letter over those before it, and clearing what is left of them when their round is past.

use crate::engine::{Board, Journal};
use crate::model::{
    Audience, Battle, BlockOrder, Correspondence, Dispositions, Event, Happening, Instruction,
    Letter, MailedOrders, Order, Prompt, ProvinceId, Purport, Question, SeatId, Stack, Stage,
    UmpireNews,
};
use crate::rules::orders;

/// Whether a letter has given a seat's moves for this round.
pub fn has_written(board: Board, seat: SeatId) -> bool {
    board.get::<MailedOrders>(seat).is_some_and(|bag| !bag.lacks_moves)
}

/// A question, with the place of its battle.
pub(super) fn occasion(board: Board, prompt: Prompt) -> (Question, Option<ProvinceId>) {
    (prompt.question, prompt.battle().map(|id| board.the::<Battle>(id).province))
}

pub(super) fn file(journal: &mut Journal, letter: Letter) {
    let board = journal.board();
    let seat = letter.seat;
    let mut correspondence = journal.latest::<Correspondence>(seat).cloned().unwrap_or_default();
    correspondence.amend(&letter.standing);

    let fresh = MailedOrders { round: board.round(), lacks_moves: true, ..MailedOrders::default() };
    let mut bag = journal.latest::<MailedOrders>(seat).cloned().unwrap_or(fresh);
    let is_writing =
        board.global::<Stack>().0.last().map(|it| it.stage) == Some(Stage::WrittenOrders);
    let was_sealed = is_writing && orders::is_sealed(board, seat);
    bag.lacks_moves &= letter.purport == Purport::Answers && !was_sealed;
    let replied = board.get::<Prompt>(seat).filter(|_| letter.is_reply);
    bag.replied.extend(replied.map(|prompt| occasion(board, *prompt)));
    let earlier = std::mem::take(&mut bag.waiting);
    bag.waiting = in_order_of_play(&letter.lines).into();
    bag.waiting.extend(earlier.into_iter().filter_map(|line| left_of(line, &letter)));

    let mut lines: Vec<_> = letter.lines.iter().map(|line| line.text.clone()).collect();
    lines.dedup();
    let read_back = letter.read_back.clone();
    let news = UmpireNews::Posted { seat, lines, read_back, postmark: letter.postmark };
    journal.tell(news).only_for(Audience::of([seat])).put(seat, bag).put(seat, correspondence);
    if is_writing && journal.latest::<Dispositions>(seat).is_some() {
        journal.amend::<Dispositions>(seat, |written| reopen(written, &letter));
        if was_sealed {
            orders::ask_to_write(journal, seat);
        }
    }
}

/// Each prompt takes the first line that fits, and a card's one march ends it. So leaders and couriers
/// go first, and a line with a condition comes before one that would do in its place. A written order
/// replaces the one before, so there it is the other way about.
fn in_order_of_play(lines: &[Instruction]) -> Vec<Instruction> {
    let mut lines = lines.to_vec();
    // Those who are told to stay need no order.
    lines.retain(|line| line.order != Order::Pass || line.company.is_empty());
    lines.sort_by_key(|line| match line.order {
        Order::Pass => 4,
        Order::Ride { .. } | Order::Send { .. } | Order::InvokeFor(..) => 0,
        Order::March { .. } if line.is_in_doubt() => 1,
        Order::Blocks(BlockOrder::Write { .. }) if line.is_in_doubt() => 3,
        _ => 2,
    });
    lines
}

/// What a later letter leaves of a line.
fn left_of(mut line: Instruction, later: &Letter) -> Option<Instruction> {
    if later.purport == Purport::NoOrders && !line.order.serves_every_battle() {
        return None;
    }
    let is_named = |piece| later.lines.iter().any(|new| new.company.contains(&piece));
    let is_overruled = match &mut line.order {
        Order::Move { pieces, .. } => {
            pieces.retain(|piece| !is_named(*piece));
            pieces.is_empty()
        }
        Order::March { corps, with, .. } => {
            with.take_if(|leader| is_named(*leader));
            is_named(*corps)
        }
        _ => line.marchers().iter().copied().any(is_named),
    };
    let kept = later.standing.iter().filter_map(|change| change.line());
    let is_replaced = later.lines.iter().chain(kept).any(|new| new.replaces(&line));
    (!is_overruled && !is_replaced).then_some(line)
}

/// Unseals a seat's written orders, and strikes out those that a letter takes back.
fn reopen(written: &mut Dispositions, letter: &Letter) {
    if letter.purport == Purport::NoOrders {
        *written = Dispositions::default();
    }
    written.sealed = false;
    for line in &letter.lines {
        line.marchers().iter().for_each(|piece| written.strike_out(*piece));
        if let Order::Blocks(BlockOrder::Convoy { from, .. }) = line.order {
            written.convoys.retain(|(start, _)| *start != from);
        }
    }
}

pub(super) fn lapse(seat: SeatId, bag: &MailedOrders) -> Event {
    let undone = bag.waiting.iter().filter(|it| !it.order.serves_every_battle());
    let undone = undone.filter(|it| it.order != Order::Pass);
    let text = |line: &Instruction| line.text.clone();
    let lines: Vec<_> = undone.clone().map(text).collect();
    let conditional = undone.filter(|line| line.proviso.is_some()).map(text).collect();
    let mut event = Event::new(match lines.is_empty() {
        true => Happening::Bookkeeping,
        false => UmpireNews::Lapsed { seat, lines, conditional }.into(),
    });
    event.only_for(Audience::of([seat])).remove::<MailedOrders>(seat);
    event
}
