//! A position and its prompt as plain text, for a terminal.

use super::forces::{blocks, factors, regimes};
use super::form::OrderForm;
use super::{
    battle, briefing, fog, hex_field, naval, notation, own_rules, prompts, stories, umpire, words,
};
use crate::engine::{Board, View};
use crate::model::{
    Aboard, Bearer, Berth, BlockBattle, Campaign, Commander, Dispositions, Dummy, FactorBattle,
    Fitness, Generalship, Headquarters, HexBattle, Leader, Owner, Piece, PieceId, Power, PowerId,
    Prompt, Province, Question, Regime, RegimeBattle, Reserve, SeaBattle, Seat, Side, TableBattle,
    Treasury,
};
use crate::report;
use crate::report::forces::vocabulary;
use crate::rules::hex_field::HexBoard;
use crate::rules::{diplomacy, gauges, victory};

pub fn position(view: &View) -> String {
    let board = view.board();
    let date = words::today(board);
    let mut lines =
        vec![format!("{}: {date}. {}", board.global::<Campaign>().name, words::turn(board))];
    for side in board.ids::<Side>() {
        let points = words::count(
            victory::side_score(board, side),
            if board.is_linked() { "banner" } else { "campaign point" },
        );
        lines.push(format!("\n{}: {points}", words::sentence(board.name(side))));
        for power in board.powers_of(side).filter(|_| !board.is_linked()) {
            let gauges = words::gauges(board, Bearer::Power, power);
            lines.extend(gauges.iter().map(|it| format!("  {}: {it}", board.name(power))));
            if board.has::<Regime>(power) {
                lines.extend(
                    regimes::summary(board, power)
                        .iter()
                        .map(|(what, how)| format!("  {what}: {how}")),
                );
                continue;
            }
            if let Some(Treasury(money)) = board.get(power) {
                let manpower = board.the::<Reserve>(power.nation()).manpower;
                lines.push(format!(
                    "  Money {money}, manpower {manpower}, standing {}",
                    factors::standing(board, power)
                ));
                let others = |related: &dyn Fn(PowerId) -> bool| {
                    words::list(
                        board.ids::<Power>().filter(|it| related(*it)).map(|it| board.name(it)),
                    )
                };
                let relations = [
                    ("At war with", others(&|it| board.are_enemies(power, it))),
                    ("Allied to", others(&|it| board.are_allies(power, it))),
                ];
                lines.extend(
                    relations
                        .iter()
                        .filter(|it| !it.1.is_empty())
                        .map(|(how, names)| format!("  {how} {names}")),
                );
                lines.extend(
                    report::diplomacy::wars::scores(board, power)
                        .iter()
                        .map(|it| format!("  {it}")),
                );
                lines.extend(
                    report::diplomacy::bonds(board, power).iter().map(|bond| format!("  {bond}")),
                );
                continue;
            }
            lines.extend(own_rules::relations(board, power).iter().map(|it| format!("  {it}")));
            let held = board.all::<Owner>().filter(|(_, owner)| owner.0 == power);
            lines.push(format!(
                "  {} holds {}",
                board.name(power),
                words::list(held.map(|(id, _)| board.name(id)))
            ));
        }
        for seat in board.seats_of(side) {
            let generalship = match vocabulary(board).has_generalship {
                true => format!(", generalship {}", board.the::<Generalship>(seat).0),
                false => String::new(),
            };
            lines.push(format!("  Seat {}: {}{generalship}", board.slug(seat), board.name(seat)));
            lines.extend(
                words::gauges(board, Bearer::Seat, seat).iter().map(|it| format!("    {it}")),
            );
            let hand = own_rules::hand(board, seat);
            lines.extend(hand.iter().map(|(name, text)| format!("    Card: {name}. {text}")));
            let is_own = |id: &PieceId| board.get::<Piece>(*id).is_some_and(|it| it.seat == seat);
            lines.extend(fog::on_map(board).into_iter().filter(is_own).map(|id| {
                let off = matches!(board.berth(id), Berth::Station(_));
                format!(
                    "    {} {} {}",
                    piece(board, id),
                    if off { "off" } else { "in" },
                    board.name(board.position(id))
                )
            }));
        }
    }
    for (place, line) in gauges_of_places(board).into_iter().enumerate() {
        lines.extend((place == 0).then(|| "\nPlaces whose gauges have moved".into()));
        lines.push(format!("  {line}"));
    }
    let in_play = words::list(own_rules::in_play(board));
    lines.extend((!in_play.is_empty()).then(|| format!("\nIn play: {in_play}")));
    for (place, (piece, sighting)) in fog::memories(board).into_iter().enumerate() {
        lines.extend((place == 0).then(|| "\nLast seen".into()));
        lines.push(format!("  {}", fog::memory(board, piece, sighting)));
    }
    if board.logistics().is_some() {
        lines.push("\nStores".into());
        for at in board.ids::<Province>() {
            lines.extend(
                blocks::stores(board, at)
                    .iter()
                    .map(|line| format!("  At {}, {line}", board.name(at))),
            );
        }
    }
    lines.extend(
        board
            .ids::<TableBattle>()
            .map(|id| format!("\nIn the queue: {}", umpire::queued(board, id))),
    );
    lines.extend(
        HexBoard::of(board).map(|field| format!("\n{}", hex_field::diagram::diagram(&field))),
    );
    format!("{}\n\n{}", lines.join("\n"), prompt(view))
}

