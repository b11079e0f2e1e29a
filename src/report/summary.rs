//! One reading of a finished battle, whichever rules it was fought by.

use super::hex_field;
use crate::engine::Board;
use crate::model::{
    ATTACKER, BattleReport, BlockBattleReport, BlockNews, Blocks, Clash, DEFENDER, Decision,
    FactorBattle, FieldNews, Happening, HexTerrain, Id, Method, PieceId, ProvinceId,
    RegimeBattleReport, RegimeNews, SeaBattle, SeaNews, SeatId, Stand, Verdict, Wing,
};

#[derive(Clone, Copy)]
pub enum BattleSummary<'a> {
    Figures(&'a BattleReport),
    Factors(&'a FactorBattle),
    Blocks(&'a BlockBattleReport),
    Regimes(&'a RegimeBattleReport),
    /// A listed battle. One that comes from the map is told by the rules that it came from.
    HexField(&'a (Decision, HexTerrain, Vec<Stand>)),
    Sea(&'a SeaBattle),
}

/// What one side brought to a battle and left on the field, as its campaign counts.
pub struct Casualties {
    /// A side, or a power.
    pub who: Id,
    pub engaged: u32,
    pub lost: u32,
}

/// How a battle on land went.
pub struct LandResult {
    pub sides: [Casualties; 2],
    pub winner: Option<usize>,
    pub method: Method,
}

impl<'a> BattleSummary<'a> {
    /// None unless it tells of a battle that was joined.
    pub fn of(what: &'a Happening) -> Option<Self> {
        match what {
            Happening::Battle(report) => Some(Self::Figures(report)),
            Happening::Fought(fight) => {
                let was_joined = matches!(fight.verdict, Some(Verdict::Won(_) | Verdict::Drawn(_)));
                was_joined.then_some(Self::Factors(fight))
            }
            Happening::Blocks(BlockNews::Fought(combat)) => Some(Self::Blocks(combat)),
            Happening::Regime(RegimeNews::Fought(combat)) => Some(Self::Regimes(combat)),
            Happening::Tactics(FieldNews::Decided(end)) => end.0.plan.map(|_| Self::HexField(end)),
            Happening::Sea(SeaNews::Fought(battle)) => Some(Self::Sea(battle)),
            _ => None,
        }
    }

    pub fn place(self) -> ProvinceId {
        match self {
            Self::Figures(report) => report.battle.province,
            Self::Factors(fight) => fight.province,
            Self::Blocks(combat) => combat.block_battle.province,
            Self::Regimes(combat) => combat.lineup.province,
            Self::HexField(end) => end.0.battle.province,
            Self::Sea(battle) => battle.berth.province(),
        }
    }

    /// Whether it was more than a skirmish or an assault.
    pub fn is_pitched(self) -> bool {
        match self {
            Self::Factors(fight) => fight.clash == Clash::Field,
            Self::Regimes(combat) => combat.lineup.pitched,
            Self::Figures(_) | Self::Blocks(_) | Self::HexField(_) | Self::Sea(_) => true,
        }
    }

    /// For ranking a campaign's battles: the smaller force, and all that both lost.
    pub fn size(self, board: Board) -> u32 {
        let sides = match (self, self.on_land(board)) {
            (Self::Sea(battle), _) => {
                battle.sides.each_ref().map(|it| (it.engaged.total().0, it.lost.0))
            }
            (_, Some(result)) => result.sides.map(|it| (it.engaged, it.lost)),
            (_, None) => return 0,
        };
        let [(engaged, lost), (other_engaged, other_lost)] = sides;
        engaged.min(other_engaged) + lost + other_lost
    }

    /// The seats that fought it.
    pub fn seats(self, board: Board) -> Vec<SeatId> {
        let seat = |power| board.seat_for(power);
        match self {
            Self::Figures(report) => {
                let corps = report.sides.iter().flat_map(|side| &side.corps);
                corps.map(|corps| board.seat_of(*corps)).collect()
            }
            Self::Factors(fight) => fight.parties.iter().map(|party| seat(party.power)).collect(),
            Self::Blocks(combat) => {
                combat.block_battle.wings.iter().map(|wing| seat(wing.power)).collect()
            }
            Self::Regimes(combat) => {
                combat.lineup.lines.iter().map(|line| seat(line.power)).collect()
            }
            Self::HexField(end) => end.0.armies.iter().map(|army| army.seat).collect(),
            Self::Sea(battle) => battle
                .sides
                .iter()
                .flat_map(|side| &side.powers)
                .map(|power| seat(*power))
                .collect(),
        }
    }

    /// Whether it names a corps or a leader as having taken part.
    pub fn names(self, piece: PieceId) -> bool {
        match self {
            Self::Figures(report) => report.sides.iter().any(|side| side.corps.contains(&piece)),
            Self::Factors(fight) => {
                let mut parties = fight.parties.iter();
                parties.any(|party| party.leader == Some(piece) || party.pieces.contains(&piece))
            }
            Self::Blocks(combat) => {
                combat.block_battle.wings.iter().flat_map(Wing::hqs).any(|hq| hq == piece)
            }
            Self::Regimes(combat) => {
                let mut lines = combat.lineup.lines.iter();
                combat.lineup.pieces().any(|it| it == piece)
                    || lines.any(|line| line.general == Some(piece) || line.chiefs.contains(&piece))
            }
            Self::HexField(_) => false,
            Self::Sea(battle) => battle.sides.iter().any(|side| side.admiral == Some(piece)),
        }
    }

    /// None for a battle at sea.
    pub fn on_land(self, board: Board) -> Option<LandResult> {
        let (winner, method) = match self {
            _ if board.is_sea(self.place()) && matches!(self, Self::Regimes(_)) => return None,
            Self::Figures(report) => {
                let winner = report.sides.iter().position(|side| Some(side.side) == report.winner);
                (winner, report.method)
            }
            Self::Factors(fight) => {
                let winner = (0..2).find(|side| fight.verdict == Some(Verdict::Won(*side)));
                (winner, fight.method())
            }
            Self::Blocks(combat) => ((!combat.is_drawn).then_some(combat.winner), combat.method),
            Self::Regimes(combat) => (Some(combat.winner), combat.method),
            Self::HexField(end) => (Some(end.0.winner), end.0.method),
            Self::Sea(_) => return None,
        };
        let sides = [self.casualties(board, ATTACKER)?, self.casualties(board, DEFENDER)?];
        Some(LandResult { sides, winner, method })
    }

    fn casualties(self, board: Board, side: usize) -> Option<Casualties> {
        let (who, engaged, lost) = match self {
            Self::Figures(report) => {
                let side = &report.sides[side];
                (side.side.into(), side.figures.0, side.lost.0)
            }
            Self::Factors(fight) => {
                let party = &fight.parties[side];
                (party.power.into(), party.engaged.total().0, party.fortunes.lost.0)
            }
            Self::Blocks(combat) => {
                let power = combat.block_battle.wings[side].power;
                (power.into(), combat.engaged[side].total(), combat.lost[side].total())
            }
            Self::Regimes(combat) => {
                let ceh = |units: &[Blocks; 2]| board.regimes().ceh(&units[side]).0;
                (combat.lineup.lines[side].power.into(), ceh(&combat.engaged), ceh(&combat.lost))
            }
            Self::HexField(end) => {
                let (full, lost) = hex_field::blocks(&end.2, side);
                (end.0.battle.sides[side].into(), full, lost)
            }
            Self::Sea(_) => return None,
        };
        Some(Casualties { who, engaged, lost })
    }
}
