//! Laying out entries, lists and words, down to the values that are typed or picked.

use bevy_egui::egui::{
    self, Align, Button, ComboBox, CursorIcon, Label, Layout, RichText, Sense, Stroke, Ui, vec2,
};

use super::labels::{label, one, summary};
use super::{Field, Form, Wish};
use crate::app::theme::{ACCENT, MUTED, RAISED, RULE};
use crate::app::widgets::{self, aside, strong};
use crate::model::{Colour, Colours, Device};
use crate::report::words;
use crate::scenario::description::{Part, Takes, Word};
use crate::scenario::draft::Address;
use crate::scenario::ron_document::PathStep;

const LABEL_WIDTH: f32 = 96.0;
/// A longer list is opened on a page of its own.
const LONGEST_INLINE: usize = 24;
/// The width that is kept for the button that removes a row.
const CROSS_WIDTH: f32 = 28.0;

const LEAST_HINT: f32 = 140.0;
/// More optional fields than this are offered by their names alone.
const MOST_OFFERS_EXPLAINED: usize = 10;

/// An item that is being dragged: its list, and its place there.
struct Dragged(Address, usize);

/// Whether a value fits on its label's line.
fn is_short(takes: &Takes) -> bool {
    match takes {
        Takes::List(_) => false,
        Takes::Group(parts) => parts.iter().all(|part| is_short(&part.takes)),
        Takes::Table(_) => {
            takes.words().is_some_and(|all| all.iter().all(|it| it.parts.is_empty()))
        }
        _ => true,
    }
}

fn explain(ui: &mut Ui, text: &str) {
    if !text.is_empty() {
        ui.add(Label::new(aside(text).size(14.0)).wrap());
    }
}

/// As much of a meaning as fits on the rest of a line.
fn hint(ui: &mut Ui, text: &str) {
    if ui.available_width() > LEAST_HINT {
        ui.add(Label::new(aside(text).size(14.0)).truncate());
    }
}

fn cross(ui: &mut Ui, about: &str) -> bool {
    ui.add(Button::new("×").frame(false).min_size(vec2(20.0, 22.0))).on_hover_text(about).clicked()
}

/// A column that leaves room for a cross beside it.
fn beside_a_cross(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    widgets::column(ui, (ui.available_width() - CROSS_WIDTH).max(60.0), contents);
}

/// The parts of a word, under a rule that shows how deep they lie.
fn nested(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::NONE.inner_margin(egui::Margin { left: 9, ..egui::Margin::ZERO });
    let rect = frame.show(ui, contents).response.rect;
    ui.painter().vline(rect.left() + 2.0, rect.y_range(), Stroke::new(1.0, RULE));
}

fn paint_devices(ui: &Ui, rect: egui::Rect, devices: Vec<Device>) {
    let plain = Colour([0; 3]);
    let colours = Colours { counter: plain, wash: plain, flag: devices.into() };
    widgets::paint_flag(ui.painter(), rect, &colours, RULE);
}

