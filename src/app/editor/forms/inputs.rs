//! The values that are typed, ticked or picked.

use bevy_egui::egui::{Button, ComboBox, Key, Label, PopupCloseBehavior, Response, TextEdit, Ui};
use chrono::NaiveDate;

use super::labels::{label, name_of};
use super::{Field, Form, Unsaved, Wish};
use crate::app::widgets::{self, aside};
use crate::model::{Colour, slug_of};
use crate::scenario::description::{self, IdRole, IdUse, NumberRange, Takes, Wording};
use crate::scenario::draft::fresh_id;
use crate::scenario::ron_document::quoted;

/// A longer list has a box to search it by.
const LONGEST_UNSEARCHED: usize = 12;
const WIDEST_SHOWN: f64 = u16::MAX as f64;
const SEARCHED_HEIGHT: f32 = 300.0;
const MOST_LISTED: usize = 200;

fn line(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).desired_width(f32::INFINITY)
}

fn lines(text: &mut String) -> TextEdit<'_> {
    TextEdit::multiline(text).desired_rows(1).desired_width(f32::INFINITY)
}

fn narrow(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).desired_width(52.0)
}

fn typed_number(field: Field, range: NumberRange, typed: &str) -> Wish {
    // A comma is a decimal point, or else parts thousands.
    let typed = typed.trim().replace('−', "-").replace(',', if range.is_whole { "" } else { "." });
    match typed
        .parse::<f64>()
        .ok()
        .filter(|it| range.holds(*it) && (!range.is_whole || it.fract() == 0.0))
    {
        Some(number) => Wish::Set(field.at.clone(), number.to_string()),
        None => {
            let kind = if range.is_whole { "a whole number" } else { "a number" };
            Wish::Refuse(format!("“{}” takes {kind} {range}.", label(field.name)))
        }
    }
}

/// Day first, unless the year is.
fn typed_date(field: Field, typed: &str) -> Wish {
    let forms = ["%d %B %Y", "%B %d, %Y", "%B %d %Y", "%d.%m.%Y", "%Y-%m-%d"];
    match forms.into_iter().find_map(|form| NaiveDate::parse_from_str(typed.trim(), form).ok()) {
        Some(day) => Wish::SetText(field.at.clone(), day.to_string()),
        None => Wish::Refuse("Write a date like 1809-04-19, or 19 April 1809.".into()),
    }
}

