//! The chosen province, and the pieces in it.

use bevy_egui::egui::{Label, RichText, Ui};

use super::forces::{self, PieceControls, figures, panels};
use crate::app::map::Pointer;
use crate::app::theme::{ACCENT, CONTROL, FRAME, FRIEND, MUTED, RAISED};
use crate::app::widgets::{self, aside, strong};
use crate::engine::Board;
use crate::model::{
    Acted, Bearer, Bonus, Campaign, Commander, Dummy, Figures, Headquarters, HomeOf, Leader, Owner,
    Piece, PieceId, Province, ProvinceId, Roster, Stage,
};
use crate::report::forces::{blocks, factors};
use crate::report::{fog, marches, own_rules, words};
use crate::rules::marches::{cards_are_paced, table as march_table};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Selection {
    #[default]
    Nothing,
    Province(ProvinceId),
    Piece(PieceId),
}

impl Selection {
    pub fn piece(self) -> Option<PieceId> {
        if let Self::Piece(piece) = self { Some(piece) } else { None }
    }

    pub fn province(self, board: Board) -> Option<ProvinceId> {
        match self {
            Self::Nothing => None,
            Self::Province(province) => Some(province),
            Self::Piece(piece) => board.place(piece),
        }
    }

    /// Follows a click. Clicking a stack again goes through it, `preferred` pieces first.
    pub fn click(&mut self, pointer: &Pointer, preferred: &[PieceId]) {
        let mut pieces = pointer.pieces.clone();
        pieces.sort_by_key(|piece| (!preferred.contains(piece), *piece));
        let next = next_after(&pieces, self.piece()).map(Self::Piece);
        *self = next.or(pointer.province.map(Self::Province)).unwrap_or_default();
    }
}

/// The piece after this one in a list that goes round, or else the first.
pub fn next_after<T: Copy + PartialEq>(pieces: &[T], present: Option<T>) -> Option<T> {
    let place = pieces.iter().position(|piece| Some(*piece) == present);
    pieces.get(place.map_or(0, |place| (place + 1) % pieces.len())).copied()
}

pub fn about_province(board: Board, id: ProvinceId) -> String {
    (panels(board).about_place)(board, id)
}

/// "Held by France · 1 point a week".
pub(super) fn about_town(board: Board, id: ProvinceId) -> String {
    let province = board.the::<Province>(id);
    let owner = board
        .get::<Owner>(id)
        .map_or("Held by nobody".into(), |owner| format!("Held by {}", board.name(owner.0)));
    let turn = board.global::<Campaign>().turn_name.to_lowercase();
    if board.is_linked() {
        let fought = board.linked_battles().iter().filter(|it| it.at == id);
        return words::list(
            fought.map(|it| format!("{}, {}", it.name, words::date(board, it.date))),
        );
    }
    if board.is_sea(id) {
        return "A fleet that holds it carries armies between its ports".into();
    }
    if board.lists(Stage::Holdings) || board.lists(Stage::Marches) {
        let home = board.get::<HomeOf>(id).map(|of| format!("a home of {}", board.name(of.0)));
        let worth = match board.lists(Stage::Recruiting) {
            true => "a build town".into(),
            false => format!("worth {}", province.worth),
        };
        let kind = home.or((province.worth.0 > 0).then_some(worth));
        let port = province.port.then(|| "a port".into());
        let forage = (province.forage > 0).then(|| format!("forage {}", province.forage));
        let has_costs = !march_table(board).ground.is_empty();
        let ground = has_costs.then(|| format!("{} country", factors::terrain(province.terrain)));
        let has_walls = march_table(board).stances.iter().any(|row| row.shelters);
        let fortress = (has_walls && province.fortress > 0).then(|| "a fortress".into());
        let siege = board.is_besieged(id).then(|| "besieged".into());
        return [Some(owner), kind, fortress, siege, port, forage, ground]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" · ");
    }
    match province.entry_for {
        Some(side) => format!("Entry area, open only to {}", board.name(side)),
        None => format!("{owner} · {} a {turn}", words::count(province.worth, "point")),
    }
}

/// `orders` draws any controls that go under the chosen piece.
pub fn show(
    ui: &mut Ui,
    board: Board,
    selection: &mut Selection,
    mut orders: impl FnMut(&mut Ui, PieceId),
) {
    if let Some(province) = selection.province(board) {
        (panels(board).selection)(ui, board, province, selection, &mut orders);
    }
}

