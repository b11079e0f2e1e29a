//! Reading a campaign by stable id. The same code reads the true world and a seat's view of it.

use bevy::ecs::prelude::World;

use super::foresight::Witnesses;
use super::index::Index;
use crate::model::*;

#[derive(Clone, Copy)]
pub struct Board<'w> {
    world: &'w World,
    index: &'w Index,
    /// Facts that this viewer may not know read as absent.
    viewer: Viewer,
    /// A rule is reading, so each secret that it looks at is noted.
    is_watched: bool,
}

/// A unit of a corps, as mustered and as it is now.
#[derive(Clone, Copy, Debug)]
pub struct Unit<'w> {
    pub id: UnitId,
    pub muster: &'w Muster,
    pub now: Condition,
}

#[cold]
fn missing(id: Id, kind: FactKind) -> ! {
    panic!("{id:?} must have {kind:?}")
}

impl<'w> Board<'w> {
    pub(super) fn of(world: &'w World) -> Self {
        Self { world, index: world.resource(), viewer: Viewer::Umpire, is_watched: false }
    }

    /// Only the umpire's board can take another's eyes.
    pub fn seen_by(self, viewer: Viewer) -> Self {
        if self.viewer == Viewer::Umpire { Self { viewer, ..self } } else { self }
    }

    pub(super) fn watched(self) -> Self {
        Self { is_watched: true, ..self }
    }

