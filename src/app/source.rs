//! The scenario at hand, as a Bevy asset that reloads when its files are saved.
//!
//! Bevy's own watcher misses files saved by renaming, files that were broken at first load and
//! files outside its root. So the asset is a note of where the scenario is, its loader reads the
//! files with the command line's own code, and `notify` watches their folders.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use bevy::asset::io::Reader;
use bevy::asset::io::embedded::EmbeddedAssetRegistry;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use bevy_asset_loader::prelude::*;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::Step;
use crate::scenario::{Faults, Origin, Reading, Scenario};

/// An editor saves in several steps, so reading waits until the folder has been still this long.
const SETTLE_SECONDS: f64 = 0.06;

pub(super) fn plugin(app: &mut App) {
    let loading = LoadingState::new(Fetch::Loading).continue_to_state(Fetch::Ready);
    app.init_asset::<ScenarioAsset>()
        .register_asset_loader(ScenarioLoader)
        .init_state::<Fetch>()
        .add_loading_state(loading.load_collection::<ScenarioAssets>())
        .init_resource::<Source>()
        .add_systems(Update, follow_files.after(Step::Navigate).before(Step::Advance));
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Fetch {
    #[default]
    Idle,
    Loading,
    Ready,
}

#[derive(AssetCollection, Resource)]
struct ScenarioAssets {
    #[asset(key = "scenario")]
    scenario: Handle<ScenarioAsset>,
}

/// The asset path that the key "scenario" stands for at present.
#[derive(Debug)]
struct WantedScenario(String);

impl DynamicAsset for WantedScenario {
    fn load(&self, server: &AssetServer) -> Vec<UntypedHandle> {
        vec![server.load::<ScenarioAsset>(&self.0).untyped()]
    }

    fn build(&self, world: &mut World) -> anyhow::Result<DynamicAssetType> {
        Ok(DynamicAssetType::Single(self.load(world.resource()).remove(0)))
    }
}

/// Faults travel inside the asset, so that a broken scenario is still loaded and still watched.
#[derive(Asset, TypePath)]
struct ScenarioAsset {
    reading: Arc<Reading>,
    folders: BTreeSet<PathBuf>,
}

#[derive(TypePath)]
struct ScenarioLoader;

impl AssetLoader for ScenarioLoader {
    type Asset = ScenarioAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> Result<ScenarioAsset> {
        let mut note = Vec::new();
        reader.read_to_end(&mut note).await?;
        let origin: Origin = ron::de::from_bytes(&note)?;
        Ok(ScenarioAsset { reading: Arc::new(Reading::of(&origin)), folders: origin.folders() })
    }

    fn extensions(&self) -> &[&str] {
        &["scenario"]
    }
}

#[derive(Resource, Default)]
pub struct Source {
    /// The files as last read. None until they have been.
    reading: Option<Arc<Reading>>,
    /// Counts readings, so that a screen can tell a new one.
    pub readings: u64,
    /// Why saved changes may go unnoticed.
    pub unwatched: Option<String>,
    /// Where they are.
    pub origin: Option<Origin>,
    opened: u32,
    watcher: Option<Mutex<RecommendedWatcher>>,
    disturbed: Arc<AtomicBool>,
    read_at: Option<f64>,
    reloading: bool,
}

impl Source {
    /// Starts loading and watching a scenario, in place of the last.
    pub fn open(world: &mut World, origin: Option<Origin>) {
        let mut source = world.resource_mut::<Self>();
        *source = Self {
            readings: source.readings,
            opened: source.opened + 1,
            origin: origin.clone(),
            ..default()
        };
        let name = format!("{}.scenario", source.opened);
        world.remove_resource::<ScenarioAssets>();
        // Leaving the loading state first makes it start afresh if it was under way.
        world.resource_mut::<NextState<Fetch>>().set(Fetch::Idle);
        world.run_schedule(StateTransition);
        let Some(note) = origin.and_then(|origin| ron::to_string(&origin).ok()) else { return };
        let registry = world.resource::<EmbeddedAssetRegistry>();
        registry.insert_asset(PathBuf::new(), Path::new(&name), note.into_bytes());
        let asset = WantedScenario(format!("embedded://{name}"));
        world.resource_mut::<DynamicAssets>().register_asset("scenario", Box::new(asset));
        world.resource_mut::<NextState<Fetch>>().set(Fetch::Loading);
    }

    pub fn scenario(&self) -> Option<&Scenario> {
        self.unfinished().filter(|_| self.faults().is_none())
    }

    /// The scenario, even with faults that it can be drawn in spite of.
    pub fn unfinished(&self) -> Option<&Scenario> {
        self.reading.as_deref()?.scenario.as_ref()
    }

    /// Reads the files again, whether or not a change to them was noticed.
    pub fn disturb(&self) {
        self.disturbed.store(true, Ordering::Relaxed);
    }

    pub fn faults(&self) -> Option<&Faults> {
        self.reading.as_deref()?.faults.as_ref()
    }

    fn watch(
        &mut self,
        folders: &BTreeSet<PathBuf>,
        proxy: &EventLoopProxyWrapper,
    ) -> notify::Result<()> {
        let disturbed = self.disturbed.clone();
        let proxy = (**proxy).clone();
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                // Our own reading of the files is reported too.
                if !event.is_ok_and(|event| event.kind.is_access()) {
                    disturbed.store(true, Ordering::Relaxed);
                    // The event loop sleeps while the designer types elsewhere. If it has ended, so be it.
                    let _ = proxy.send_event(WinitUserEvent::WakeUp);
                }
            })?;
        folders.iter().try_for_each(|folder| watcher.watch(folder, RecursiveMode::NonRecursive))?;
        self.watcher = Some(Mutex::new(watcher));
        Ok(())
    }
}

fn follow_files(
    mut source: ResMut<Source>,
    (fetch, loaded): (Res<State<Fetch>>, Option<Res<ScenarioAssets>>),
    (server, assets): (Res<AssetServer>, Res<Assets<ScenarioAsset>>),
    (time, proxy): (Res<Time<Real>>, Res<EventLoopProxyWrapper>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let now = time.elapsed_secs_f64();
    if let Some(handle) = loaded.as_ref().map(|loaded| &loaded.scenario) {
        let known = source.reading.as_ref().map(Arc::as_ptr);
        if let Some(asset) =
            assets.get(handle).filter(|asset| known != Some(Arc::as_ptr(&asset.reading)))
        {
            source.reading = Some(asset.reading.clone());
            source.readings += 1;
            source.reloading = false;
            source.unwatched =
                source.watch(&asset.folders, &proxy).err().map(|cause| cause.to_string());
            redraw.write(RequestRedraw);
        }
        if source.disturbed.swap(false, Ordering::Relaxed) {
            source.read_at = Some(now + SETTLE_SECONDS);
        }
        let due = !source.reloading && source.read_at.take_if(|at| *at <= now).is_some();
        if let Some(path) = handle.path().filter(|_| due) {
            server.reload(path.clone());
            source.reloading = true;
        }
    }
    let awaited = **fetch != Fetch::Idle && source.reading.is_none();
    if awaited || source.reloading || source.read_at.is_some() {
        redraw.write(RequestRedraw);
    }
}
