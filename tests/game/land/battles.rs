//! Field battles: plans, rounds, reserves, and what follows.

use bivouac::internals::rules::battle::factors;
use bivouac::internals::rules::leaders::tactical_with;

use super::*;

const FRENCH: &str = r#"Leader("jourdan", "brescia"), Corps("I Corps", "brescia", (infantry: 10)), Corps("II Corps", "brescia", (infantry: 10))"#;
const AUSTRIAN: &str = r#"Leader("wurmser", "verona"), Corps("I Corps", "verona", (infantry: 10)), Corps("II Corps", "verona", (infantry: 10))"#;

/// Every French piece in Brescia attacks Verona, up to the plans. Nobody goes hungry.
fn attack(french: &str, austrian: &str, options: &[&str]) -> Play {
    attack_in(staged(&[(FRANCE, french), (AUSTRIA, austrian)]), options)
}

fn attack_in(draft: Draft, options: &[&str]) -> Play {
    let plenty = draft.text(MAP).replace("forage: 5", "forage: 6");
    let mut play = opened(
        &draft.put(MAP, plenty).edit(TABLES, "most_for_others: 2", "most_for_others: 0").edit(
            TABLES,
            "enemy_near: 1",
            "enemy_near: 0",
        ),
        options,
    );
    let army = play.read(|board| {
        board
            .pieces_in(board.find::<Province>("brescia").unwrap())
            .map(|it| board.slug(it).to_owned())
            .collect::<Vec<_>>()
    });
    play.order(FRANCE, &format!("move {} verona", army.join(" "))).order(FRANCE, "pass");
    assert_eq!(play.question(), Some(Question::Plan));
    play
}

impl Play {
    /// An assault on a cordon has both sides strike at level 3 throughout.
    fn clash(&mut self, dice: &[u16]) -> &mut Self {
        self.dice(dice).order(FRANCE, "plan assault").order(AUSTRIA, "plan cordon")
    }

    fn factor_battle(&self) -> FactorBattle {
        self.read(|board| board.all::<FactorBattle>().next().unwrap().1.clone())
    }

    fn modifiers(&self) -> [i32; 2] {
        self.read(|board| {
            let fight = board.all::<FactorBattle>().next().unwrap().1;
            [0, 1].map(|side| {
                net(&factors::setting(board, fight).modifiers(
                    factors::hosts(board, fight).unwrap().each_ref(),
                    side,
                    true,
                ))
            })
        })
    }
}

#[test]
fn a_plan_is_secret_until_both_are_in() {
    let mut play = attack(FRENCH, AUSTRIAN, &[]);
    let before = bivouac::internals::report::position::position(&play.view(AUSTRIA));
    play.order(FRANCE, "plan echelon");
    assert_eq!(bivouac::internals::report::position::position(&play.view(AUSTRIA)), before);
    assert!(play.view(AUSTRIA).board().all::<Intent>().next().is_none());
    assert_eq!(play.refusal(AUSTRIA, "plan echelon"), "There is no such plan for this side");
}

#[test]
fn a_side_breaks_when_its_loss_of_morale_reaches_its_morale() {
    // At level 3 a 6 inflicts 5% and 1.9 morale, and a 1 5% and 0.5. Two rounds break morale 3.
    let armies = staged(&[(FRANCE, FRENCH), (AUSTRIA, AUSTRIAN)]);
    let mut play = attack_in(armies.edit(TABLES, "stragglers: 2", "stragglers: 10"), &[]);
    play.clash(&[6, 1, 6, 1, 1]);
    let fight = play.fight();
    assert_eq!((fight.verdict, fight.time()), (Some(Verdict::Won(ATTACKER)), (1, 2)));
    // Each loses 5% of 20 and of 19, and the loser 10% of its 18 as stragglers.
    assert_eq!(fight.parties.map(|party| party.fortunes.lost.0), [2, 4]);
    assert_eq!((play.standing(FRANCE), play.standing(AUSTRIA)), (33, 21));
}

