//! The computer's advice, and its reasons, in words.

use super::words;
use crate::ai::Reason;
use crate::engine::Board;
use crate::model::{BlockOrder, Errand, Order, ProvinceId, SeaOrder};

/// Where an order leads, if anywhere.
pub fn place(order: &Order) -> Option<ProvinceId> {
    match *order {
        Order::Move { to, .. } | Order::March { to, .. } | Order::Ride { to, .. } => Some(to),
        Order::Retreat { to, .. } | Order::Place { to, .. } => Some(to),
        Order::Depot(at) | Order::Abandon(at) | Order::Raise { at, .. } => Some(at),
        Order::Blocks(BlockOrder::Write { errand: Errand::Move(to), .. }) => Some(to),
        Order::Sea(SeaOrder::Sail { to, .. }) => Some(to.province()),
        _ => None,
    }
}

pub fn reason(board: Board, reason: Reason) -> String {
    use Reason::*;
    let place = |at| words::place(board, at);
    match reason {
        NothingBetter => "Nothing more is worth doing here.".into(),
        Tried => "Of the plans that were played out some turns ahead, this did best.".into(),
        Dice => "The computer cannot stand at a table.".into(),

        Attack(at, chance) => format!(
            "The enemy at {} can be beaten: about {chance}%, with all that can join in.",
            place(at)
        ),
        Relieve(at, chance) => {
            format!("{} must be relieved, and the chance is about {chance}%.", board.name(at))
        }
        Take(at) => {
            format!(
                "{} is the place most worth taking or keeping, of those in reach.",
                board.name(at)
            )
        }
        Cover(at) => format!("The enemy threatens {}.", place(at)),
        Close(at) => format!("It closes with the enemy at {}.", place(at)),
        Gather(at) => format!("The army is safer, and stronger, gathered at {}.", place(at)),
        Scout(at) => format!("From there the horse can watch {}.", place(at)),
        Screen(at) => format!("The horse stands between the enemy and the army at {}.", place(at)),
        Feint(at) => format!("A threat to {} may draw the enemy off.", place(at)),
        Cut(at) => format!("The enemy’s supply runs through {}.", place(at)),
        Gain => "By the campaign’s own rules, it gains more than it costs.".into(),
        Refit => "The corps has more to gain by halting than by marching.".into(),
        Envoy(at) => format!("There is business to be done at {}.", place(at)),
        Baggage => "An army fights the worse without its baggage.".into(),
        Quarters => "The troops will be safer and better fed there.".into(),
        Garrison(at) => {
            format!("With a garrison in it, {} cannot be taken without a siege.", place(at))
        }
        Command => "The troops will be better led.".into(),
        Recruits => "Idle troops are of most use in the field.".into(),
        Depot => "It will save more than it costs.".into(),
        IdleDepot => "No army draws on it, and it costs upkeep.".into(),
        Feed => "The bread costs less than the men whom foraging would lose.".into(),

        Stand(chance) => format!("About {chance}% to win is worth a fight for what is at stake."),
        GiveWay(chance) => format!("The chance of winning is only about {chance}%."),
        Mix(share) => format!(
            "Drawn from the best mixture of plans, which uses this one {share}% of the time."
        ),
        BestCard => "Its orders gain more than any other card’s.".into(),
        PoorCard => "It is the card of least use.".into(),
        Position => {
            "It weighs best between the attack that it allows, the ground and the enemy’s reply."
                .into()
        }
        WellPlaced => "No unit that is still to order would do better by moving.".into(),
        StandFirm => "The unit will do best to meet the attack as it stands.".into(),
        BestAttack => "It should cost the enemy most, for least in return.".into(),
        NoGoodAttack => "No attack is left that would cost the enemy more than it risks.".into(),
        Safer => "The unit will suffer less that way.".into(),
        Spoil => "A lost order costs the enemy a whole turn.".into(),
        Glory => "Glory that is not spent in this battle is lost.".into(),
        Help => "More troops may turn the battle.".into(),
        Break => "It should break the enemy this round.".into(),
        Storm => "The besiegers outnumber whatever is likely to be within.".into(),
        Ground => "It does most for the defender’s die.".into(),
        Strength => "It leaves the units strongest.".into(),
        FirstMove => "Moving first chooses where the battles are fought.".into(),

        Army => "The army has room for it, and enough is left for the quarter’s supply.".into(),
        Navy => "It keeps up the fleet.".into(),
        Hunt(chance) => format!("The enemy’s ships can be beaten: about {chance}%."),
        Blockade(port) => format!("It shuts the enemy’s ships in {}.", place(port)),
        Raid(at) => {
            format!("There are prizes to be had in {}, at a risk that can be borne.", place(at))
        }
        BreakOut => "A gale would let the fleet out.".into(),
        Hulks(ally) => format!("{} has more use for them.", board.name(ally)),
        Harbour => "Ships are safer, and cheaper, in port.".into(),
        Landing(at) => format!("An army landed from the sea could take {}.", place(at)),
        Transports => "The army cannot reach the enemy without ships.".into(),

        Weaker(power) => {
            format!("A war on {} can be won, and there is cause for one.", board.name(power))
        }
        Covet(state) => format!("{} is worth having, and can be had.", board.name(state)),
        CommonCause(power) => format!("{} has the same enemies to fear.", board.name(power)),
        NoCommonCause(power) => format!("There is no need of {} as an ally.", board.name(power)),
        Entangled(ally) => format!("{} is an ally, and is at war with them.", board.name(ally)),
        Distrust(power) => format!("It does not pay to help {}.", board.name(power)),
        Honour(power) => format!("{} is an ally, and the risk can be borne.", board.name(power)),
        TooCostly => "It would risk more than it could gain.".into(),
        Beaten(power) => format!(
            "The war with {} is lost, and fighting on will only cost more.",
            board.name(power)
        ),
        Ahead(power) => format!("The war with {} is as good as won.", board.name(power)),
        Thrift => "It saves most for least loss.".into(),
        Need => "The war needs it more than the court needs its good name.".into(),
        Satisfied => "It is the most that this peace can give.".into(),
        Stalemate => "Neither side can win this war.".into(),
        Winning => "There is more to be had from the war.".into(),
        Standing => "Standing is what scores, and the price can be spared.".into(),
        Footing => "The field is for marching, and garrison for saving supply.".into(),
        Outmarch => "The enemy is near, and the faster army has its pick of the towns.".into(),
        Haste => "The capital is in danger, and the army is far off.".into(),
        Hopeless => {
            "The regime has nothing left to stand on, and a friend can use its troops.".into()
        }
        Revenue => "A free state raises an army of its own.".into(),
    }
}
