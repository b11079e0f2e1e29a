//! What a commander on the field is asked, and what each answer would mean.

use super::{boon, card, dice, hexes, rules, title, who};
use crate::engine::Board;
use crate::model::{ATTACKER, Boon, DEFENDER, FieldOrder, Question, Spoil, StandId};
use crate::report::words::{count, sentence};
use crate::rules::hex_field::HexBoard;

pub fn question(field: &HexBoard, question: Question) -> String {
    let board = field.board;
    let command = field.hex_battle.command;
    let played = command.map_or("", |it| &field.rules.card(it.card).name);
    let pair = || {
        field
            .hex_attack()
            .stands
            .map(|id| field[id].at.map_or(String::new(), |_| who(board, &field.who(id))))
    };
    sentence(&match question {
        Question::Method => "Fight this battle here on the screen, or on your own board?".into(),
        Question::Banners => "Fight on your own board. Spend glory and roll for captures here, then enter the banners.".into(),
        Question::Militia => {
            "Spend one glory to raise militia, on your edge or behind one of its nation’s units?"
                .into()
        }
        Question::Command => "Play a command card.".into(),
        Question::Ambush => format!(
            "The enemy plays {played}. Send guerrillas after his courier? Only a sabre saves the order."
        ),
        Question::Manoeuvre => format!(
            "{played}: move and turn your units. {} left.",
            count(field.orders_left(), "order")
        ),
        Question::Strike => {
            "Attack with each unit that has an order, or can still be given one.".into()
        }
        Question::Receive => format!("{} attacks your {}.", pair()[ATTACKER], pair()[DEFENDER]),
        Question::Bravery => field.flagged().map_or(String::new(), |(id, flags)| {
            let back = hexes(flags * field.stride(id));
            format!(
                "{} must fall back {back} for {}. Spend one glory to ignore a flag?",
                who(board, &field.who(id)),
                count(flags, "flag")
            )
        }),
        Question::Follow => {
            let victor = &pair()[ATTACKER];
            let is_plural = victor.rsplit_once(" at ").is_some_and(|(unit, _)| unit.ends_with('s'));
            format!("{victor} {} won the ground. Advance?", if is_plural { "have" } else { "has" })
        }
        Question::Scouting => {
            "Your scouts are back. Take a guerrilla counter, or draw two cards and discard one?"
                .into()
        }
        Question::Patrol => {
            "The enemy has roused guerrillas. Spend one glory on a patrol to scatter them?".into()
        }
        _ => "Discard one card.".into(),
    })
}

pub fn label(board: Board, order: FieldOrder) -> String {
    use FieldOrder::*;
    let Some(field) = HexBoard::of(board) else { return String::new() };
    let name = |stand: Option<StandId>| {
        stand.map_or(String::new(), |id| title(board, field[id].nation, &field[id].role))
    };
    let unit = |at| name(field.stand_at(at));
    let row = |it| rules(board).card(it);
    let seat = |side: usize| board.name(field.seat(side.min(DEFENDER)));
    sentence(&match order {
        Play(it) if field.command(it).makeshift => {
            format!("Play {} to order any one unit", *row(it).name)
        }
        Play(it) => format!("{}: {}", *row(it).name, card(row(it)).to_lowercase()),
        Discard(it) => format!("Discard {}", *row(it).name),
        March(from, to) => format!("Move {} from {from} to {to}", unit(from)),
        Ride(from, to) => format!("{} rides to {to}", name(field.leader_at(from))),
        Face(at, facing) => format!("Turn {} at {at} to {} o’clock", unit(at), facing.hour()),
        Reform(_) => "Come out of square".into(),
        Attack(from, at) => {
            let aimed = field.unit_at(from).and_then(|id| Some((id, field.aim(id, at).ok()?)));
            let rolled =
                aimed.map_or(0, |(id, (target, manner))| field.volley(id, target, manner).total());
            format!("{} at {from} attacks {} at {at}, with {}", unit(from), unit(at), dice(rolled))
        }
        Square => "Form square".into(),
        Retire => "Retire".into(),
        Forestall => "Strike first".into(),
        Advance(to) => format!("Advance to {to}"),
        Rouse => "Take the counter".into(),
        Ambush => "Ambush the courier".into(),
        Spend(Boon::Replace(it)) => format!("Glory: replace {}", *row(it).name),
        Spend(Boon::Bravery) => "Glory: ignore a flag".into(),
        Spend(Boon::Heroic(at)) => format!("Glory: make {at} heroic"),
        Spend(Boon::Leader(at)) => format!("Glory: order {}", name(field.leader_at(at))),
        Spend(Boon::Patrol) => "Glory: send a patrol".into(),
        Spend(Boon::Guerrillas) => "Glory: rouse guerrillas".into(),
        Spend(Boon::Militia(at)) => format!("Glory: raise militia at {at}"),
        Note(side, kind) => format!("One glory from {}: {}", seat(side), boon(kind)),
        Capture(side, Spoil::Trophy) => format!("Roll for {} to take a trophy", seat(side)),
        Capture(side, Spoil::General) => format!("Roll for {} to capture a general", seat(side)),
        Banners([first, second]) => {
            format!("{} {first}, {} {second}", seat(ATTACKER), seat(DEFENDER))
        }
    })
}
