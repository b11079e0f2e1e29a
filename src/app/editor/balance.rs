//! Many games among computers, played on another thread and summed up as they end.

use std::error::Error;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Mutex, PoisonError};

use bevy_egui::egui::{Context, Grid, Label, ProgressBar, RichText};

use crate::ai::Table;
use crate::app::theme::ACCENT;
use crate::app::widgets::{self, Notice, aside, strong};
use crate::engine::{Files, View, replace_file};
use crate::model::Viewer;
use crate::report::balance::Balance;
use crate::report::tally::GamesTally;
use crate::scenario::{Scenario, Settings, atlas_of};

const GAMES: u32 = 40;

pub(super) struct BalanceDialog {
    /// When this is dropped, the thread stops after the game in hand.
    games: Mutex<Receiver<anyhow::Result<Balance>>>,
    balance: Balance,
    opening: View,
    files: Files,
    page: PathBuf,
    outcome: Option<Notice>,
}

fn play(scenario: &Scenario, seed: u64) -> anyhow::Result<Balance> {
    let mut game = scenario.start(seed, &Settings::new())?;
    let mut tally = GamesTally::default();
    Table::default().play_on(&mut game, seed, None, |game| drop(tally.catch_up(game.record())))?;
    Ok(Balance::of(game.view(Viewer::Umpire).board(), &tally))
}

impl BalanceDialog {
    pub fn begin(scenario: &Scenario) -> Result<Self, Box<dyn Error>> {
        let (own, (sender, games)) =
            (Scenario::check(&scenario.origin, scenario.files.clone())?, channel());
        std::thread::spawn(move || {
            let mut seeds = 1..=u64::from(GAMES);
            seeds.try_for_each(|seed| sender.send(play(&own, seed)).ok())
        });
        Ok(Self {
            games: Mutex::new(games),
            balance: Balance::default(),
            opening: scenario.start(0, &Settings::new())?.view(Viewer::Public),
            files: scenario.files.clone(),
            page: scenario.origin.on_disk("balance.html").unwrap_or_default(),
            outcome: None,
        })
    }

    fn write(&self) -> Result<String, Box<dyn Error>> {
        let page = self.balance.page(self.opening.board(), atlas_of(&self.files)?);
        replace_file(&self.page, page.0.as_bytes())?;
        Ok(format!("Wrote {}", self.page.display()))
    }

    /// Returns whether it was closed.
    pub fn show(&mut self, ctx: &Context) -> bool {
        for game in self.games.get_mut().unwrap_or_else(PoisonError::into_inner).try_iter() {
            match game {
                Ok(game) => self.balance.add(game),
                Err(cause) => self.outcome = Some(Notice::trouble(cause)),
            }
        }
        let played = self.balance.games();
        widgets::dialog(ctx, "balance", 600.0, |ui| {
            ui.label(strong("Balance", 24.0));
            ui.label(aside(format!("{played} of {GAMES} games among computer players")));
            if played < GAMES && !matches!(self.outcome, Some(Notice::Trouble(_))) {
                ui.add(
                    ProgressBar::new(played as f32 / GAMES as f32)
                        .fill(ACCENT)
                        .desired_height(10.0),
                );
                ctx.request_repaint_after_secs(0.25);
            }
            let rows =
                if played == 0 { Vec::new() } else { self.balance.rows(self.opening.board()) };
            widgets::scrolling(ui, 300.0, |ui| {
                Grid::new("results").spacing([18.0, 4.0]).max_col_width(360.0).show(ui, |ui| {
                    for (what, how) in rows {
                        ui.add(Label::new(strong(what, 16.5)).extend());
                        ui.label(how);
                        ui.end_row();
                    }
                })
            });
            if let Some(notice) = &self.outcome {
                ui.label(notice.text(RichText::new));
            }
            widgets::footer(ui, |ui| {
                let closed = ui.add(widgets::gold("Close")).clicked();
                let allowed =
                    if played > 0 { Ok(()) } else { Err("No game has ended yet.".into()) };
                if widgets::offer(ui, widgets::plain("Write it as a page, with a map"), allowed) {
                    self.outcome = Some(Notice::of(self.write()));
                }
                closed
            })
        })
    }
}
