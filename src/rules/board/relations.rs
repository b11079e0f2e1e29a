//! Reading how powers stand to one another: their ties, their policies and their order of moves.

use crate::engine::Board;
use crate::model::{
    Bond, Bonds, Dominant, Id, NationId, Patron, Policies, Policy, Power, PowerId, Precedence,
    ProvinceId, Rights, SideId, Terms, Tie, Unplayed,
};

impl<'w> Board<'w> {
    /// The nation, if it is a power.
    pub fn as_power(self, nation: NationId) -> Option<PowerId> {
        let itself = PowerId::from(Id::from(nation));
        self.has::<Power>(itself).then_some(itself)
    }

    pub fn are_enemies(self, power: PowerId, other: PowerId) -> bool {
        self.at_war(self.side(power), self.side(other))
    }

    pub fn are_allies(self, power: PowerId, other: PowerId) -> bool {
        power != other && self.are_friends(self.side(power), self.side(other))
    }

    /// A power's ties that still hold.
    pub fn bonds(self, power: PowerId) -> impl Iterator<Item = Bond> + Clone + 'w {
        let all = self.get::<Bonds>(power).map_or(&[][..], |bonds| &bonds.0).iter().copied();
        all.filter(move |bond| bond.until.is_none_or(|until| self.month() < until))
    }

    pub fn bond(self, power: PowerId, tie: Tie, with: NationId) -> Option<Bond> {
        self.bonds(power).find(|bond| (bond.tie, bond.with) == (tie, with))
    }

    pub fn has_policy(self, power: PowerId, policy: Policy, to: PowerId) -> bool {
        self.get::<Policies>(power).is_some_and(|it| it.0.contains(&(to, policy)))
    }

    /// The power that an unplayed one favours.
    pub fn favourite(self, power: PowerId) -> Option<PowerId> {
        self.get::<Unplayed>(power).and(self.get::<Patron>(power)).map(|it| it.0)
    }

    /// Whether a side may cross a power's land by its leave, by treaty, or as its patron.
    pub fn has_access(self, side: SideId, host: PowerId) -> bool {
        self.politics().is_some()
            && self.powers_of(side).any(|guest| {
                self.has_policy(host, Policy::Access, guest)
                    || self.bond(host, Tie::Access, guest.nation()).is_some()
                    || self.favourite(host) == Some(guest)
            })
    }

    /// The foreign power that has rights in a city, unless a peace has taken them away.
    pub fn rights(self, at: ProvinceId) -> Option<PowerId> {
        let kept = |power: &PowerId| self.bonds(*power).all(|bond| bond.tie != Tie::Dissolution);
        self.get::<Rights>(at).map(|it| it.0).filter(kept)
    }

    /// Of a list of powers, the one that picks its place, and the others in their order.
    pub fn choosing(self, powers: &[PowerId], yields: bool) -> (PowerId, Vec<PowerId>) {
        let at_sea = self.politics().and_then(|political_setup| political_setup.trader);
        let dominant =
            |power: &PowerId| yields && Some(*power) != at_sea && self.has::<Dominant>(*power);
        let chooser = powers.iter().copied().find(dominant).unwrap_or(powers[0]);
        (chooser, powers.iter().copied().filter(|power| *power != chooser).collect())
    }

    /// The ally that a power moves with.
    pub fn partner(self, power: PowerId) -> Option<PowerId> {
        let policies = self.get::<Policies>(power)?.0.iter();
        policies
            .filter(|it| it.1 == Policy::Combine)
            .map(|it| it.0)
            .find(|ally| self.are_allies(power, *ally))
    }

    /// The order in which powers take a group of stages. One that combines goes just before its partner.
    pub(in crate::rules) fn turn_order(self, terms: &Terms) -> Vec<PowerId> {
        let Terms::PowersByChoice { powers, yields } = terms else {
            return if let Terms::Powers(powers) = terms { powers.clone() } else { Vec::new() };
        };
        let (chooser, mut order) = self.choosing(powers, *yields);
        order.insert(
            self.get::<Precedence>(chooser).map_or(0, |it| it.0.into()).min(order.len()),
            chooser,
        );
        for power in order.clone() {
            if let Some(partner) = self.partner(power).filter(|it| order.contains(it)) {
                order.retain(|it| *it != power);
                order.insert(order.iter().take_while(|it| **it != partner).count(), power);
            }
        }
        order
    }
}
