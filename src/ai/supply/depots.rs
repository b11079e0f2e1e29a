//! Feeding armies: what it would cost in each place, where depots should stand, and whom to pay for.

use crate::ai::context::{AiContext, best, coins};
use crate::ai::orders::in_turn::{FieldArmy, own_armies};
use crate::ai::{Advice, Reason};
use crate::model::{Depot, Order, PieceId, Province, ProvinceId, Refusal};
use crate::rules::pieces;
use crate::rules::supply::{self, Chains};

/// What it would pay to save one factor, with a full treasury and with an empty one.
const PRICE_OF_A_FACTOR: (f32, f32) = (7.0, 2.5);
const FULL_TREASURY: f32 = 30.0;

pub struct Larder<'m> {
    ai: &'m AiContext<'m>,
    chains: Chains,
    /// What a coin is worth in factors.
    coin: f32,
}

impl<'m> Larder<'m> {
    pub fn new(ai: &'m AiContext) -> Self {
        let ((full, empty), wealth) = (PRICE_OF_A_FACTOR, (ai.treasury() / FULL_TREASURY).min(1.0));
        Self {
            ai,
            chains: Chains::of(ai.board, ai.power),
            coin: 1.0 / (empty + (full - empty) * wealth),
        }
    }

    /// Whether an army in a province would have a line of supply.
    pub fn reaches(&self, at: ProvinceId) -> bool {
        self.chains.reaches(self.ai.board, at)
    }

    /// The factors that an army can expect to lose by foraging.
    fn hunger(&self, army: &FieldArmy, at: ProvinceId, spent: u8) -> f32 {
        let board = self.ai.board;
        if board.is_sea(at) {
            return 0.0;
        }
        let together = supply::may_besiege(board, self.ai.side, at);
        let others =
            board.in_field(at).filter(|it| !army.corps.contains(it)).count() + army.corps.len() - 1;
        let loss = |corps: &PieceId| {
            let expected =
                supply::foraging(board, *corps, at, (spent, others), together).expected();
            (expected.0 as f32 / 100.0).min(board.troops(*corps).total().0 as f32)
        };
        army.corps.iter().filter(|it| supply::needs_supply(board, **it)).map(loss).sum()
    }

    /// The month's bill for one corps, from the depots that stand.
    fn bill(&self, at: ProvinceId) -> Option<f32> {
        self.chains.bill(self.ai.board, at).map(|bill| coins(bill.cost))
    }

    /// The same from a depot at this distance, or none if that is too far.
    fn bill_from(&self, distance: usize, at: ProvinceId) -> Option<f32> {
        let table = &self.ai.board.land().supply;
        let times = if supply::is_winter(self.ai.board, at) { table.winter_cost_times } else { 1 };
        table.costs.get(distance).map(|cost| coins(*cost * times.into()))
    }

    /// What a month in a province would cost an army, in factors, fed in the cheapest way.
    pub fn cost(&self, army: &FieldArmy, at: ProvinceId, spent: u8) -> f32 {
        let straggle = f32::from(self.ai.board.land().movement.straggle) / 6.0;
        let stragglers = f32::from(spent > army.pace) * straggle * army.corps.len() as f32;
        stragglers + self.bread(army, at, spent)
    }

    fn bread(&self, army: &FieldArmy, at: ProvinceId, spent: u8) -> f32 {
        let hunger = self.hunger(army, at, spent);
        if hunger < 0.3 {
            return hunger;
        }
        self.price(army, at).map_or(hunger, |price| hunger.min(price))
    }

    /// What it would cost to feed an army from depots, in factors, if that can be done and paid for.
    fn price(&self, army: &FieldArmy, at: ProvinceId) -> Option<f32> {
        let linked = self.chains.feeder(self.ai.board, at).and_then(|_| self.bill_from(1, at));
        let bill = linked.or_else(|| self.bill(at))? * army.corps.len() as f32;
        (bill < self.ai.treasury()).then_some(bill * self.coin)
    }

    /// The factors that an army can expect to lose in a province because it cannot be fed there.
    pub fn starving(&self, army: &FieldArmy, at: ProvinceId, spent: u8) -> f32 {
        if self.price(army, at).is_some() { 0.0 } else { self.hunger(army, at, spent) }
    }
}

