//! War, alliance and peace, and the aims behind them.

use bivouac::internals::rules::diplomacy::{Attitude, Feeling};

use super::*;

const PRUSSIA: &str = "prussia";

fn army(at: &str, names: &[&str]) -> String {
    names.iter().map(|name| corps(name, at, 10)).collect()
}

/// May 1797, with Europe at peace.
fn peacetime(austrian: &str, prussian: &str) -> Draft {
    let draft = staged(&[(AUSTRIA, austrian), (PRUSSIA, prussian)]).starting("1797-05");
    let draft = draft.edit(ROOT, WARS, "wars: []");
    draft.edit(
        ROOT,
        r#"conquests: ["#,
        r#"conquests: [("austria", ["bavaria", "saxony", "berg", "hesse"]), "#,
    )
}

#[test]
fn it_declares_a_war_that_it_can_win_if_its_temperament_allows() {
    let (great, small) = (["I", "II", "III", "IV", "V", "VI"], ["I"]);
    let wars = |draft: Draft| {
        let mut play = begin(
            &draft.edit(
                ROOT,
                r#"rivals: ["france"], friends: ["great-britain", "russia"]"#,
                r#"rivals: ["prussia"]"#,
            ),
            1,
            &[],
        );
        count(&play.opinions(AUSTRIA, Question::Diplomacy), "declare prussia")
    };
    let strong = || peacetime(&army("prague", &great), &army("berlin", &small));
    assert!(wars(strong()) > 3);
    assert_eq!(wars(peacetime(&army("prague", &small), &army("berlin", &great))), 0);
    let content = strong();
    let text = content.text(ROOT);
    let austria = text.split_once(r#"(id: "austria""#).unwrap().1;
    let temperament = austria.lines().find(|line| line.contains("temperament")).unwrap();
    assert_eq!(wars(content.edit(ROOT, temperament, "temperament: (ambition: 0),")), 0);
}

#[test]
fn it_starts_no_war_while_the_enemy_is_nearer_to_its_capital_than_its_own_army_is() {
    let wars = |prussians_at: &str| {
        let austrians = army("corfu", &["I", "II", "III", "IV", "V", "VI"]);
        let draft = peacetime(&austrians, &army(prussians_at, &["I"])).edit(
            ROOT,
            r#"rivals: ["france"], friends: ["great-britain", "russia"]"#,
            r#"rivals: ["prussia"]"#,
        );
        count(&begin(&draft, 1, &[]).opinions(AUSTRIA, Question::Diplomacy), "declare prussia") > 0
    };
    assert_eq!(["konigsberg", "breslau"].map(wars), [true, false]);
}

#[test]
fn it_keeps_a_peace_without_a_truce_for_a_year() {
    let draft = peacetime(&army("prague", &["I", "II", "III", "IV"]), &army("berlin", &["I"]))
        .edit(ROOT, "wars: []", r#"wars: [("austria", "prussia")]"#)
        .edit(
            ROOT,
            r#"rivals: ["france"], friends: ["great-britain", "russia"]"#,
            r#"rivals: ["prussia"]"#,
        );
    let mut play = begin(&draft, 1, &[]);
    play.until(AUSTRIA, Question::Diplomacy).order(AUSTRIA, "offer prussia peace");
    play.until(PRUSSIA, Question::Consent).order(PRUSSIA, "accept");
    let declares = ["1798-04", "1798-06"].map(|month| {
        count(&play.at_start_of(month).opinions(AUSTRIA, Question::Diplomacy), "declare prussia")
            > 0
    });
    assert_eq!(declares, [false, true]);
}

#[test]
fn britain_offers_france_no_peace_while_another_power_is_at_war_with_it() {
    let offers = |wars: &str| {
        let mut play = begin(&staged(&[]).edit(ROOT, WARS, wars), 1, &[]);
        count(&play.opinions(BRITAIN, Question::Diplomacy), "offer france peace") > 0
    };
    assert_eq!([r#"wars: [("france", "great-britain")]"#, WARS].map(offers), [true, false]);
}

#[test]
fn it_tires_of_a_war_that_drags_on_though_it_is_the_stronger() {
    let draft = peacetime(&army("prague", &["I", "II", "III", "IV"]), &army("berlin", &["I"]));
    let mut play =
        begin(&draft.edit(ROOT, "wars: []", r#"wars: [("austria", "prussia")]"#), 1, &[]);
    let offers = ["1798-05", "1802-05"].map(|month| {
        let opinions = play.at_start_of(month).opinions(AUSTRIA, Question::Diplomacy);
        opinions.iter().any(|it| it.contains("peace") && it.contains(PRUSSIA))
    });
    assert_eq!(offers, [false, true]);
}

#[test]
fn it_sues_for_peace_when_its_capital_and_its_land_are_lost_but_not_to_a_raid() {
    let opinions = |french: &str| {
        let draft = staged(&[(FRANCE, french), (AUSTRIA, &army("lemberg", &["I"]))]);
        let draft =
            draft.edit(ROOT, "free_states: [", r#"free_states: [("france", ["bavaria"]), "#);
        count(&begin(&draft, 1, &[]).opinions(AUSTRIA, Question::Diplomacy), "surrender france")
    };
    let towns = r#"Garrisons(["vienna", "prague", "graz", "innsbruck"], (infantry: 1))"#;
    let invaders = army("vienna", &["I", "II", "III", "IV"]);
    let raid = format!(r#"{invaders} Garrisons(["vienna"], (infantry: 1))"#);
    assert_eq!(
        [opinions(&format!(r#"{invaders} {towns}, Depot("linz", ())"#)), opinions(&raid)],
        [60, 0]
    );
}

#[test]
fn an_island_sues_for_peace_only_once_it_is_invaded_in_force() {
    let opinions = |french: &str, british: &str| {
        let draft = staged(&[(FRANCE, french), (BRITAIN, british)]);
        let draft = draft.edit("politics.ron", "compel: 42", "compel: 24").edit(
            "politics.ron",
            "land: 60, raided: 25",
            "land: 250, raided: 100",
        );
        let draft = draft.edit(
            ROOT,
            r#"("great-britain", ["gibraltar"])"#,
            r#"("great-britain", ["gibraltar", "hanover", "saxony", "bavaria"])"#,
        );
        count(&begin(&draft, 1, &[]).opinions(BRITAIN, Question::Diplomacy), "surrender france")
    };
    let abroad = r#"Garrisons(["hanover", "dresden", "munich"], (infantry: 1)),"#;
    let landed = format!("{abroad} {}", corps("I", "dover", 10));
    assert_eq!([opinions(abroad, ""), opinions(&landed, "")], [0, 60]);
    assert_eq!(
        opinions(&landed, &["II", "III", "IV"].map(|name| corps(name, "york", 8)).concat()),
        0
    );
}

#[test]
fn an_attitude_is_the_sum_of_its_named_reasons() {
    let attitudes = begin(&europe(), 1, &[]).read(|board| {
        let power = |slug| board.find::<Power>(slug).unwrap();
        [FRANCE, BRITAIN].map(|other| Attitude::of(board, power(AUSTRIA), power(other)))
    });
    let feelings =
        attitudes.each_ref().map(|it| it.0.iter().map(|part| part.0).collect::<Vec<_>>());
    assert!(feelings[0].starts_with(&[Feeling::Rival, Feeling::Coveted, Feeling::Strongest]));
    assert!(
        [Feeling::Friend, Feeling::CommonEnemy, Feeling::Ally]
            .iter()
            .all(|it| feelings[1].contains(it))
    );
    assert!(attitudes[0].total() < -50 && attitudes[1].total() > 50, "{attitudes:?}");
}

#[test]
fn a_victor_asks_for_the_land_that_it_covets_and_signs() {
    let mut play = begin(&staged(&[]), 1, &[]);
    play.order(AUSTRIA, "surrender france");
    let orders = play.hand_over(FRANCE, Question::Terms);
    assert!(count(&orders, "venetia") == 1 && count(&orders, "corfu") == 0, "{orders:?}");
    assert_eq!(orders.last().unwrap(), "accept");
}

#[test]
fn it_founds_a_state_only_if_it_covets_all_the_land_that_the_state_needs() {
    let plans = |covets: &str| {
        let conquests = r#"conquests: [("austria", ["bavaria", "wurttemberg"]), "#;
        let draft = staged(&[]).starting("1796-09").edit(ROOT, "conquests: [", conquests).edit(
            ROOT,
            r#"covets: ["bavaria", "#,
            &format!(r#"covets: ["bavaria", {covets}"#),
        );
        count(&begin(&draft, 1, &[]).hand_over(AUSTRIA, Question::Diplomacy), "create rhine")
    };
    assert_eq!([plans(""), plans(r#""wurttemberg", "baden", "#)], [0, 1]);
}

#[test]
fn it_answers_an_allys_call_unless_the_war_is_hopeless_and_it_has_neither_grudge_nor_loyalty() {
    let answer_with_the_french_in = |at,
                                     french: &[&str],
                                     prussian: &[&str],
                                     rivals: &str,
                                     loyalty: u8| {
        let draft = staged(&[(FRANCE, &army(at, french)), (PRUSSIA, &army("berlin", prussian))])
            .starting("1797-05")
            .edit(ROOT, "loyalty: 60, tenacity: 55", &format!("loyalty: {loyalty}, tenacity: 55"))
            .edit(
                ROOT,
                r#"rivals: ["france"], friends: ["russia""#,
                &format!(r#"rivals: [{rivals}], friends: ["russia""#),
            );
        let mut play = begin(
            &draft.edit(ROOT, "alliances: [", r#"alliances: [("austria", "prussia"), "#),
            1,
            &[],
        );
        play.order(AUSTRIA, "summon prussia france").opinions(PRUSSIA, Question::Consent).remove(0)
    };
    let answer = |french: &[&str], prussian: &[&str], rivals: &str, loyalty: u8| {
        answer_with_the_french_in("paris", french, prussian, rivals, loyalty)
    };
    let great = ["I", "II", "III", "IV", "V", "VI"];
    assert_eq!(
        [answer(&["I"], &great, "", 35), answer(&great, &["I"], "", 35)],
        ["accept", "refuse"]
    );
    assert_eq!(answer(&great, &["I"], r#""france""#, 35), "accept");
    assert_eq!(answer(&great, &["I"], "", 60), "accept");
    // Neither helps with the enemy at its gates.
    assert_eq!(answer_with_the_french_in("cologne", &great, &["I"], r#""france""#, 60), "refuse");
}

#[test]
fn a_fault_in_aims_or_temperament_is_named_with_its_place() {
    for (old, new, cause) in [
        ("seafaring: 90", "seafaring: 190", "`seafaring` must be from 0 to 100"),
        ("seafaring: 90", "sefaring: 90", "did you mean `seafaring`"),
        (r#"rivals: ["turkey","#, r#"rivals: ["turky","#, r#"did you mean "turkey""#),
        (r#"rivals: ["turkey","#, r#"rivals: ["russia","#, "its own rival"),
        (r#"guards: ["gibraltar"]"#, r#"guards: ["gibralter"]"#, r#"did you mean "gibraltar""#),
    ] {
        let draft = europe().edit(ROOT, old, new);
        let line = draft.text(ROOT).lines().position(|line| line.contains(new)).unwrap() + 1;
        let faults = draft.check().err().unwrap_or_else(|| panic!("{new} passes")).to_string();
        assert!(faults.contains(cause) && faults.contains(&format!("{ROOT}:{line}:")), "{faults}");
    }
}
