//! The arithmetic of a round of battle, which play and forecasts share.

use super::Host;
use crate::engine::Board;
use crate::model::{
    ATTACKER, BattleTable, Blow, Clash, DEFENDER, Era, Factors, Fortunes, Levels, Modifier, Morale,
    Plan, PowerId, Province, ProvinceId, Roll, Switch, Switches, Terrain, Why, modifiers,
};
use crate::rules::leaders::Leadership;

pub const ROUNDS_A_DAY: usize = 3;
/// A casualty die has a face for each step of this many percent.
const PERCENT_A_FACE: u16 = 5;

/// Everything about a fight but the armies.
#[derive(Clone, Copy)]
pub struct Setting<'w> {
    pub table: &'w BattleTable,
    pub era: &'w Era,
    pub switches: &'w [Switch],
    pub clash: Clash,
    pub terrain: Terrain,
    pub fortress: u8,
    pub crossing: bool,
    /// The defender stands in a prepared position.
    pub prepared: bool,
    /// The defender is in his own country.
    pub at_home: bool,
}

/// Gives a bare die with this many sides.
pub(in crate::rules) type Die<'a> = &'a mut dyn FnMut(u16) -> Roll;

impl<'w> Setting<'w> {
    /// A field battle on clear ground, now.
    pub fn new(board: Board<'w>) -> Self {
        let table = &board.land().battle;
        let era = board.land().era(board.month());
        let switches = &board.global::<Switches>().0;
        Self {
            table,
            era,
            switches,
            clash: Clash::Field,
            terrain: Terrain::Clear,
            fortress: 0,
            crossing: false,
            prepared: false,
            at_home: false,
        }
    }

    pub fn at(board: Board<'w>, at: ProvinceId, clash: Clash, crossing: bool) -> Self {
        let Province { terrain, fortress, .. } = *board.the(at);
        Self { clash, terrain, fortress, crossing, ..Self::new(board) }
    }

    /// The same ground, held by a power's army.
    pub fn held(self, board: Board, at: ProvinceId, by: PowerId, prepared: bool) -> Self {
        Self { prepared, at_home: board.is_home(at, by.nation()), ..self }
    }

    /// A plan that an edit has taken out of the tables is fought as the first.
    pub fn levels(&self, plans: [Option<&Plan>; 2]) -> Levels {
        let place = |side: usize| {
            let mut known = self.table.plans(side).iter();
            known.position(|known| plans[side].is_some_and(|plan| plan.id == known.id)).unwrap_or(0)
        };
        match self.clash {
            Clash::Field => self.table.clashes[place(ATTACKER)][place(DEFENDER)],
            Clash::Trivial => *self.table.trivial,
            Clash::Assault => *self.table.assault,
        }
    }

    /// The factors of an army that count towards the odds.
    fn handled(&self, host: &Host) -> Factors {
        let span = self.table.handled.map(|each| each * host.command.leads.into());
        span.map_or(host.factors(), |span| span.min(host.factors()))
    }

    /// What is felt of a side's blow to the enemy's morale. A handful cannot shake a great army,
    /// unless it is behind walls.
    pub fn felt(&self, hosts: [&Host; 2], side: usize, shock: Morale) -> Morale {
        let Some(percent) = self.table.overmatched.filter(|_| self.clash != Clash::Assault) else {
            return shock;
        };
        let matched = u64::from(hosts[side].factors().0) * u64::from(percent);
        let faced = u64::from(self.handled(hosts[1 - side]).0) * 100;
        if faced <= matched {
            return shock;
        }
        Morale((u64::from(shock.0) * matched / faced) as u32)
    }