    pub(super) fn witnesses(self) -> &'w Witnesses {
        &self.index.witnesses
    }

    /// Whether this viewer may read a secret that some seats share. Every secret is read through here.
    #[inline]
    pub(super) fn is_told(self, knowers: Audience) -> bool {
        let is_told = knowers.includes(self.viewer);
        if is_told && self.is_watched {
            self.witnesses().narrow(knowers);
        }
        is_told
    }

    /// Those who may see an entity's veiled facts.
    #[inline]
    pub fn confidants(self, id: impl Into<Id>) -> Audience {
        self.get::<Veil>(id.into()).map_or(Audience::EVERYONE, |veil| veil.0)
    }

    #[inline]
    fn shows<T: Fact>(self, id: Id) -> bool {
        match T::SECRECY {
            Secrecy::Open => true,
            Secrecy::Veiled => self.is_told(self.confidants(id)),
            Secrecy::Umpire => self.is_told(Audience::NOBODY),
        }
    }

    #[inline]
    pub fn get<T: Fact>(self, id: T::Of) -> Option<&'w T> {
        let entity = self.has::<T>(id).then(|| self.index.entity(id.into()))??;
        self.index.columns.fact(self.world, entity)
    }

    #[inline]
    pub fn has<T: Fact>(self, id: T::Of) -> bool {
        // That a secret is not there is a secret too.
        self.shows::<T>(id.into()) && self.index.carries(id.into(), T::KIND)
    }

    /// A fact that this kind of entity always has.
    #[inline]
    pub fn the<T: Fact>(self, id: T::Of) -> &'w T {
        self.get(id).unwrap_or_else(|| missing(id.into(), T::KIND))
    }

    /// The carriers of a fact, in id order.
    pub fn ids<T: Fact>(self) -> impl Iterator<Item = T::Of> + Clone + 'w {
        let carriers = self.index.carriers(T::KIND).iter().copied();
        carriers.filter(move |id| self.shows::<T>(*id)).map(T::Of::from)
    }

    /// Every fact of one kind, in id order.
    pub fn all<T: Fact>(self) -> impl Iterator<Item = (T::Of, &'w T)> + Clone {
        self.ids::<T>().map(move |id| (id, self.the(id)))
    }

    #[inline]
    pub fn global<T: Common>(self) -> &'w T {
        assert!(T::SECRECY.admits(self.viewer, None), "only the umpire knows this");
        self.index.columns.global(self.world).expect("a snapshot has every resource")
    }

    pub fn tables(self) -> &'w TableSet {
        self.unit_tables().expect("the checker asks for the tables that a sequence needs")
    }

    /// None in a campaign that counts in factors or in blocks.
    pub fn unit_tables(self) -> Option<&'w TableSet> {
        self.global::<Tables>().0.as_deref()
    }

    pub fn blocks(self) -> &'w BlockTableSet {
        self.block_tables().expect("the checker asks for the tables that a sequence needs")
    }

    /// None in a campaign that counts in figures or in factors.
    pub fn block_tables(self) -> Option<&'w BlockTableSet> {
        self.global::<BlockTables>().0.as_deref()
    }

    pub fn regimes(self) -> &'w RegimeTableSet {
        self.regime_tables().expect("the checker asks for the tables that a sequence needs")
    }

    /// None in a campaign that does not count in CEH.
    pub fn regime_tables(self) -> Option<&'w RegimeTableSet> {
        self.global::<RegimeTables>().0.as_deref()
    }

    /// None in a campaign that has no hex field.
    pub fn tactics(self) -> Option<&'w TacticalSet> {
        self.global::<TacticalRules>().0.as_deref()
    }

    /// Empty unless the campaign is a list of battles.
    pub fn linked_battles(self) -> &'w [BattlePlan] {
        self.tactics().map_or(&[], |it| &it.battles)
    }

    pub fn is_linked(self) -> bool {
        !self.linked_battles().is_empty()
    }

    /// The id and name of each kind that [`Blocks`] can hold, whichever tables list them.
    pub fn block_kinds(self) -> impl Iterator<Item = (BlockKind, &'w str, &'w str)> + Clone {
        let blocks = self.block_tables().into_iter().flat_map(|it| &it.kinds);
        let units = self.regime_tables().into_iter().flat_map(|it| &it.kinds);
        let all = blocks.map(|it| (&it.id, &it.name)).chain(units.map(|it| (&it.id, &it.name)));
        (0..=u8::MAX).zip(all).map(|(place, (id, name))| (BlockKind(place), &***id, &***name))
    }

    /// Whether the sequence of play has a stage at all.
    pub fn lists(self, stage: Stage) -> bool {
        self.global::<Sequence>().stages.iter().any(|listed| listed.stage == stage)
    }

    /// Whether the sequence of play has a stage this month.
    pub fn is_due(self, stage: Stage) -> bool {
        self.runs(Listing(0), stage)
    }

    fn runs(self, listing: Listing, stage: Stage) -> bool {
        let listed = self.global::<Sequence>().get(listing);
        let skipped = matches!(&listed.terms, Terms::Months(months) if !months.contains(&self.month().number()));
        listed.stage == stage
            || (!skipped && listed.children.iter().any(|it| self.runs(*it, stage)))
    }

    /// The battle that waits for the table in a province.
    pub fn fixture_in(self, at: ProvinceId) -> Option<(BattleId, &'w Fixture)> {
        self.all::<Fixture>().find(|(id, _)| self.the::<Battle>(*id).province == at)
    }

    pub fn round(self) -> Round {
        self.global::<Calendar>().round
    }

    pub fn is_on(self, switch: Switch) -> bool {
        self.global::<Switches>().0.contains(&switch)
    }

    pub fn is_over(self) -> bool {
        *self.global::<Outcome>() != Outcome::Undecided
    }

    /// Ids for new entities, lowest first.
    pub fn unused_ids(self) -> impl Iterator<Item = Id> + 'w {
        (0..=u16::MAX).map(Id).filter(|id| self.index.entity(*id).is_none())
    }

    pub fn name(self, id: impl Into<Id>) -> &'w str {
        self.get::<Name>(id.into()).map_or("", |name| &name.text)
    }

    pub fn slug(self, id: impl Into<Id>) -> &'w str {
        self.get::<Name>(id.into()).map_or("", |name| &name.slug)
    }

    /// The carrier of a fact that has this slug.
    pub fn find<T: Fact>(self, slug: &str) -> Option<T::Of> {
        self.ids::<T>().find(|id| self.slug(*id) == slug)
    }

    pub fn place(self, piece: PieceId) -> Option<ProvinceId> {
        self.index.pieces.around(piece.into()).map(ProvinceId::from)
    }

    pub fn side_of(self, piece: PieceId) -> SideId {
        self.the::<Piece>(piece).side
    }

    pub fn seat_of(self, piece: PieceId) -> SeatId {
        self.the::<Piece>(piece).seat
    }

    /// The side whose power owns a province.
    pub fn holder(self, province: ProvinceId) -> Option<SideId> {
        self.get::<Owner>(province).map(|owner| self.the::<Power>(owner.0).side)
    }

    pub fn pieces_in(self, province: ProvinceId) -> impl Iterator<Item = PieceId> + Clone + 'w {
        self.index.pieces.within(province.into()).iter().map(|id| PieceId::from(*id))
    }

    /// A power's pieces on the map that carry a fact, with where they stand.
    pub fn owned<T: Fact<Of = PieceId>>(
        self,
        power: PowerId,
    ) -> impl Iterator<Item = (PieceId, ProvinceId)> + Clone + 'w {
        let (commands, power) = (&self.index.commands, Id::from(power));
        let (carriers, its) = (self.index.carriers(T::KIND), commands.within(power));
        let fewer = if carriers.len() < its.len() { carriers } else { its };
        let own = fewer.iter().filter(move |id| commands.around(**id) == Some(power));
        own.map(|id| PieceId::from(*id))
            .filter(move |piece| self.has::<T>(*piece))
            .filter_map(move |piece| Some((piece, self.place(piece)?)))
    }

    /// The regions that a nation began with.
    pub(super) fn first_regions(self, nation: NationId) -> impl Iterator<Item = RegionId> + 'w {
        self.index.regions.within(nation.into()).iter().map(|id| RegionId::from(*id))
    }

    /// The provinces of these regions, in id order.
    pub fn provinces_of(self, regions: impl IntoIterator<Item = RegionId>) -> Vec<ProvinceId> {
        let within = regions.into_iter().flat_map(|it| self.index.provinces.within(it.into()));
        let mut provinces: Vec<_> = within.map(|id| ProvinceId::from(*id)).collect();
        provinces.sort_unstable();
        provinces
    }

    /// Like [`Self::leaders_in`], it leaves out those on board ship.
    pub fn corps_in(self, province: ProvinceId) -> impl Iterator<Item = PieceId> + Clone + 'w {
        self.here::<Corps>(province).filter(move |corps| !self.is_aboard(*corps))
    }

    pub fn leaders_in(self, province: ProvinceId) -> impl Iterator<Item = PieceId> + Clone + 'w {
        self.here::<Leader>(province).filter(move |leader| !self.is_aboard(*leader))
    }

    /// One side's corps in a province.
    pub fn force(self, province: ProvinceId, side: SideId) -> Vec<PieceId> {
        self.corps_in(province).filter(|corps| self.side_of(*corps) == side).collect()
    }

    /// Whether a corps at war with this side stands in the field there.
    pub fn has_enemy_of(self, side: SideId, province: ProvinceId) -> bool {
        self.in_field(province).any(|corps| self.at_war(side, self.side_of(corps)))
    }

    pub fn battle_in(self, province: ProvinceId) -> Option<&'w Battle> {
        self.all::<Battle>().map(|(_, battle)| battle).find(|battle| battle.province == province)
    }

    /// Every unit that a corps ever had. None, where the viewer may not see them.
    pub fn muster_roll(self, corps: PieceId) -> impl Iterator<Item = Unit<'w>> + Clone {
        let musters = self.get::<Establishment>(corps).map_or(&[][..], |all| &all.0);
        let roster = self.get::<Roster>(corps).map_or(&[][..], |all| &all.0);
        (0..=u8::MAX).zip(musters.iter().zip(roster)).map(move |(place, (muster, now))| Unit {
            id: UnitId(corps, place),
            muster,
            now: *now,
        })
    }

    /// The units that are not struck off.
    pub fn units(self, corps: PieceId) -> impl Iterator<Item = Unit<'w>> + Clone {
        self.muster_roll(corps).filter(|unit| unit.now.figures > Figures(0))
    }

    pub fn unit(self, id: UnitId) -> Option<Unit<'w>> {
        let place = usize::from(id.1);
        let muster = self.get::<Establishment>(id.0)?.0.get(place)?;
        Some(Unit { id, muster, now: *self.get::<Roster>(id.0)?.0.get(place)? })
    }

    /// None where the viewer may not know.
    pub fn figures(self, corps: PieceId) -> Option<Figures> {
        Some(self.get::<Roster>(corps)?.0.iter().map(|unit| unit.figures).sum())
    }

    /// In figures, factors, blocks or CEH, as the campaign counts. None where the viewer may not know.
    pub fn strength(self, piece: PieceId) -> Option<u32> {
        let factors = || self.get::<Troops>(piece).map(|troops| troops.total().0);
        let weigh = |all: &Blocks| self.regime_tables().map_or(all.total(), |it| it.ceh(all).0);
        self.figures(piece)
            .map(|figures| figures.0)
            .or_else(factors)
            .or_else(|| self.get(piece).map(weigh))
    }

    /// Not one that an option has left out, which has no home.
    pub fn takes_part(self, power: PowerId) -> bool {
        self.block_tables().is_none() || self.all::<HomeOf>().any(|(_, of)| of.0 == power)
    }

    pub fn seats_of(self, side: SideId) -> impl Iterator<Item = SeatId> + 'w {
        self.all::<Seat>().filter(move |(_, seat)| seat.side == side).map(|(id, _)| id)
    }

    pub fn powers_of(self, side: SideId) -> impl Iterator<Item = PowerId> + 'w {
        self.all::<Power>().filter(move |(_, power)| power.side == side).map(|(id, _)| id)
    }
}
