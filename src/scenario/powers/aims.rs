//! Checks what each power wants, and its temperament, for the computer players.

use crate::model::Aims;
use crate::scenario::cast::KnownIds;
use crate::scenario::checker::Checker;
use crate::scenario::map::Land;
use crate::scenario::opening::Position;
use crate::scenario::schema::ScenarioFile;

pub fn instil(
    checker: &mut Checker,
    root: &ScenarioFile,
    cast: &KnownIds,
    land: &Land,
    position: &mut Position,
) {
    for entry in &root.powers {
        let named = || entry.aims.rivals.iter().chain(&entry.aims.friends);
        checker.ids("rival or friend", named());
        for itself in named().filter(|it| **it == entry.id) {
            checker.fault(itself, "a power cannot be its own rival or friend");
        }
        let aims = Aims {
            rivals: cast.powers.find_all(checker, &entry.aims.rivals),
            friends: cast.powers.find_all(checker, &entry.aims.friends),
            covets: land.regions.find_all(checker, &entry.aims.covets),
            guards: land.provinces.find_all(checker, &entry.aims.guards),
        };
        if let Some(power) = cast.powers.get(&entry.id) {
            position.put(power, entry.temperament);
            position.put(power, aims);
        }
    }
}
