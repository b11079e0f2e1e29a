//! What the window makes of events: reports to show, and pauses so that they can be seen.

use super::Session;
use crate::app::play::dialogs::Dialog;
use crate::app::play::hex_field::HexFieldInput;
use crate::app::play::orders::in_turn::MarchInput;
use crate::app::widgets::Notice;
use crate::model::{BlockNews, FieldNews, FogNews, Happening, RegimeNews, SeaNews, Switch, Viewer};
use crate::report::stories;

/// How long play rests on a move, so that it can be seen.
const REST_SECONDS: f32 = 0.55;

impl Session {
    /// Shows whoever has raised the curtain the reports of his battles that he has not seen.
    pub(in crate::app::play) fn catch_up_on_battles(&mut self) {
        let player = self.hot_seat.eyes().seat().map(|seat| self.game.record().header.player(seat));
        let own = self.unseen_reports.extract_if(.., |(owed_to, _)| Some(*owed_to) == player);
        self.reports.extend(own.map(|(_, report)| report));
    }

    /// Looks at the events since the last call, and acts on those that concern the window.
    pub(super) fn take_in_news(&mut self) {
        let record = self.game.record();
        let since = std::mem::replace(&mut self.told, record.len()).min(record.len());
        let mut is_field_decided = false;
        let mut last_blow = None;
        let has_person = record.header.players.iter().any(|player| player.is_person());
        // Under fog no march is public, and one who plays alone has no secrets from the screen.
        let is_alone_in_fog = self.game.has_fog() && !record.header.has_company();
        let eyes = if is_alone_in_fog { self.hot_seat.eyes() } else { Viewer::Public };
        for news in record.dispatches(since..record.len(), eyes).unwrap_or_default() {
            use Happening::*;
            let parties = || stories::parties(self.game.view(Viewer::Public).board(), &news.what);
            let is_of_person = || {
                self.lent_for_battle.is_some()
                    || parties().into_iter().any(|seat| record.header.player(seat).is_person())
            };
            if stories::is_momentous(&news.what) && is_of_person() {
                let watching = self.hot_seat.eyes().seat().map(|seat| record.header.player(seat));
                let takes_turns = record.header.has_company()
                    && stories::battlefield(&news.what).is_some()
                    && self.game.view(Viewer::Public).board().is_on(Switch::HiddenStrength);
                let mut away: Vec<_> =
                    parties().iter().map(|it| record.header.player(*it)).collect();
                away.dedup();
                if !takes_turns || watching.is_some_and(|player| away.contains(&player)) {
                    self.reports.push_back(news.clone());
                }
                away.retain(|player| {
                    takes_turns && player.is_person() && Some(*player) != watching
                });
                self.unseen_reports.extend(away.into_iter().map(|player| (player, news.clone())));
            }
            if matches!(news.what, Fog(FogNews::Foiled(_))) {
                let told = stories::story(self.game.view(eyes).board(), &news);
                self.notice = Some(Notice::Trouble(told.text()));
            }
            if matches!(news.what, Ended(_)) {
                self.dialog = Some(Dialog::End);
                self.great_moments = None;
            }
            if let Tactics(on_field) = &news.what {
                let read = || stories::story(self.game.view(Viewer::Public).board(), &news).text();
                match on_field {
                    FieldNews::Struck(_) => last_blow = Some(news.clone()),
                    FieldNews::Decided(_) => {
                        let view = self.game.view(Viewer::Public);
                        let told = last_blow.take().map(|blow| stories::story(view.board(), &blow));
                        self.notice =
                            told.map(|it| Notice::Done(format!("The last blow: {}", it.text())));
                        self.hex_input = HexFieldInput::default();
                        is_field_decided = true;
                        self.hurrying &= !self.hurries_battle;
                        // Both sides have looked at the field, but the map may have its secrets.
                        if record.header.has_company() {
                            self.hot_seat.clear();
                        }
                    }
                    FieldNews::Ambushed { worked: true, .. } if has_person => {
                        self.reports.push_back(news.clone())
                    }
                    FieldNews::Captured { .. } | FieldNews::Ambushed { .. } => {
                        self.notice = Some(Notice::Done(read()))
                    }
                    _ => {}
                }
            }
            let rest = match &news.what {
                Tactics(FieldNews::Struck(_)) => 2.0 * REST_SECONDS,
                Tactics(news) if !crate::report::hex_field::stories::is_routine(news) => {
                    REST_SECONDS
                }
                Regime(RegimeNews::Fought(combat)) if combat.lineup.pitched => REST_SECONDS,
                _ if self.crowded => 0.0,
                Marched { .. } | FailedOrders { .. } | Retreated { .. } | Battle(_) => REST_SECONDS,
                Contact { .. }
                | Fought(_)
                | FellBack { .. }
                | Sea(SeaNews::Fought(_))
                | Blocks(BlockNews::Fought(_)) => REST_SECONDS,
                Moved { army, .. } if army.leader.is_some() && army.corps > 0 => REST_SECONDS / 2.0,
                _ => 0.0,
            };
            if !self.hurrying {
                self.rest = self.rest.max(rest);
            }
            self.fresh.push(news);
        }
        if let Some(players) = self.lent_for_battle.take_if(|_| is_field_decided) {
            self.game.set_players(players);
            self.ai_thread = None;
        }
        (self.stale, self.march_input) = (true, MarchInput::default());
        self.hot_seat.lower_hand(&self.game);
        self.naval_input.put_down();
        self.orders_input.put_down();
        self.regime_input.put_down();
    }
}
