//! Why an order on the field is refused.

use super::rules;
use crate::engine::Board;
use crate::model::{FieldRefusal, Spoil};

pub fn reason(board: Board, refusal: FieldRefusal) -> String {
    use FieldRefusal::*;
    let card = |it| &**rules(board).card(it).name;
    match refusal {
        NotHeld(it) => format!("you do not hold {}", card(it)),
        Usable(it) => format!("{} is of use, so it cannot be discarded", card(it)),
        NoUnit(at) => format!("you have no unit at {at}"),
        NoLeader(at) => format!("you have no leader at {at}"),
        NoEnemy(at) => format!("there is no enemy at {at}"),
        NotCalled(at) => format!("this card cannot order {at}"),
        OrdersSpent => "this card has no order left for that".into(),
        Moved(at) => format!("{at} has already moved"),
        Fought(at) => format!("{at} has already fought"),
        Halted => "this card allows no moving".into(),
        InSquare(at) => format!("{at} is in square"),
        NotInSquare(at) => format!("{at} is not in square"),
        Pinned(at) => format!("{at} cannot come out of square beside enemy cavalry"),
        NoWay(to) => format!("there is no way to {to}"),
        AlreadyFacing => "it faces that way already".into(),
        MustFaceEnemy => "a unit that moves into contact must have the enemy to its front".into(),
        TooLateToTurn => {
            "once the fighting begins, only a unit that has just taken ground can turn".into()
        }
        MarchedTooFar(at) => format!("{at} has moved too far to fight"),
        Disordered(at) => format!("{at} cannot fight in the turn that it enters this ground"),
        OutOfRange(at) => format!("{at} is out of range"),
        InContact(at) => format!("{at} cannot fire with an enemy beside it"),
        NoFire => "this card allows no firing".into(),
        OutOfSight(at) => format!("there is no line of sight to {at}"),
        NoDice => "that attack would have no dice".into(),
        NoSquare => {
            "only infantry that is charged by cavalry can form square, and not on this ground"
                .into()
        }
        NoRetiring => {
            "only cavalry that is attacked by infantry can retire, and its way back must be clear"
                .into()
        }
        FromBehind => "a unit that is attacked from its rear cannot strike first".into(),
        NoFirstStrike => "you hold no card that strikes first".into(),
        Impetuous(at) => format!(
            "the cavalry at {at} is impetuous, and must press on while it has an enemy to charge"
        ),
        NoGlory => "there is no glory left to spend".into(),
        Glorified(at) => format!("glory has already been spent on {at} in this turn"),
        GunsNotHeroic => "artillery cannot be heroic".into(),
        TooLateForGlory => "that must be bought before anything moves".into(),
        NoGuerrillas => "there are no such guerrillas in this battle".into(),
        NoMilitia => "this army has no militia to raise".into(),
        NoBillet(at) => {
            format!("{at} is not an empty hex on your edge, or behind one of that nation’s units")
        }
        NoSpoil(Spoil::Trophy) => "the enemy has no trophy to lose".into(),
        NoSpoil(Spoil::General) => "the enemy has no general who can be captured".into(),
        Banners([first, second]) => {
            format!(
                "the battle ends as soon as the attacker has {first} banners or the defender {second}"
            )
        }
    }
}
