//! Maps and charts as SVG, which needs no display. Every text goes in through `maud`, which escapes it.

pub mod chart;
pub mod engraving;
mod ground;
pub mod legible;
pub mod map_colours;
mod names;
pub mod palette;
mod pieces;
mod routes;
pub mod signs;

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use geo::{
    BoundingRect, Coord, Intersects, LineString, MapCoords, MultiPoint, Rect, Simplify, coord,
};
use maud::{Markup, html};

use self::palette::{ACCENT, FRAME, MUTED, PAPER};
use super::history::{History, ServiceRecord};
use super::words;
use crate::atlas::Atlas;
use crate::engine::Board;
use crate::model::{Campaign, Pace, Province, ProvinceId};
use crate::scenario::shipped;

pub const TYPEFACE: &str = "'EB Garamond', Garamond, Georgia, serif";
/// Each shipped face, with how a style sheet asks for it.
const FACES: [(&str, &str); 3] = [
    ("Medium", "font-weight:400"),
    ("Bold", "font-weight:700"),
    ("MediumItalic", "font-style:italic"),
];
/// The height of the band under the map, in pixels.
const FOOT: f64 = 54.0;
/// The widest and the narrowest that a map is, for its height.
const ASPECTS: (f64, f64) = (1.25, 1.6);
/// Below so many pixels to a kilometre, counters are small and only capitals are named.
const DISTANT: f64 = 0.45;

pub fn faces() -> impl Iterator<Item = (&'static [u8], &'static str)> {
    let file =
        |face| shipped(&format!("fonts/EBGaramond-{face}.ttf")).expect("the fonts are shipped");
    FACES.into_iter().map(move |(face, style)| (file(face), style))
}

/// A style sheet that carries the typeface with it.
pub fn font_styles() -> String {
    let rule = |(file, style)| {
        let file = BASE64_STANDARD.encode(file);
        format!(
            "@font-face{{font-family:'EB Garamond';{style};src:url(data:font/ttf;base64,{file})}}"
        )
    };
    faces().map(rule).collect()
}

/// A campaign's theatre, laid out at one size.
pub struct Plate {
    atlas: Atlas,
    /// The part of the sheet that is shown, in kilometres.
    theatre: Rect,
    /// Pixels to a kilometre.
    scale: f64,
    anchors: HashMap<Arc<str>, Coord>,
}

/// What one map shows.
pub struct Subject<'a> {
    pub board: Board<'a>,
    pub history: &'a History,
    pub position: usize,
    pub caption: &'a str,
    pub layer: Layer<'a>,
}

