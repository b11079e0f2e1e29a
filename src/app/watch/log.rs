//! The log: the latest news, or all that matches a search or a topic.

use bevy_egui::egui::{ComboBox, Label, RichText, Sense, TextEdit, Ui};

use super::Playback;
use crate::app::theme::{ACCENT, PAPER};
use crate::app::widgets::{aside, section};
use crate::engine::Board;
use crate::report::history::{NewsLine, Topic, Weight};
use crate::report::words;

const TOPICS: [(&str, Option<Topic>); 8] = [
    ("All news", None),
    ("Battles", Some(Topic::Battles)),
    ("Marches", Some(Topic::Marches)),
    ("Sieges", Some(Topic::Sieges)),
    ("The sea", Some(Topic::Sea)),
    ("Politics", Some(Topic::Politics)),
    ("Leaders", Some(Topic::Leaders)),
    ("Supply", Some(Topic::Supply)),
];
/// The lines that are listed at one time.
const PAGE: usize = 40;

#[derive(Default)]
pub(super) struct Log {
    words: String,
    topic: Option<Topic>,
    /// The places of the lines that match, among the first so many.
    found: (Vec<usize>, usize),
    more_pages: usize,
}

impl Log {
    /// Returns the position of a line that was clicked.
    pub fn show(&mut self, ui: &mut Ui, board: Board, playback: &Playback) -> Option<usize> {
        let history = playback.history();
        let before = (self.words.clone(), self.topic);
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = 28.0;
            ui.add(
                TextEdit::singleline(&mut self.words)
                    .hint_text("Search")
                    .desired_width(160.0)
                    .margin(4),
            );
            let name = TOPICS.iter().find(|it| it.1 == self.topic).map_or("", |it| it.0);
            ComboBox::from_id_salt("topic").selected_text(name).width(90.0).height(320.0).show_ui(
                ui,
                |ui| {
                    TOPICS.iter().for_each(|(name, topic)| {
                        _ = ui.selectable_value(&mut self.topic, *topic, *name)
                    });
                },
            );
        });
        if (&before.0, before.1) != (&self.words, self.topic) {
            (self.found, self.more_pages) = Default::default();
        }
        let most = PAGE * (1 + self.more_pages);
        let lines: Vec<_> = if self.words.trim().is_empty() && self.topic.is_none() {
            let told = history.between(0..playback.position()).iter().rev();
            told.filter(|line| line.weight > Weight::Routine).take(most + 1).collect()
        } else {
            let (has_words, (found, read)) = (NewsLine::search(&self.words), &mut self.found);
            let matches =
                |line: &NewsLine| self.topic.is_none_or(|it| it == line.topic) && has_words(line);
            let unread = std::mem::replace(read, history.lines.len())..history.lines.len();
            found.extend(unread.filter(|place| matches(&history.lines[*place])));
            ui.label(aside(format!("{} in the whole record", words::count(found.len(), "line"))));
            found.iter().take(most + 1).map(|place| &history.lines[*place]).collect()
        };
        let asked = list(ui, board, &lines[..most.min(lines.len())]);
        self.more_pages += usize::from(lines.len() > most && ui.button("More").clicked());
        asked
    }
}

/// Lines under their dates. Returns the position of one that was clicked.
pub(super) fn list(ui: &mut Ui, board: Board, lines: &[&NewsLine]) -> Option<usize> {
    let mut asked = None;
    for day in lines.chunk_by(|a, b| a.date == b.date) {
        section(ui, &words::date(board, day[0].date));
        for line in day {
            let colour = if line.mark.is_some() { ACCENT } else { PAPER };
            let headline = Label::new(RichText::new(&line.story.headline).size(16.0).color(colour));
            let hint =
                if line.battle.is_some() { "Click for the report" } else { "Click to go there" };
            asked = ui
                .add(headline.sense(Sense::CLICK))
                .on_hover_text(hint)
                .clicked()
                .then_some(line.position)
                .or(asked);
            if !line.story.detail.is_empty() {
                ui.add_space(-6.0);
                ui.label(aside(&line.story.detail).size(14.0));
            }
        }
    }
    asked
}
