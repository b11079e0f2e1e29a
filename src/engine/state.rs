//! Applying changes to a world, and reading a world back out as changes.

use std::fmt;

use bevy::ecs::prelude::{Entity, Resource, World};

use crate::model::*;

/// Finds entities by stable id, and lists each fact's carriers and each province's pieces in id order.
#[derive(Resource)]
pub(super) struct Index {
    entities: Vec<Option<Entity>>,
    carriers: Vec<Vec<Id>>,
    /// By entity: a bit for each kind of fact that it carries. Most questions are about one that it lacks.
    kinds: Vec<u128>,
    /// By province: the pieces there.
    occupants: Vec<Vec<Id>>,
    /// By piece.
    places: Vec<Option<Id>>,
}

impl Default for Index {
    fn default() -> Self {
        let carriers = vec![Vec::new(); FactKind::ALL.len()];
        const { assert!(FactKind::ALL.len() <= u128::BITS as usize) };
        Self {
            entities: Vec::new(),
            kinds: Vec::new(),
            carriers,
            occupants: Vec::new(),
            places: Vec::new(),
        }
    }
}

impl Index {
    pub fn entity(&self, id: Id) -> Option<Entity> {
        *self.entities.get(usize::from(id.0))?
    }

    #[inline]
    pub fn carries(&self, id: Id, kind: FactKind) -> bool {
        self.kinds.get(usize::from(id.0)).is_some_and(|kinds| kinds >> kind as u8 & 1 == 1)
    }

    pub fn carriers(&self, kind: FactKind) -> &[Id] {
        &self.carriers[kind as usize]
    }

    #[inline]
    pub fn place_of(&self, piece: Id) -> Option<Id> {
        *self.places.get(usize::from(piece.0))?
    }

    pub fn occupants(&self, province: Id) -> &[Id] {
        self.occupants.get(usize::from(province.0)).map_or(&[], Vec::as_slice)
    }

    fn note(&mut self, id: Id, kind: FactKind, carried: bool) {
        if self.carries(id, kind) != carried {
            *slot(&mut self.kinds, id) ^= 1 << kind as u8;
            enrol(&mut self.carriers[kind as usize], id, carried);
        }
        if let Some(left) =
            (kind == FactKind::Location).then(|| slot(&mut self.places, id).take()).flatten()
        {
            enrol(slot(&mut self.occupants, left), id, false);
        }
    }

    fn place(&mut self, piece: Id, province: Id) {
        *slot(&mut self.places, piece) = Some(province);
        enrol(slot(&mut self.occupants, province), piece, true);
    }
}

fn enrol(sorted: &mut Vec<Id>, id: Id, wanted: bool) {
    match (sorted.binary_search(&id), wanted) {
        (Err(place), true) => sorted.insert(place, id),
        (Ok(place), false) => _ = sorted.remove(place),
        _ => {}
    }
}

fn slot<T: Default>(by_id: &mut Vec<T>, id: Id) -> &mut T {
    let place = usize::from(id.0);
    by_id.resize_with(by_id.len().max(place + 1), T::default);
    &mut by_id[place]
}

pub(super) fn apply(world: &mut World, change: Change) {
    match change {
        Change::Set(global) => global.insert_into(world),
        Change::Put(id, fact) => {
            let mut index = world.resource_mut::<Index>();
            index.note(id, fact.kind(), true);
            if let AnyFact::Location(Location(province)) = fact {
                index.place(id, province.into());
            }
            let entity = index.entity(id).unwrap_or_else(|| spawn(world, id));
            fact.insert_into(&mut world.entity_mut(entity));
        }
        Change::Remove(id, kind) => {
            let mut index = world.resource_mut::<Index>();
            index.note(id, kind, false);
            if let Some(entity) = index.entity(id) {
                kind.remove_from(&mut world.entity_mut(entity));
            }
        }
        Change::Despawn(id) => {
            let mut index = world.resource_mut::<Index>();
            FactKind::ALL.iter().for_each(|kind| index.note(id, *kind, false));
            if let Some(entity) = index.entities.get_mut(usize::from(id.0)).and_then(Option::take) {
                world.despawn(entity);
            }
        }
    }
}

fn spawn(world: &mut World, id: Id) -> Entity {
    let entity = world.spawn(id).id();
    *slot(&mut world.resource_mut::<Index>().entities, id) = Some(entity);
    entity
}

pub(super) fn replay(world: &mut World, events: &[Event]) {
    for change in events.iter().flat_map(|event| &event.changes) {
        apply(world, change.clone());
    }
}

/// Replaces the whole state with a snapshot's.
pub(super) fn restore(world: &mut World, snapshot: impl IntoIterator<Item = Change>) {
    let old = world.remove_resource::<Index>().unwrap_or_default();
    for entity in old.entities.into_iter().flatten() {
        world.despawn(entity);
    }
    world.init_resource::<Index>();
    snapshot.into_iter().for_each(|change| apply(world, change));
}

/// All that the viewer may know, as the changes that would build it from nothing, in a fixed order.
pub(super) fn snapshot(world: &World, viewer: Viewer) -> Vec<Change> {
    let may_see = |secrecy: Secrecy, veil| secrecy.admits(viewer, veil);
    let globals = Global::read_all(world).filter(|global| may_see(global.secrecy(), None));
    let mut changes: Vec<_> = globals.map(Change::Set).collect();
    let index = world.resource::<Index>();
    for &kind in FactKind::ALL {
        for &id in index.carriers(kind) {
            let entity = world.entity(index.entity(id).expect("a carrier is spawned"));
            if may_see(kind.secrecy(), entity.get()) {
                changes.extend(kind.read(entity).map(|fact| Change::Put(id, fact)));
            }
        }
    }
    changes
}

/// Whether a fact or a resource is already as a change would make it.
pub(super) fn has(world: &World, change: &Change) -> bool {
    match change {
        Change::Set(global) => Global::read_all(world).any(|present| present == *global),
        Change::Put(id, fact) => {
            let entity = world.resource::<Index>().entity(*id);
            entity.and_then(|entity| fact.kind().read(world.entity(entity))).as_ref() == Some(fact)
        }
        Change::Remove(..) | Change::Despawn(_) => false,
    }
}

/// A hash of a whole state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(u64);

pub(super) fn digest(world: &World) -> Digest {
    let state =
        rmp_serde::to_vec_named(&snapshot(world, Viewer::Umpire)).expect("state serialises");
    let mut bytes = [0; 8];
    blake3::Hasher::new().update(&state).finalize_xof().fill(&mut bytes);
    Digest(u64::from_be_bytes(bytes))
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
