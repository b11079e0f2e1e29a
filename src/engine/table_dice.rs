//! Dice that are rolled at the table and typed in. Cards and lots are still the program's to draw.

use bevy::ecs::prelude::Resource;

use super::{Game, PlayError};
use crate::model::{Cast, Event, Intervention, UmpireNews, UmpireRefusal, Viewer};

/// Enough that faces for a die which is rolled one time in four are hardly ever refused.
const REHEARSALS: u64 = 16;

/// It is there only while an intervention is done with typed dice, or is tried out.
#[derive(Resource)]
pub(super) struct TableDice {
    /// For the first dice, in order. A nought leaves one to the program.
    faces: Vec<u16>,
    /// Every die and lot so far.
    pub casts: Vec<Cast>,
}

fn dice(casts: &[Cast]) -> impl Iterator<Item = &Cast> {
    casts.iter().filter(|cast| !cast.is_lot)
}

fn fits(face: u16, cast: Cast) -> bool {
    !cast.is_lot && (1..=cast.sides).contains(&face)
}

impl TableDice {
    /// The face that was typed for a die, if it fits. `recent` came after all those that this holds.
    pub fn face_for(&self, cast: Cast, recent: &[Cast]) -> Option<u16> {
        let face = *self.faces.get(dice(&self.casts).chain(dice(recent)).count())?;
        fits(face, cast).then_some(face)
    }
}

fn count(dice: usize) -> u16 {
    dice.try_into().unwrap_or(u16::MAX)
}

impl Game {
    /// Does an intervention and plays on to the next prompt, with the first dice showing these faces. A nought
    /// leaves that die to the program. A refused intervention changes nothing.
    ///
    /// A refusal must not tell what is to come. So faces are judged with other dice than the game's, and
    /// only as far as whoever typed them could foresee. One that then fits no roll is passed over, and the
    /// log says so.
    pub fn perform(
        &mut self,
        intervention: Intervention,
        faces: &[u16],
        by: Viewer,
    ) -> Result<(), PlayError> {
        if faces.is_empty() {
            return self.enact(intervention);
        }
        self.check_faces(&intervention, faces, by)?;
        let typed = faces.iter().filter(|face| **face > 0).count();
        let mut onward = self.trial();
        onward.interject(Event::new(UmpireNews::DiceTyped(count(typed)).into()));
        let casts = onward.enact_with_dice(intervention, faces)?;
        let used = dice(&casts).zip(faces).filter(|(cast, face)| fits(**face, **cast)).count();
        if used < typed {
            onward.interject(Event::new(UmpireNews::DiceUnused(count(typed - used)).into()));
        }
        *self = onward;
        Ok(())
    }

    /// Refuses faces that are wrong in every rehearsal.
    fn check_faces(
        &self,
        intervention: &Intervention,
        faces: &[u16],
        by: Viewer,
    ) -> Result<(), PlayError> {
        let first = self.rehearse(0, intervention, faces, by)?;
        let Some(refusal) = first else { return Ok(()) };
        for seed in 1..REHEARSALS {
            if self.rehearse(seed, intervention, faces, by)?.is_none() {
                return Ok(());
            }
        }
        Err(PlayError::Refused(refusal.into()))
    }

    /// What a viewer could see to be wrong with some faces, were the program's own dice from this seed.
    fn rehearse(
        &self,
        seed: u64,
        intervention: &Intervention,
        faces: &[u16],
        by: Viewer,
    ) -> Result<Option<UmpireRefusal>, PlayError> {
        let mut trial = self.trial();
        trial.reseed(seed);
        trial.seal();
        let casts = trial.enact_with_dice(intervention.clone(), faces)?;
        for (die, (cast, &face)) in (1..).zip(dice(&casts).zip(faces)) {
            if face > cast.sides && cast.foreseen_by.includes(by) {
                return Ok(Some(UmpireRefusal::Face { die, sides: cast.sides }));
            }
        }
        let rolled = dice(&casts).count();
        let is_known = trial.record.open.events.iter().all(|event| event.foreseen_by.includes(by));
        Ok((is_known && rolled < faces.len()).then_some(UmpireRefusal::SpareDice { rolled }))
    }

    /// The dice that an intervention would roll, were the first to show these faces.
    pub fn dice_for(
        &self,
        intervention: Intervention,
        faces: &[u16],
    ) -> Result<Vec<Cast>, PlayError> {
        Ok(dice(&self.trial().enact_with_dice(intervention, faces)?).copied().collect())
    }

    /// Returns every die and lot that the intervention called for.
    pub(super) fn enact_with_dice(
        &mut self,
        intervention: Intervention,
        faces: &[u16],
    ) -> Result<Vec<Cast>, PlayError> {
        self.book.world.insert_resource(TableDice { faces: faces.to_vec(), casts: Vec::new() });
        let done = self.enact(intervention);
        let table = self.book.world.remove_resource::<TableDice>();
        done.map(|()| table.map_or(Vec::new(), |table| table.casts))
    }
}
