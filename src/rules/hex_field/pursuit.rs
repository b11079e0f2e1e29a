//! Taking ground, cavalry's breakthrough, and the impetuous cavalry that must make it.

use super::HexBoard;
use crate::engine::Journal;
use crate::model::{
    Arm, Feature, FieldNews, FieldRefusal, HexAttack, Refusal, Spoil, Spot, StandId, require,
};

impl HexBoard<'_> {
    /// Where the attacker of a melee could go: the hex that he has cleared, and for cavalry in its
    /// first attack any open hex beside that.
    pub fn advances(&self) -> Vec<Spot> {
        let HexAttack { stands: [id, _], spots: [from, won], bonus, .. } = *self.hex_attack();
        let can = self[id].at == Some(from)
            && !self[id].square
            && self.arm(id) != Some(Arm::Artillery)
            && self.is_open(id, won);
        let breaks =
            !bonus && self.arm(id) == Some(Arm::Cavalry) && !self.ground(won).is(Feature::Stops);
        let beyond = won.neighbours().filter(|to| breaks && self.is_open(id, *to));
        [won].into_iter().chain(beyond).filter(|_| can).collect()
    }

    /// Moves the attacker, and leaves cavalry ready for a second attack.
    pub fn press_on(&mut self, to: Spot) {
        let HexAttack { stands: [id, _], spots: [_, won], bonus, .. } = *self.hex_attack();
        let path = if to == won { vec![won] } else { vec![won, to] };
        self.shift(id, &path);
        let charging = !bonus && self.arm(id) == Some(Arm::Cavalry);
        (self[id].doings.advanced, self[id].doings.charging) = (true, charging);
    }

    /// Whether cavalry that has broken through is impetuous, and has an enemy that it cannot ignore.
    fn must_charge(&self, id: StandId) -> bool {
        let is_inviting = |at: Spot| self.ground(at).is(Feature::Inviting);
        self[id].doings.charging
            && self.is_impetuous(id)
            && is_inviting(self.spot(id))
            && self.spot(id).neighbours().any(|at| is_inviting(at) && self.aim(id, at).is_ok())
    }

    /// Nothing else is done until such cavalry has charged.
    pub(super) fn check_not_held_back(&self, acting: Option<StandId>) -> Result<(), Refusal> {
        let due = self
            .units(self.hex_battle.active)
            .find(|it| Some(it.0) != acting && self.must_charge(it.0));
        due.map_or(Ok(()), |(_, at)| Err(FieldRefusal::Impetuous(at).into()))
    }

    /// None is to stay.
    pub(super) fn check_advance(&self, to: Option<Spot>) -> Result<(), Refusal> {
        let (open, HexAttack { stands: [id, _], spots: [from, _], .. }) =
            (self.advances(), self.hex_attack());
        to.map_or(Ok(()), |to| require(open.contains(&to), FieldRefusal::NoWay(to)))?;
        let leads_to_charge = |to: &Spot| {
            let mut trial = self.clone();
            trial.press_on(*to);
            trial.must_charge(*id)
        };
        let eager = |to| leads_to_charge(&to) || !open.iter().any(leads_to_charge);
        require(!self.is_impetuous(*id) || to.is_some_and(eager), FieldRefusal::Impetuous(*from))
    }

    pub(super) fn advance(&mut self, journal: &mut Journal, to: Spot) {
        let [id, beaten] = self.hex_attack().stands;
        let who = self.who(id);
        self.press_on(to);
        self.tell(journal, FieldNews::Advanced { who, to });
        if self[beaten].blocks == 0 && self.bears(beaten, Spoil::Trophy) {
            let taken = self.roll_for(journal, self[id].side, Spoil::Trophy);
            self[id].trophy |= taken;
        }
    }
}
