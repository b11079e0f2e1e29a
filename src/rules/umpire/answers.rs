//! Answering a seat's prompts: from this round's letters, then from its standing orders, and else
//! by leaving them to its staff.

use super::letters::occasion;
use crate::engine::{Ask, Board, Judge};
use crate::model::{
    Aftermath, Correspondence, CountedIn, FollowUp, Instruction, MailedOrders, Order, Precedence,
    ProvinceId, Proviso, Question, Reply, Seat, SeatId, Stage, Switch, Triggers,
};
use crate::rules::battle;

/// Whether a campaign ever asks such a question.
pub fn arises(board: Board, kind: FollowUp) -> bool {
    let counted_in = board.counted_in();
    match kind {
        _ if board.is_linked() => kind == FollowUp::Method,
        FollowUp::Contact => counted_in != CountedIn::Ceh,
        FollowUp::Method => board.is_on(Switch::TableBattles) || board.is_on(Switch::HexBattles),
        FollowUp::Ground | FollowUp::Losses => counted_in == CountedIn::Figures,
        FollowUp::Plans => counted_in == CountedIn::Factors,
        FollowUp::Promotions => matches!(counted_in, CountedIn::Figures | CountedIn::Blocks),
        FollowUp::Builds => board.lists(Stage::Recruiting) || board.lists(Stage::Builds),
        FollowUp::Sea => board.sea_tables().is_some(),
        FollowUp::Treaties => board.politics().is_some(),
        FollowUp::Events => !board.global::<Triggers>().0.is_empty(),
    }
}

fn standing_orders<'w>(board: Board<'w>, seat: SeatId) -> Option<&'w Correspondence> {
    board.get::<Correspondence>(seat).filter(|it| !it.is_in_person)
}

/// Whether the player has written all that he has to say to the question at hand.
fn has_had_his_say(board: Board, ask: Ask) -> bool {
    let question = ask.prompt.question;
    let is_of_builds = FollowUp::of_question(question) == Some(FollowUp::Builds);
    let retreating = ask.prompt.subject.filter(|_| question == Question::Retreat);
    // Whoever has chosen to withdraw could have named the road as well.
    let contact = retreating.map(|corps| (Question::Stance, board.place(corps.into())));
    board.get::<MailedOrders>(ask.seat).is_some_and(|bag| {
        bag.replied.contains(&occasion(board, ask.prompt))
            || contact.is_some_and(|contact| bag.replied.contains(&contact))
            || (is_of_builds && bag.answered.contains(&question))
    })
}

pub(super) fn is_left_to_staff(board: Board, ask: Ask) -> bool {
    let asked = standing_orders(board, ask.seat).zip(FollowUp::of_question(ask.prompt.question));
    asked.is_some_and(|(orders, kind)| !orders.asks.contains(&kind) || has_had_his_say(board, ask))
}

pub(super) fn answer(board: Board, ask: Ask, judge: Judge) -> Option<(Order, Option<Reply>)> {
    by_letter(board, ask, judge).or_else(|| {
        let order = battle::needless_method(board, ask)
            .or_else(|| by_standing_order(board, ask, judge))
            .or_else(|| by_silence(board, ask))?;
        judge(&order).is_ok().then_some((order, None))
    })
}

fn by_letter(board: Board, ask: Ask, judge: Judge) -> Option<(Order, Option<Reply>)> {
    let bag = board.get::<MailedOrders>(ask.seat)?;
    let (question, field) = occasion(board, ask.prompt);
    let lines_for = |at| bag.waiting.iter().enumerate().filter(move |(_, line)| line.at == at);
    // A line for this battle comes before one for any, and only such a line takes a battle off the table.
    let for_this = field.into_iter().flat_map(|at| lines_for(Some(at)));
    let for_any = lines_for(None).filter(|_| !question.is_for_result());
    for (place, line) in for_this.chain(for_any) {
        let Some(order) = order_of(board, ask.seat, line, field) else { continue };
        if judge(order).is_ok() {
            let reply = Reply { question, line: place, is_standing: order.serves_every_battle() };
            return Some((order.clone(), Some(reply)));
        }
        if let Some(ride) = ride_up(board, order, judge) {
            return Some((ride, None));
        }
    }
    None
}

