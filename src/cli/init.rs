//! `init`: a scenario of one's own.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::{Failure, in_file, refused};
use crate::model::slug_of;
use crate::report::umpire::{Spreadsheet, places};
use crate::report::words::{self, count};
use crate::scenario::survey::{MapBounds, MapImport, NewMap, PolygonChoices};
use crate::scenario::{self, Origin, draft, read_within_limit};

#[derive(Args)]
#[command(group = clap::ArgGroup::new("map").args(["towns", "geojson", "picture"]).multiple(true))]
pub(super) struct Init {
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The scenario to copy [default: a small starter]
    #[arg(long, value_name = "SCENARIO", conflicts_with = "map")]
    from: Option<String>,
    /// Makes the map from a list of towns: a name to a line, or CSV with name, lon and lat
    #[arg(long, value_name = "FILE")]
    towns: Option<PathBuf>,
    /// The edges of the map, in degrees [default: around the towns or polygons]
    #[arg(
        long = "box",
        value_name = "W,S,E,N",
        requires = "map",
        conflicts_with = "picture",
        allow_hyphen_values = true
    )]
    bounds: Option<MapBounds>,
    /// Makes the map from polygons
    #[arg(long, value_name = "FILE", conflicts_with_all = ["towns", "picture"])]
    geojson: Option<PathBuf>,
    /// The property that names them [default: the likeliest]
    #[arg(long, value_name = "PROPERTY", requires = "geojson")]
    name_from: Option<String>,
    /// Polygons of one name stay separate provinces, and are numbered
    #[arg(long, requires = "geojson")]
    keep_apart: bool,
    /// What the polygons leave out is sea, wherever they are
    #[arg(long, requires = "geojson")]
    own_coast: bool,
    /// Makes the map from a JPEG or a PNG; --towns then gives name, x and y in pixels
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Plays that map on hexes of this size
    #[arg(long, value_name = "KILOMETRES", requires = "map")]
    hexes: Option<u16>,
    /// Proposes roads between its towns, to which armies keep
    #[arg(long, requires = "map", conflicts_with = "hexes")]
    roads: bool,
    /// Says what that map would be, and writes nothing
    #[arg(long, requires = "map")]
    preview: bool,
}

impl Init {
    fn survey(&self) -> Result<Option<NewMap>, Failure> {
        let bytes = |path: &Path| read_within_limit(path).map_err(in_file(path));
        let listed = |path: &Path| {
            Spreadsheet::open(path).and_then(|it| places::read(&it)).map_err(in_file(path))
        };
        let listed = self.towns.as_deref().map(listed).transpose()?.unwrap_or_default();
        let (path, survey) = match (&self.geojson, &self.picture, &self.towns) {
            (Some(path), ..) => {
                let choices = PolygonChoices {
                    name_from: self.name_from.clone(),
                    own_coast: self.own_coast,
                    keeps_apart: self.keep_apart,
                    bounds: self.bounds,
                };
                (path, MapImport::of_geojson(&bytes(path)?, &choices))
            }
            (_, Some(path), _) => (path, MapImport::of_picture(&bytes(path)?, listed)),
            (.., Some(path)) => (path, MapImport::of_towns(listed, self.bounds)),
            _ => return Ok(None),
        };
        let mut survey = survey.map_err(in_file(path))?;
        survey.hexes = self.hexes;
        survey.has_roads = self.roads;
        survey.draw().map(Some).map_err(in_file(path))
    }

    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let folder = &self.folder;
        if folder.is_file() || std::fs::read_dir(folder).is_ok_and(|mut all| all.next().is_some()) {
            return Err(in_file(folder)(
                "there is something here already; name a new or an empty folder",
            ));
        }
        let whole = std::path::absolute(folder).map_err(in_file(folder))?;
        let id = slug_of(&deunicode::deunicode(
            &whole.file_name().unwrap_or_default().to_string_lossy(),
        ));
        if id.is_empty() {
            return Err(in_file(folder)(
                "the folder's name becomes the scenario's id, so it needs a letter or a digit",
            ));
        }
        let own_map = self.survey()?;
        if let Some(NewMap { places, notes, .. }) = &own_map {
            let names = words::list(places.iter().map(|place| &place.name));
            writeln!(out, "{}: {names}.", count(places.len(), "province"))?;
            notes.iter().try_for_each(|note| writeln!(out, "{note}"))?;
        }
        if self.preview {
            return Ok(writeln!(out, "Nothing was written.")?);
        }
        let files = match &self.from {
            Some(from) => scenario::copy(&Origin::find(from).map_err(refused)?, &whole, &id),
            None => scenario::starter(own_map.as_ref(), &whole, &id),
        };
        let files = files.map_err(refused)?;
        draft::write_all(folder, &files).map_err(refused)?;
        let files = count(files.len(), "file");
        let folder = folder.display();
        Ok(writeln!(
            out,
            "Wrote {files} in {folder}. Open it with `bivouac edit` or `bivouac play`."
        )?)
    }
}
