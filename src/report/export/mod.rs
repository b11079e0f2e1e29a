//! A record as a picture, a film or a chronicle. None of them needs a display.

mod account;
mod chronicle;
mod film;

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::LazyLock;

use maud::{Markup, PreEscaped, html};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

pub(super) use chronicle::STYLE;

use super::history::History;
use super::picture::{self, Layer, Plate, Subject};
use crate::engine::{Record, RecordError, Replay};
use crate::model::Viewer;
use crate::scenario::{Faults, atlas_of};

/// In pixels.
pub const WIDTHS: RangeInclusive<i64> = 640..=4000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExportFormat {
    Png,
    Svg,
    Gif,
    Html,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(
        "its name must end in .png or .svg for a map, .gif for an animation or .html for a chronicle"
    )]
    Ending,
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("its map cannot be read:\n{0}")]
    Map(#[from] Faults),
    #[error("it cannot be drawn: {0}")]
    Drawing(String),
}

fn drawing(cause: impl ToString) -> ExportError {
    ExportError::Drawing(cause.to_string())
}

impl ExportFormat {
    pub const ALL: [Self; 4] = [Self::Png, Self::Svg, Self::Gif, Self::Html];

    pub fn ending(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Gif => "gif",
            Self::Html => "html",
        }
    }

    pub fn of(path: &Path) -> Result<Self, ExportError> {
        let ends = |it: &Self| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(it.ending()))
        };
        Self::ALL.into_iter().find(ends).ok_or(ExportError::Ending)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Export {
    pub format: ExportFormat,
    pub viewer: Viewer,
    /// A map shows the position after so many events, and the others stop there.
    pub end: usize,
    /// None for the format's usual one.
    pub width: Option<u16>,
}

/// What an export is made from.
struct Studio {
    replay: Replay,
    history: History,
    plate: Plate,
    viewer: Viewer,
}

impl Export {
    /// The file's bytes. `progress` is told the share that is done, as it goes.
    pub fn of(
        self,
        record: &Record,
        mut progress: impl FnMut(f32),
    ) -> Result<Vec<u8>, ExportError> {
        let (Self { format, viewer, end, width }, mut replay) =
            (self, Replay::new(record.clone())?);
        progress(0.0);
        replay.seek(end)?;
        let board = replay.board(viewer);
        let end = replay.position();
        let width = width.unwrap_or(if format == ExportFormat::Gif { 900 } else { 1200 });
        let plate = Plate::new(atlas_of(record.files(*board.global()))?, board, width);
        let mut studio =
            Studio { history: History::of(record, viewer, end)?, replay, plate, viewer };
        let bytes = match format {
            ExportFormat::Png => raster(&studio.still(html! {})?)?.encode_png().map_err(drawing)?,
            ExportFormat::Svg => studio
                .still(html! { style { (PreEscaped(picture::font_styles())) } })?
                .into_string()
                .into(),
            ExportFormat::Gif => film::shoot(&mut studio, &mut progress)?,
            ExportFormat::Html => {
                chronicle::write(&mut studio, &mut progress)?.into_string().into()
            }
        };
        progress(1.0);
        Ok(bytes)
    }
}

impl Studio {
    fn map(
        &mut self,
        position: usize,
        caption: &str,
        layer: Layer,
        within: &Markup,
    ) -> Result<Markup, RecordError> {
        self.replay.seek(position)?;
        let subject = Subject {
            board: self.replay.board(self.viewer),
            history: &self.history,
            position,
            caption,
            layer,
        };
        Ok(self.plate.map(&subject, &format!("m{position}"), within))
    }

    /// The weightiest news of the last round.
    fn caption(&self, position: usize) -> String {
        let since = self.history.position_at(self.history.time_at(position) - 1.0);
        self.history
            .headline(since..position)
            .map(|line| line.story.headline.clone())
            .unwrap_or_default()
    }

    fn still(&mut self, style: Markup) -> Result<Markup, RecordError> {
        let end = self.history.span().1;
        let within = html! { (style) (self.plate.definitions()) };
        self.map(end, &self.caption(end), Layer::Still, &within)
    }
}

fn raster(svg: &Markup) -> Result<Pixmap, ExportError> {
    static FONTS: LazyLock<usvg::FontdbResolver> = LazyLock::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        picture::faces().for_each(|(file, _)| fonts.load_font_data(file.into()));
        usvg::FontdbResolver::new(|| fonts)
    });
    let resolvers = usvg::Resolvers { font: &*FONTS, ..usvg::Resolvers::default() };
    let tree =
        usvg::Tree::from_str(&svg.0, &usvg::Options::default(), &resolvers).map_err(drawing)?;
    let size = tree.size().to_int_size();
    let mut pixels = Pixmap::new(size.width(), size.height()).ok_or(drawing("it has no size"))?;
    resvg::render(&tree, Transform::identity(), &mut pixels.as_mut());
    Ok(pixels)
}
