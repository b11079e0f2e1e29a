//! A battle as a plan shows it: two armies on their ground, phase by phase, whatever rules it was fought by.

pub mod causes;
mod phases;
pub mod sketch;

use self::causes::Explanation;
use super::{blocks, factors, regimes};
use crate::engine::{Board, Dispatch};
use crate::model::{
    ATTACKER, Blocks, Clash, DEFENDER, FactorBattle, Method, NationId, Province, ProvinceId,
    SeaBattle, Terrain, TroopType,
};
use crate::report::summary::BattleSummary;
use crate::report::{briefing, naval, words};
use crate::rules::leaders;

pub struct BattlePicture {
    pub place: ProvinceId,
    pub ground: Terrain,
    pub has_river: bool,
    pub cover: Cover,
    /// What the armies are counted in.
    pub measure: &'static str,
    pub armies: [Contender; 2],
    /// The first is the armies as they were drawn up.
    pub phases: Vec<Phase>,
    /// What decided it.
    pub why: Explanation,
}

/// What the defender stands behind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cover {
    Open,
    Earthworks,
    Walls,
}

pub struct Contender {
    pub nation: NationId,
    /// Its commander's, or else its country's.
    pub name: String,
    /// Its plan, or else its part.
    pub role: String,
    /// The names of its corps, as far as they are known.
    pub corps: Vec<String>,
    pub engaged: u32,
    pub mounted: u32,
    /// It holds a wing back, to send round the enemy.
    pub flanks: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Phase {
    pub caption: String,
    pub sides: [Bearing; 2],
}

impl Phase {
    pub fn is_firing(&self) -> bool {
        self.sides[ATTACKER].demeanour == Demeanour::Engaged
    }
}

/// How an army stands at the end of a phase.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bearing {
    pub lost: u32,
    /// The share of it that is left, where the rules count morale.
    pub morale: Option<f32>,
    pub demeanour: Demeanour,
    pub has_flanked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Demeanour {
    Routed,
    Retiring,
    DrawnUp,
    Engaged,
    /// It holds the enemy's ground.
    Victorious,
}

impl BattlePicture {
    /// None for a battle on the hex field, which has a picture of its own.
    pub fn of(board: Board, news: &Dispatch) -> Option<Self> {
        match BattleSummary::of(&news.what)? {
            BattleSummary::Factors(fight) => Some(Self::in_factors(board, fight)),
            BattleSummary::Sea(battle) => Some(Self::at_sea(board, battle)),
            BattleSummary::HexField(_) => None,
            battle => Self::in_one_throw(board, battle, news),
        }
    }

    pub fn is_won_by(&self, side: usize) -> bool {
        self.phases.last().is_some_and(|it| it.sides[side].demeanour == Demeanour::Victorious)
    }

    /// As far as it has gone.
    pub fn in_factors(board: Board, fight: &FactorBattle) -> Self {
        let contender = |side: usize| {
            let party = &fight.parties[side];
            let plan = party.plan.as_ref().filter(|_| !fight.at_table);
            let mounted = TroopType::ALL.iter().copied().filter(|kind| kind.is_mounted());
            let formations = party.pieces.iter().filter_map(|piece| board.formation(*piece));
            Contender {
                nation: party.nation(),
                name: factors::party(board, party).into(),
                role: plan
                    .map_or(["attacks", "defends"][side].into(), |plan| plan.name.to_string()),
                corps: formations.map(|it| it.name.to_string()).collect(),
                engaged: party.engaged.total().0,
                mounted: mounted.map(|kind| party.engaged[kind].0).sum(),
                flanks: plan.is_some_and(|plan| plan.flanks),
            }
        };
        Self {
            place: fight.province,
            ground: board.the::<Province>(fight.province).terrain,
            has_river: fight.crossing,
            cover: match fight.clash {
                Clash::Assault => Cover::Walls,
                _ if fight.prepared => Cover::Earthworks,
                _ => Cover::Open,
            },
            measure: "factor",
            armies: [ATTACKER, DEFENDER].map(contender),
            phases: phases::in_factors(board, fight),
            why: causes::in_factors(board, fight),
        }
    }

