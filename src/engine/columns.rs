//! Reading a world's facts with no search by type, which would take a third of the time of play.

use bevy::ecs::component::ComponentId;
use bevy::ecs::prelude::{Entity, World};
use bevy::ecs::world::WorldId;

use crate::model::{Common, Fact, FactKind, Global, GlobalKind};

/// Where one world keeps each kind of fact and of resource.
pub(super) struct Columns {
    world: WorldId,
    facts: [ComponentId; FactKind::ALL.len()],
    globals: [ComponentId; GlobalKind::ALL.len()],
}

impl Columns {
    pub fn of(world: &mut World) -> Self {
        let facts = FactKind::register_all(world);
        let globals = Global::register_all(world);
        Self { world: world.id(), facts, globals }
    }

    #[inline]
    pub fn fact<'w, T: Fact>(&self, world: &'w World, entity: Entity) -> Option<&'w T> {
        assert!(world.id() == self.world);
        let value = world.storages().sparse_sets.get(self.facts[T::KIND as usize])?.get(entity)?;
        // SAFETY: `facts!` both gives `T` its kind and registers `T` at that place, in this world.
        Some(unsafe { value.deref() })
    }

    #[inline]
    pub fn global<'w, T: Common>(&self, world: &'w World) -> Option<&'w T> {
        assert!(world.id() == self.world);
        let column = self.globals[T::KIND as usize];
        let holder = world.resource_entities().get(column)?;
        let value = world.storages().sparse_sets.get(column)?.get(holder)?;
        // SAFETY: `globals!` both gives `T` its kind and registers `T` at that place, in this world.
        Some(unsafe { value.deref() })
    }
}