impl Form<'_> {
    /// An entry's fields, each with its meaning, or else a long list.
    pub fn page(&mut self, ui: &mut Ui, entry: Field, is_wanted: &dyn Fn(&str) -> bool) {
        match entry.takes {
            Takes::List(item) => self.list(ui, entry, item),
            _ => self.parts(ui, entry, is_wanted),
        }
    }

    fn parts(&mut self, ui: &mut Ui, entry: Field, is_wanted: &dyn Fn(&str) -> bool) {
        let mut unwritten = Vec::new();
        for (step, part) in entry.takes.parts_of(entry.value) {
            let at = entry.at.then(step.clone());
            match entry.value.at(&step).filter(|value| value.text() != "None") {
                _ if !is_wanted(&part.name) => {}
                _ if matches!(part.takes, Takes::Number(only) if only.least == only.most) => {}
                Some(value) => {
                    let field = Field { at: &at, value, takes: &part.takes, name: &part.name };
                    ui.push_id(&part.name, |ui| self.part(ui, field, part));
                }
                None if part.about.suits(self.blanks.root.root()) => unwritten.push((at, part)),
                None => {}
            }
        }
        if unwritten.len() > MOST_OFFERS_EXPLAINED {
            ui.horizontal_wrapped(|ui| {
                unwritten.into_iter().for_each(|(at, part)| self.offer(ui, at, part))
            });
            return;
        }
        for (at, part) in unwritten {
            ui.horizontal(|ui| {
                self.offer(ui, at, part);
                hint(ui, &part.about.text);
            });
        }
    }

    /// The button that adds an optional field.
    fn offer(&mut self, ui: &mut Ui, at: Address, part: &Part) {
        let mut button =
            ui.add(Button::new(RichText::new(format!("+ {}", label(&part.name))).size(15.0)));
        if !part.about.text.is_empty() {
            button = button.on_hover_text(&part.about.text);
        }
        if button.clicked() {
            self.wishes.push(Wish::Set(at.clone(), self.blanks.field(part)));
            match &part.takes {
                Takes::List(item) if item.fields().is_some() => {
                    self.wishes.push(Wish::Open(at.item(0)))
                }
                takes if takes.fields().is_some() => self.wishes.push(Wish::Open(at)),
                _ => {}
            }
        }
    }

    fn part(&mut self, ui: &mut Ui, field: Field, part: &Part) {
        let is_explained = !part.about.text.is_empty();
        let is_short = is_short(field.takes);
        let name = label(field.name);
        let mut is_removed = false;
        if is_explained && !is_short {
            ui.add_space(4.0);
        }
        ui.horizontal_top(|ui| {
            if is_short {
                let width = if is_explained { LABEL_WIDTH } else { 0.0 };
                ui.allocate_ui_with_layout(
                    vec2(LABEL_WIDTH, 24.0),
                    Layout::left_to_right(Align::Center),
                    |ui| {
                        ui.set_min_width(width);
                        ui.add(Label::new(name).extend());
                    },
                );
                beside_a_cross(ui, |ui| self.value(ui, field));
            } else {
                let title = if is_explained {
                    strong(name, 17.0).color(ACCENT)
                } else {
                    RichText::new(name).color(MUTED)
                };
                beside_a_cross(ui, |ui| _ = ui.label(title));
            }
            is_removed = part.is_optional && cross(ui, "Leave this out");
        });
        explain(ui, &part.about.text);
        if !is_short {
            self.value(ui, field);
        }
        ui.add_space(if is_explained { 4.0 } else { 0.0 });
        self.wishes.extend(is_removed.then(|| Wish::Remove(field.at.clone())));
    }

    fn value(&mut self, ui: &mut Ui, field: Field) {
        let count = field.value.parts().len();
        match (field.takes, field.takes.words()) {
            (Takes::List(_), _) if count > LONGEST_INLINE => {
                self.link(ui, field, format!("All {count}"))
            }
            (Takes::List(item), _) => self.list(ui, field, item),
            (Takes::Group(_), _) if is_short(field.takes) => self.row(ui, field),
            (Takes::Group(_), _) => self.parts(ui, field, &|_| true),
            (_, Some(words)) => self.word(ui, field, words),
            (Takes::Table(_), None) => self.link(ui, field, summary(field, self.blanks.known)),
            _ => self.input(ui, field),
        }
    }

    /// Something that opens on a page of its own.
    fn link(&mut self, ui: &mut Ui, field: Field, title: String) {
        let tile = widgets::tile(ui, RAISED, false, |ui| {
            ui.horizontal(|ui| {
                if let Some(devices) = field.value.field("flag").and_then(|it| it.read()) {
                    let (rect, _) = ui.allocate_exact_size(vec2(24.0, 16.0), Sense::hover());
                    paint_devices(ui, rect, devices);
                }
                beside_a_cross(ui, |ui| _ = ui.add(Label::new(title).truncate()));
                ui.label(RichText::new("›").color(ACCENT));
            });
        });
        self.wishes.extend(tile.clicked().then(|| Wish::Open(field.at.clone())));
    }

    /// Short values side by side, each after its label.
    fn row(&mut self, ui: &mut Ui, group: Field) {
        ui.horizontal_wrapped(|ui| {
            for (step, part) in group.takes.parts_of(group.value) {
                let Some(value) = group.value.at(&step) else { continue };
                let at = group.at.then(step);
                if ui.available_size_before_wrap().x < 190.0
                    && ui.cursor().left() > ui.max_rect().left()
                {
                    ui.end_row();
                }
                ui.push_id(&at, |ui| {
                    ui.label(aside(label(&part.name)));
                    ui.set_max_width(ui.min_rect().width() + 130.0);
                    self.value(ui, Field { at: &at, value, takes: &part.takes, name: &part.name });
                });
            }
        });
    }

    /// Lists the words that suit the campaign, and returns one that is picked.
    fn words<'w>(
        &mut self,
        ui: &mut Ui,
        shown: String,
        all: &'w [Word],
    ) -> (Option<&'w Word>, egui::Response) {
        let mut picked = None;
        let list = self.searchable(ui, shown, all.len(), |ui, form| {
            let root = form.blanks.root.root();
            for word in all.iter().filter(|word| word.about.suits(root)) {
                let name = label(&word.name);
                if form.is_sought(&name)
                    && ui.selectable_label(false, name).on_hover_text(&word.about.text).clicked()
                {
                    picked = Some(word);
                    ui.close();
                }
            }
        });
        (picked, list)
    }

    fn word(&mut self, ui: &mut Ui, field: Field, all: &[Word]) {
        let word = field.takes.word_of(field.value);
        let shown = label(word.map_or(field.value.text(), |it| &it.name));
        let parts = word.map_or(&[][..], |it| &it.parts);
        let only = field.value.at(&PathStep::Item(0)).zip(parts.first());
        let only = only.filter(|(_, part)| parts.len() == 1 && is_short(&part.takes));
        ui.horizontal(|ui| {
            let (picked, list) = self.words(ui, shown, all);
            if let Some(word) = word.filter(|_| !ComboBox::is_open(ui.ctx(), list.id)) {
                list.on_hover_text(&word.about.text);
            }
            if let Some(new) = picked.filter(|new| word.is_none_or(|old| old.name != new.name)) {
                let text = self.blanks.word_around(new, field.takes, field.value);
                self.wishes.push(Wish::Set(field.at.clone(), text));
            }
            if let Some((value, part)) = only {
                let at = field.at.item(0);
                ui.push_id(0, |ui| {
                    self.value(ui, Field { at: &at, value, takes: &part.takes, name: &part.name })
                });
            } else if let Some(word) = word {
                hint(ui, &word.about.text);
            }
        });
        if only.is_none() && !parts.is_empty() {
            nested(ui, |ui| self.parts(ui, field, &|_| true));
        }
    }

    fn list(&mut self, ui: &mut Ui, list: Field, item: &Takes) {
        if item.table().is_some_and(|table| table.type_name == "Device") {
            let (rect, _) = ui.allocate_exact_size(vec2(60.0, 40.0), Sense::hover());
            paint_devices(ui, rect, list.value.read().unwrap_or_default());
        }
        for (place, (_, value)) in list.value.parts().enumerate() {
            let at = list.at.item(place);
            let field = Field { at: &at, value, takes: item, name: list.name };
            let row = ui
                .push_id(place, |ui| ui.horizontal_top(|ui| self.item(ui, list.at, place, field)));
            self.drop_on(ui, &row.response, list.at, place);
        }
        let add = format!("Add {}", one(item));
        let new = match item.words() {
            Some(all) => ui
                .push_id("add", |ui| self.words(ui, add, all).0)
                .inner
                .map(|it| self.blanks.word(it)),
            None => ui.button(add).clicked().then(|| self.blanks.value("", item)),
        };
        if let Some(text) = new {
            self.wishes.push(Wish::Push(list.at.clone(), text));
            let last = list.at.item(list.value.parts().len());
            self.wishes.extend(item.fields().map(|_| Wish::Open(last)));
        }
    }

    fn item(&mut self, ui: &mut Ui, list: &Address, place: usize, field: Field) {
        let number = Label::new(RichText::new(format!("{}.", place + 1)).color(MUTED).size(15.0));
        let grip = ui.add_sized([22.0, 24.0], number.sense(Sense::click_and_drag()));
        let grip = grip
            .on_hover_cursor(CursorIcon::Grab)
            .on_hover_text("Drag to move it. Right-click to repeat it.");
        grip.dnd_set_drag_payload(Dragged(list.clone(), place));
        grip.context_menu(|ui| {
            if ui.button("Repeat it").clicked() {
                self.wishes
                    .push(Wish::Push(list.clone(), self.blanks.copy(field.value, field.takes)));
            }
        });
        beside_a_cross(ui, |ui| self.value(ui, field));
        if cross(ui, &words::sentence(&format!("remove this {}", field.takes.noun()))) {
            self.wishes.push(Wish::Remove(field.at.clone()));
        }
    }

    /// An item that is let go on a row takes that row's place.
    fn drop_on(&mut self, ui: &Ui, row: &egui::Response, list: &Address, place: usize) {
        let dragged = egui::DragAndDrop::payload::<Dragged>(ui.ctx())
            .filter(|it| it.0 == *list && it.1 != place);
        let pointer = ui.input(|input| input.pointer.latest_pos());
        let is_over = pointer.is_some_and(|at| row.rect.y_range().expand(2.0).contains(at.y));
        let Some(dragged) = dragged.filter(|_| is_over) else { return };
        let edge = if dragged.1 < place { row.rect.bottom() + 2.0 } else { row.rect.top() - 2.0 };
        ui.painter().hline(row.rect.x_range(), edge, Stroke::new(2.0, ACCENT));
        if ui.input(|input| input.pointer.any_released()) {
            egui::DragAndDrop::clear_payload(ui.ctx());
            self.wishes.push(Wish::Reorder(list.clone(), dragged.1, place));
        }
    }
}