    /// What a side adds to its die.
    pub fn modifiers(&self, hosts: [&Host; 2], side: usize, opening: bool) -> Vec<Modifier> {
        let own = hosts[side];
        let enemy = hosts[1 - side];
        let table = self.table;
        let gap = own.command.tactical.abs_diff(enemy.command.tactical);
        let (better, worse) = table.commanders[usize::from(gap).min(table.commanders.len() - 1)];
        let skill = if own.command.tactical > enemy.command.tactical { better } else { worse };
        let ours = u64::from(self.handled(own).0);
        let theirs = u64::from(enemy.factors().0);
        let odds = table.odds.iter().rfind(|row| ours * 100 >= theirs * u64::from(*row.percent));
        let ground = table.terrain.iter().find(|row| row.0 == self.terrain);
        let ground = ground.map_or(0, |row| if side == ATTACKER { row.1 } else { row.2 });
        let in_the_open = self.clash != Clash::Assault;
        let horse = own.cavalry().0 > 0 && own.cavalry().0 >= 2 * enemy.cavalry().0;
        let guns = table.guns.as_ref().map_or(0, |guns| guns.bonus_for(own.artillery()));
        let mut all = modifiers([
            (own.command.leader.map_or(Why::NoLeader, Why::Leader), true, skill.into()),
            (Why::Strength, true, odds.map_or(0, |row| row.bonus.into())),
            (Why::Cavalry, in_the_open && horse, table.double_cavalry.into()),
            (Why::Guns, true, guns),
            (Why::Prepared, self.prepared && side == DEFENDER, table.prepared.into()),
            (Why::Home, self.at_home && in_the_open && side == DEFENDER, table.at_home.into()),
            (Why::Terrain(self.terrain), in_the_open, ground.into()),
            (Why::Crossing, self.crossing && opening && side == ATTACKER, table.crossing.into()),
            (Why::Fortress, !in_the_open && side == DEFENDER, self.fortress.into()),
        ]);
        all.extend_from_slice(&own.spirit);
        all
    }

    /// The factors that fire at each rate, once the optional limits are applied.
    fn volleys(&self, host: &Host, percent: u8) -> Vec<(Factors, u8)> {
        let limit = |switch, applies: bool, most| {
            if applies && self.switches.contains(&switch) { most } else { Factors(u32::MAX) }
        };
        let in_field = self.clash == Clash::Field;
        let mut firing = limit(Switch::FiringLimit, true, self.era.firing);
        let led = self.era.firing_per_corps_led * host.command.leads.into();
        let mut led = limit(Switch::LeadershipLimit, in_field, led);
        let mut volleys = Vec::with_capacity(host.bands.len() * 2);
        for band in &host.bands {
            let caps =
                self.table.low_morale_percent.iter().filter(|(morale, _)| band.morale <= *morale);
            let caps = caps.filter(|_| in_field && self.switches.contains(&Switch::MoraleLimit));
            let rate = caps.fold(percent, |rate, (_, most)| rate.min(*most));
            let count = band.count.min(firing);
            let full = count.min(led);
            volleys.extend([(full, rate), (count - full, rate.min(self.table.unled_percent))]);
            (firing, led) = (firing - count, led - full);
        }
        volleys
    }

    /// In hundredths of a factor.
    fn harm(&self, host: &Host, percent: u8, die: Die) -> u32 {
        let volleys = self.volleys(host, percent).into_iter().filter(|(_, rate)| *rate > 0);
        if !self.switches.contains(&Switch::CasualtyDice) {
            return volleys.map(|(count, rate)| count.0.saturating_mul(rate.into())).sum();
        }
        let shots = volleys.flat_map(|(count, rate)| std::iter::repeat_n(rate, count.0 as usize));
        shots.filter(|rate| is_hit(*rate, die)).count() as u32 * 100
    }

    /// The percentage of its factors that a blow costs the enemy, and his loss of morale.
    pub fn strike(&self, planned: u8, own: Fortunes, die: i32) -> (u8, Morale) {
        let table = self.table;
        let level = usize::from(planned) + usize::from(if own.flank { table.flank } else { 0 });
        let row = |level: usize| &table.strikes[level.min(table.strikes.len() - 1)];
        let column =
            ((die - i32::from(table.lowest_die)).max(0) as usize).min(row(0).percent.len() - 1);
        (row(level).percent[column], row(level + usize::from(own.committed)).morale[column])
    }

