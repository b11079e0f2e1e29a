//! What is wrong with a scenario's files.

use bevy_egui::egui::{Label, RichText, Ui};

use crate::app::theme::{MUTED, WARNING};
use crate::app::widgets::{aside, strong};
use crate::scenario::Faults;

const MOST_SHOWN: usize = 4;

pub fn show(ui: &mut Ui, faults: &Faults) {
    for fault in faults.0.iter().take(MOST_SHOWN) {
        ui.add_space(4.0);
        ui.label(strong(fault.place(), 15.5).color(WARNING));
        ui.label(&fault.cause);
        let (line, before) = &fault.quote;
        if !line.is_empty() {
            // Enough of the line's start is dropped to keep the caret in sight.
            let dropped = before.saturating_sub(40);
            let line = line.chars().skip(dropped).take(72).collect::<String>();
            let before = before - dropped;
            ui.add(
                Label::new(
                    RichText::new(format!("{line}\n{:before$}^", "")).monospace().color(MUTED),
                )
                .extend(),
            );
        }
    }
    if faults.0.len() > MOST_SHOWN {
        ui.label(aside(format!(
            "And {} more; `bivouac check` lists them all.",
            faults.0.len() - MOST_SHOWN
        )));
    }
}
