//! Reading who is whose: wars, allegiance, and the pieces of armies counted in factors.

use crate::engine::Board;
use crate::model::{
    Aboard, Allegiance, Berth, Ceded, Colour, Colours, Depot, Fact, Fleet, Formation, Formations,
    Formed, Garrison, Inside, Joined, Leader, MoveState, NationId, Neutral, OnStation, Piece,
    PieceId, PieceKind, Power, PowerId, Province, ProvinceId, Regime, Region, RegionId, Side,
    SideId, Terrain, Troops, Yard,
};

impl<'w> Board<'w> {
    pub fn is_sea(self, province: ProvinceId) -> bool {
        self.the::<Province>(province).terrain == Terrain::Sea
    }

    pub fn is_aboard(self, piece: PieceId) -> bool {
        self.has::<Aboard>(piece)
    }

    /// Where a fleet, a yard or a passenger is.
    pub fn berth(self, piece: PieceId) -> Berth {
        let at = self.place(piece).expect("only a piece on the map has a berth");
        match self.get::<OnStation>(self.get::<Aboard>(piece).map_or(piece, |on| on.0)) {
            Some(_) => Berth::Station(at),
            None if self.is_sea(at) => Berth::Sea(at),
            None => Berth::Port(at),
        }
    }

    pub fn at_war(self, side: SideId, other: SideId) -> bool {
        self.the::<Side>(side).wars.contains(&other)
    }

    pub fn are_friends(self, side: SideId, other: SideId) -> bool {
        side == other || self.the::<Side>(side).allies.contains(&other)
    }

    pub fn side(self, power: PowerId) -> SideId {
        self.the::<Power>(power).side
    }

    pub fn power_of(self, piece: PieceId) -> PowerId {
        self.the::<Piece>(piece).power
    }

    pub fn piece_for(self, power: PowerId, nation: NationId) -> Piece {
        Piece { seat: self.seat_for(power), power, side: self.side(power), nation }
    }

    /// The power that a nation is, or serves. None for a neutral state.
    pub fn patron(self, nation: NationId) -> Option<PowerId> {
        self.as_power(nation).or_else(|| self.get::<Allegiance>(nation).map(|it| it.to))
    }

    /// Whether a nation has an army at this power's orders: its own, or a free state's.
    pub fn commands(self, power: PowerId, nation: NationId) -> bool {
        nation == power.nation() || self.get(nation) == Some(&Allegiance { to: power, free: true })
    }

    pub fn nations_of(self, power: PowerId) -> impl Iterator<Item = NationId> + 'w {
        let free = self.ids::<Allegiance>().filter(move |nation| self.commands(power, *nation));
        std::iter::once(power.nation()).chain(free)
    }

    /// The nation that a province is part of.
    pub fn homeland(self, province: ProvinceId) -> Option<NationId> {
        let region = self.the::<Province>(province).region?;
        Some(
            self.get::<Joined>(region).map_or_else(|| self.the::<Region>(region).nation, |it| it.0),
        )
    }

    /// The regions that are part of a nation, and have not been ceded, in id order.
    pub fn home_regions(self, nation: NationId) -> impl Iterator<Item = RegionId> + use<> {
        let kept = self.first_regions(nation).filter(|it| !self.has::<Joined>(*it));
        let gained = self.all::<Joined>().filter(|(_, to)| to.0 == nation).map(|(it, _)| it);
        let mut regions: Vec<_> = kept.chain(gained).filter(|it| !self.has::<Ceded>(*it)).collect();
        regions.sort_unstable();
        regions.into_iter()
    }

    pub fn home_provinces(self, nation: NationId) -> Vec<ProvinceId> {
        self.provinces_of(self.home_regions(nation))
    }

    /// The power that a province's region has been ceded to.
    pub fn ceded(self, province: ProvinceId) -> Option<PowerId> {
        self.get::<Ceded>(self.the::<Province>(province).region?).map(|it| it.0)
    }

    /// Whether a province is part of a nation, and has not been ceded.
    pub fn is_home(self, province: ProvinceId, nation: NationId) -> bool {
        self.homeland(province) == Some(nation) && self.ceded(province).is_none()
    }

    /// Whose a province is by right, whoever occupies it.
    pub fn sovereign(self, province: ProvinceId) -> Option<PowerId> {
        self.ceded(province).or_else(|| self.patron(self.homeland(province)?))
    }

    /// Whether a province belongs by right to a side, or to one of its allies.
    pub fn is_friendly_ground(self, side: SideId, province: ProvinceId) -> bool {
        self.sovereign(province).is_some_and(|power| self.are_friends(side, self.side(power)))
    }

    pub fn kind(self, piece: PieceId) -> PieceKind {
        let troops = self.troops(piece);
        match () {
            () if self.has::<Leader>(piece) => PieceKind::Leader,
            () if self.has::<Garrison>(piece) => PieceKind::Garrison,
            () if self.has::<Depot>(piece) => PieceKind::Depot,
            () if self.has::<Yard>(piece) => PieceKind::Hulks,
            () if troops.ship.0 > 0 || self.has::<Fleet>(piece) => PieceKind::Fleet,
            () => PieceKind::Corps,
        }
    }

    pub fn nation_of(self, piece: PieceId) -> NationId {
        self.get::<Neutral>(piece).map_or_else(|| self.the::<Piece>(piece).nation, |it| it.0)
    }

    /// The colour of a piece's counter: its nation's, or among regimes its owner's.
    pub fn livery(self, piece: PieceId) -> Colour {
        let owner = self.get::<Piece>(piece).map(|it| it.power);
        let regime = owner.filter(|power| self.has::<Regime>(*power));
        let nation = regime.map_or_else(|| self.nation_of(piece), PowerId::nation);
        self.the::<Colours>(nation).counter
    }

    /// Nothing, where the viewer may not know.
    pub fn troops(self, piece: PieceId) -> Troops {
        self.get::<Troops>(piece).copied().unwrap_or_default()
    }

    pub fn troops_of(self, pieces: &[PieceId]) -> Troops {
        pieces.iter().map(|piece| self.troops(*piece)).sum()
    }

    /// None where the viewer may not know.
    pub fn formation(self, corps: PieceId) -> Option<&'w Formation> {
        let place = usize::from(self.get::<Formed>(corps)?.0);
        self.the::<Formations>(self.nation_of(corps)).roster.get(place)
    }

    /// The pieces in a province that carry a fact.
    pub fn here<T: Fact<Of = PieceId>>(
        self,
        province: ProvinceId,
    ) -> impl Iterator<Item = PieceId> + Clone + 'w {
        self.pieces_in(province).filter(move |piece| self.has::<T>(*piece))
    }

    /// The corps in a province that are not behind its city's walls.
    pub fn in_field(self, province: ProvinceId) -> impl Iterator<Item = PieceId> + Clone + 'w {
        self.corps_in(province).filter(move |corps| !self.has::<Inside>(*corps))
    }

    /// A city's garrison, and the corps within its walls.
    pub fn in_city(self, province: ProvinceId) -> impl Iterator<Item = PieceId> + Clone + 'w {
        self.here::<Garrison>(province).chain(self.here::<Inside>(province))
    }

    pub fn is_besieged(self, province: ProvinceId) -> bool {
        self.in_city(province).any(|piece| self.has_enemy_of(self.side_of(piece), province))
    }

    /// What a piece has done this round.
    pub fn move_state(self, piece: PieceId) -> MoveState {
        let round = self.round();
        let known = self.get::<MoveState>(piece).filter(|move_state| move_state.round == round);
        known.copied().unwrap_or(MoveState { round, ..MoveState::default() })
    }
}
