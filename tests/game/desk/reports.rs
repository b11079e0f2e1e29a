//! The page that each seat is sent, and the letters that its form writes.

use bivouac::internals::engine::Game;
use bivouac::internals::report::umpire::{self, letter};
use bivouac::internals::scenario::{Origin, shipped_ids};

use super::*;
use crate::land;

fn page(game: &Game, seat: SeatId) -> String {
    let papers = umpire::reports(game, Some(seat)).unwrap();
    papers.into_iter().find(|paper| paper.name.ends_with(".html")).unwrap().text
}

/// The values of an attribute, in the tags of one kind.
fn values(html: &str, tag: &str) -> Vec<String> {
    let tags = html.split(tag).skip(1).filter_map(|it| it.split('>').next());
    let value =
        |tag: &str| Some(tag.split("value=\"").nth(1)?.split('"').next()?.replace("&amp;", "&"));
    tags.filter_map(value).collect()
}

/// What a reader sees of it.
fn visible(page: &str) -> String {
    let body = page.split("<body>").nth(1).unwrap().split("<script>").next().unwrap();
    body.split('<').filter_map(|it| Some(it.split_once('>')?.1)).collect::<Vec<_>>().join("\n")
}

#[test]
fn in_every_campaign_each_entry_of_the_form_makes_an_order_that_is_understood() {
    for id in shipped_ids() {
        let play = land::begin(&Draft(Origin::Shipped(id.into()).read().unwrap()), 1, &[]);
        let seat = play.0.waiting().next().unwrap();
        let page = page(&play.0, seat);
        let mut letters = Vec::new();
        for row in page.split("<div class=\"row\">").skip(1) {
            let row = row.split("</div>").next().unwrap();
            let names = values(row, "<input").join(", ");
            let mut lists = row.split("<select").skip(1).map(|list| values(list, "<option"));
            let orders = lists.next().unwrap();
            let details: String = lists.filter_map(|list| list.last().cloned()).collect();
            let last = orders.last().unwrap();
            letters.extend(
                orders.iter().filter(|it| !it.is_empty()).take(4).map(|it| format!("{names}{it}")),
            );
            letters.extend(last.starts_with(" to ").then(|| format!("{names}{last}{details}")));
        }
        assert!(letters.len() > 2, "{id}");
        let envelope =
            |text: &String| letter::Envelope { text: text.clone(), ..Default::default() };
        let envelopes: Vec<_> = letters.iter().map(envelope).collect();
        let postage = letter::Postage { seat: Some(seat), again: false };
        let bag = letter::Mailbag::read(&play.0, &envelopes, postage);
        assert_eq!(bag.intervention().map(drop).map_err(in_words), Ok(()), "{id}");
        assert!(!bag.receipts().contains("passed over"), "{}", bag.receipts());

        let shown = visible(&page);
        let pieces = play.read(|board| {
            board.ids::<Piece>().map(|it| board.slug(it).to_owned()).collect::<Vec<_>>()
        });
        let raw = pieces.iter().find(|id| id.contains('-') && shown.contains(*id));
        assert_eq!(raw, None, "{id}");
        assert!(!page.contains("http") || !page.replace("http://www.w3.org", "").contains("http:"));
    }
}

#[test]
fn a_page_tells_of_the_whole_round_and_keeps_a_players_words_as_text() {
    let mut play = theatre().start(PRUSSIA, &[]);
    let round = play.0.calendar().round;
    play.post(PRUSSIA, "<script>alert(1)</script>\nYorck to Lorraine\nContest")
        .post(FRANCE, "Contest\nNo orders");
    while play.0.calendar().round == round {
        play.post(&play.waiting()[0], "No orders");
    }
    // A letter that is no answer to a report takes nothing out of it.
    play.post(PRUSSIA, "Dice");
    let page = page(&play.0, play.seat(PRUSSIA));
    for part in [
        "<svg",
        "battle of Lorraine",
        "Your goal",
        "Yorck marches to Lorraine",
        "&lt;script&gt;alert",
        "As now: contest",
    ] {
        assert!(page.contains(part), "no {part} in {}", visible(&page));
    }
    assert_eq!(page.matches("<script>").count(), 1);
}
