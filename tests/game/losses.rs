//! The two loss options.

use bivouac::internals::model::*;

use crate::support::*;

/// Ney's first unit defends Lorraine again and again, losing figures and taking an option each
/// time. Returns its figures and grade at the end.
fn after(first_unit: String, battles: &[(u32, &str)]) -> (u32, String) {
    let mut play = frontier(&[battalion()], &[first_unit, battalion()]).start(PRUSSIA, &[]);
    for (lost, option) in battles {
        play.attack().lay_table().order(PRUSSIA, &format!("result ney.1={lost}"));
        assert_eq!(
            play.question() == Some(Question::Losses),
            !option.is_empty(),
            "whether there is a choice"
        );
        if !option.is_empty() {
            play.order(FRANCE, &format!("{option} ney.1"));
        }
    }
    play.condition("ney", 1)
}

fn is(figures: u32, grade: &str) -> (u32, String) {
    (figures, grade.into())
}

#[test]
fn a_battalion_of_12_that_loses_1_3_4_6_or_9_returns_as_12_9_9_6_or_not_at_all() {
    let losses = [(1, ""), (3, "figures"), (4, "figures"), (6, "figures"), (9, "")];
    assert_eq!(losses.map(|loss| after(battalion(), &[loss]).0), [12, 9, 9, 6, 0]);
}

#[test]
fn the_second_option_keeps_the_figures_and_drops_a_grade_for_each_exact_third() {
    let veterans = || unit("Infantry", 12, "veteran", 10);
    let returns = [3, 4, 7, 8].map(|lost| after(veterans(), &[(lost, "morale")]));
    assert_eq!(returns, [is(12, "Veteran"), is(12, "Line"), is(12, "Line"), is(12, "Conscript")]);
}

#[test]
fn losses_count_from_original_strength_to_date() {
    assert_eq!(after(battalion(), &[(2, ""), (1, "figures")]), is(9, "Line"));
    assert_eq!(after(battalion(), &[(4, "figures"), (2, "figures")]), is(6, "Line"));
}

#[test]
fn three_quarters_lost_strikes_a_unit_off_under_either_option() {
    assert_eq!(after(battalion(), &[(8, "morale"), (1, "")]).0, 0);
    assert_eq!(after(battalion(), &[(8, "figures"), (1, "")]).0, 0);
}

#[test]
fn a_lost_figure_is_paid_for_once_when_the_commander_changes_option() {
    // Four figures cost a grade. Three more then cost one quarter, not two.
    assert_eq!(after(battalion(), &[(4, "morale"), (3, "figures")]), is(9, "Conscript"));
    // Three cost a quarter. Five more then cost one grade, not two.
    assert_eq!(after(battalion(), &[(3, "figures"), (5, "morale")]), is(9, "Conscript"));
}

#[test]
fn artillery_must_take_its_losses_in_figures() {
    assert_eq!(after(unit("Artillery", 4, "veteran", 10), &[(2, "")]), is(2, "Veteran"));
}

#[test]
fn cavalry_has_both_options() {
    assert_eq!(after(unit("Cavalry", 8, "line", 10), &[(3, "figures")]), is(6, "Line"));
    assert_eq!(after(unit("Cavalry", 8, "line", 10), &[(3, "morale")]), is(8, "Conscript"));
}

#[test]
fn a_unit_with_too_few_grades_left_must_take_the_figure_loss() {
    assert_eq!(after(unit("Infantry", 12, "militia", 10), &[(4, "")]), is(9, "Militia"));
    assert_eq!(after(unit("Infantry", 12, "conscript", 10), &[(8, "")]), is(6, "Conscript"));
}

#[test]
fn the_option_is_chosen_unit_by_unit_and_can_be_taken_back() {
    let mut play = even_frontier().start(PRUSSIA, &[]);
    play.attack()
        .lay_table()
        .order(PRUSSIA, "result ney.1=4 ney.2=4")
        .order(FRANCE, "figures ney.1");
    assert_eq!(
        play.refusal(FRANCE, "morale ney.1"),
        "Infantry (ney) has no loss for you to settle"
    );
    assert!(play.0.undo(play.seat(FRANCE)));
    play.order(FRANCE, "morale ney.1").order(FRANCE, "figures ney.2");
    assert_eq!(
        [play.condition("ney", 1), play.condition("ney", 2)],
        [is(12, "Conscript"), is(9, "Line")]
    );
}

#[test]
fn a_command_whose_last_unit_is_struck_off_leaves_the_map_even_in_victory() {
    let mut play = even_frontier().start(PRUSSIA, &[]);
    play.attack().lay_table().order(PRUSSIA, "result ney.1=9 ney.2=12");
    assert_eq!(play.place("ney"), None);
    play.assert_in("yorck", "rhineland");
}