impl Form<'_> {
    pub fn input(&mut self, ui: &mut Ui, field: Field) {
        let at = field.at;
        let text = field.value.string().unwrap_or(field.value.text().into());

        match field.takes {
            Takes::Flag => {
                let mut is_on = text == "true";
                if ui.checkbox(&mut is_on, "").changed() {
                    self.wishes.push(Wish::Set(at.clone(), is_on.to_string()));
                }
            }
            Takes::Number(range) => self.number(ui, field, *range),
            Takes::Text(Wording::Colour) => self.colour(ui, field, text),
            Takes::Text(Wording::Path) => {
                let is_asked =
                    ui.button(format!("{text}…")).on_hover_text("Choose another file").clicked();
                self.wishes.extend(is_asked.then(|| Wish::ChooseFile(at.clone())));
            }
            Takes::Text(Wording::Date) => {
                self.typing(ui, field, text, line, |it| typed_date(field, it))
            }
            Takes::Text(Wording::Letter) => {
                let letter = text.trim_matches('\'').into();
                self.typing(ui, field, letter, line, |it| {
                    Wish::Set(at.clone(), format!("'{}'", it.trim()))
                });
            }
            Takes::Text(Wording::Prose) => {
                self.typing(ui, field, text, lines, |it| {
                    Wish::SetText(at.clone(), it.trim().into())
                });
            }
            Takes::Id(id) if id.role == IdRole::Defines => {
                self.typing(ui, field, text, line, |typed| {
                    Wish::Rename(
                        at.clone(),
                        if id.is_name { typed.trim().into() } else { fresh_id(typed, |_| false) },
                    )
                })
            }
            Takes::Id(id) => self.reference(ui, field, id, &text),
            _ => {
                self.typing(ui, field, text, line, |it| Wish::SetText(at.clone(), it.trim().into()))
            }
        }
    }

    /// What a field has been changed to and not yet saved as.
    fn in_hand(&self, field: Field) -> Option<String> {
        self.draft.as_ref().filter(|draft| draft.at == *field.at).map(|draft| draft.text.clone())
    }

    fn hold(&mut self, field: Field, text: String, wish: Wish, is_in_hand: bool) {
        let other = self.draft.replace(Unsaved { at: field.at.clone(), text, wish, is_in_hand });
        self.wishes.extend(other.filter(|it| it.at != *field.at).map(|it| it.wish));
    }

    fn typing(
        &mut self,
        ui: &mut Ui,
        field: Field,
        saved: String,
        widget: fn(&mut String) -> TextEdit,
        wish: impl FnOnce(&str) -> Wish,
    ) {
        let held = self.in_hand(field);
        let mut text = held.clone().unwrap_or(saved);
        let is_blank = quoted(&text) == description::blank("", field.takes, &mut |_, _| None);
        let widget = widget(&mut text).id_salt(field.at);
        let shown = match field.takes {
            Takes::Text(Wording::Prose) if !is_blank => ui.add(widget),
            _ => widgets::name_field(ui, widget),
        };
        if shown.changed() || held.is_some() {
            let wish = wish(&text);
            self.hold(field, text, wish, shown.has_focus());
        }
    }

    fn number(&mut self, ui: &mut Ui, field: Field, range: NumberRange) {
        let number = field.value.number().unwrap_or(range.least);
        let step = if range.is_whole { 1.0 } else { 0.1 };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let nudge = |ui: &mut Ui, sign: &str, by: f64| {
                let new =
                    (((number + by) * 1000.0).round() / 1000.0).clamp(range.least, range.most);
                let is_clicked = ui.add_enabled(new != number, Button::new(sign)).clicked();
                is_clicked.then(|| Wish::Set(field.at.clone(), new.to_string()))
            };
            self.wishes.extend(nudge(ui, "−", -step));

            self.typing(ui, field, field.value.text().into(), narrow, |it| {
                typed_number(field, range, it)
            });
            self.wishes.extend(nudge(ui, "+", step));
            // One that is only as wide as its type allows would say nothing.
            if range.most - range.least < WIDEST_SHOWN {
                ui.add_space(4.0);
                let limits = aside(format!("{} to {}", range.least, range.most)).size(14.0);
                ui.add(Label::new(limits).truncate());
            }
        });
    }

    fn colour(&mut self, ui: &mut Ui, field: Field, saved: String) {
        let held = self.in_hand(field);
        let mut colour = Colour::try_from(held.clone().unwrap_or(saved)).unwrap_or(Colour([0; 3]));
        if widgets::colour(ui, &mut colour).changed() || held.is_some() {
            let wish = Wish::SetText(field.at.clone(), colour.to_string());
            self.hold(field, colour.to_string(), wish, ui.input(|input| input.pointer.any_down()));
        }
    }

    /// A list that drops down. One that is long can be narrowed by typing.
    pub fn searchable(
        &mut self,
        ui: &mut Ui,
        shown: String,
        length: usize,
        items: impl FnOnce(&mut Ui, &mut Self),
    ) -> Response {
        let list = ComboBox::from_id_salt("list")
            .selected_text(shown)
            .width(90.0)
            .height(380.0)
            .truncate();
        let list = list.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
            ui.set_min_width(190.0);
            if length > LONGEST_UNSEARCHED {
                // It would never grow again, once a search had narrowed it.
                ui.set_min_height(SEARCHED_HEIGHT);
                ui.add(
                    TextEdit::singleline(self.filter)
                        .hint_text("Type to find")
                        .desired_width(180.0),
                )
                .request_focus();
            }
            items(ui, self);
        });
        if list.response.clicked() {
            self.filter.clear();
        }
        list.response
    }

    pub fn is_sought(&self, name: &str) -> bool {
        let key = |text: &str| slug_of(&deunicode::deunicode(text));
        key(name).contains(&key(self.filter))
    }

    fn reference(&mut self, ui: &mut Ui, field: Field, id: &IdUse, saved: &str) {
        let known = self.blanks.known;
        let is_open = id.role == IdRole::Any;
        let length = if is_open { usize::MAX } else { known.fitting(id).count() };
        let mut picked = None;
        self.searchable(ui, name_of(field.takes, saved, known), length, |ui, form| {
            let mut found: Vec<_> =
                known.fitting(id).filter(|it| form.is_sought(&it.name)).collect();
            if length > LONGEST_UNSEARCHED {
                found.sort_by_key(|it| &it.name);
            }
            for known in found.iter().take(MOST_LISTED) {
                if ui.selectable_label(known.id == saved, &known.name).clicked() {
                    picked = Some(known.id.clone());
                }
            }
            let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
            if is_open && !form.filter.is_empty() {
                let new = fresh_id(form.filter, |_| false);
                let is_taken = ui.selectable_label(false, format!("A new one: {new}")).clicked();
                picked = picked.take().or((is_taken || is_entered).then_some(new));
            } else if found.is_empty() {
                ui.label(aside(if is_open {
                    "Type a new one.".into()
                } else {
                    format!("There is no {} yet.", id.kinds[0])
                }));
            } else if is_entered {
                picked = Some(found[0].id.clone());
            }
            if picked.is_some() {
                ui.close();
            }
        });
        self.wishes.extend(picked.map(|id| Wish::Set(field.at.clone(), quoted(&id))));
    }
}