/// What stands on a map.
#[derive(Clone, Copy)]
pub enum Layer<'a> {
    /// The armies, with their latest marches and battles.
    Still,
    /// The same, but names do not give way to counters, so they keep still from frame to frame.
    Frame,
    /// The armies, with all the marches and battles since a position.
    Since(usize),
    Career(&'a ServiceRecord),
    /// How many battles there have been in each place.
    Fighting(&'a [(ProvinceId, u32)]),
}

impl Plate {
    pub fn new(atlas: Atlas, board: Board, width: u16) -> Self {
        let (east, north) = atlas.geometry.frame.half_size();
        let ashore = board.ids::<Province>().filter(|id| !board.is_sea(*id));
        let ashore: HashSet<_> = ashore.map(|id| board.slug(id)).collect();
        let shapes = atlas.geometry.shapes.iter().filter(|it| ashore.contains(&*it.id));
        let points: MultiPoint = shapes
            .flat_map(|it| it.polygons.iter().flatten())
            .flat_map(|ring| ring.0.points())
            .collect();
        let land = points.bounding_rect().unwrap_or(Rect::new((-east, -north), (east, north)));
        let wide = (1.03 * land.width()).max(1.03 * land.height() * ASPECTS.0).min(2.0 * east);
        let high = (1.03 * land.height()).max(wide / ASPECTS.1).min(2.0 * north);
        let half = coord! { x: wide / 2.0, y: high / 2.0 };
        let centre = coord! {
            x: land.center().x.clamp(half.x - east, east - half.x),
            y: land.center().y.clamp(half.y - north, north - half.y),
        };
        let anchors = atlas.anchors().map(|(id, km)| (id, km.into())).collect();
        Self {
            atlas,
            theatre: Rect::new(centre - half, centre + half),
            scale: f64::from(width) / wide,
            anchors,
        }
    }

    fn is_engraved(&self) -> bool {
        self.scale >= engraving::CLOSE.into() && !self.atlas.is_picture()
    }

    /// Of the map alone, in pixels.
    fn size(&self) -> (f64, f64) {
        ((self.theatre.width() * self.scale).round(), (self.theatre.height() * self.scale).floor())
    }

    fn pixel(&self, km: impl Into<Coord>) -> Coord {
        let km = km.into();
        Coord { x: km.x - self.theatre.min().x, y: self.theatre.max().y - km.y } * self.scale
    }

    fn town(&self, board: Board, at: ProvinceId) -> Coord {
        self.pixel(self.anchors.get(board.slug(at)).copied().unwrap_or_default())
    }

    /// Where a place lies, as shares of the map's width and of its height.
    pub fn share(&self, board: Board, at: ProvinceId) -> (f64, f64) {
        let (town, (width, height)) = (self.town(board, at), self.size());
        (town.x / width, town.y / (height + FOOT))
    }

    /// Path data for those of these lines that are in view, to a tenth of a pixel.
    fn trace<'a>(&self, lines: impl IntoIterator<Item = &'a LineString>) -> String {
        let mut data = String::new();
        let in_view = |line: &&LineString| {
            line.bounding_rect().is_some_and(|it| it.intersects(&self.theatre))
        };
        for line in lines.into_iter().filter(in_view) {
            let mut last = None;
            for at in line.map_coords(|km| self.pixel(km)).simplify(0.35).coords() {
                let here = [at.x, at.y].map(|pixels| (pixels * 10.0).round());
                let (verb, from) = last.replace(here).map_or(('M', [0.0; 2]), |from| ('l', from));
                _ = write!(
                    data,
                    "{verb}{} {}",
                    (here[0] - from[0]) / 10.0,
                    (here[1] - from[1]) / 10.0
                );
            }
        }
        data
    }

    /// A whole map. It refers to [`Self::definitions`], which `within` holds unless the page does.
    /// `name` keeps its ids apart from those of other maps on a page.
    pub fn map(&self, subject: &Subject, name: &str, within: &Markup) -> Markup {
        let ((width, height), board) = (self.size(), subject.board);
        let mut taken = Vec::new();
        let (routes, pieces) = match subject.layer {
            Layer::Fighting(fields) => (self.discs(board, fields), html! {}),
            Layer::Career(career) => (self.band(board, career, &mut taken), html! {}),
            _ => (
                self.tracks(subject),
                html! { (self.counters(board, &mut taken)) (self.battles(subject)) },
            ),
        };
        taken.retain(|_| !matches!(subject.layer, Layer::Frame));
        let campaign = &board.global::<Campaign>().name;
        let date = words::today(board);
        let indent = if board.global::<Campaign>().pace == Pace::Days { 212.0 } else { 178.0 };
        html! {
            svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label={ (campaign) ", " (date) }
                width=(width) height=(height + FOOT) viewBox={ "0 0 " (width) " " (height + FOOT) }
                font-family=(TYPEFACE) stroke-linejoin="round" stroke-linecap="round" {
                (within)
                (self.ground(board, name))
                (routes)
                (self.names(board, taken))
                (pieces)
                rect y=(height) width=(width) height=(FOOT) fill=(FRAME) {}
                rect y=(height) width=(width) height="1" fill=(ACCENT) {}
                text x="16" y=(height + 27.0) font-size="22" font-weight="700" fill=(ACCENT) { (date) }
                text x=(indent) y=(height + 27.0) font-size="19" fill=(PAPER) { (shortened(subject.caption, 19.0, width - indent)) }
                g font-size="13" font-style="italic" fill=(MUTED) {
                    text x="16" y=(height + 45.0) { (campaign) }
                    text x=(width - 12.0) y=(height + 45.0) text-anchor="end" {
                        "Bivouac · Map data: Natural Earth, IGN and INSEE, GeoNames"
                    }
                }
            }
        }
    }
}

/// About how wide a text is set, in pixels.
fn breadth(text: &str, size: f64) -> f64 {
    text.chars().map(|letter| if letter.is_uppercase() { 0.68 } else { 0.44 }).sum::<f64>() * size
}

fn shortened(text: &str, size: f64, room: f64) -> String {
    let ends = text.match_indices(' ').map(|(end, _)| end).rev();
    let mut cuts = [text.into()].into_iter().chain(ends.map(|end| format!("{}…", &text[..end])));
    cuts.find(|cut: &String| breadth(cut, size) < room).unwrap_or_default()
}

fn about(centre: Coord, width: f64, height: f64) -> Rect {
    let half = coord! { x: width / 2.0, y: height / 2.0 };
    Rect::new(centre - half, centre + half)
}

/// The first of these rooms that is clear, which is then taken.
fn claim(taken: &mut Vec<Rect>, rooms: impl IntoIterator<Item = Rect>) -> Option<Rect> {
    let room = rooms.into_iter().find(|room| taken.iter().all(|it| !it.intersects(room)))?;
    taken.push(room);
    Some(room)
}

fn translate(to: Coord) -> String {
    format!("translate({:.0} {:.0})", to.x, to.y)
}
