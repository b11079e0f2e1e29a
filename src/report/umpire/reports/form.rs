//! The form in a report that writes a letter. Each row makes one line, from the words of its ticked
//! names and then those of its lists, so the script knows nothing of the game.

use maud::{Markup, html};

use super::{Report, page};
use crate::engine::Board;
use crate::model::{
    ATTACKER, BlockOrder, Corps, DEFENDER, Errand, Fleet, FollowUp, HomeOf, Leader, MarchManner,
    Method, Order, PieceId, Post, Prompt, Province, Question, SeaOrder, Seat, SeatId, Stage,
    StanceRow, Switch,
};
use crate::report::umpire::letter::meaning::{Interpreter, topic};
use crate::report::umpire::phrases::{Phrasebook, standing};
use crate::report::words::{self, sentence};
use crate::report::{naval, own_rules, position, prompts};
use crate::rules::fog::couriers;
use crate::rules::supply::{self, stores};
use crate::rules::triggers::offers;
use crate::rules::umpire::{self, vetting};
use crate::rules::{self, marches, powers};

/// How many convoys can be written from one place, and how many other orders from a prompt's list.
const MOST_ROWS: usize = 3;

/// What a list shows, and the words that it adds to its line.
struct Entry {
    label: String,
    words: String,
    /// The row's other lists apply.
    is_march: bool,
}

fn entry(label: impl Into<String>, words: impl Into<String>) -> Entry {
    Entry { label: label.into(), words: words.into(), is_march: false }
}

fn list(name: &str, entries: impl IntoIterator<Item = Entry>) -> Markup {
    html! {
        select aria-label=(name) {
            @for entry in entries { option value=(entry.words) data-march[entry.is_march] { (entry.label) } }
        }
    }
}

/// A list that adds to a march, if there is anything to add.
fn detail(name: &str, unchosen: &str, entries: Vec<Entry>) -> Markup {
    html! { @if !entries.is_empty() { (list(name, [entry(unchosen, "")].into_iter().chain(entries))) } }
}

/// A row with one list, whose first entry writes nothing.
fn choice(title: &str, unchosen: &str, entries: impl IntoIterator<Item = Entry>) -> Markup {
    html! { div.row { b { (title) } (list(title, [entry(unchosen, "")].into_iter().chain(entries))) } }
}

struct Form<'w> {
    board: Board<'w>,
    seat: SeatId,
    book: Phrasebook<'w>,
}

/// What a seat is being asked, unless it is for its moves.
pub(super) fn question(board: Board, seat: SeatId) -> Option<Prompt> {
    let asked = board.get::<Prompt>(seat).copied();
    asked.filter(|it| FollowUp::of_question(it.question).is_some() || it.question.is_tactical())
}

pub(super) fn write(report: &Report) -> Markup {
    let (board, seat) = (report.board(), report.seat);
    let form = Form { board, seat, book: Phrasebook::new(board, seat) };
    let asked = board.get::<Prompt>(seat).copied();
    let question = question(board, seat);
    let owes_moves = !umpire::has_written(board, seat)
        && !vetting::are_marches_over(board)
        && !board.is_linked();
    let opening = format!("Seat: {}\nReport: {}", board.name(seat), board.round().0);
    html! {
        noscript { p.alarm { "This form needs a browser. Open the file in one, or write your orders in an email, one to a line." } }
        form data-opening=(opening) data-silence=[owes_moves.then_some("No orders")] data-file=(board.slug(seat))
            data-subject={ "Orders from " (board.name(seat)) } {
            @if let Some(prompt) = question { (form.question(prompt, &report.view.choices())) }
            @if owes_moves {
                h3 { "Marches" }
                (form.marches())
                (form.fleets())
                (form.convoys())
                (form.builds())
                (form.others(asked.filter(|_| question.is_none()).map_or(Vec::new(), |_| report.view.choices())))
            } @else if question.is_none() {
                p { "Nothing is asked of you now. You may still change your standing orders." }
            }
            @for ally in couriers::correspondents(board, seat).filter(|_| owes_moves) {
                label.row { b { "By courier to " (board.name(ally)) } input type="text" data-before={ "Send to " (board.name(ally)) ": " }; }
            }
            h3 { "Standing orders" }
            p.aside { "They last until you change them. The map waits for you only where you ask to be asked." }
            (form.standing_orders())
            label.row { b { "Any other orders, one to a line" } textarea data-before="" rows="2" {} }
        }
        h3 { "Send this to the umpire" }
        textarea #written readonly rows="8" aria-label="Your letter" {}
        div.buttons {
            a #mail .button.gold href="mailto:" { "Open in mail" }
            button #copy type="button" { "Copy" }
            a #save .button href="#letter" { "Save" }
        }
    }
}

