//! `odds`: the forecast of a field battle between two armies described in a few words.

use std::io::Write;

use clap::Args;
use serde_json::json;

use super::{Failure, Options, load_scenario, refused};
use crate::model::{
    CountedIn, Factors, LandTableSet, Morale, Terrain, TroopType, Troops, Unknown, Viewer, unknown,
};
use crate::report::{Misreading, forces};
use crate::rules::battle::factors::{self, Band, Host, Setting};
use crate::rules::leaders::Leadership;

/// For each pair of plans. It puts the chance within about a hundredth.
const TRIALS: u32 = 1500;
const MOST_FACTORS: u32 = 2000;
const TERRAINS: [Terrain; 5] =
    [Terrain::Clear, Terrain::Forest, Terrain::Mountain, Terrain::Marsh, Terrain::Desert];

#[derive(Args)]
pub(super) struct OddsArgs {
    scenario: String,
    /// Like infantry=30,cavalry=4,morale=3.5,strategic=4,tactical=4
    #[arg(long, value_name = "SPEC", value_parser = spec)]
    attacker: Spec,
    /// The same; `leads=N` counts under the leadership limit, and `star=1` in pursuit
    #[arg(long, value_name = "SPEC", value_parser = spec)]
    defender: Spec,
    /// clear, forest, mountain, marsh or desert
    #[arg(long, default_value = "clear", value_parser = terrain)]
    terrain: Terrain,
    /// The attacker crosses a river
    #[arg(long)]
    river: bool,
    #[command(flatten)]
    options: Options,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Default)]
struct Spec {
    troops: Troops,
    morale: Option<Morale>,
    /// Strategic, tactical, corps led and the cavalry star.
    ratings: [Option<u8>; 4],
}

fn terrain(text: &str) -> Result<Terrain, Unknown> {
    let found =
        TERRAINS.into_iter().find(|it| forces::factors::terrain(*it).eq_ignore_ascii_case(text));
    found.ok_or_else(|| unknown("terrain", text, TERRAINS.map(forces::factors::terrain)))
}

#[derive(Debug, thiserror::Error)]
enum BadArmy {
    #[error(transparent)]
    Misread(#[from] Misreading),
    #[error("{0} must be a whole number from 0 to {1}")]
    Beyond(String, u32),
    #[error("morale must be a number from 0.1 to 10")]
    Morale,
    #[error("an army needs troops, like infantry=20")]
    NoTroops,
}

fn spec(text: &str) -> Result<Spec, BadArmy> {
    const RATINGS: [&str; 4] = ["strategic", "tactical", "leads", "star"];
    let mut spec = Spec::default();
    let mut given = Vec::new();
    let text = text.to_lowercase();
    let kinds = TroopType::ALL
        .iter()
        .copied()
        .filter(|kind| !matches!(kind, TroopType::Ship | TroopType::Hulk));
    for field in text.split([',', ';']).map(str::trim).filter(|field| !field.is_empty()) {
        let (name, value) =
            field.split_once('=').ok_or(Misreading::IsNot(field.into(), "NAME=NUMBER"))?;
        let name = name.trim();
        let value = value.trim();
        let whole = |most| {
            value.parse().ok().filter(|it| *it <= most).ok_or(BadArmy::Beyond(name.into(), most))
        };
        if given.contains(&name) {
            return Err(Misreading::Twice(name.into()).into());
        } else if name == "morale" {
            let morale = value.parse::<f64>().ok().filter(|it| (0.1..=10.0).contains(it));
            spec.morale = Some(morale.and_then(|it| it.try_into().ok()).ok_or(BadArmy::Morale)?);
        } else if let Some(place) = RATINGS.iter().position(|known| *known == name) {
            spec.ratings[place] = Some(whole(20)? as u8);
        } else {
            let known = kinds.clone().map(TroopType::word).chain(RATINGS).chain(["morale"]);
            let kind = kinds
                .clone()
                .find(|kind| kind.word() == name)
                .ok_or_else(|| Misreading::from(unknown("field", name, known)))?;
            spec.troops[kind] = Factors(whole(MOST_FACTORS)?);
        }
        given.push(name);
    }
    if spec.troops.is_empty() { Err(BadArmy::NoTroops) } else { Ok(spec) }
}

impl Spec {
    /// What is left out is as the tables have it for an army with no leader.
    fn host(&self, tables: &LandTableSet) -> Host {
        let band = |(kind, count)| Band {
            kind,
            count,
            morale: self.morale.unwrap_or(tables.morale.usual[kind]),
        };
        let ([strategic, tactical, leads, star], leaderless) =
            (self.ratings, tables.leaders.leaderless);
        let command = Leadership {
            leader: None,
            strategic: strategic.unwrap_or(leaderless.0),
            tactical: tactical.unwrap_or(leaderless.1),
            leads: leads.unwrap_or(u8::MAX),
            star: star.is_some_and(|star| star > 0),
        };
        Host::new(self.troops.each().map(band).collect(), command)
    }
}

impl OddsArgs {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let game =
            load_scenario(&self.scenario)?.start(0, &self.options.settings()).map_err(refused)?;
        let view = game.view(Viewer::Public);
        let no_tables = || {
            refused(format!(
                "{} counts its troops in figures, and `odds` is for factors",
                self.scenario
            ))
        };
        let is_in_factors = view.board().counted_in() == CountedIn::Factors;
        let tables = is_in_factors.then(|| view.board().land()).ok_or_else(no_tables)?;
        let setting =
            Setting { terrain: self.terrain, crossing: self.river, ..Setting::new(view.board()) };
        let odds = factors::odds(
            &setting,
            &[&self.attacker, &self.defender].map(|spec| spec.host(tables)),
            TRIALS,
        );
        let [attacker, defender] = odds.losses;
        if self.json {
            let round = |number: f64| (number * 1000.0).round() / 1000.0;
            let line = json!({
                "attacker_wins": round(odds.attacker_wins),
                "attacker_losses": round(attacker),
                "defender_losses": round(defender),
                "winner_loss_share": round(odds.winner_share),
                "loser_loss_share": round(odds.loser_share),
            });
            return Ok(writeln!(out, "{line}")?);
        }
        let [wins, winner, loser] =
            [odds.attacker_wins, odds.winner_share, odds.loser_share].map(|share| share * 100.0);
        writeln!(out, "The attacker wins {wins:.0}% of the time.")?;
        writeln!(
            out,
            "On average the attacker loses {attacker:.1} factors and the defender {defender:.1}."
        )?;
        Ok(writeln!(
            out,
            "The winner loses {winner:.0}% of its strength and the loser {loser:.0}%."
        )?)
    }
}
