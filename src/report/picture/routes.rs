//! What has happened on the ground: tracks, battles, and a career's band.

use geo::{Coord, Rect, coord};
use maud::{Markup, html};

use super::names::lettered;
use super::palette::{BAND, FOE, INK, PAPER, print_on};
use super::{DISTANT, Layer, Plate, Subject, about, claim, translate};
use crate::engine::Board;
use crate::model::{Colours, ProvinceId};
use crate::report::history::{NewsLine, ServiceRecord, TimelineMark, Weight};

fn points(stops: impl IntoIterator<Item = Coord>) -> String {
    stops.into_iter().map(|at| format!("{:.0},{:.0} ", at.x, at.y)).collect()
}

impl Subject<'_> {
    /// Each with how strongly it is drawn.
    fn marked(&self) -> Vec<(&NewsLine, f32)> {
        match self.layer {
            Layer::Since(first) => {
                self.history.between(first..self.position).iter().map(|line| (line, 0.6)).collect()
            }
            // In steps, so that a track does not change in every frame of a film.
            _ => self
                .history
                .recent(self.position)
                .map(|(line, fresh)| (line, (fresh * 3.0).ceil() / 3.0))
                .collect(),
        }
    }
}

impl Plate {
    pub(super) fn tracks(&self, subject: &Subject) -> Markup {
        let board = subject.board;
        let width = if self.scale < DISTANT { 2.0 } else { 3.2 };
        let marked = subject.marked().into_iter().filter(|(line, _)| line.weight > Weight::Routine);
        html! {
            @for (journey, strength) in marked.filter_map(|(line, strength)| Some((line.journey.as_ref()?, strength))) {
                @let (line, colour) = (points(journey.path.iter().map(|at| self.town(board, *at))), board.the::<Colours>(journey.nation).counter);
                g fill="none" stroke-opacity=(format!("{strength:.2}")) stroke-dasharray=[journey.by_sea.then_some("1 6")] {
                    polyline points=(line) stroke=(print_on(colour)) stroke-width=(width + 1.4) {}
                    polyline points=(line) stroke=(colour) stroke-width=(width) marker-end=[(!journey.by_sea).then_some("url(#arrow)")] {}
                }
            }
        }
    }

    pub(super) fn battles(&self, subject: &Subject) -> Markup {
        let fought = subject
            .marked()
            .into_iter()
            .filter(|(line, _)| line.mark == Some(TimelineMark::Battle));
        let size = if self.scale < DISTANT { 0.75 } else { 1.0 };
        html! {
            @for at in fought.filter_map(|(line, _)| line.place) {
                g transform={ (translate(self.town(subject.board, at) + coord! { x: 20.0, y: 6.0 } * size)) " scale(" (size) ")" } stroke=(PAPER) stroke-width="1.4" {
                    circle r="10" fill=(FOE) {}
                    path d="M-5.5 5.5l11-11M5.5 5.5l-11-11M-4.8 .7l4.2 4.2M4.8 .7l-4.2 4.2" {}
                }
            }
        }
    }

    /// The area of each is in proportion to its count.
    pub(super) fn discs(&self, board: Board, counts: &[(ProvinceId, u32)]) -> Markup {
        let most = counts.iter().map(|it| it.1).max().unwrap_or(1);
        let widest = if self.scale < DISTANT { 22.0 } else { 44.0 };
        html! {
            @for &(at, count) in counts {
                @let radius = widest * (f64::from(count) / f64::from(most)).sqrt();
                circle transform=(translate(self.town(board, at))) r=(format!("{radius:.1}")) fill=(FOE) fill-opacity="0.4" stroke=(FOE) {
                    title { (board.name(at)) ": " (count) }
                }
            }
        }
    }

    /// As wide as the army was strong, with that written beside it.
    pub(super) fn band(
        &self,
        board: Board,
        career: &ServiceRecord,
        taken: &mut Vec<Rect>,
    ) -> Markup {
        let legs: Vec<_> = career
            .legs()
            .map(|leg| (leg, [leg.from, leg.to].map(|at| self.town(board, at))))
            .collect();
        let widest = if self.scale < DISTANT { 13.0 } else { 26.0 };
        let mut turns = legs.clone();
        turns.dedup_by_key(|(leg, _)| leg.strength);
        html! {
            @for (colour, edge) in [(Some(INK), 1.4), (None, 0.0)] {
                @for (leg, ends) in &legs {
                    polyline points=(points(*ends)) stroke=(colour.unwrap_or(if leg.in_retreat { INK } else { BAND }))
                        stroke-width=(format!("{:.1}", career.breadth(leg, widest) + edge)) {}
                }
            }
            @for (leg, [from, to]) in turns {
                @if let Some((strength, room)) = leg.strength.filter(|it| *it > 0).and_then(|it| Some((it, claim(taken, [about((from + to) / 2.0, 34.0, 24.0)])?))) {
                    (lettered(&strength.to_string(), room.center(), 14.0, true))
                }
            }
        }
    }
}
