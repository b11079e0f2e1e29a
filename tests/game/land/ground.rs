//! What ground, guns and a road home are worth, and the price of haste and of going unpaid.

use bivouac::internals::rules::battle::factors::{Host, Setting};
use bivouac::internals::rules::supply::Chains;

use super::*;

fn corps(name: &str, at: &str, troops: &str) -> String {
    format!(r#"Corps("{name}", "{at}", ({troops})),"#)
}

fn ten(at: &str) -> String {
    corps("I Corps", at, "infantry: 10")
}

impl Play {
    /// Fights the next battle. The attacker rolls the first die of each pair.
    fn decide(&mut self, attacker: &str, defender: &str, dice: [u16; 2]) -> &mut Self {
        self.until(attacker, Question::Plan).dice(&dice.repeat(3));
        self.order(attacker, "plan assault").order(defender, "plan cordon");
        while self.question() == Some(Question::Round) {
            self.idle();
        }
        self
    }

    /// What a side added to its first die in the last battle, for one reason.
    fn bonus(&self, side: usize, why: Why) -> Option<i32> {
        let Incident::Round(blows) = &self.fight().story[0] else { panic!("no round was fought") };
        blows[side].roll.modifiers.iter().find(|it| it.why == why).map(|it| it.by)
    }
}

#[test]
fn a_defender_who_stood_still_through_his_move_is_prepared() {
    let bonus = |month| {
        let mut play = war(&ten("brescia"), &ten("verona"));
        play.at_start_of(month).until(FRANCE, Question::Move).order(FRANCE, "move france-1 verona");
        play.decide(FRANCE, AUSTRIA, [6, 1]).bonus(DEFENDER, Why::Prepared)
    };
    assert_eq!(["1796-07", "1796-08"].map(bonus), [None, Some(2)]);
}

#[test]
fn massed_guns_add_to_the_die() {
    let bonus = |guns: u8| {
        let french = ten("brescia") + &corps("Artillery", "brescia", &format!("artillery: {guns}"));
        let draft = staged(&[(FRANCE, &french), (AUSTRIA, &ten("verona"))]);
        let armed = r#"names: ["Artillery"], room: (artillery: 10)"#;
        let mut play = opened(&draft.edit("rosters.ron", r#"names: ["Artillery"]"#, armed), &[]);
        play.order(FRANCE, "move france-1 france-2 verona").order(FRANCE, "pass").dice(&[1, 1]);
        play.decide(FRANCE, AUSTRIA, [6, 1]).bonus(ATTACKER, Why::Guns)
    };
    assert_eq!([3, 4].map(bonus), [None, Some(1)]);
}

#[test]
fn an_army_that_is_beaten_with_no_line_of_supply_loses_a_fifth_more() {
    let is_cut_off = |from, to| {
        let mut play = war(&ten(from), &ten(to));
        play.order(FRANCE, &format!("move france-1 {to}")).decide(FRANCE, AUSTRIA, [1, 6]);
        play.fight().story.contains(&Incident::CutOff { hits: Factors(2) })
    };
    assert_eq!(
        [is_cut_off("linz", "vienna"), is_cut_off("strasbourg", "karlsruhe")],
        [true, false]
    );
}

#[test]
fn an_enemy_army_beside_the_road_cuts_the_supply_of_one_that_has_marched_past() {
    let is_fed = |austrian: &str| {
        let french = ten("padua") + r#"Depot("milan", ()), Depot("turin", ())"#;
        war(&french, austrian).read(|board| {
            let chains = Chains::of(board, board.find::<Power>(FRANCE).unwrap());
            chains.bill(board, board.find::<Province>("padua").unwrap()).is_some()
        })
    };
    assert_eq!([is_fed(""), is_fed(&ten("trent"))], [true, false]);
}

#[test]
fn a_beaten_defender_does_not_retreat_through_the_victor_though_it_came_that_way() {
    let mut play = war(&ten("karlsruhe"), &ten("stuttgart"));
    play.order(FRANCE, "move france-1 strasbourg").until(AUSTRIA, Question::Move);
    play.order(AUSTRIA, "move austria-1 strasbourg").decide(AUSTRIA, FRANCE, [6, 1]);
    assert_eq!(play.fight().verdict, Some(Verdict::Won(ATTACKER)));
    play.until_month("1796-08");
    assert!(!["karlsruhe", "strasbourg"].contains(&&*play.place("france-1").unwrap()));
}

#[test]
fn each_beaten_column_goes_back_with_its_own_leader() {
    let french = ten("brescia")
        + &corps("II Corps", "trent", "infantry: 10")
        + r#"Leader("jourdan", "brescia"), Leader("moreau", "trent")"#;
    let mut play = war(&french, &(ten("verona") + &corps("II Corps", "verona", "infantry: 10")));
    play.order(FRANCE, "move france-1 jourdan verona").order(FRANCE, "move france-2 moreau verona");
    play.decide(FRANCE, AUSTRIA, [1, 6]).until(AUSTRIA, Question::Move);
    assert_eq!(["jourdan", "moreau"].map(|it| play.place(it).unwrap()), ["brescia", "trent"]);
}

#[test]
fn two_corps_of_one_factor_are_overrun_as_one_is() {
    let screen = ["I Corps", "II Corps"].map(|it| corps(it, "verona", "infantry: 1")).concat();
    let mut play = war(&ten("brescia"), &screen);
    play.dice(&[6, 1, 6, 1]).order(FRANCE, "move france-1 verona");
    assert_eq!((play.fight().clash, play.factors(AUSTRIA)), (Clash::Trivial, 0));
}

#[test]
fn a_forced_march_may_cost_a_factor_before_any_supply_is_paid_for() {
    let left = |die| {
        let mut play = war(&ten("paris"), "");
        let choices = play.read(|board| {
            let corps = [board.find::<Corps>("france-1").unwrap()];
            let routes = bivouac::internals::rules::movement::reach(board, &corps, true);
            board.slug(routes.iter().find(|route| route.cost == 5).unwrap().end()).to_owned()
        });
        play.order(FRANCE, &format!("move france-1 {choices} forced"));
        play.dice(&[die, 1]).order(FRANCE, "pass").factors(FRANCE)
    };
    assert_eq!([3, 4].map(left), [9, 10]);
}

#[test]
fn an_ally_next_door_can_be_called_to_a_battle() {
    let british = corps("II Corps", "trent", "infantry: 10");
    let armies =
        [(FRANCE, &*ten("brescia")), (AUSTRIA, &ten("verona")), ("great-britain", &british)];
    let mut play = opened(&staged(&armies), &[]);
    play.order(FRANCE, "move france-1 verona").until(FRANCE, Question::Plan).dice(&[1; 5]);
    play.order(FRANCE, "plan assault").order(AUSTRIA, "plan cordon").order(AUSTRIA, "call trent");
    play.assert_in("great-britain-1", "verona");
}

#[test]
fn a_leader_who_is_caught_alone_may_be_a_prisoner_for_six_months() {
    let mut play = war(&ten("brescia"), r#"Leader("charles", "verona")"#);
    play.dice(&[2]).order(FRANCE, "move france-1 verona");
    play.assert_told("Charles is a prisoner until January 1797");
    let service = |play: &Play| {
        play.read(|board| board.the::<Career>(board.find::<Career>("charles").unwrap()).service)
    };
    assert_eq!(service(play.until_month("1797-01")), Service::Serving);
}

#[test]
fn the_insurrection_keeps_to_its_own_country() {
    let levy = corps("I Insurrection", "salzburg", "militia: 10");
    let mut play = war(&ten("paris"), &levy);
    play.until(AUSTRIA, Question::Move).refusal(AUSTRIA, "move austria-1 munich");
    play.order(AUSTRIA, "move austria-1 linz");
}

#[test]
fn cossacks_do_not_starve() {
    let cossacks = corps("Don Cossacks", "grenoble", "cossack: 1");
    let mut play = begin(&staged(&[("russia", &cossacks)]).starting("1797-01"), 1, &[]);
    assert_eq!(play.dice(&[6; 9]).at_start_of("1797-03").factors("russia"), 1);
}

#[test]
fn a_power_that_is_short_chooses_what_goes_unpaid_and_a_corps_abroad_is_lost() {
    let french = ten("dublin") + &corps("II Corps", "amiens", "infantry: 8");
    let draft = staged(&[(FRANCE, &french), (AUSTRIA, r#"Garrisons(["paris"], (infantry: 1))"#)]);
    let reserve = |piece: &str| {
        let mut play = opened(&draft.clone().with_french_money(3), &[]);
        play.dice(&[1; 9])
            .until(FRANCE, Question::Arrears)
            .order(FRANCE, &format!("stand-down {piece}"));
        assert!(!play.is_asked(FRANCE, Question::Arrears));
        play.read(|board| {
            board.the::<Reserve>(board.find::<Character>(FRANCE).unwrap()).troops.infantry.0
        })
    };
    assert_eq!(["france-1", "france-2"].map(reserve), [0, 6]);
}

#[test]
fn feudal_foot_that_is_left_in_a_city_goes_home_when_the_levies_are_raised() {
    let mut play =
        begin(&staged(&[("turkey", r#"Garrisons(["belgrade"], (feudal_infantry: 5))"#)]), 1, &[]);
    assert_eq!(play.at_start_of("1796-12").troops("turkey-garrison-belgrade"), "5 feudal infantry");
    assert_eq!(play.at_start_of("1797-01").troops("turkey-garrison-belgrade"), "");
}

#[test]
fn a_defender_adds_one_in_his_own_country() {
    let bonus = |from, to| {
        let mut play = war(&ten(from), &ten(to));
        play.order(FRANCE, &format!("move france-1 {to}"));
        play.decide(FRANCE, AUSTRIA, [6, 1]).bonus(DEFENDER, Why::Home)
    };
    assert_eq!([bonus("linz", "vienna"), bonus("brescia", "verona")], [Some(1), None]);
}

#[test]
fn numbers_count_only_as_far_as_the_commander_can_handle_them() {
    let bonus = |leader: Option<&str>| {
        let army =
            ["I Corps", "II Corps", "III Corps"].map(|it| corps(it, "brescia", "infantry: 15"));
        let led = leader.map_or(String::new(), |it| format!(r#"Leader("{it}", "brescia")"#));
        let austrian = ten("verona") + &corps("II Corps", "verona", "infantry: 10");
        let mut play = war(&(army.concat() + &led), &austrian);
        play.order(
            FRANCE,
            &format!("move france-1 france-2 france-3 {} verona", leader.unwrap_or("")),
        );
        play.decide(FRANCE, AUSTRIA, [6, 1]).bonus(ATTACKER, Why::Strength)
    };
    assert_eq!([None, Some("jourdan")].map(bonus), [Some(1), Some(2)]);
}

#[test]
fn a_handful_shakes_a_great_army_only_in_proportion() {
    let shock = |infantry: u8| {
        let army = ten("brescia") + &corps("II Corps", "brescia", "infantry: 10");
        let austrian = corps("I Corps", "verona", &format!("infantry: {infantry}"));
        war(&army, &austrian).read(|board| {
            let host = |at| {
                let pieces: Vec<_> = board.in_field(board.find::<Province>(at).unwrap()).collect();
                Host::of(board, &pieces, std::iter::empty())
            };
            let hosts = [host("brescia"), host("verona")];
            let felt = |side| Setting::new(board).felt(hosts.each_ref(), side, Morale(200)).0;
            [ATTACKER, DEFENDER].map(felt)
        })
    };
    assert_eq!([10, 8, 6, 4].map(shock), [[200, 200], [200, 200], [200, 165], [200, 110]]);
}

#[test]
fn a_great_army_that_refuses_battle_loses_standing() {
    let army = ["I Corps", "II Corps", "III Corps"].map(|it| corps(it, "verona", "infantry: 10"));
    let mut play = war(&ten("brescia"), &army.concat());
    play.order(FRANCE, "move france-1 verona").until(FRANCE, Question::Plan).dice(&[1]);
    play.order(FRANCE, "plan assault").order(AUSTRIA, "plan withdraw");
    assert_eq!([FRANCE, AUSTRIA].map(|it| play.standing(it)), [32, 21]);
}

#[test]
fn a_strong_garrison_makes_an_open_city_hard_to_breach() {
    let is_breached = |militia: u8| {
        let mut play =
            war(&ten("vienna"), &format!(r#"Garrisons(["vienna"], (militia: {militia}))"#));
        play.order(FRANCE, "pass").dice(&[1, 6, 1]);
        while !play.told("Vienna holds out") && !play.told("breaches the walls") {
            play.idle();
        }
        play.told("breaches the walls")
    };
    assert_eq!([5, 10].map(is_breached), [true, false]);
}
