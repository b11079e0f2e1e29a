//! Keeping a map's shapes in step with its plan. Drawing takes seconds, so it is a job to hand to a thread.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Draft, Edit, EditError};
use crate::atlas::build::MapBuilder;
use crate::atlas::{Areas, is_built};
use crate::engine::Files;
use crate::scenario::{Faults, Origin, atlas_of, map};

/// How many drawings are kept, so that an undo need not wait for one.
const KEPT: usize = 8;

pub struct Drawing {
    origin: Origin,
    plan: Vec<u8>,
    key: String,
    /// If it has been drawn before.
    known: Option<Drawn>,
    builder: Arc<Mutex<MapBuilder>>,
}

#[derive(Clone)]
pub struct Drawn {
    key: String,
    /// By their names within the map's folder.
    files: Files,
}

/// All in a plan that its shapes depend on.
fn key(edit: &Edit) -> Option<String> {
    let plan = edit.plan().ok()?;
    let on_hexes = edit.root().ok()?.hexes;
    let codes = Areas::codes;
    let shapes: Vec<_> = plan.shapes().map(|(id, areas)| (&**id, codes(areas))).collect();
    let seas: Vec<_> = plan.seas.iter().map(|it| &*it.id).collect();
    let outlines: Vec<_> = plan.provinces.iter().map(|it| &*it.outline).collect();
    let frontiers: Vec<_> = plan.frontiers.iter().map(codes).collect();
    let rest = plan.scenery.iter().position(|it| it.rest);
    let towns = plan.provinces.iter().filter(|_| on_hexes);
    let towns = towns.map(|it| (*it.at, it.terrain, *it.spires > 0, it.port, it.region.as_deref()));
    let sheet =
        (*plan.frame, plan.backdrop, plan.hexes.as_deref(), plan.land_seeds(), plan.sea_seeds());
    Some(format!(
        "{:?}",
        (sheet, shapes, seas, outlines, frontiers, rest, towns.collect::<Vec<_>>())
    ))
}

impl Drawn {
    /// The shapes that a scenario came with, unless they do not fit its plan.
    pub(super) fn found(edit: &Edit) -> Option<Self> {
        let built = edit.files.iter().filter(|(name, _)| is_built(name));
        let files =
            built.filter_map(|(name, file)| Some((name.rsplit('/').next()?.into(), file.clone())));
        atlas_of(&edit.files).ok()?;
        Some(Self { key: key(edit)?, files: files.collect() })
    }
}

impl Drawing {
    pub fn run(self) -> Result<Drawn, Faults> {
        if let Some(known) = self.known {
            return Ok(known);
        }
        let builder = &mut self.builder.lock().unwrap_or_else(PoisonError::into_inner);
        let files = map::draw(&self.origin, self.plan, builder)?.files();
        let files = files.map(|(name, bytes)| (name.into(), Arc::new(bytes.into())));
        Ok(Drawn { key: self.key, files: files.collect() })
    }
}

impl Draft {
    /// The job that would bring the shapes up to date, if they are not.
    pub fn drawing(&self) -> Option<Drawing> {
        let job = self.rehearsal()?;
        let known = self.drawn.iter().find(|it| it.key == job.key).cloned();
        let is_stale = self.drawn.last().is_none_or(|it| it.key != job.key);
        is_stale.then_some(Drawing { known, ..job })
    }

    /// The job of drawing the plan as it stands. Once that has been run, the first move of a town
    /// is as quick to draw as any other.
    pub fn rehearsal(&self) -> Option<Drawing> {
        let edit = self.look();
        let file = edit.map().ok()?.file;
        Some(Drawing {
            origin: Origin::File(self.origin.on_disk(&file).unwrap_or_default()),
            key: key(&edit)?,
            plan: self.files[&file].to_vec(),
            known: None,
            builder: self.builder.clone(),
        })
    }

    /// Has the shapes drawn afresh, as for a plan that was changed while no editor was open.
    pub fn forget_drawings(&mut self) {
        self.drawn.clear();
    }

    /// Saves a finished drawing, unless the plan has moved on since.
    pub fn take_drawing(&mut self, drawn: Drawn) -> Result<(), EditError> {
        let is_current = self.change(|edit| {
            let root = edit.root()?;
            let is_current = key(edit).as_ref() == Some(&drawn.key);
            let files = drawn.files.iter().filter(|_| is_current);
            edit.files.extend(files.map(|(name, it)| (root.map_file(name).into(), it.clone())));
            Ok(is_current)
        })?;
        if is_current {
            self.drawn.retain(|it| it.key != drawn.key);
            self.drawn.drain(..self.drawn.len().saturating_sub(KEPT));
            self.drawn.push(drawn);
        }
        Ok(())
    }
}
