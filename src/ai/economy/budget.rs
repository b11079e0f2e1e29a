//! Sharing a quarter's money and men between bread, the army and the navy.

use crate::ai::context::{AiContext, best, coins, degree};
use crate::ai::muster::factors;
use crate::ai::naval::port_for;
use crate::ai::{Advice, Reason};
use crate::model::{
    Calendar, Corps, Factors, Fleet, NationId, Order, PieceId, PieceKind, ProvinceId, Purchase,
    Reserve, TroopType, Troops,
};
use crate::rules::{economy, forces, naval};

/// What it keeps for each corps' bread and depots until the next taxes, at war and at peace.
const BREAD: (f32, f32) = (2.5, 1.2);
/// The corps that it expects to raise at one time.
const NEW_CORPS: usize = 3;
/// The share of its income that it lets upkeep grow to, at war and at peace.
const WAR_PAYROLL: f32 = 0.7;
const PEACE_PAYROLL: f32 = 0.6;
/// The quarters over which it would spend its savings on pay.
const SAVINGS_LAST: f32 = 12.0;

/// The money that must be kept for the coming quarter.
pub fn provision(ai: &AiContext) -> f32 {
    let corps = ai.board.owned::<Corps>(ai.power).count() as f32;
    let each = if ai.is_at_war() { BREAD.0 } else { BREAD.1 };
    (2.0 + corps * each).min(0.6 * ai.treasury())
}

/// What it will have left after the next taxes and upkeep, with the quarter's bread set aside.
pub fn spare(ai: &AiContext) -> f32 {
    let forecast = economy::forecast(ai.board, ai.power);
    ai.treasury() + coins(forecast.income()) - coins(forecast.outlay()) - provision(ai)
}

/// How much more it could pay its forces each quarter.
fn payroll(ai: &AiContext) -> f32 {
    let board = ai.board;
    let share = if ai.is_at_war() { WAR_PAYROLL } else { PEACE_PAYROLL };
    let income = coins(economy::forecast(board, ai.power).income());
    let promised = economy::upkeep_of_all(board, ai.power) + economy::pay_to_come(board, ai.power);
    share * income + ai.treasury() / SAVINGS_LAST - coins(promised)
}

/// When it cannot pay for everything, it stands down what saves most for least loss.
pub fn economise(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let short = coins(economy::shortfall(board, ai.power));
    let merit = |&(piece, _): &(PieceId, ProvinceId)| {
        let size = board.troops(piece).total().0 as f32;
        let loss = match board.kind(piece) {
            PieceKind::Fleet => size * (0.3 + 2.0 * degree(ai.temperament.seafaring)),
            _ => economy::deserters(board, piece).total().0 as f32 + 0.5 * size,
        };
        coins(economy::upkeep(board, piece)).min(short) / (1.0 + loss)
    };
    let unpaid = best(economy::dependants(board, ai.power), merit);
    unpaid.map(|(piece, _)| Reason::Thrift.so(Order::StandDown(piece))).into_iter().collect()
}

/// The troops that a nation has ready or on order.
fn coming(reserve: &Reserve) -> Troops {
    let ordered = reserve.queue.iter().filter_map(|it| match it.what {
        Purchase::Troops(kind) if !kind.floats() => {
            Some(Troops::of(kind, Factors(it.count.into())))
        }
        _ => None,
    });
    reserve.troops + ordered.sum()
}

/// The places that are empty in a nation's corps in the field, and in each that it could raise.
fn vacancies(ai: &AiContext, nation: NationId) -> (Troops, Vec<Troops>) {
    let board = ai.board;
    let own = board
        .owned::<Corps>(ai.power)
        .map(|(corps, _)| corps)
        .filter(|it| board.nation_of(*it) == nation);
    let gaps = own.filter_map(|corps| {
        let room = board.formation(corps).filter(|it| !it.levy)?.room;
        Some(room.fill(board.troops(corps), room))
    });
    let idle =
        forces::idle_formations(board, nation).filter(|(_, it)| !it.levy && !it.room.is_empty());
    (gaps.sum(), idle.map(|(_, it)| it.room).collect())
}

/// The infantry that a power's own army still has room for.
pub fn wanting(ai: &AiContext) -> Factors {
    let (gaps, idle) = vacancies(ai, ai.power.nation());
    let coming = coming(ai.board.the(ai.power.nation()));
    (gaps + idle.into_iter().sum()).infantry - coming.infantry - coming.militia
}

/// What is left to spend, and the orders so far.
struct Purse<'m> {
    ai: &'m AiContext<'m>,
    money: f32,
    /// What it can add to each quarter's upkeep.
    payroll: f32,
    nation: NationId,
    men: u32,
    orders: Vec<Advice>,
}

