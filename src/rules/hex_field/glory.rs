//! Glory: how it is won, by victory and by captures, and the seven ways of spending it.

use super::HexBoard;
use super::flight::roll_dice;
use crate::engine::Journal;
use crate::model::{
    ATTACKER, Arm, Army, Boon, BoonKind, DEFENDER, Face, Feature, FieldNews, FieldRefusal,
    GloryTable, NationId, Refusal, Role, Spoil, Stand, StandId, StandKind, Who, require,
};

/// What each side takes into the next battle.
pub fn awards(table: &GloryTable, winner: usize, banners: [u8; 2], armies: &[Army; 2]) -> [u8; 2] {
    let routed = 2 * banners[1 - winner] < armies[1 - winner].goal;
    [ATTACKER, DEFENDER].map(|side| {
        let counts = [
            (table.victory, u8::from(side == winner)),
            (table.defeat, u8::from(side != winner)),
            (table.rout, u8::from(side == winner && routed)),
            (table.trophy, armies[side].trophies),
            (table.general, armies[side].captives),
        ];
        counts
            .into_iter()
            .fold(0u8, |all, (each, count)| all.saturating_add(each.saturating_mul(count)))
    })
}

impl HexBoard<'_> {
    /// Whether it has a trophy to lose, or is a general who can be captured.
    pub fn bears(&self, id: StandId, spoil: Spoil) -> bool {
        match spoil {
            Spoil::Trophy => {
                self.people(id).trophies && self.row(id).is_some_and(|row| row.colours)
            }
            Spoil::General => self.people(id).captives && self.row(id).is_none(),
        }
    }

    /// A trophy takes two flags on two dice, and a general one on either.
    pub fn roll_for(&mut self, journal: &mut Journal, side: usize, spoil: Spoil) -> bool {
        let rolls = roll_dice(journal, 2);
        let army = &mut self.hex_battle.armies[side];
        let flags = rolls.iter().filter(|it| Face::of(it) == Face::Flag).count();
        let (taken, tally) = match spoil {
            Spoil::Trophy => (flags == 2, &mut army.trophies),
            Spoil::General => (flags > 0, &mut army.captives),
        };
        *tally += u8::from(taken);
        self.tell(journal, FieldNews::Captured { seat: self.seat(side), spoil, taken })
            .rolled(rolls);
        taken
    }

    pub(super) fn check_glory(&self, side: usize, on: Option<StandId>) -> Result<(), Refusal> {
        require(self.hex_battle.armies[side].glory > 0, FieldRefusal::NoGlory)?;
        let blessed = on.filter(|it| self[*it].doings.glorified);
        blessed.map_or(Ok(()), |it| Err(FieldRefusal::Glorified(self.spot(it)).into()))
    }

    /// The nation whose militia a side could raise, and what that is.
    fn militia(&self, side: usize) -> Option<(NationId, StandKind)> {
        let own =
            self.units(side).find_map(|(id, _)| Some((self[id].nation, self.people(id).militia?)));
        own.filter(|_| !self.hex_battle.armies[side].raised_militia)
    }

    /// Whether this battle has any place for such a use of a side's glory.
    pub fn check_boon_kind(&self, side: usize, kind: BoonKind) -> Result<(), Refusal> {
        let has_guerrillas = |side: usize| self.hex_battle.armies[side].guerrillas.is_some();
        match kind {
            BoonKind::Patrol => require(has_guerrillas(1 - side), FieldRefusal::NoGuerrillas),
            BoonKind::Guerrillas => require(has_guerrillas(side), FieldRefusal::NoGuerrillas),
            BoonKind::Militia => require(self.militia(side).is_some(), FieldRefusal::NoMilitia),
            _ => Ok(()),
        }?;
        self.check_glory(side, None)
    }

    /// Returns the stand that it would be spent on.
    pub(super) fn check_boon(&self, side: usize, boon: Boon) -> Result<Option<StandId>, Refusal> {
        self.check_boon_kind(side, boon.kind())?;
        let fresh = || {
            require(
                self.stands(side).all(|it| !self[it.0].has_moved()),
                FieldRefusal::TooLateForGlory,
            )
        };
        let on = match boon {
            Boon::Replace(card) => self.check_held(side, card).map(|()| None)?,
            Boon::Bravery => self.flagged().map(|it| it.0),
            Boon::Heroic(at) => {
                let id = fresh().and(self.own_unit(at))?;
                require(self.arm(id) != Some(Arm::Artillery), FieldRefusal::GunsNotHeroic)?;
                Some(id)
            }
            Boon::Leader(at) => Some(fresh().and(self.own_leader(at))?),
            Boon::Patrol | Boon::Guerrillas => None,
            Boon::Militia(at) => {
                let (nation, _) = self.militia(side).ok_or(FieldRefusal::NoMilitia)?;
                let mut friends = self.beside(at, side).filter(|it| self[it.0].nation == nation);
                let placed =
                    at.depth(side) == 0 || friends.any(|it| it.1.depth(side) > at.depth(side));
                let empty = self.stand_at(at).is_none() && !self.ground(at).is(Feature::Impassable);
                require(placed && empty, FieldRefusal::NoBillet(at)).map(|()| None)?
            }
        };
        self.check_glory(side, on).map(|()| on)
    }

    /// Takes the counter, and keeps count of guerrillas and militia.
    pub fn pay(&mut self, journal: &mut Journal, side: usize, boon: BoonKind, on: Option<Who>) {
        let armies = &mut self.hex_battle.armies;
        armies[side].glory -= 1;
        match boon {
            BoonKind::Guerrillas => {
                armies[side].guerrillas = armies[side].guerrillas.map(|it| it.saturating_add(1))
            }
            BoonKind::Patrol => {
                armies[1 - side].guerrillas =
                    armies[1 - side].guerrillas.map(|it| it.saturating_sub(1))
            }
            BoonKind::Militia => armies[side].raised_militia = true,
            _ => {}
        }
        self.tell(journal, FieldNews::Spent { seat: self.seat(side), boon, on });
    }

    pub(super) fn spend(&mut self, journal: &mut Journal, side: usize, boon: Boon) {
        let mut on = self.check_boon(side, boon).expect("it was checked");
        if let Some(id) = on {
            let doings = &mut self[id].doings;
            (doings.glorified, doings.heroic) =
                (true, doings.heroic || boon.kind() == BoonKind::Heroic);
        }
        if let (Boon::Militia(at), Some((nation, kind))) = (boon, self.militia(side)) {
            let id = journal.new_id().into();
            let facing = self.hex_battle.armies[side].front;
            let stand =
                Stand::new(side, nation, Role::Unit(kind), at, *self.rules.unit(kind).blocks);
            self.enrol(id, Stand { facing, ..stand });
            on = Some(id);
        }
        self.pay(journal, side, boon.kind(), on.map(|id| self.who(id)));
        match boon {
            Boon::Replace(card) => {
                self.discard(journal, side, card);
                self.draw(journal, side, 1);
            }
            Boon::Bravery => self.take_flags(journal, 1),
            Boon::Patrol => journal.finish(),
            _ => {}
        }
    }
}