#[test]
fn a_beaten_army_retreats_together_but_not_the_way_its_attackers_came() {
    let mut play = attack(FRENCH, AUSTRIAN, &[]);
    play.clash(&[6, 1, 6, 1, 1]);
    assert_eq!(
        play.refusal(AUSTRIA, "retreat austria-1 brescia"),
        "Brescia is not an open road back"
    );
    play.order(AUSTRIA, "retreat austria-1 trent");
    ["austria-1", "austria-2", "wurmser"]
        .into_iter()
        .for_each(|piece| play.assert_in(piece, "trent"));
    assert!(
        play.view(FRANCE)
            .board()
            .get::<Troops>(play.read(|board| board.find::<Corps>("austria-1").unwrap()))
            .is_none()
    );
}

#[test]
fn a_beaten_attacker_goes_back_the_way_it_came() {
    let mut play = attack(FRENCH, AUSTRIAN, &[]);
    play.clash(&[1, 6, 1, 6, 1]).assert_in("jourdan", "brescia");
    assert_eq!((play.standing(FRANCE), play.standing(AUSTRIA)), (31, 23));
}

#[test]
fn half_a_point_changes_hands_for_each_beaten_corps_rounded_up_to_three() {
    let stakes = |corps: usize| {
        let names = ["I", "II", "III", "IV", "V", "VI", "VII"][..corps].iter();
        let austrian: String =
            names.map(|it| format!(r#"Corps("{it} Corps", "verona", (militia: 6)),"#)).collect();
        attack(FRENCH, &austrian, &[]).clash(&[6, 1, 6, 1, 1]).fight().stakes
    };
    assert_eq!([1, 3, 7].map(stakes), [1, 2, 3]);
}

#[test]
fn morale_is_the_average_over_factors() {
    let austrian = r#"Corps("I Grenadiers", "verona", (guard: 5, cavalry: 2)), Corps("I Corps", "verona", (infantry: 1, militia: 2))"#;
    // (5 × 5 + 2 × 4 + 3 + 2 × 2) / 10.
    assert_eq!(
        attack(FRENCH, austrian, &[]).factor_battle().parties[DEFENDER].fortunes.morale,
        Morale(400)
    );
    let british = war(FRENCH, "").read(|board| {
        factors::morale_of(
            board,
            board.find::<Character>("great-britain").unwrap(),
            TroopType::Infantry,
        )
    });
    assert_eq!(british, Morale(450), "3.5, and 1 more while dominant");
}

#[test]
fn napoleon_raises_fifteen_infantry_to_three_and_a_half_under_the_option() {
    let morale = |options: &[&str]| {
        attack(&FRENCH.replace("jourdan", "napoleon"), AUSTRIAN, options).factor_battle().parties
            [ATTACKER]
            .fortunes
            .morale
    };
    // (15 × 3.5 + 5 × 3) / 20 is 3.375.
    assert_eq!([morale(&[]), morale(&["no-napoleons-leadership"])], [Morale(338), Morale(300)]);
}

#[test]
fn the_senior_leader_commands_and_too_many_corps_blunt_him() {
    let play = attack(&format!(r#"Leader("napoleon", "brescia"), {FRENCH}"#), AUSTRIAN, &[]);
    assert_eq!(
        play.read(|board| board
            .slug(play.factor_battle().parties[ATTACKER].leader.unwrap())
            .to_owned()),
        "jourdan"
    );
    assert_eq!([3, 4, 6, 7].map(|corps| tactical_with(5, 3, corps)), [5, 4, 4, 3]);
}

#[test]
fn commanders_numbers_and_double_cavalry_modify_the_dice() {
    assert_eq!(attack(FRENCH, AUSTRIAN, &[]).modifiers(), [0, 0]);
    assert_eq!(attack(&FRENCH.replace("jourdan", "napoleon"), AUSTRIAN, &[]).modifiers(), [1, -1]);
    assert_eq!(attack(&FRENCH.replace("10", "13"), AUSTRIAN, &[]).modifiers(), [1, 0]);
    assert_eq!(attack(FRENCH, &AUSTRIAN.replace("10", "9, cavalry: 1"), &[]).modifiers(), [0, 1]);
    // With no leader the French are 2 and the Austrians 1.
    assert_eq!(attack(&FRENCH[29..], &AUSTRIAN[28..], &[]).modifiers(), [1, 0]);
}

#[test]
fn a_defender_withdraws_on_its_strategic_rating_and_nothing_is_at_stake() {
    let withdraw = |die| {
        let mut play = attack(FRENCH, &AUSTRIAN.replace("wurmser", "charles"), &[]);
        play.dice(&[die, 3, 3, 1]).order(FRANCE, "plan probe").order(AUSTRIA, "plan withdraw");
        (play.fight().verdict, play.standing(AUSTRIA))
    };
    assert_eq!(
        [4, 5].map(withdraw),
        [(Some(Verdict::Evaded), 22), (Some(Verdict::Drawn([false, true])), 22)]
    );
}

#[test]
fn cavalry_alone_withdraws_on_a_five_under_the_option() {
    let target = |options: &[&str]| {
        let mut play = attack(
            r#"Corps("I Corps", "brescia", (infantry: 10))"#,
            r#"Corps("I Cavalry", "verona", (cavalry: 4))"#,
            options,
        );
        play.dice(&[1]).order(FRANCE, "plan probe").order(AUSTRIA, "plan withdraw");
        let Incident::Withdrawal(roll) = &play.fight().story[0] else { panic!() };
        roll.target
    };
    assert_eq!([target(&[]), target(&["cavalry-withdrawal"])], [Some(1), Some(5)]);
}

#[test]
fn a_flanking_force_arrives_on_the_strategic_rating_from_the_second_round() {
    let mut play = attack(FRENCH, AUSTRIAN, &[]);
    play.dice(&[1, 1, 4, 1, 1, 3, 1, 1]).order(FRANCE, "plan outflank").order(AUSTRIA, "plan hold");
    let shocks = play.factor_battle().story.into_iter().filter_map(|it| {
        if let Incident::Round(blows) = it { Some(blows[0].shock.0) } else { None }
    });
    // A 1 shakes 0.5 at level 3, and 1.0 two levels up.
    assert_eq!(shocks.collect::<Vec<_>>(), [50, 50, 100]);
}

#[test]
fn with_no_break_both_may_fight_another_day_or_either_leave() {
    let mut play = attack(FRENCH, AUSTRIAN, &[]);
    play.clash(&[1; 12]).order(FRANCE, "contest").order(AUSTRIA, "contest");
    // Half of the first day's 1.5, and 1.5 more.
    assert_eq!(
        (play.factor_battle().time(), play.factor_battle().parties[0].fortunes.shaken),
        ((2, 3), Morale(225))
    );
    play.order(FRANCE, "withdraw").order(AUSTRIA, "contest").assert_in("france-1", "brescia");
    assert_eq!((play.fight().stakes, play.standing(FRANCE)), (0, 32));
}

#[test]
fn corps_next_door_reinforce_on_their_leaders_strategic_rating() {
    let mut play = attack(
        FRENCH,
        &format!(
            r#"{AUSTRIAN}, Leader("charles", "trent"), Corps("III Corps", "trent", (infantry: 10))"#
        ),
        &[],
    );
    play.clash(&[1, 1, 5, 1, 1, 4, 1, 1])
        .order(AUSTRIA, "call trent")
        .assert_in("austria-3", "trent");
    play.order(AUSTRIA, "call trent").assert_in("charles", "verona");
    assert_eq!(play.factor_battle().parties[DEFENDER].engaged.total(), Factors(30));
}

#[test]
fn cavalry_alone_reinforces_on_a_five_under_the_option() {
    let arrives = |options: &[&str]| {
        let mut play = attack(
            FRENCH,
            &format!(r#"{AUSTRIAN}, Corps("I Cavalry", "trent", (cavalry: 4))"#),
            options,
        );
        play.clash(&[1, 1, 5, 1, 1, 1, 1]).order(AUSTRIA, "call trent").place("austria-3").unwrap()
    };
    assert_eq!([arrives(&[]), arrives(&["cavalry-reinforcement"])], ["trent", "verona"]);
}

const GRENADIERS: &str = r#"Leader("wurmser", "verona"), Corps("I Corps", "verona", (infantry: 10)), Corps("I Grenadiers", "verona", (guard: 5))"#;

#[test]
fn committing_the_guard_shifts_the_morale_effect_and_costs_guards() {
    let mut play = attack(&FRENCH.replace("10", "8"), GRENADIERS, &[]);
    // 1.3, then 2.1 for a 5 at level 5 where level 3 gives 1.6.
    play.clash(&[1, 4, 3, 1, 5, 1]).order(AUSTRIA, "commit guard 2");
    assert_eq!(
        (play.fight().verdict, play.troops("austria-2")),
        (Some(Verdict::Won(DEFENDER)), "3 guard".into())
    );
}

#[test]
fn a_side_that_commits_its_guard_loses_if_the_enemy_stands() {
    let mut play = attack(&FRENCH.replace("10", "8"), GRENADIERS, &[]);
    play.clash(&[1; 6]).order(AUSTRIA, "commit guard 1");
    assert_eq!(play.fight().verdict, Some(Verdict::Won(ATTACKER)));
}

#[test]
fn the_french_guard_shifts_only_one_before_july_1806() {
    let choices = |month| {
        let french = format!(r#"{FRENCH}, Corps("Guard", "brescia", (guard: 5))"#);
        let draft = staged(&[(FRANCE, &french), (AUSTRIA, AUSTRIAN)]).starting(month);
        attack_in(
            draft.edit(
                "rosters.ron",
                r#"names: ["Guard"], shift: 1"#,
                r#"names: ["Guard"], room: (guard: 5), shift: 1"#,
            ),
            &[],
        )
        .clash(&[1, 1])
        .choices(FRANCE)
    };
    assert_eq!(choices("1806-05"), ["commit guard 1", "pass"]);
    assert_eq!(choices("1806-07"), ["commit guard 1", "commit guard 2", "pass"]);
}

#[test]
fn an_allys_guard_beside_it_does_not_let_the_early_french_guard_shift_two() {
    let french = format!(r#"{FRENCH}, Corps("Guard", "brescia", (guard: 5))"#);
    let prussian = r#"Corps("Guard", "mantua", (guard: 2))"#;
    let draft = staged(&[(FRANCE, &french), (AUSTRIA, AUSTRIAN), ("prussia", prussian)])
        .edit(
            "rosters.ron",
            r#"names: ["Guard"], shift: 1"#,
            r#"names: ["Guard"], room: (guard: 5), shift: 1"#,
        )
        .edit("scenario.ron", "wars: [", r#"wars: [("prussia", "austria"), "#)
        .edit("scenario.ron", "alliances: [", r#"alliances: [("prussia", "france"), "#);
    let mut play = attack_in(draft, &[]);
    play.clash(&[1, 1, 1]).order(FRANCE, "call mantua").refusal(FRANCE, "commit guard 2");
    play.order(FRANCE, "commit guard 1");
}

#[test]
fn a_cavalry_corps_of_four_can_be_committed_under_the_option() {
    let austrian = format!(r#"{AUSTRIAN}, Corps("I Cavalry", "verona", (cavalry: 4))"#);
    assert_eq!(
        attack(FRENCH, &austrian, &["cavalry-reserve"]).clash(&[1, 1]).choices(AUSTRIA),
        ["commit cavalry 1", "pass"]
    );
    assert_eq!(attack(FRENCH, &austrian, &[]).clash(&[1; 6]).question(), Some(Question::NextDay));
}

#[test]
fn the_winners_cavalry_pursues_and_a_star_adds_one() {
    let pursuit = |leader| {
        let french = format!(
            r#"Leader("{leader}", "brescia"), Corps("I Corps", "brescia", (infantry: 13)), Corps("I Cavalry", "brescia", (cavalry: 7))"#
        );
        let mut play = attack(&french, AUSTRIAN, &["no-napoleons-leadership"]);
        play.clash(&[6, 1, 6, 1, 6, 1, 1]);
        let Some(Incident::Pursuit { hits, .. }) = play.fight().story.pop() else { panic!() };
        hits.0
    };
    // 40% and 60% of 7 cavalry, with 2% of about 17 stragglers.
    assert_eq!([pursuit("napoleon"), pursuit("hoche")], [3, 5]);
}

/// The hits of the first French blow, when the tables give it 10%.
fn first_hits(each_corps: &str, options: &[&str], dice: &[u16]) -> u32 {
    let corps = ["I", "II", "III", "IV"]
        .map(|it| format!(r#"Corps("{it} Corps", "brescia", ({each_corps}))"#))
        .join(",");
    let mut play = attack(&format!(r#"Leader("jourdan", "brescia"), {corps}"#), AUSTRIAN, options);
    play.dice(&[&[4, 1], dice].concat())
        .order(FRANCE, "plan all-out-assault")
        .order(AUSTRIA, "plan cordon");
    let first = play.news(Viewer::Public).into_iter().find_map(|it| match it.what {
        Happening::Incident { incident, .. } => Some(*incident),
        _ => None,
    });
    let Some(Incident::Round([blow, _])) = first else { panic!() };
    assert_eq!(blow.percent, 10);
    blow.hits.0
}

#[test]
fn the_era_and_the_commander_limit_losses_under_their_options() {
    assert_eq!(first_hits("infantry: 15", &[], &[]), 6);
    assert_eq!(first_hits("infantry: 15", &["firing-limit"], &[]), 4, "40 factors fire");
    assert_eq!(
        first_hits("infantry: 15", &["leadership-limit"], &[]),
        5,
        "30 at 10% and 30 at 5% is 4.5"
    );
    assert_eq!(
        first_hits("infantry: 15", &["firing-limit", "leadership-limit"], &[]),
        4,
        "30 at 10% and 10 at 5% is 3.5"
    );
}

#[test]
fn militia_inflicts_at_most_ten_percent_under_the_option() {
    let lost = |options: &[&str]| {
        let militia = ["I", "II", "III"]
            .map(|it| format!(r#"Corps("{it} Corps", "brescia", (militia: 13)),"#));
        let mut play =
            attack(&(militia.concat() + r#"Leader("napoleon", "brescia")"#), AUSTRIAN, options);
        play.dice(&[6, 1, 1]).order(FRANCE, "plan all-out-assault").order(AUSTRIA, "plan cordon");
        let Incident::Round([blow, _]) = &play.fight().story[0] else { panic!() };
        (blow.percent, blow.hits.0)
    };
    assert_eq!([lost(&[]), lost(&["morale-limit"])], [(15, 6), (15, 4)]);
}

#[test]
fn under_casualty_dice_each_factor_hits_on_a_d20() {
    let dice = [vec![1, 2, 2], vec![3; 57], vec![20; 20]].concat();
    assert_eq!(first_hits("infantry: 15", &["casualty-dice"], &dice), 3);
}

#[test]
fn cossacks_alone_fight_a_trivial_combat_with_no_plans() {
    let draft = staged(&[
        (FRANCE, r#"Corps("I Corps", "brescia", (infantry: 3))"#),
        ("russia", r#"Corps("Don Cossacks", "verona", (cossack: 1))"#),
    ]);
    let mut play =
        opened(&draft.edit("scenario.ron", "wars: [", r#"wars: [("france", "russia"), "#), &[]);
    play.order(FRANCE, "move france-1 verona").order(FRANCE, "pass");
    // The first die is for foraging.
    play.dice(&[1, 6, 1]).order(FRANCE, "pass");
    assert_eq!(
        (play.fight().clash, play.standing(FRANCE), play.question()),
        (Clash::Trivial, 32, Some(Question::Retreat))
    );
}

#[test]
fn allies_in_a_province_fight_as_one_and_each_has_the_points() {
    let british = r#"Corps("I Corps", "verona", (infantry: 8))"#;
    let mut play = attack_in(
        staged(&[(FRANCE, FRENCH), (AUSTRIA, AUSTRIAN), ("great-britain", british)]),
        &[],
    );
    play.clash(&[1, 6, 1, 6, 1]);
    assert_eq!(play.fight().parties[DEFENDER].engaged.total(), Factors(28));
    assert_eq!([AUSTRIA, "great-britain"].map(|power| play.standing(power)), [23, 30]);
}

#[test]
fn a_battle_goes_to_the_table_if_either_asks_and_its_result_follows_the_same_path() {
    let mut play = attack(FRENCH, AUSTRIAN, &[]);
    play.order(FRANCE, "plan probe").order(AUSTRIA, "table");
    assert_eq!(
        play.refusal(AUSTRIA, "outcome defender attacker:infantry=21"),
        "France has only 20 infantry there"
    );
    assert_eq!(
        play.refusal(AUSTRIA, "outcome attacker attacker:infantry=20"),
        "France would have nobody left, so the other side must win"
    );
    play.order(AUSTRIA, "outcome defender attacker:infantry=6 defender:infantry=2")
        .assert_in("france-1", "brescia");
    assert_eq!(
        [play.troops("france-1"), play.troops("france-2"), play.troops("austria-1")],
        ["7 inf", "7 inf", "9 inf"]
    );
    assert_eq!(play.standing(AUSTRIA), 23);
    assert!(
        !attack(FRENCH, AUSTRIAN, &["no-table-battles"]).choices(FRANCE).contains(&"table".into())
    );
}

#[test]
fn a_mortal_leader_is_hit_on_twelve_and_then_killed_on_a_six() {
    let fate = |dice: &[u16]| {
        let mut play = attack(&FRENCH.replace("jourdan", "hoche"), AUSTRIAN, &[]);
        play.dice(dice)
            .order(FRANCE, "table")
            .order(AUSTRIA, "table")
            .order(FRANCE, "outcome attacker");
        play.read(|board| board.the::<Career>(board.find::<Leader>("hoche").unwrap()).service)
    };
    let wounded = Service::Wounded { until: "1796-10".parse().unwrap() };
    assert_eq!(
        [fate(&[6, 5]), fate(&[6, 6, 3]), fate(&[6, 6, 6])],
        [Service::Serving, wounded, Service::Dead]
    );
}

#[test]
fn three_victories_raise_napoleon_and_three_more_with_dominance_crown_him() {
    let rise = |dominant: &str, victories: usize| {
        let draft = staged(&[
            (FRANCE, &FRENCH.replace("jourdan", "napoleon")),
            (AUSTRIA, &AUSTRIAN.replace("wurmser", "charles")),
        ]);
        // The armies live off the country for half a year, and must stay fit to meet at the table.
        let draft = draft.edit("scenario.ron", "lopsided: 3", "lopsided: 9");
        let mut play = opened(
            &draft.edit("scenario.ron", "standing: 32,", &format!("standing: 32, {dominant}")),
            &[],
        );
        for _ in 0..victories {
            let (army, prey) = play.read(|board| {
                let at = board.place(board.find::<Corps>("france-1").unwrap()).unwrap();
                (
                    board.pieces_in(at).map(|it| board.slug(it).to_owned()).collect::<Vec<_>>(),
                    board
                        .slug(board.place(board.find::<Corps>("austria-1").unwrap()).unwrap())
                        .to_owned(),
                )
            });
            play.order(FRANCE, &format!("move {} {prey}", army.join(" ")))
                .until(FRANCE, Question::Plan);
            play.order(FRANCE, "table")
                .order(AUSTRIA, "table")
                .order(FRANCE, "outcome attacker")
                .until(FRANCE, Question::Move);
        }
        (
            ["napoleon", "napoleon-b", "napoleon-a"]
                .map(|it| play.read(|board| board.find::<Location>(it).is_some())),
            play,
        )
    };
    assert_eq!(rise("", 2).0, [true, false, false]);
    assert_eq!(rise("", 6).0, [false, true, false]);
    assert_eq!(rise("dominant: true,", 5).0, [false, true, false], "his count starts again");
    let (standing, empire) = rise("dominant: true,", 6);
    assert_eq!(standing, [false, false, true]);
    assert_eq!(empire.serving(FRANCE), ["napoleon-a", "davout", "murat", "ney", "soult"]);
    assert_eq!(
        empire.read(|board| bivouac::internals::rules::leaders::leads(
            board,
            board.find::<Leader>("charles").unwrap()
        )),
        6
    );
}

#[test]
fn austria_changes_its_second_general_on_a_one_less_the_points_that_he_lost() {
    let successor = |dice: &[u16]| {
        let mut play = attack(FRENCH, AUSTRIAN, &[]);
        play.order(FRANCE, "table")
            .order(AUSTRIA, "table")
            .order(FRANCE, "outcome attacker")
            .order(AUSTRIA, "retreat austria-1 padua");
        play.until(AUSTRIA, Question::Move).dice(dice).until_month("1796-08");
        let second = play.serving(AUSTRIA).pop().unwrap();
        play.assert_in(&second, "padua");
        second
    };
    assert_eq!(successor(&[3]), "wurmser");
    let table = [1, 2, 3, 4, 5, 6].map(|face| successor(&[2, face]));
    assert_eq!(table, ["john", "john", "wurmser", "mack", "melas", "schwarzenberg"]);
}