/// A card for each leader and corps in a province.
pub(super) fn cards(
    ui: &mut Ui,
    board: Board,
    province: ProvinceId,
    selection: &mut Selection,
    orders: PieceControls,
) {
    heading(ui, board, province);
    for piece in board.leaders_in(province).chain(board.corps_in(province)) {
        let chosen = selection.piece() == Some(piece);
        let fill = if board.get::<Leader>(piece).is_some() || chosen { RAISED } else { FRAME };
        if widgets::tile(ui, fill, chosen, |ui| card(ui, board, piece)).clicked() {
            *selection =
                if chosen { Selection::Province(province) } else { Selection::Piece(piece) };
        }
        if chosen {
            orders(ui, piece);
        }
        if chosen && board.has::<Roster>(piece) {
            figures::units(ui, board, piece, aside("Unit").size(13.0), (0.0, ""), |_, _| {});
        }
    }
}

/// Its name, whose it is, and what is laid up in it.
pub fn heading(ui: &mut Ui, board: Board, province: ProvinceId) {
    ui.add_space(4.0);
    ui.label(strong(words::place_title(board, province), 22.0));
    ui.add_space(-6.0);
    ui.label(aside(about_province(board, province)));
    stores(ui, board, province);
}

pub fn stores(ui: &mut Ui, board: Board, province: ProvinceId) {
    let lines = board.logistics().map(|_| blocks::stores(board, province));
    let gauges = words::gauges(board, Bearer::Province, province);
    lines
        .into_iter()
        .flatten()
        .chain(gauges)
        .for_each(|line| _ = ui.label(RichText::new(line).size(15.0)));
    for way in marches::ways(board, province) {
        ui.label(aside(words::sentence(&way)).size(14.5));
    }
}

/// A corps or a leader that goes by road, with any orders that the viewer knows to be written for it.
pub fn card(ui: &mut Ui, board: Board, piece: PieceId) {
    if board.has::<Headquarters>(piece) {
        return forces::blocks::headquarters(ui, board, piece);
    }
    named(ui, board, piece);
    let errand = blocks::written_for(board, piece);
    let is_paced = board.lists(Stage::Marches) || cards_are_paced(board);
    let pace = (is_paced && board.has::<Roster>(piece)).then(|| marches::pace(board, piece));
    let notes: Vec<_> = pace.flatten().into_iter().chain(own_rules::notes(board, piece)).collect();
    if !notes.is_empty() {
        ui.label(aside(notes.join(" · ")).size(14.5));
    }
    if let Some(errand) = errand {
        ui.label(aside(words::sentence(&errand)).color(ACCENT));
    }
}

/// A named leader, or a command of named units.
fn named(ui: &mut Ui, board: Board, piece: PieceId) {
    let nation = board.the::<Piece>(piece).nation;
    let muted = |text: String| RichText::new(text).size(14.5).color(MUTED);
    if let Some(leader) = board.get::<Bonus>(piece) {
        ui.horizontal(|ui| {
            widgets::star(ui, 17.0);
            ui.label(strong(board.name(piece), 17.0));
            let Bonus { orders, battle, .. } = leader;
            let bonus = if *battle > 0 { format!(" · battle +{battle}") } else { String::new() };
            let line = widgets::right(ui, |ui| ui.label(muted(format!("Orders +{orders}{bonus}"))));
            line.on_hover_text(format!(
                "Attached to a command, he takes {orders} off its orders roll. \
                 In a battle by dice he adds {battle} to his side’s die."
            ));
        });
        return;
    }
    let rating = board.the::<Commander>(piece).rating;
    let figures = board.figures(piece);
    ui.horizontal(|ui| {
        widgets::flag(ui, board, nation, 10.0).on_hover_text(board.name(nation));
        ui.add(Label::new(strong(words::piece(board, piece), 16.5)).truncate());
    });
    ui.horizontal(|ui| {
        let acted = board.get::<Acted>(piece).is_some_and(|acted| acted.0 == board.round());
        ui.label(muted(format!("Rating {rating}{}", if acted { " · has acted" } else { "" })))
            .on_hover_text(format!(
                "It obeys an order to march on a percentile roll of {rating} or less."
            ));
        let strength = match figures {
            _ if board.has::<Dummy>(piece) => "No troops".into(),
            Some(figures) => words::troops(board, figures),
            None => words::sentence(&fog::unknown_strength(board, &[piece])),
        };
        widgets::right(ui, |ui| ui.label(RichText::new(strength).size(14.5)));
    });
    if board.has::<Dummy>(piece) {
        let guise = words::guise(board, piece);
        ui.label(muted(format!(
            "It passes for {guise} until it meets the enemy, and takes nothing."
        )));
    } else if let Some(figures) = figures {
        let original: Figures = board.muster_roll(piece).map(|unit| unit.muster.figures).sum();
        let bar = widgets::bar(ui, figures.0 as f32 / original.0 as f32, FRIEND, CONTROL);
        bar.on_hover_text(format!(
            "{figures} of the {} that it started with",
            words::troops(board, original)
        ));
    }
}
