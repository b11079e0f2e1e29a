//! What a seat is asked in a land war, and what each answer would mean.

use super::*;
use crate::rules::{economy, history, movement, supply};

pub fn question(board: Board, seat: SeatId, prompt: Prompt) -> String {
    let fight = prompt.battle().and_then(|id| board.get::<Engagement>(id));
    let title = fight.map_or(String::new(), |fight| battle::title(board, fight));
    match prompt.question {
        Question::SetUp => "Rearrange the forces that the set-up leaves free.".into(),
        Question::Reinforce => {
            "Place your new troops, corps and leaders. What you leave stays in reserve.".into()
        }
        Question::Precedence if words::listed_stage(board) == Stage::NavalMove => {
            "Pick your place in this month’s order at sea.".into()
        }
        Question::Precedence => "Pick your place in this month’s order of moves.".into(),
        Question::Move => "March your armies, build depots and leave garrisons.".into(),
        Question::Supply => "Pay for each corps, or let it forage.".into(),
        Question::Plan => format!("Choose your plan for {title}, in secret."),
        Question::Round => {
            "Before the next round: call up corps from next door, or commit a reserve?".into()
        }
        Question::NextDay => {
            "Night falls and neither army has broken. Fight another day, or leave the field?".into()
        }
        Question::Outcome => format!("Fight {title} at the table, then enter the result."),
        Question::Assault => {
            let city = prompt.subject.map_or("", |at| board.name(at));
            format!("The walls of {city} are breached. Storm it, or wait?")
        }
        Question::Arrears => {
            let short = economy::shortfall(board, board.the::<Seat>(seat).power);
            format!("You are {short} short of this quarter’s upkeep. Choose what goes unpaid.")
        }
        _ => "Spend this quarter’s money and manpower.".into(),
    }
}

/// What the gold button says.
pub fn pass(question: Question) -> &'static str {
    match question {
        Question::SetUp => "End set-up",
        Question::Diplomacy => "End diplomacy",
        Question::Reinforce => "End reinforcements",
        Question::Move => "End land moves",
        Question::Sail => "End naval moves",
        Question::Intercept => "Let them pass",
        Question::Supply => "Let the rest forage",
        Question::Round => "Fight the round",
        Question::Assault => "Keep up the siege",
        Question::Orders => "Seal the orders",
        Question::Arrears => "Pay the strongest corps first",
        _ => "End builds",
    }
}

/// "saves 4.5, and loses 3 infantry by desertion".
pub fn saving(board: Board, piece: PieceId) -> String {
    let fate = match economy::deserters(board, piece) {
        _ if board.has::<Fleet>(piece) => ", and its crews are paid off".into(),
        lost if lost.is_empty() => String::new(),
        lost => format!(", and loses {} by desertion", troops(lost)),
    };
    format!("saves {}{fate}", economy::upkeep(board, piece))
}

pub fn label(board: Board, order: &Order) -> String {
    let (place, piece) =
        (|at: &ProvinceId| board.name(*at), |it: &PieceId| words::piece(board, *it));
    sentence(&match order {
        Order::Move { pieces, to, forced } => {
            let how = match pieces.first().and_then(|it| board.place(*it)) {
                Some(from) if from == *to => "sally from",
                _ if *forced => "forced march to",
                _ => "march to",
            };
            format!("{}: {how} {}", list(pieces.iter().map(piece)), place(to))
        }
        Order::Transfer { from, to, troops: moved } => {
            format!("{} from {} to {}", troops(*moved), holder(board, *from), holder(board, *to))
        }
        Order::Raise { nation, formation, at } => {
            let roster = &board.the::<Formations>(*nation).roster;
            format!(
                "raise {} at {}",
                roster.get(usize::from(*formation)).map_or("", |it| &it.name),
                place(at)
            )
        }
        Order::Place { piece: it, to } => format!("post {} to {}", piece(it), place(to)),
        Order::Depot(at) => format!("build a depot at {}", place(at)),
        Order::Abandon(at) => format!("abandon the depot at {}", place(at)),
        Order::Precede(0) => "move first".into(),
        Order::Precede(after) => {
            let before = movement::move_order(board).1.get(usize::from(*after) - 1).copied();
            format!("move after {}", before.map_or("", |power| board.name(power)))
        }
        Order::Feed(corps) => {
            let bill = supply::check_feed(
                board,
                &supply::Chains::of(board, board.power_of(*corps)),
                *corps,
            );
            format!("feed {} for {}", piece(corps), bill.map_or(Money(0), |bill| bill.cost))
        }
        Order::FeedAll => "pay for all that you can".into(),
        Order::Forage(corps) => {
            format!(
                "{} forages: expect {} lost",
                piece(corps),
                supply::prospects(board, *corps, true).expected()
            )
        }
        Order::Plan(id) => {
            let table = &board.land().battle;
            let plan = table.attacks.iter().chain(&table.defences).find(|plan| *plan.id == *id);
            plan.map_or(String::new(), |plan| plan.name.to_string())
        }
        Order::Shelter => "retire into the city".into(),
        Order::Call(from) => format!("call up the corps at {}", place(from)),
        Order::Commit(what, shift) => {
            format!("commit the {} for +{shift}", battle::commitment(*what))
        }
        Order::Outcome(result) => match result.winner {
            Some(ATTACKER) => "the attacker won".into(),
            Some(_) => "the defender won".into(),
            None => "it was drawn".into(),
        },
        Order::Assault => "storm the breach".into(),
        Order::Revolt(at) => format!("raise a corps of rebels at {}", place(at)),
        Order::Buy { nation, what, count, port } => {
            let terms = economy::price(board, *nation, *what).map_or(String::new(), |price| {
                let (times, due) =
                    (u32::from(*count), month(board.month().plus((*price.months).into())));
                format!(
                    ": {} money and {} manpower, ready in {due}",
                    price.money * times,
                    price.manpower * times
                )
            });
            let delivery = Delivery { due: board.month(), what: *what, count: *count, port: *port };
            format!("{} for {}{terms}", work(board, &delivery), board.name(*nation))
        }
        Order::StandDown(it) => {
            let at = board.place(*it).map_or(String::new(), |at| words::site(board, at));
            format!("stand down {} {at}: {}", piece(it), saving(board, *it))
        }
        Order::Recall(leader) => {
            format!(
                "recall {}, for {} standing",
                piece(leader),
                leaders::recall_cost(board, *leader)
            )
        }
        Order::Invoke(id) => {
            let mut offers =
                board.turn_of().into_iter().flat_map(|power| history::offers(board, power));
            offers
                .find(|offer| *offer.id == *id)
                .map_or(String::new(), |offer| offer.text.to_string())
        }
        _ => String::new(),
    })
}
