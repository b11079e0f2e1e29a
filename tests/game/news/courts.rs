//! Sounding out a court before making it an offer.

use bivouac::internals::ai::{Computer, Leaning, sound_out};
use bivouac::internals::engine::Level;

use super::*;
use crate::land::{begin, europe};

#[test]
fn a_court_answers_an_offer_of_alliance_as_it_was_said_to_be_likely_to() {
    let mut leanings = Vec::new();
    for court in ["prussia", "russia", "spain", "turkey"] {
        let mut play = begin(&europe(), 1, &[]);
        play.until(FRANCE, Question::Diplomacy);
        let act =
            Act::Offer(play.read(|board| board.find::<Power>(court).unwrap()), Deal::Alliance);
        let (leaning, _) = sound_out(play.view(FRANCE).seat_view().unwrap(), act).unwrap();
        play.order(FRANCE, &format!("offer {court} alliance")).until(court, Question::Consent);
        let advice = Computer::new(1).advise(play.view(court).seat_view().unwrap(), Level::General);
        assert_eq!(advice.order == Diplomacy::Accept.into(), leaning == Leaning::Yes, "{court}");
        leanings.push(leaning);
    }
    assert!(leanings.contains(&Leaning::Yes) && leanings.contains(&Leaning::No));
}
