//! Going to any moment of a record, and playing on from it.

use bivouac::internals::engine::Player;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::*;

#[test]
fn seeking_in_any_order_gives_the_states_that_play_gave() {
    for Played { record, states } in &*GAMES {
        let (mut replay, mut states) = (Replay::new(record.clone()).unwrap(), states.clone());
        assert!(states.len() >= 5);
        states.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(1));
        for (position, digest) in states {
            replay.seek(position).unwrap();
            assert_eq!(replay.digest(), digest, "{} at {position}", record.header.scenario);
        }
    }
}

#[test]
fn playing_from_a_moment_takes_up_the_next_prompt_with_new_dice_and_leaves_the_record_alone() {
    for Played { record, states } in &*GAMES {
        let (before, (position, _)) = (record.to_bytes(), states[states.len() / 2]);
        let mut branch = scenario::branch(record, position - 1, 99).unwrap();
        let mut replay = Replay::new(record.clone()).unwrap();
        replay.seek(position).unwrap();
        let (view, then) = (branch.view(Viewer::Umpire), replay.board(Viewer::Umpire));
        assert!(
            view.board().all::<Location>().eq(then.all())
                && view.board().all::<Prompt>().eq(then.all())
        );
        assert_eq!((branch.record().len(), view.board().global::<Dice>().seed), (position + 1, 99));

        let until = Month::from(branch.calendar().date).plus(1);
        Table::default().play_on(&mut branch, 99, Some(until), |_| {}).unwrap();
        assert_eq!(
            at_end(&Record::from_bytes(&branch.record().to_bytes()).unwrap()).digest(),
            branch.digest()
        );
        assert_eq!(record.to_bytes(), before);
        for position in [0, usize::MAX] {
            assert!(scenario::branch(record, position, 1).unwrap().waiting().next().is_some());
        }
    }
}

#[test]
fn a_game_in_progress_is_seen_only_through_its_players_own_eyes() {
    let mut play = even_frontier().start(PRUSSIA, &[]);
    let (prussia, seats) = (play.seat(PRUSSIA), play.read(|board| board.ids::<Seat>().count()));
    let mut eyes = |players: &dyn Fn(bool) -> Player, seat| {
        let sides = play.read(|board| {
            board.all::<Seat>().map(|it| board.slug(it.1.side) == "empire").collect::<Vec<_>>()
        });
        play.0.set_players(sides.into_iter().map(players).collect());
        let eyes = play.read(|board| play.0.record().header.eyes(board, seat));
        (
            eyes.contains(&Viewer::Umpire),
            eyes.contains(&Viewer::Seat(play.seat(FRANCE))),
            eyes.contains(&Viewer::Seat(prussia)),
            eyes.len(),
        )
    };
    let rivals = |french| Player::Person(u8::from(french));
    assert_eq!(eyes(&rivals, None), (false, false, false, 1));
    assert_eq!(eyes(&rivals, Some(prussia)), (false, false, true, 6));
    assert_eq!(
        eyes(&|french| if french { Player::Person(0) } else { Player::default() }, None),
        (false, true, false, seats - 4)
    );
    assert_eq!(eyes(&|_| Player::default(), None), (true, true, true, seats + 2));
    let over = game("italy-1796");
    assert_eq!(over.header.eyes(at_end(over).board(Viewer::Public), None)[0], Viewer::Umpire);
}

#[test]
fn a_recap_begins_after_the_seats_last_order() {
    let mut play = even_frontier().start(PRUSSIA, &[]);
    let before = play.0.record().len();
    play.order(PRUSSIA, "march yorck alsace");
    let since = |seat| play.0.record().after_order_of(play.seat(seat)).unwrap();
    assert_eq!([since(PRUSSIA), since(FRANCE)], [before + 1, 0]);
}
