//! Third-party battles and orders through the club's desk.

use bivouac::internals::report::umpire::{results, sheets};

use super::*;

#[test]
fn a_battle_has_a_sheet_for_each_side_and_its_result_comes_back_in_a_spreadsheet() {
    let mut play = facing("infantry=30").start();
    play.assail("france-1", lane(2)).at_table();
    let papers = sheets(&play.0, None);
    assert_eq!(papers.len(), 3);
    for wanted in ["Army leader", "Weather", "60 CEH", "by the west edge"] {
        assert_says(papers[0].text.clone(), wanted);
    }
    let fill = |line: &str| match line.split(',').nth(2) {
        Some("attacker" | "strategic") => format!("{line}Yes"),
        Some("austria-1") => line.replace("60,,", "60,14,"),
        _ => line.into(),
    };
    let form = papers[2].text.lines().map(fill).collect::<Vec<_>>().join("\n");
    let (battle, order) = play
        .read(|board| {
            results::read(board, &bivouac::internals::report::umpire::Spreadsheet::of_text(&form))
        })
        .unwrap();
    assert_eq!(play.attempt(Intervention::Result(battle, order), &[]), Ok(()));
    assert_eq!((play.ceh("austria-1"), play.frays()[0].method), (46, Method::Table));
    play.assert_in("france-1", lane(2));
}

#[test]
fn a_turns_battles_wait_in_the_queue_together_and_the_last_holds_up_play() {
    let army = facing("infantry=30").led(FRANCE, "soult", lane(4), "infantry=30").led(
        AUSTRIA,
        "hiller",
        lane(5),
        "infantry=30",
    );
    let mut play = army.start();
    play.assail("france-1", lane(2))
        .assail("france-2", lane(5))
        .at_table()
        .order(FRANCE, "adjourn");
    play.order(FRANCE, "table").order(AUSTRIA, "table").refusal(FRANCE, "adjourn");
    assert_eq!(sheets(&play.0, None).len(), 6);
    play.order(FRANCE, "result defender").order(FRANCE, "dice");
    assert_eq!((play.waiting(), play.frays().len()), (vec![BRITAIN.into()], 2));
}

#[test]
fn a_letter_plays_a_regimes_whole_turn() {
    let mut play = facing("militia=9").unled(FRANCE, "paris", "infantry=5").start();
    play.post(
        FRANCE,
        &format!("field\nII Corps to Orléans\nNey to {}\nbuild guards 2 Paris", lane(2)),
    );
    play.assert_in("france-2", "orleans");
    assert_eq!((play.waiting(), play.frays().len()), (vec![BRITAIN.into()], 1));
    assert_eq!(play.fact::<Coffers>(FRANCE).building.len(), 1);
}