impl Purse<'_> {
    /// Buys as many as are wanted, within a share of the money left. Returns how many.
    fn buy(&mut self, what: Purchase, wanted: u32, share: f32) -> u32 {
        let board = self.ai.board;
        let power = self.ai.power;
        let nation = self.nation;
        let Ok(price) = economy::price(board, nation, what) else { return 0 };
        let months_left =
            u32::from(board.last_turn().saturating_sub(board.global::<Calendar>().turn));
        let paid_for = if price.money.0 == 0 {
            wanted
        } else {
            (self.money * share / coins(price.money)) as u32
        };
        let count =
            wanted.min(paid_for).min(self.men.checked_div(price.manpower.0).unwrap_or(wanted));
        let count = count.min(economy::most_affordable(board, power, nation, what).into());
        let pay = coins(economy::pay_for(board, what));
        let count = if pay > 0.0 { count.min((self.payroll / pay) as u32) } else { count };
        if count == 0 || u32::from(*price.months) > months_left {
            return 0;
        }
        let port = what.needs_port().then(|| port_for(self.ai, what)).flatten();
        let count = match (what, port) {
            (Purchase::Refit, Some(port)) => {
                count.min(naval::idle_hulks(board, power, nation, port).0)
            }
            (_, None) if what.needs_port() => return 0,
            _ => count,
        };
        (self.money, self.men) =
            (self.money - coins(price.money * count), self.men - price.manpower.0 * count);
        self.payroll -= pay * count as f32;
        let reason =
            if what.needs_port() || what == Purchase::Fleet { Reason::Navy } else { Reason::Army };
        self.orders.push(reason.so(Order::Buy { nation, what, count: count as u16, port }));
        count
    }

    fn army(&mut self) {
        let board = self.ai.board;
        let reserve = self.ai.board.the::<Reserve>(self.nation);
        let (gaps, idle) = vacancies(self.ai, self.nation);
        let mut coming = coming(reserve);
        let foot = |troops: Troops| troops.infantry + troops.militia;
        let room = gaps
            + idle.iter().copied().take(NEW_CORPS).sum()
            + Troops::of(TroopType::Guard, idle.iter().map(|it| it.guard).sum())
            + Troops::of(
                TroopType::Artillery,
                idle.iter().skip(NEW_CORPS).map(|it| it.artillery).sum(),
            );
        // The dear arms come first, but only out of what the infantry will not need.
        let infantry = economy::price(board, self.nation, Purchase::Troops(TroopType::Infantry));
        let needed = infantry.map_or(0.0, |it| {
            coins(it.money)
                * (room.infantry - foot(coming)).0.min(self.men / it.manpower.0.max(1)) as f32
        });
        for kind in [TroopType::Guard, TroopType::Cavalry, TroopType::Artillery] {
            let spare = ((self.money - needed) / self.money.max(1.0)).clamp(0.0, 0.7);
            coming[kind].0 += self.buy(
                Purchase::Troops(kind),
                (room - coming)[kind].0.min(self.men.div_ceil(6)),
                spare,
            );
        }
        coming.infantry.0 +=
            self.buy(Purchase::Troops(TroopType::Infantry), (room.infantry - foot(coming)).0, 0.95);
        let in_need = if self.ai.is_at_war() { (room.infantry - foot(coming)).0 } else { 0 };
        let is_own = self.nation == self.ai.power.nation();
        let for_walls = 2 + if is_own { factors::capital_lacks(self.ai).0 } else { 0 };
        coming.militia.0 += self.buy(
            Purchase::Troops(TroopType::Militia),
            in_need.max(for_walls.saturating_sub(coming.militia.0)),
            1.0,
        );
        let ready = reserve
            .queue
            .iter()
            .filter(|it| it.what == Purchase::Corps)
            .map(|it| it.count)
            .sum::<u16>()
            + reserve.corps;
        let homeless = (coming - gaps.fill(Troops::default(), coming)).total().0;
        self.buy(Purchase::Corps, ((homeless + 6) / 10).saturating_sub(ready.into()), 1.0);
    }

    fn navy(&mut self, share: f32) {
        let board = self.ai.board;
        let nation = self.nation;
        let own: Vec<_> =
            board.ids::<Fleet>().filter(|it| board.nation_of(*it) == nation).collect();
        let reserve = board.the::<Reserve>(nation);
        let building: u32 =
            reserve.queue.iter().filter(|it| it.port.is_some()).map(|it| u32::from(it.count)).sum();
        let berths =
            naval::capacity(board).0 * (own.len() + naval::fleets_left(board, nation)) as u32;
        let strength = naval::ships(board, &own).0 + building;
        let mut wanted = ((berths as f32 * (1.2 * share).min(0.7)) as u32)
            .saturating_sub(strength)
            .min(self.men / 2);
        for what in [Purchase::Refit, Purchase::Troops(TroopType::Ship)] {
            wanted -= self.buy(what, wanted, 0.6 * share);
        }
        if building > 0
            && reserve.fleets == 0
            && reserve.queue.iter().all(|it| it.what != Purchase::Fleet)
        {
            self.buy(Purchase::Fleet, 1, 1.0);
        }
    }
}

pub fn build(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let money = ai.treasury() - provision(ai);
    let nation = ai.power.nation();
    let mut purse = Purse { ai, money, payroll: payroll(ai), nation, men: 0, orders: Vec::new() };
    for nation in board.nations_of(ai.power) {
        (purse.nation, purse.men) = (nation, board.the::<Reserve>(nation).manpower.0);
        if board.sea_tables().is_some() && nation == ai.power.nation() {
            purse.navy(degree(ai.temperament.seafaring));
        }
        purse.army();
    }
    purse.orders
}
