//! What is read from a record: news, steps, charts and careers.

use bivouac::internals::report::history::{
    NewsLine, Reader, Statistic, StepSize, TimelineMark, Topic, Weight,
};

use super::*;

fn last(history: &History, board: Board, measure: Statistic, name: &str) -> Option<f64> {
    *history.series(board, measure).iter().find(|it| it.name == name)?.values.last()?
}

#[test]
fn a_history_that_is_read_in_stretches_of_a_growing_record_is_the_same() {
    let record = game("europe-1796");
    let early = scenario::branch(record, 3000, record.header.seed).unwrap();
    let (mut reader, mut history) =
        (Reader::new(early.record().clone(), Viewer::Umpire, 0).unwrap(), History::default());
    history.append(reader.read(2999).unwrap());
    reader.extend(record.clone()).unwrap();
    while !reader.is_done() {
        history.append(reader.read(777).unwrap());
    }
    let digest = |it: &History| {
        let lines: Vec<_> =
            it.lines.iter().map(|line| (line.position, line.story.clone())).collect();
        let legs: Vec<Vec<_>> = it.careers.iter().map(|career| career.legs().collect()).collect();
        (lines, legs, it.samples.iter().map(|sample| sample.position).collect::<Vec<_>>())
    };
    assert!(digest(&history) == digest(&whole(record, Viewer::Umpire)));
}

#[test]
fn steps_go_by_event_stage_and_turn_and_come_back_the_same_way() {
    for Played { record, .. } in &*GAMES {
        let history = whole(record, Viewer::Umpire);
        let stops = [StepSize::Event, StepSize::Stage, StepSize::Turn].map(|pace| {
            let walk = |from, onward| {
                std::iter::successors(Some(from), |at| {
                    Some(history.step(*at, pace, onward)).filter(|it| it != at)
                })
                .collect::<Vec<_>>()
            };
            let (there, back) = (walk(0, true), walk(record.len(), false));
            assert!(there.iter().eq(back.iter().rev()));
            there.len()
        });
        assert!(stops[0] > stops[1] && stops[1] > stops[2], "{stops:?}");
        assert_eq!(
            stops[2],
            usize::from(at_end(record).board(Viewer::Public).global::<Calendar>().turn) + 1
        );
        assert!(
            (0..=record.len())
                .step_by(97)
                .all(|position| history.position_at(history.time_at(position)) == position)
        );
    }
}

#[test]
fn wars_battles_and_treaties_are_marked_and_the_log_is_searched_without_regard_to_accents() {
    let history = whole(game("europe-1796"), Viewer::Public);
    for (mark, kind) in [
        (TimelineMark::Battle, "battle"),
        (TimelineMark::Treaty, "peace"),
        (TimelineMark::War, "war_declared"),
    ] {
        let line = history
            .lines
            .iter()
            .find(|line| line.mark == Some(mark) && line.story.kind == kind)
            .unwrap();
        assert_eq!(
            (line.weight, line.battle.is_some()),
            (Weight::Great, mark == TimelineMark::Battle)
        );
        assert_eq!(
            line.topic,
            if mark == TimelineMark::Battle { Topic::Battles } else { Topic::Politics }
        );
    }
    let history = whole(game("france-1813"), Viewer::Public);
    let found = |words| history.lines.iter().filter(|line| NewsLine::search(words)(line)).count();
    assert!(found("Blücher rides") > 0 && found("Blücher rides") < found("rides"));
    assert_eq!(found(" RIDES blucher"), found("Blücher rides"));
}

#[test]
fn the_charts_agree_with_the_position_and_the_losses_with_the_news() {
    for record in ["italy-1796", "europe-1796"].map(game) {
        let (history, replay) = (whole(record, Viewer::Umpire), at_end(record));
        let board = replay.board(Viewer::Umpire);
        let (mut hunger, mut battle) = (0, 0);
        for news in record.dispatches(0..record.len(), Viewer::Umpire).unwrap() {
            match news.what {
                Happening::Foraged { lost, .. } => hunger += lost.total().0,
                Happening::Fought(fight) => {
                    battle += fight.parties.iter().map(|it| it.fortunes.lost.0).sum::<u32>()
                }
                Happening::Siege { result: SiegeResult::Sortie, .. } => battle += 1,
                _ => {}
            }
        }
        let lost =
            ["Hunger", "Battle"].map(|cause| last(&history, board, Statistic::Losses(None), cause));
        assert_eq!(lost, [hunger, battle].map(|it| Some(it.into())));
        let france = board.find::<Power>("france").unwrap();
        let army: u32 = board
            .owned::<Troops>(france)
            .map(|it| board.troops(it.0))
            .map(|it| it.total().0 - it.ship.0 - it.hulk.0)
            .sum();
        let held = board.all::<Owner>().filter(|it| it.1.0 == france).count() as f64;
        let charted = [Statistic::Strength, Statistic::Territory, Statistic::Money]
            .map(|it| last(&history, board, it, "France"));
        assert_eq!(charted, [army.into(), held, board.the::<Treasury>(france).0.into()].map(Some));
    }
}

#[test]
fn a_seats_history_has_no_strength_that_was_hidden_from_it() {
    let (record, replay) = (game("italy-1796"), at_end(game("italy-1796")));
    let board = replay.board(Viewer::Public);
    let history = whole(record, seat(board, "austria"));
    let charted: Vec<_> =
        history.series(board, Statistic::Strength).into_iter().map(|it| it.name).collect();
    assert_eq!(charted, ["Austria"]);
    assert!(history.careers.iter().all(|it| it.name != "Masséna’s Corps"));
    let first_march = |history: &History| {
        history
            .careers
            .iter()
            .find(|it| it.name == "Bonaparte")
            .unwrap()
            .legs()
            .next()
            .unwrap()
            .strength
    };
    assert_eq!(
        [first_march(&history).is_some(), first_march(&whole(record, Viewer::Umpire)).is_some()],
        [false, true]
    );
}

#[test]
fn a_career_follows_each_step_of_a_march_with_the_strength_that_made_it() {
    let mut play = crate::land::war(
        r#"Leader("napoleon", "turin"), Corps("I Corps", "turin", (infantry: 9)), Corps("II Corps", "brescia", (infantry: 4))"#,
        "",
    );
    play.order("france", "move france-1 napoleon brescia");
    let history = whole(play.0.record(), Viewer::Umpire);
    for name in ["Napoleon", "I Corps"] {
        let career = history.careers.iter().find(|it| it.name == name).unwrap();
        let legs: Vec<_> = career.legs().collect();
        let ends = play.read(|board| {
            [legs[0].from, legs[legs.len() - 1].to].map(|at| board.slug(at).to_owned())
        });
        assert_eq!(ends, ["turin", "brescia"]);
        assert!(legs.len() > 1 && legs.iter().all(|leg| leg.strength == Some(9)), "{legs:?}");
        assert_eq!(career.breadth(&legs[0], 13.0), if name == "Napoleon" { 9.0 } else { 13.0 });
    }
}