impl Form<'_> {
    fn entry_for(&self, order: &Order, label: String) -> Entry {
        entry(label, self.book.line_for(order))
    }

    fn question(&self, prompt: Prompt, choices: &[Order]) -> Markup {
        use Question::*;
        let takes_several = matches!(
            prompt.question,
            Losses | Promotions | Works | Guns | Recruit | Builds | Reinforce | Arrears | Terms
        );
        let briefing = position::battle_at_hand(self.board, prompt);
        // Its lines of units, which begin with their ids, are for the table.
        let briefing = briefing
            .iter()
            .flat_map(|text| text.lines())
            .filter(|line| !line.starts_with("      "));
        html! {
            div.alarm { b { (prompts::question(self.board, self.seat, prompt)) } @for line in briefing { p { (line) } } }
            @for order in choices {
                label.tick {
                    input type=(if takes_several { "checkbox" } else { "radio" }) name="answer" value=(self.book.line_for(order));
                    (prompts::label(self.board, self.seat, order))
                }
            }
        }
    }

    /// A row for each command, or in 1796 for each army.
    fn marches(&self) -> Markup {
        let board = self.board;
        let mut own = page::pieces(board, self.seat);
        let by_armies = board.lists(Stage::Move);
        own.retain(|piece| match by_armies {
            true => board.has::<Corps>(*piece) || rules::leaders::is_general(board, *piece),
            false => !board.has::<Post>(*piece),
        });
        let armies =
            own.chunk_by(|one, other| by_armies && board.place(*one) == board.place(*other));
        html! { @for army in armies { (self.march(army)) } }
    }

    fn march(&self, army: &[PieceId]) -> Markup {
        let board = self.board;
        let first = army[0];
        let at = board.name(board.position(first));
        let is_written = board.lists(Stage::Marches);
        let side = board.side_of(first);
        let mut reach = vetting::reach(board, army);
        reach.sort_by_key(|(to, forced)| (*forced, board.name(*to)));
        let going = reach.iter().map(|&(to, forced)| {
            let enemy = if board.has_enemy_of(side, to) { " (enemy there)" } else { "" };
            let [how, word] = if forced { ["Forced march to", ", forced"] } else { ["To", ""] };
            let words = format!(" to {}{word}", self.book.place_name(to));
            Entry { is_march: true, ..entry(format!("{how} {}{enemy}", board.name(to)), words) }
        });
        let as_before = (is_written && marches::keeps_orders(board, first))
            .then(|| entry("Carry on as ordered", ""));
        let stay = entry(format!("{} {at}", if is_written { "Hold" } else { "Stay at" }), " holds");
        let stances =
            |errand| marches::stances_for(board, first, errand).filter(move |_| is_written).skip(1);
        let is_allowed = |row: &&StanceRow| {
            let manner = MarchManner { via: Vec::new(), stance: Some((*row.id).clone()) };
            let order = BlockOrder::Write { hq: first, errand: Errand::Hold, manner }.into();
            vetting::check(board, self.seat, &order, &[]).is_ok()
        };
        let standing_still = stances(Errand::Hold).filter(is_allowed);
        let standing_still =
            standing_still.map(|row| entry(sentence(&row.name), format!(" {}", *row.id)));
        let idle = is_written.then(|| entry("No orders: fall back if attacked", " has no orders"));
        let orders =
            as_before.into_iter().chain([stay]).chain(standing_still).chain(idle).chain(going);

        let manners = stances(Errand::Move(board.position(first)));
        let manners: Vec<_> =
            manners.map(|row| entry(sentence(&row.name), format!(", {}", *row.id))).collect();
        let escorts: Vec<_> = self
            .escorts(first)
            .into_iter()
            .map(|leader| {
                entry(
                    format!("With {}", board.name(leader)),
                    format!(" with {}", self.book.name_of(leader)),
                )
            })
            .collect();
        let otherwise = if is_written { ", else hold" } else { "" };
        let conditions = [
            entry("Whatever is there", ""),
            entry("Only if stronger", format!(" if stronger{otherwise}")),
            entry("Only if no enemy is there", format!(" if clear{otherwise}")),
        ];
        let name = self.book.name_of(first);
        html! {
            div.row {
                @if let [_] = army {
                    b { (sentence(&words::piece(board, first))) span.aside { " at " (at) } }
                    input type="checkbox" checked hidden value=(name) data-name data-rider[board.has::<Leader>(first)];
                } @else {
                    b { "The army at " (at) }
                    @for &piece in army {
                        label.tick {
                            input type="checkbox" checked value=(self.book.name_of(piece)) data-name data-leader[board.has::<Leader>(piece)];
                            (sentence(&words::piece(board, piece)))
                        }
                    }
                }
                (list(&format!("Orders for {name}"), orders))
                (detail(&format!("Leader with {name}"), "With no leader", escorts))
                (detail(&format!("Stance of {name}"), "In the usual stance", manners))
                @if army.iter().any(|piece| board.has::<Corps>(*piece)) {
                    (list(&format!("Condition for {name}"), conditions))
                }
            }
        }
    }

    /// The leaders who could march with a corps on its card.
    fn escorts(&self, corps: PieceId) -> Vec<PieceId> {
        let board = self.board;
        if !board.lists(Stage::CommandCards) || !board.has::<Corps>(corps) {
            return Vec::new();
        }
        let Some(&(to, _)) = vetting::reach(board, &[corps]).first() else { return Vec::new() };
        let can_join = |leader: &PieceId| {
            let order = Order::March { corps, to, with: Some(*leader) };
            board.has::<Leader>(*leader) && vetting::check(board, self.seat, &order, &[]).is_ok()
        };
        page::pieces(board, self.seat).into_iter().filter(can_join).collect()
    }

    fn fleets(&self) -> Markup {
        let board = self.board;
        let power = board.the::<Seat>(self.seat).power;
        let fleets = board.owned::<Fleet>(power).filter(|_| board.sea_tables().is_some());
        html! { @for (fleet, _) in fleets { (self.fleet(fleet)) } }
    }

    fn fleet(&self, fleet: PieceId) -> Markup {
        let board = self.board;
        let courses = rules::naval::courses(board, &[fleet]);
        let mut berths: Vec<_> = courses.iter().filter_map(|it| it.last().copied()).collect();
        berths.sort_by_key(|berth| board.name(berth.province()));
        let sail = |to| {
            let order = SeaOrder::Sail { fleets: vec![fleet], to, attack: false };
            self.entry_for(&order.into(), format!("To {}", naval::berth(board, to)))
        };
        let stay = format!("Stay {}", naval::lying(board, board.berth(fleet)));
        choice(&sentence(&words::piece(board, fleet)), &stay, berths.into_iter().map(sail))
    }

    fn convoys(&self) -> Markup {
        let board = self.board;
        let power = board.the::<Seat>(self.seat).power;
        let mut rows = Vec::new();
        for from in board.ids::<Province>().filter(|_| board.is_due(Stage::Convoys)) {
            let stock = stores::stock(board, power, from);
            let is_open = |to: &_| marches::convoy_flaw(board, power, &[], (from, *to)).is_none();
            for _ in 0..usize::from(stock.points + stock.booty).min(MOST_ROWS) {
                let roads = supply::convoy_reach(board, power, from)
                    .into_iter()
                    .filter(is_open)
                    .map(|to| {
                        let [start, end] = [from, to].map(|at| self.book.place_name(at));
                        entry(
                            format!("To {}", board.name(to)),
                            format!("Convoy from {start} to {end}"),
                        )
                    });
                rows.push(choice(
                    &format!("A logistics point at {}", board.name(from)),
                    "Stays",
                    roads,
                ));
            }
        }
        html! { @if !rows.is_empty() { h3 { "Baggage" } @for row in rows { (row) } } }
    }

    fn builds(&self) -> Markup {
        let board = self.board;
        let power = board.the::<Seat>(self.seat).power;
        if !board.is_due(Stage::Recruiting) {
            return html! {};
        }
        let homes = || board.all::<HomeOf>().filter(|(_, of)| of.0 == power).map(|(at, _)| at);
        let corps = || {
            let kinds = (0..).zip(&board.blocks().corps);
            kinds.flat_map(|(corps, row)| {
                homes().map(move |at| {
                    self.entry_for(
                        &BlockOrder::Raise { corps, at }.into(),
                        sentence(&format!("{} at {}", *row.name, board.name(at))),
                    )
                })
            })
        };
        let points = || {
            homes().map(|at| {
                self.entry_for(&BlockOrder::Stock(at).into(), format!("At {}", board.name(at)))
            })
        };
        html! {
            h3 { "Builds" }
            p.aside { "They come after the marches, one of each for every build town that you then hold." }
            @for _ in 0..powers::income(board, power).0.max(1) {
                (choice("A new corps", "As the staff sees fit", corps()))
                (choice("A logistics point", "As the staff sees fit", points()))
            }
        }
    }

    /// The scenario's offers, and whatever else the seat's prompt lists that has no row of its own.
    fn others(&self, mut choices: Vec<Order>) -> Markup {
        let board = self.board;
        choices.retain(|order| {
            order.destination().is_none()
                && !matches!(
                    order,
                    Order::Pass
                        | Order::Invoke(_)
                        | Order::InvokeFor(..)
                        | Order::Blocks(BlockOrder::Write { .. })
                        | Order::Sea(SeaOrder::Sail { .. })
                )
        });
        let offers = offers::all(board, self.seat);
        let offered = offers.iter().map(|offer| (own_rules::offer(board, offer), offer.order()));
        let listed =
            choices.into_iter().map(|order| (prompts::label(board, self.seat, &order), order));
        let all: Vec<_> = offered
            .chain(listed)
            .map(|(label, order)| (label, self.book.line_for(&order)))
            .collect();
        html! {
            @if !all.is_empty() { h3 { "Other orders" } }
            @for _ in 0..all.len().min(MOST_ROWS) {
                (choice("Also", "Nothing", all.iter().map(|(label, line)| entry(label, line))))
            }
        }
    }

    fn standing_orders(&self) -> Markup {
        let board = self.board;
        let interpreter = Interpreter { board, seat: self.seat, book: &self.book };
        let row = |kind| {
            let name = standing::names(kind)[0];
            let mut entries = self.policies(kind);
            entries.push(entry("Ask me", format!("Ask me about {name}")));
            entries.push(entry("Leave it to the staff", format!("Leave {name} to the staff")));
            let now = format!("As now: {}", words::uncapitalised(&interpreter.standing(kind)));
            choice(&sentence(topic(kind)), &now, entries)
        };
        let kinds = FollowUp::ALL.into_iter().filter(|kind| umpire::arises(board, *kind));
        html! { @for kind in kinds { (row(kind)) } }
    }

    /// The answers that can be given in advance to a kind of question.
    fn policies(&self, kind: FollowUp) -> Vec<Entry> {
        let board = self.board;
        let always = |label: &str, line: &str| entry(label, format!("Always {line}"));
        match kind {
            FollowUp::Contact if !board.lists(Stage::Marches) => vec![
                always("Contest", "contest"),
                always("Contest if stronger, else withdraw", "contest if stronger, else withdraw"),
                always("Withdraw", "withdraw"),
            ],
            FollowUp::Method => {
                let methods = [
                    (Method::Dice, !board.is_linked()),
                    (Method::Table, board.is_on(Switch::TableBattles)),
                ];
                let offered = methods.into_iter().filter(|it| it.1).map(|it| it.0);
                offered.map(|it| always(&sentence(words::method(it)), it.word())).collect()
            }
            FollowUp::Ground => {
                let fields = board.fields().iter();
                fields
                    .map(|it| {
                        always(&format!("Defend on: {}", *it.name), &format!("field {}", *it.id))
                    })
                    .collect()
            }
            FollowUp::Plans => {
                let plans = [ATTACKER, DEFENDER]
                    .into_iter()
                    .flat_map(|side| board.land().battle.plans(side).iter());
                plans.map(|it| always(&sentence(&it.name), &format!("plan {}", *it.id))).collect()
            }
            FollowUp::Losses => ["figures", "morale"]
                .map(|it| entry(format!("In {it}"), format!("Take losses in {it}")))
                .into(),
            _ => Vec::new(),
        }
    }
}
