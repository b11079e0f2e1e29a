//! The short campaign for Mantua.

use super::*;

fn italy() -> Draft {
    Draft(Origin::Shipped("italy-1796".into()).read().unwrap())
}

/// Mantua has fallen, and France has garrisons in these towns.
fn outcome(garrisons: &str) -> (String, String) {
    let draft = italy().edit(
        "armies.ron",
        r#"Besieged("Canto d’Irles’s Corps", "mantua""#,
        r#"Corps("Canto d’Irles’s Corps", "graz""#,
    );
    let draft = draft.edit("armies.ron", r#"but: ["salzburg"]"#, r#"but: ["salzburg", "trent"]"#);
    let mut play = begin(
        &draft.edit("armies.ron", r#"["turin", "#, &format!(r#"[{garrisons} "turin", "#)),
        1,
        &[],
    );
    while play.question().is_some() {
        play.idle();
    }
    (
        play.read(|board| {
            bivouac::internals::report::json::winners(board)[0].as_str().unwrap().into()
        }),
        Month::from(play.0.calendar().date).into(),
    )
}

#[test]
fn france_wins_at_once_with_all_four_towns_and_in_april_with_three_or_else_austria_does() {
    assert_eq!(outcome(r#""verona", "trent","#), (FRANCE.into(), "1796-07".into()));
    assert_eq!(outcome(r#""verona","#), (FRANCE.into(), "1797-04".into()));
    assert_eq!(outcome(""), (AUSTRIA.into(), "1797-04".into()));
}

#[test]
fn only_the_theatre_is_in_play() {
    let mut play = begin(&italy(), 1, &[]);
    assert!(
        play.refusal(AUSTRIA, "move austria-1 braunau")
            .starts_with("there is no province \"braunau\"")
    );
    assert_eq!(play.read(|board| board.ids::<Seat>().count()), 2);
}

#[test]
fn in_december_cavalry_would_come_after_the_end_and_infantry_would_not() {
    use bivouac::internals::rules::economy;
    let mut play = begin(&italy(), 1, &[]);
    let kinds = [TroopType::Infantry, TroopType::Cavalry].map(Purchase::Troops);
    let in_time =
        |play: &Play| play.read(|board| kinds.map(|it| economy::comes_in_time(board, it)));
    assert_eq!(in_time(&play), [true, true]);
    assert_eq!(in_time(play.at_start_of("1796-12")), [true, false]);
}