/// A line for each place whose gauges have moved.
pub fn gauges_of_places(board: Board) -> Vec<String> {
    let of_a_place = |at| {
        let gauges = words::gauges(board, Bearer::Province, at).join(", ");
        let has_moved = gauges::all(board, Bearer::Province, at).any(|(it, now)| now != *it.start);
        has_moved.then(|| format!("{}: {gauges}", board.name(at)))
    };
    board.ids::<Province>().filter_map(of_a_place).collect()
}

/// What a piece has, as far as the viewer knows.
pub fn strength(board: Board, id: PieceId) -> String {
    match (board.get::<Commander>(id), board.figures(id)) {
        _ if board.has::<Fitness>(id) => regimes::condition(board, id),
        _ if board.has::<Headquarters>(id) => format!(
            "rating {}, {}",
            board.the::<Headquarters>(id).rating,
            blocks::strength(board, id)
        ),
        _ if board.get::<Leader>(id).is_some() => "leader".into(),
        (None, _) => factors::strength(board, id),
        (_, None) => fog::unknown_strength(board, &[id]),
        _ if board.has::<Dummy>(id) => format!("passing for {}", words::guise(board, id)),
        (_, Some(figures)) => words::troops(board, figures),
    }
}

fn piece(board: Board, id: PieceId) -> String {
    let strength = strength(board, id);
    let aboard = board
        .get::<Aboard>(id)
        .map_or(String::new(), |on| format!(" on board {},", board.slug(on.0)));
    let gauges: String = own_rules::notes(board, id)
        .iter()
        .map(|it| format!(" {},", words::uncapitalised(it)))
        .collect();
    format!("{:14} {}, {strength},{gauges}{aboard}", board.slug(id), words::piece(board, id))
}

/// The two armies and the ground, for a question that comes before the fighting.
pub fn battle_at_hand(board: Board, asked: Prompt) -> Option<String> {
    let before_fighting = !matches!(
        asked.question,
        Question::Losses | Question::Promotions | Question::MainArmy | Question::Reward
    );
    let battle = asked.battle().filter(|it| before_fighting && !board.has::<HexBattle>(*it))?;
    Some(match (board.get::<FactorBattle>(battle), board.get::<BlockBattle>(battle)) {
        (Some(fight), _) => battle::factors::briefing(board, fight),
        (_, Some(block_battle)) => battle::blocks::briefing(board, block_battle),
        _ if board.has::<RegimeBattle>(battle) => {
            battle::regimes::briefing(board, board.the(battle))
        }
        // Blocks are laid out only once both sides have declared.
        _ if board.ids::<Headquarters>().next().is_some() => return None,
        _ => briefing::briefing(board, battle).text(board),
    })
}

/// What happens next: the viewer's prompt with its answers, who is awaited, or how it ended.
pub fn prompt(view: &View) -> String {
    let board = view.board();
    if board.is_over() {
        let (who, how) = stories::ending(board, board.global());
        return format!("{who}. {how}.");
    }
    let Some((seat, asked)) = view.prompt() else {
        let waiting = words::list(board.ids::<Prompt>().map(|seat| board.slug(seat)));
        return if waiting.is_empty() {
            "No seat is waiting.".into()
        } else {
            format!("Waiting for {waiting}.")
        };
    };
    let mut lines = Vec::new();
    lines.extend(
        board.all::<SeaBattle>().map(|(_, battle)| naval::battle::briefing(board, battle) + "\n"),
    );
    let plans = diplomacy::plans(board, board.the::<Seat>(seat).power).iter();
    lines
        .extend(plans.map(|act| {
            format!("Planned: {}", report::diplomacy::notation::write_act(board, *act))
        }));
    let written = board.get::<Dispositions>(seat).map(|it| blocks::dispositions(board, it));
    lines.extend(written.iter().flatten().map(|line| format!("Written: {line}")));
    lines.extend(battle_at_hand(board, asked).map(|briefing| briefing + "\n"));
    lines.push(format!(
        "{} ({}): {}",
        board.name(seat),
        board.slug(seat),
        prompts::question(board, seat, asked)
    ));
    lines.extend(view.choices().iter().map(|order| {
        format!("  {:46} {}", notation::write(board, order), prompts::label(board, seat, order))
    }));
    if let Some(form) = OrderForm::for_prompt(board, seat, asked) {
        lines.push(format!("Or fill in: {}", form.usage));
        lines.extend(
            form.fields
                .iter()
                .map(|it| format!("  {:18} {} to {:<4} {}", it.name, it.min, it.max, it.label)),
        );
    }
    lines.join("\n")
}