/// A depot goes up wherever it would save more than it costs.
pub fn lay_depots(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let larder = Larder::new(ai);
    let mut sites = Vec::new();
    let mut armies = own_armies(ai);
    armies.sort_by(|a, b| b.size.total_cmp(&a.size));
    for army in armies {
        let at = army.at;
        let corps = army.corps.len() as f32;
        let hunger = larder.hunger(&army, at, board.move_state(army.corps[0]).spent);
        let now = larder.bill(at).map_or(hunger, |each| hunger.min(each * corps * larder.coin));
        // In the enemy's country a depot is also the next link of the chain.
        let onward = if board.holder(at).is_some_and(|it| ai.is_hostile(it)) && corps > 1.0 {
            0.3
        } else {
            0.0
        };
        let saving = |distance| {
            let bill =
                larder.bill_from(distance, at)? * corps + coins(board.land().supply.depot_cost);
            Some(now + onward - bill * larder.coin)
                .filter(|saving| *saving > 0.0 && bill <= ai.treasury())
        };
        let ring = |of: &[ProvinceId]| -> Vec<_> {
            of.iter()
                .flat_map(|it| board.the::<Province>(*it).neighbours.iter().copied())
                .filter(|it| !board.is_sea(*it))
                .collect()
        };
        let mut places = vec![at];
        for _ in (0..3).map_while(saving) {
            let standing = |site: &ProvinceId| {
                sites.contains(site) || larder.chains.links.iter().any(|link| link.at == *site)
            };
            if places.iter().any(standing) {
                break;
            }
            let legal = places.iter().copied().filter(|site| check_site(ai, *site));
            if let Some(site) = best(legal, |site| f32::from(board.holder(*site) == Some(ai.side)))
            {
                sites.push(site);
                break;
            }
            places = ring(&places);
        }
    }
    let short = sites.len().saturating_sub(supply::depots_left(board, ai.power));
    let lifted = idle_depots(ai, &larder.chains)
        .into_iter()
        .take(short)
        .map(|at| Reason::IdleDepot.so(Order::Abandon(at)));
    lifted.chain(sites.into_iter().map(|site| Reason::Depot.so(Order::Depot(site)))).collect()
}

/// A depot could stand there, once another had been given up if need be.
fn check_site(ai: &AiContext, at: ProvinceId) -> bool {
    match supply::check_depot(ai.board, ai.power, at) {
        Err(Refusal::NoDepotsLeft) => Chains::of(ai.board, ai.power).feeder(ai.board, at).is_some(),
        checked => checked.is_ok(),
    }
}

/// The unguarded depots that are on no army's line of supply.
fn idle_depots(ai: &AiContext, chains: &Chains) -> Vec<ProvinceId> {
    let board = ai.board;
    let mut idle: Vec<_> = board
        .owned::<Depot>(ai.power)
        .filter(|(it, _)| board.troops(*it).is_empty())
        .map(|(_, at)| at)
        .collect();
    for camp in pieces::camps(board, ai.power).into_iter().filter(|_| !chains.links.is_empty()) {
        let mut next =
            chains.nearest(board, camp, |_| true).and_then(|(depot, _)| board.place(depot));
        while let Some(link) = next.and_then(|at| chains.links.iter().find(|link| link.at == at)) {
            idle.retain(|at| *at != link.at);
            next = (link.from != link.at).then_some(link.from);
        }
    }
    idle
}

pub fn lift_depots(ai: &AiContext) -> Vec<Advice> {
    let idle = idle_depots(ai, &Chains::of(ai.board, ai.power));
    idle.into_iter().map(|at| Reason::IdleDepot.so(Order::Abandon(at))).collect()
}

/// Pays for each corps whose likely losses are worth more than its bread.
pub fn feed(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let larder = Larder::new(ai);
    let worth_paying = |(corps, foraging): (PieceId, supply::Foraging)| {
        let bill = supply::check_feed(board, &larder.chains, corps).ok()?;
        (foraging.expected().0 as f32 / 100.0 > coins(bill.cost) * larder.coin)
            .then(|| Reason::Feed.so(Order::Feed(corps)))
    };
    let hungry = supply::hungry(board, ai.power);
    let all = hungry.len();
    let orders = hungry.into_iter().filter_map(worth_paying).collect::<Vec<_>>();
    if orders.len() == all { vec![Reason::Feed.so(Order::FeedAll)] } else { orders }
}
