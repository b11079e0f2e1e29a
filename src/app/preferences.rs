//! What a player has set for every game, kept in the platform's folder for settings.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Step;
use super::controls::{Action, REBINDABLE};
use super::map::MapView;
use crate::engine::replace_file;

/// Percentages.
pub const SCALES: [u16; 5] = [85, 100, 120, 150, 200];

pub(super) fn plugin(app: &mut App) {
    let follow = |preferences: Res<Preferences>, mut map: ResMut<MapView>| {
        map.camera.is_calm = preferences.calm;
        map.tell_apart(preferences.told_apart);
    };
    app.insert_resource(Preferences::load())
        .add_systems(Update, follow.in_set(Step::Advance).run_if(resource_changed::<Preferences>));
}

#[derive(Resource, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub scale: u16,
    pub calm: bool,
    pub told_apart: bool,
    pub interruptions: Interruptions,
    /// Those that are not the usual ones.
    pub keys: BTreeMap<Action, KeyCode>,
    /// Why they could not be read or written.
    #[serde(skip)]
    pub trouble: Option<String>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            scale: 100,
            calm: false,
            told_apart: false,
            interruptions: default(),
            keys: BTreeMap::new(),
            trouble: None,
        }
    }
}

/// What may stop a player unasked.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Interruptions {
    /// Briefings, the gazette and urgent alarms.
    pub news: bool,
    pub second_thoughts: bool,
}

impl Default for Interruptions {
    fn default() -> Self {
        Self { news: true, second_thoughts: true }
    }
}

fn path() -> PathBuf {
    let home = directories::ProjectDirs::from("", "", "Bivouac");
    home.map_or(PathBuf::new(), |home| home.config_dir().to_owned()).join("settings.ron")
}

impl Preferences {
    fn load() -> Self {
        let read = || -> Result<Self, Box<dyn Error>> {
            Ok(ron::de::from_bytes(&std::fs::read(path())?)?)
        };
        let troubled = |cause| Self {
            trouble: Some(format!("Could not read {}: {cause}", path().display())),
            ..default()
        };
        if path().exists() { read().unwrap_or_else(troubled) } else { default() }
    }

    pub fn save(&mut self) {
        let write = || -> Result<(), Box<dyn Error>> {
            path().parent().map(std::fs::create_dir_all).transpose()?;
            Ok(replace_file(&path(), ron::ser::to_string_pretty(self, default())?.as_bytes())?)
        };
        self.trouble =
            write().err().map(|cause| format!("Could not write {}: {cause}", path().display()));
    }

    pub fn key(&self, action: Action) -> KeyCode {
        let usual = REBINDABLE.iter().find(|it| it.0 == action).map(|it| it.2);
        self.keys.get(&action).copied().or(usual).expect("the wheel's action has no key to ask for")
    }

    /// An action that had the key takes this one's old key.
    pub fn bind(&mut self, action: Action, key: KeyCode) {
        let clashes = |other: &Action| {
            self.key(*other) == key && other.takes_control() == action.takes_control()
        };
        if let Some(other) = REBINDABLE.iter().map(|it| it.0).find(clashes) {
            self.keys.insert(other, self.key(action));
        }
        self.keys.insert(action, key);
    }
}
