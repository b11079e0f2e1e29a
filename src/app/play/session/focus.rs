//! Showing the position, with the map turned to what is being asked.

use super::Session;
use crate::app::map::MapView;
use crate::app::panels::battle::factors;
use crate::app::panels::hex_field;
use crate::app::play::orders::{Controls, operations};
use crate::app::play::{Turn, diplomacy};
use crate::app::widgets::Notice;
use crate::engine::Board;
use crate::model::{
    BlockBattle, FactorBattle, Prompt, Province, ProvinceId, Question, Seat, Viewer,
};
use crate::report::alarms::alarms;
use crate::report::umpire::roll_call::roll_call;
use crate::rules::{naval, orders};

/// What the map is turned to.
#[derive(Clone, PartialEq)]
pub(super) enum Focus {
    Armies,
    Fleets,
    /// A battle on land, which its form pushes to one side.
    Battle,
    /// The land that a form is about: a treaty's, an attacked state's, or all that a list of battles is fought over.
    Table(Vec<ProvinceId>),
}

impl Session {
    /// Has the map turned afresh to whoever is at the screen.
    pub(in crate::app::play) fn forget_focus(&mut self) {
        self.attended = None;
    }

    pub(in crate::app::play) fn present(&mut self, map: &mut MapView) {
        if !std::mem::take(&mut self.stale) {
            return;
        }
        let over = self.game.waiting().next().is_none();
        let viewer = if over { Viewer::Umpire } else { self.hot_seat.eyes() };
        let view = self.game.view(viewer);
        self.break_news(view.board(), viewer);
        let record = self.game.record();
        self.news.read(record, &view);
        let files = record.files(*view.board().global());
        let board = view.board();
        let asked = view.prompt().filter(|_| viewer != Viewer::Umpire);
        if self.hot_seat.is_umpires() {
            self.desk.roll_call = roll_call(&self.game);
        }
        let is_opening =
            self.attended.is_none() && (self.tidings.is_of_new_game || record.header.has_company());
        // Between one move and the next, the map stays as it is.
        let focus = asked
            .filter(|_| Controls::usual(board) != Controls::Cards || board.is_linked())
            .and_then(|(_, prompt)| match prompt.question {
                _ if board.is_linked() => Some(Focus::Table(board.ids::<Province>().collect())),
                Question::Diplomacy if is_opening => Some(Focus::Armies),
                Question::Diplomacy => None,
                question if question.is_political() => diplomacy::ground(board).map(Focus::Table),
                question if question.is_naval() => Some(Focus::Fleets),
                _ if self.attended.is_some() && form_width(board, prompt) > 0.0 => {
                    Some(Focus::Battle)
                }
                question
                    if question != Question::Move
                        && self.attended == Some((viewer, Focus::Fleets)) =>
                {
                    None
                }
                _ => Some(Focus::Armies),
            });
        let focus = focus.filter(|focus| {
            self.attended.replace((viewer, focus.clone())) != Some((viewer, focus.clone()))
        });
        type Turning = fn(&mut MapView, &[ProvinceId]);
        let turning = focus.zip(asked).map(|(focus, (seat, _))| -> (Turning, Vec<_>) {
            let power = board.the::<Seat>(seat).power;
            match focus {
                Focus::Armies if self.crowded => {
                    (MapView::attend, operations::theatre(board, power))
                }
                Focus::Armies => (MapView::attend, orders::starting_points(board, power)),
                Focus::Fleets => (
                    MapView::survey,
                    naval::anchorages(board, power)
                        .into_iter()
                        .map(|(berth, _)| berth.province())
                        .collect(),
                ),
                Focus::Battle => (MapView::attend, Vec::new()),
                Focus::Table(provinces) => (MapView::spread, provinces),
            }
        });
        let scene = asked
            .and_then(|(seat, prompt)| Turn { view: &view, seat, prompt, choices: &[] }.place());
        let form = asked.map_or(0.0, |(_, prompt)| form_width(board, prompt));
        map.present(view, files, &std::mem::take(&mut self.fresh));
        turning.into_iter().for_each(|(turn, places)| turn(map, &places));
        scene.into_iter().for_each(|province| map.reveal_beside(province, form));
    }

    /// Sounds a seat's alarms, and opens whatever it must read before it decides.
    fn break_news(&mut self, board: Board, viewer: Viewer) {
        let is_on_map = !board.is_linked() && hex_field::in_view(board).is_none();
        let side = viewer.seat().filter(|_| is_on_map).map(|seat| board.the::<Seat>(seat).side);
        self.alarms = side.map_or(Vec::new(), |side| alarms(board, side));
        let can_read = self.interruptions.news && !self.is_covered();
        let Some(seat) = self.deciding().filter(|_| can_read) else { return };
        match self.tidings.due(self.game.record(), board, seat, &self.alarms, is_on_map) {
            Ok(due) => self.dialog = due,
            Err(cause) => self.notice = Some(Notice::trouble(cause)),
        }
    }
}

/// How much of the map's left the form for a question hides, where it is wide enough to matter.
fn form_width(board: Board, prompt: Prompt) -> f32 {
    match prompt.battle() {
        Some(battle) if board.has::<FactorBattle>(battle) => factors::WIDTH + 50.0,
        Some(battle) if board.has::<BlockBattle>(battle) => 650.0,
        _ if matches!(prompt.question, Question::Method) => 520.0,
        _ if matches!(prompt.question, Question::Intercept | Question::Evade) => 480.0,
        _ => 0.0,
    }
}
