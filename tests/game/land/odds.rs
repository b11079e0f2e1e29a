//! Forecasts, and the balance of the battle tables.

use bivouac::internals::rules::battle::factors::{self, Band, Host, Odds, Setting};
use bivouac::internals::rules::leaders::Leadership;

use super::*;

fn host(infantry: u32, morale: u32, strategic: u8, tactical: u8) -> Host {
    let band = |kind, count| Band { kind, morale: Morale(morale), count: Factors(count) };
    let command = Leadership { leader: None, strategic, tactical, leads: 6, star: false };
    Host::new(
        vec![band(TroopType::Infantry, infantry), band(TroopType::Cavalry, infantry / 7)],
        command,
    )
}

fn best(scores: impl Iterator<Item = f64>) -> usize {
    scores.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

fn with_setting<T>(look: impl FnOnce(Setting) -> T) -> T {
    begin(&europe(), 1, &[]).read(|board| look(Setting::new(board)))
}

#[test]
fn between_equal_armies_every_plan_is_the_best_reply_to_one_of_the_enemys() {
    let table = with_setting(|setting| {
        factors::plan_odds(&setting, &[host(28, 300, 3, 3), host(28, 300, 3, 3)], 3000)
    });
    // Probe, assault, all-out assault, echelon, outflank; against hold, cordon, counter-attack,
    // all-out counter-attack, outflank. These are the replies that the plans' descriptions promise.
    let attacks: Vec<_> =
        (0..5).map(|defence| best(table.iter().map(|row| row[defence].attacker_wins))).collect();
    let defences: Vec<_> =
        table.iter().map(|row| best(row.iter().map(|odds| -odds.attacker_wins))).collect();
    assert_eq!((attacks, defences), (vec![4, 2, 3, 0, 1], vec![2, 0, 3, 4, 1]));
}

#[test]
fn withdrawing_is_the_best_reply_to_an_overwhelming_attack() {
    let french = r#"Leader("napoleon", "brescia"), Corps("I Corps", "brescia", (infantry: 15, cavalry: 2)), Corps("II Corps", "brescia", (infantry: 15))"#;
    let draft = staged(&[
        (FRANCE, french),
        (AUSTRIA, r#"Leader("charles", "verona"), Corps("I Corps", "verona", (infantry: 10))"#),
    ]);
    let mut ready = opened(&draft, &[]);
    ready
        .order(FRANCE, "move france-1 france-2 napoleon verona")
        .until(FRANCE, Question::Plan)
        .order(FRANCE, "plan assault");
    let defeats = |plan: &str| {
        let beaten = |seed: &u64| {
            let mut play = Play(bivouac::internals::scenario::resume(ready.0.record().clone()));
            play.0.reseed(*seed);
            play.order(AUSTRIA, plan).until(AUSTRIA, Question::Move).standing(AUSTRIA) < 22
        };
        (0..30).filter(beaten).count()
    };
    assert!(defeats("plan withdraw") * 2 < defeats("plan hold"));
}

#[test]
fn numbers_morale_generalship_and_ground_each_help_and_an_even_battle_is_even() {
    with_setting(|setting| {
        let wins = |setting: &Setting, attacker| {
            factors::odds(setting, &[attacker, host(28, 300, 3, 3)], 600).attacker_wins
        };
        let even = wins(&setting, host(28, 300, 3, 3));
        assert!((0.42..0.55).contains(&even), "{even}");
        for stronger in [host(42, 300, 3, 3), host(28, 400, 3, 3), host(28, 300, 3, 4)] {
            assert!(wins(&setting, stronger) > even + 0.1);
        }
        assert!(
            wins(&Setting { terrain: Terrain::Mountain, ..setting }, host(28, 300, 3, 3))
                < even - 0.1
        );
    });
}

/// Each decided battle of the table, with whether the attacker won.
fn history(setting: &Setting) -> Vec<(Odds, bool)> {
    let rows = include_str!("battles.csv").lines().filter(|line| !line.starts_with('#')).skip(1);
    let battle = |row: &str| {
        let cells: Vec<_> = row.split(',').collect();
        let side = |first: usize| {
            let number = |place: usize| cells[first + place].parse::<f64>();
            let (men, morale) = (number(0).unwrap(), Morale::try_from(number(4).unwrap()).unwrap());
            let [all, horse] =
                [men, number(1).unwrap_or(men * 0.12)].map(|men| (men / 2000.0).round() as u32);
            let bands = [(TroopType::Infantry, all - horse), (TroopType::Cavalry, horse)];
            let command = host(0, 0, number(2).unwrap() as u8, number(3).unwrap() as u8).command;
            Host::new(
                bands.map(|(kind, count)| Band { kind, morale, count: Factors(count) }).into(),
                command,
            )
        };
        (factors::odds(setting, &[side(2), side(7)], 500), cells[1] == "attacker")
    };
    rows.map(battle).collect()
}

#[test]
fn the_tables_match_the_periods_battles() {
    let battles = with_setting(|setting| history(&setting));
    let mean =
        |of: fn(&(Odds, bool)) -> f64| battles.iter().map(of).sum::<f64>() / battles.len() as f64;
    let called = mean(|(odds, won)| f64::from((odds.attacker_wins > 0.5) == *won));
    let brier = mean(|(odds, won)| (odds.attacker_wins - f64::from(*won)).powi(2));
    let (winners, losers) =
        (mean(|(odds, _)| odds.winner_share), mean(|(odds, _)| odds.loser_share));
    println!(
        "favourites won {called:.3}, Brier {brier:.3}, winners lost {winners:.3}, losers {losers:.3}"
    );
    assert!(
        called >= 0.75
            && brier <= 0.111
            && (0.08..=0.12).contains(&winners)
            && (0.2..=0.25).contains(&losers)
    );
}