    /// Both sides strike at once. `round` counts from 0 within the day.
    pub(super) fn exchange(
        &self,
        hosts: &[Host; 2],
        fortunes: &mut [Fortunes; 2],
        levels: Levels,
        (day, round): (usize, usize),
        die: Die,
    ) -> [Blow; 2] {
        let rolls = [ATTACKER, DEFENDER].map(|side| Roll {
            modifiers: self.modifiers(hosts.each_ref(), side, (day, round) == (1, 0)),
            ..die(6)
        });
        let mut side = 0;
        rolls.map(|roll| {
            let own = fortunes[side];
            let enemy = &mut fortunes[1 - side];
            let planned = <[u8; ROUNDS_A_DAY]>::from([levels.0, levels.1][side])[round];
            let (percent, shock) = self.strike(planned, own, roll.total());
            let shock = self.felt(hosts.each_ref(), side, shock);
            let whole = |hundredths: u32| Factors(hundredths.saturating_add(50) / 100);
            let before = whole(enemy.scathed);
            enemy.scathed = enemy.scathed.saturating_add(self.harm(&hosts[side], percent, die));
            let hits = (whole(enemy.scathed) - before).min(hosts[1 - side].factors());
            (enemy.lost, enemy.shaken) = (enemy.lost + hits, enemy.shaken + shock);
            side += 1;
            Blow { roll, percent, hits, shock }
        })
    }

    pub(super) fn rest(&self, fortunes: &mut Fortunes) {
        fortunes.shaken =
            fortunes.shaken - Morale(fortunes.shaken.0 * u32::from(*self.table.recovery) / 100);
    }

    /// A broken army sheds stragglers, and the winner's cavalry rides down more.
    pub(super) fn pursue(&self, winner: &Host, left: Factors, die: Die) -> Option<(Roll, Factors)> {
        (left.0 > 0).then(|| {
            let Leadership { leader, star, .. } = winner.command;
            let roll = Roll {
                modifiers: modifiers([(leader.map_or(Why::NoLeader, Why::Leader), star, 1)]),
                ..die(6)
            };
            let percent =
                self.table.pursuit[(roll.total() as usize).min(self.table.pursuit.len()) - 1];
            let hundredths =
                winner.cavalry() * percent.into() + left * (*self.table.stragglers).into();
            (roll, Factors(hundredths.0.saturating_add(50) / 100).min(left))
        })
    }
}

/// Rolls one casualty die for a factor or a ship that fires at this percentage.
pub(in crate::rules) fn is_hit(percent: u8, die: Die) -> bool {
    die(100 / PERCENT_A_FACE).value * PERCENT_A_FACE <= percent.into()
}

/// A d6 that passes at or under a rating.
pub(super) fn test(rating: u8, die: Die) -> Roll {
    Roll { target: Some(rating.into()), ..die(6) }
}

/// The winner after a round, if there is one, given the factors left to each side.
///
/// Of two sides that break together, the one further past its morale loses. A side that committed
/// its reserve loses if the enemy stands.
pub(super) fn winner(fortunes: &[Fortunes; 2], left: [Factors; 2]) -> Option<usize> {
    let [attacker, defender] = [ATTACKER, DEFENDER].map(|side| match left[side] {
        Factors(0) => i64::MAX,
        _ => i64::from(fortunes[side].shaken.0) - i64::from(fortunes[side].morale.0),
    });
    if attacker.max(defender) >= 0 {
        return Some(if defender > attacker { ATTACKER } else { DEFENDER });
    }
    fortunes.iter().position(|side| side.committed > 0).map(|spent| 1 - spent)
}