/// The ride that brings a leader to the corps that he is to march with.
fn ride_up(board: Board, order: &Order, judge: Judge) -> Option<Order> {
    let Order::March { corps, to, with: Some(leader) } = *order else { return None };
    let ride = Order::Ride { leader, to: board.place(corps)? };
    let march = Order::March { corps, to, with: None };
    (judge(&march).is_ok() && judge(&ride).is_ok()).then_some(ride)
}

fn by_standing_order(board: Board, ask: Ask, judge: Judge) -> Option<Order> {
    let orders = standing_orders(board, ask.seat)?;
    let (question, field) = occasion(board, ask.prompt);
    if question == Question::Losses {
        let unit = *board.the::<Aftermath>(ask.seat).undecided.first()?;
        return Some(Order::TakeLoss { unit, option: orders.losses? });
    }
    let kind = FollowUp::of_question(question)?;
    let lines = orders.kept.iter().filter(|line| FollowUp::of_order(&line.order) == Some(kind));
    let mut given = lines.filter_map(|line| order_of(board, ask.seat, line, field));
    given.find(|order| judge(order).is_ok()).cloned()
}

/// What a letter comes to where it says nothing.
fn by_silence(board: Board, ask: Ask) -> Option<Order> {
    let bag = board.get::<MailedOrders>(ask.seat)?;
    match ask.prompt.question {
        // What is not placed now is lost, so the staff places it.
        Question::Recruit => None,
        question if question.is_for_result() => Some(Order::Adjourn),
        question if FollowUp::of_question(question).is_some() => {
            has_had_his_say(board, ask).then_some(Order::Pass)
        }
        question if question.is_tactical() => None,
        _ if bag.lacks_moves => None,
        Question::Supply => Some(Order::FeedAll),
        Question::Precedence => {
            Some(Order::Precede(board.get::<Precedence>(ask.power()).map_or(0, |place| place.0)))
        }
        _ => Some(Order::Pass),
    }
}

/// What a line orders, as its condition stands.
fn order_of<'l>(
    board: Board,
    seat: SeatId,
    line: &'l Instruction,
    field: Option<ProvinceId>,
) -> Option<&'l Order> {
    let holds = line.proviso.is_none_or(|proviso| holds(board, seat, proviso, field, line));
    if holds { Some(&line.order) } else { line.otherwise.as_ref() }
}

fn holds(
    board: Board,
    seat: SeatId,
    proviso: Proviso,
    field: Option<ProvinceId>,
    line: &Instruction,
) -> bool {
    let Some(at) = line.order.destination().or(field) else { return false };
    let side = board.the::<Seat>(seat).side;
    let (enemy, others): (Vec<_>, Vec<_>) =
        board.in_field(at).partition(|it| board.at_war(side, board.side_of(*it)));
    let friends = others.into_iter().filter(|it| board.are_friends(side, board.side_of(*it)));
    let movers = line.company.iter().copied().filter(|it| board.place(*it) != Some(at));
    let own: Vec<_> = friends.chain(movers).filter_map(|it| board.strength(it)).collect();
    let ours: u32 = own.iter().sum();
    // A corps that cannot be seen into is taken to match the average of its own.
    let usual = ours / own.len().max(1) as u32;
    let theirs: u32 = enemy.iter().map(|it| board.supposed_strength(*it).unwrap_or(usual)).sum();
    match proviso {
        Proviso::Stronger => ours > theirs,
        Proviso::Weaker => ours < theirs,
        Proviso::Clear => enemy.is_empty(),
    }
}