    fn at_sea(board: Board, battle: &SeaBattle) -> Self {
        let contender = |side: usize| {
            let squadron = &battle.sides[side];
            Contender {
                nation: squadron.nation(),
                name: naval::battle::party(board, squadron).into(),
                role: naval::battle::role(battle, side).into(),
                corps: Vec::new(),
                engaged: squadron.engaged.total().0,
                mounted: 0,
                flanks: false,
            }
        };
        Self {
            place: battle.berth.province(),
            ground: Terrain::Sea,
            has_river: false,
            cover: Cover::Open,
            measure: "ship",
            armies: [ATTACKER, DEFENDER].map(contender),
            phases: phases::at_sea(board, battle),
            why: causes::at_sea(board, battle),
        }
    }

    /// One that a pair of dice settled, or whose result was brought back from the table.
    fn in_one_throw(board: Board, battle: BattleSummary, news: &Dispatch) -> Option<Self> {
        let contender = |nation: NationId, name: &str, role: &str, engaged| Contender {
            nation,
            name: words::sentence(name),
            role: role.into(),
            corps: Vec::new(),
            engaged,
            mounted: 0,
            flanks: false,
        };
        let (armies, lost, winner, method) = match battle {
            BattleSummary::Figures(report) => {
                let army = |side: usize| {
                    let own = &report.sides[side];
                    let nation = board.powers_of(own.side).next()?.nation();
                    let nation = match own.corps.is_empty() {
                        true => nation,
                        false => leaders::chief_nation(board, &own.corps),
                    };
                    let role = briefing::role(&report.battle, side);
                    let corps = own.corps.iter().map(|it| words::short(board, *it).into());
                    let army = contender(nation, board.name(own.side), role, own.figures.0);
                    Some(Contender { corps: corps.collect(), ..army })
                };
                let lost = report.sides.each_ref().map(|side| side.lost.0);
                let winner = battle.on_land(board)?.winner;
                ([army(ATTACKER)?, army(DEFENDER)?], lost, winner, report.method)
            }
            BattleSummary::Blocks(combat) => {
                let army = |side: usize| {
                    let wing = &combat.block_battle.wings[side];
                    let engaged = combat.engaged[side].total();
                    contender(
                        wing.power.nation(),
                        board.name(wing.power),
                        blocks::role(wing),
                        engaged,
                    )
                };
                let lost = combat.lost.each_ref().map(Blocks::total);
                ([ATTACKER, DEFENDER].map(army), lost, Some(combat.winner), combat.method)
            }
            BattleSummary::Regimes(combat) => {
                let ceh = |units: &Blocks| board.regimes().ceh(units).0;
                let army = |side: usize| {
                    let line = &combat.lineup.lines[side];
                    let name = line.general.map_or(board.name(line.power), |it| board.name(it));
                    contender(
                        line.power.nation(),
                        name,
                        regimes::ROLES[side],
                        ceh(&combat.engaged[side]),
                    )
                };
                let lost = combat.lost.each_ref().map(ceh);
                ([ATTACKER, DEFENDER].map(army), lost, Some(combat.winner), combat.method)
            }
            BattleSummary::Factors(_) | BattleSummary::HexField(_) | BattleSummary::Sea(_) => {
                return None;
            }
        };
        // Ties are rolled again, so the last pair decided it. Figures take their losses by later dice.
        let dice = match battle {
            BattleSummary::Figures(_) => news.rolls.first_chunk::<2>(),
            _ => news.rolls.last_chunk::<2>(),
        };
        let why = winner
            .zip(dice)
            .filter(|_| method == Method::Dice)
            .map(|(winner, dice)| causes::in_one_throw(board, &armies[winner].name, winner, dice));
        let why = match battle {
            BattleSummary::Figures(report) if report.column.is_some() => winner.map(|winner| {
                causes::on_a_table(board, &armies[winner].name, winner, (report, &news.rolls))
            }),
            _ => why,
        };
        let has_works = matches!(battle, BattleSummary::Figures(it) if !it.ground.works.is_empty());
        Some(Self {
            place: battle.place(),
            ground: board.the::<Province>(battle.place()).terrain,
            has_river: false,
            cover: if has_works { Cover::Earthworks } else { Cover::Open },
            measure: words::measure(board),
            armies,
            phases: phases::in_one_throw(lost, winner),
            why: why.unwrap_or_default(),
        })
    }
}
