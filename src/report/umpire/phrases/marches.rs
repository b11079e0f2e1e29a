//! Orders to commands: who is meant, and whether they march, stay or carry baggage.

use super::wording::{AROUND_A_NAME, AS_IT_IS, GOING, STAYING, around_the_verb, split, trim};
use super::{LetterClause, Phrasebook};
use crate::model::{
    Battle, BlockOrder, Corps, Errand, Fleet, Leader, MarchManner, Order, PieceId, Post, Prompt,
    ProvinceId, Question, Stage, Stance,
};
use crate::report::{Misreading, notation, words};
use crate::rules::{leaders, marches, orders};

pub(super) const BAGGAGE: [&str; 5] = ["convoy", "baggage", "lp", "supplies", "logistics"];
const FALLING_BACK: [&str; 7] =
    ["withdraw", "withdraws", "retreat", "retreats", "retire", "retires", "back"];
const EVERYONE: [&str; 7] =
    ["all", "everyone", "everybody", "rest", "others", "other", "remaining"];
const ANY_COMMAND: [&str; 9] =
    ["the", "of", "corps", "commands", "units", "forces", "troops", "armies", "army"];

type Words<'a> = &'a [&'a str];

fn is_padding(word: &&&str) -> bool {
    AROUND_A_NAME.contains(word) || GOING.contains(word) || [",", "."].contains(word)
}

/// Whether words stand for all the commands that the letter does not name.
pub(super) fn is_everyone(words: Words) -> bool {
    let mut telling = words.iter().filter(|word| !is_padding(word) && !ANY_COMMAND.contains(word));
    telling.clone().next().is_some() && telling.all(|word| EVERYONE.contains(word))
}

impl Phrasebook<'_> {
    /// A name, with no more taken off either end than it needs: "Advance Guard will march".
    pub(super) fn command(&self, words: Words) -> Result<PieceId, Misreading> {
        let before = words.iter().take_while(is_padding).count();
        let after = words[before..].iter().rev().take_while(is_padding).count();
        let cuts = (0..=before).flat_map(|start| (0..=after).map(move |end| (start, end)));
        let mut names = cuts.map(|(start, end)| words[start..words.len() - end].join(" "));
        let bare = || self.pieces.find(&words[before..words.len() - after].join(" "));
        names.find_map(|name| self.pieces.get(&name)).map_or_else(bare, Ok)
    }

    /// `implied` are the pieces that are meant if none is named.
    fn company(&self, words: Words, implied: &[PieceId]) -> Result<Vec<PieceId>, Misreading> {
        let board = self.board;
        if is_everyone(words) {
            let marches = |it: &PieceId| {
                board.has::<Corps>(*it)
                    || board.lists(Stage::Marches)
                    || (board.lists(Stage::Move) && leaders::is_general(board, *it))
            };
            return Ok(self.own.iter().copied().filter(marches).collect());
        }
        let names = words.split(|word| [",", "and", "&", "+", "with"].contains(word));
        let names = names.filter(|name| !name.iter().all(|word| is_padding(&word)));
        let mut company = Vec::new();
        for name in names {
            let piece = self.command(name)?;
            company.extend((!company.contains(&piece)).then_some(piece));
        }
        match (company.is_empty(), implied.is_empty()) {
            (true, true) => Err(Misreading::Unnamed("command")),
            (true, false) => Ok(implied.into()),
            (false, _) => Ok(company),
        }
    }

    /// With all that goes along: a corps goes by its leader's name, and so does a whole army in 1796.
    fn following(&self, mut company: Vec<PieceId>, alone: bool) -> Vec<PieceId> {
        let board = self.board;
        if board.lists(Stage::Operations) {
            let posts = company.iter().filter_map(|it| board.get::<Post>(*it)).map(|it| it.0);
            company.extend(posts.filter(|it| !company.contains(it)).collect::<Vec<_>>());
        } else if let [leader] = company[..]
            && board.lists(Stage::Move)
            && leaders::is_general(board, leader)
            && !alone
        {
            let army = orders::army_at(board, board.power_of(leader), board.position(leader));
            company = if army.is_empty() { company } else { army };
        }
        company
    }

    /// Refuses a place where the letter says that commands stand, if they stand elsewhere.
    fn check_origin(&self, company: &[PieceId], place: Words) -> Result<(), Misreading> {
        let board = self.board;
        let said = self.places.find(&place.join(" "))?;
        match company.iter().any(|piece| board.position(*piece) == said) {
            true => Ok(()),
            false => Err(Misreading::Elsewhere {
                command: words::short(board, company[0]).into(),
                at: board.name(board.position(company[0])).into(),
                said: board.name(said).into(),
            }),
        }
    }

    /// Those who are named, and where they are said to be: "I Corps from Munich", "I Corps Munich".
    fn subject(&self, who: Words, implied: &[PieceId]) -> Result<Vec<PieceId>, Misreading> {
        let is_place = |words: Words| self.places.get(&words.join(" ")).is_some();
        self.company(who, implied).or_else(|cause| {
            let who = &who[..who.len() - who.iter().rev().take_while(is_padding).count()];
            let beside = || (1..who.len()).map(|at| who.split_at(at)).find(|it| is_place(it.1));
            let (who, from) = split(who, &["from", "at", "in"]).or_else(beside).ok_or(cause)?;
            let company = self.company(who, implied)?;
            self.check_origin(&company, from).map(|()| company)
        })
    }

    fn errand(&self, company: Vec<PieceId>, errand: Errand) -> LetterClause {
        let orders = match self.board.lists(Stage::Marches) {
            true => company.iter().map(|&hq| BlockOrder::write(hq, errand).into()).collect(),
            false => vec![Order::Pass],
        };
        LetterClause {
            orders,
            company: self.following(company.clone(), false),
            named: company,
            at: None,
        }
    }

    /// "Ney attacks D4", "Ney to D4, engage", "Ney halts". None if no word names a stance.
    pub(super) fn in_a_stance(
        &self,
        words: Words,
        implied: &[PieceId],
    ) -> Option<Result<LetterClause, Misreading>> {
        marches::table(self.board).stances.first()?;
        if let Ok(order) = notation::read(self.board, &words.join(" ")) {
            return Some(Ok(order.into()));
        }
        let named = |word: &str| {
            let stems = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")];
            stems.into_iter().flatten().find_map(|stem| marches::stance(self.board, stem))
        };
        let (place, row) =
            words.iter().enumerate().rev().find_map(|(place, word)| Some((place, named(word)?)))?;
        let (before, after) = (trim(&words[..place]), trim(&words[place + 1..]));
        let before =
            trim(before.strip_suffix(&["as"]).or(before.strip_suffix(&["and"])).unwrap_or(before));
        let link: Words = match row.marches {
            false => &["hold"],
            true if words.contains(&"to") => &[],
            true => &["to"],
        };
        let clause = self.to_commands(&[before, link, after].concat(), implied)?;
        Some(clause.map(|mut clause| {
            for order in &mut clause.orders {
                if let Order::Blocks(BlockOrder::Write { hq, manner, .. }) = order {
                    manner.stance = self.board.has::<Corps>(*hq).then(|| (*row.id).clone());
                }
            }
            clause
        }))
    }

    /// None if the words have no verb of marching or of staying.
    pub(super) fn to_commands(
        &self,
        words: Words,
        implied: &[PieceId],
    ) -> Option<Result<LetterClause, Misreading>> {
        let staying = words.iter().rposition(|word| STAYING.contains(word));
        let (who, clause) = match (words, around_the_verb(words), staying) {
            (
                [who @ .., "has" | "have", "no", "orders"]
                | [who @ .., "no", "orders"]
                | ["no", "orders", "for", who @ ..],
                ..,
            ) => (who, self.company(who, implied).map(|it| self.errand(it, Errand::NoOrders))),
            (_, Some((what, to)), _)
                if self.board.lists(Stage::WrittenOrders)
                    && what.iter().any(|word| BAGGAGE.contains(word)) =>
            {
                return Some(self.convoy(what, to));
            }
            (_, Some((who, to)), _) => (who, self.march(who, to, implied)),
            (_, _, Some(0)) if !words[1..].iter().all(|word| AS_IT_IS.contains(word)) => {
                (&words[1..], self.stay(&words[1..], &[], implied))
            }
            (_, _, Some(verb)) => {
                (&words[..verb], self.stay(&words[..verb], &words[verb + 1..], implied))
            }
            _ => return None,
        };
        Some(clause.map(|mut clause| {
            clause.named.retain(|_| !is_everyone(who));
            clause
        }))
    }

    /// "I Corps Ulm", as is left of "I Corps - Ulm" or "Move I Corps: Ulm".
    pub(super) fn without_a_verb(&self, words: Words) -> Option<LetterClause> {
        let words: Vec<_> = words.iter().flat_map(|word| word.split('-')).collect();
        let cuts = (1..words.len()).map(|place| words.split_at(place));
        let mut cuts = cuts.filter(|(who, to)| {
            who.last() != Some(&",") && to[0] != "," && self.places.get(&to.join(" ")).is_some()
        });
        // A command beside the place where it stands may be only the start of a row in a table.
        let goes =
            |clause: &LetterClause| clause.orders.iter().any(|it| it.destination().is_some());
        cuts.find_map(|(who, to)| self.march(who, to, &[]).ok().filter(goes))
    }

    fn stay(
        &self,
        who: Words,
        after: Words,
        implied: &[PieceId],
    ) -> Result<LetterClause, Misreading> {
        let company = self.subject(who, implied)?;
        let place = &after[after.iter().take_while(|word| AS_IT_IS.contains(word)).count()..];
        if !place.is_empty() {
            self.check_origin(&company, place)?;
        }
        Ok(self.errand(company, Errand::Hold))
    }

    fn convoy(&self, what: Words, to: Words) -> Result<LetterClause, Misreading> {
        let (to, from) = split(to, &["from"]).unwrap_or((to, what));
        let adds_nothing =
            [&BAGGAGE[..], &GOING, &["a", "an", "at", "in", "from", "point", "1", "one"]];
        let mut from = from.to_vec();
        from.retain(|word| !adds_nothing.iter().any(|list| list.contains(word)));
        let [from, to] = [&from, to].map(|name| self.places.find(&name.join(" ")));
        Ok(Order::from(BlockOrder::Convoy { from: from?, to: to? }).into())
    }

    /// The corps that the seat is being asked to fall back with, or whether to.
    fn hard_pressed(&self) -> Vec<PieceId> {
        let board = self.board;
        match board.get::<Prompt>(self.seat).map(|prompt| (prompt.question, prompt.subject)) {
            Some((Question::Retreat, Some(corps))) => vec![corps.into()],
            Some((Question::Stance, Some(battle))) => {
                let there = board.corps_in(board.the::<Battle>(battle.into()).province);
                there.filter(|corps| self.own.contains(corps)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// A march away from the enemy, as the answer to the question at hand.
    fn withdrawal(&self, company: &[PieceId], to: ProvinceId) -> LetterClause {
        let is_undeclared =
            self.board.get::<Prompt>(self.seat).is_some_and(|it| it.question == Question::Stance);
        let declaration = is_undeclared.then_some(Order::Declare(Stance::Withdraw));
        let roads = company.iter().map(|&corps| Order::Retreat { corps, to });
        LetterClause {
            orders: declaration.into_iter().chain(roads).collect(),
            ..LetterClause::default()
        }
    }

    fn march(
        &self,
        who: Words,
        rest: Words,
        implied: &[PieceId],
    ) -> Result<LetterClause, Misreading> {
        let board = self.board;
        let forced = who.contains(&"forced") || rest.contains(&"forced");
        let alone = who.contains(&"alone") || rest.contains(&"alone");
        let [who, rest] = [who, rest].map(|words| {
            let telling = words.iter().copied().filter(|word| !["forced", "alone"].contains(word));
            telling.collect::<Vec<_>>()
        });
        let (to, escort) = split(trim(&rest), &["with"]).unwrap_or((trim(&rest), &[]));
        let via = split(to, &["via", "through"]).filter(|_| board.lists(Stage::Marches));
        let (to, via) = via.unwrap_or((to, &[]));
        let (to, from) = split(to, &["from"]).unwrap_or((to, &[]));

        let pressed = self.hard_pressed();
        let mut company =
            self.subject(&who, if implied.is_empty() { &pressed } else { implied })?;
        let to = self.places.find(&to.join(" "))?;
        let via = via.split(|word| [",", "and", "then"].contains(word)).filter(|it| !it.is_empty());
        let via = via.map(|name| self.places.find(&name.join(" "))).collect::<Result<_, _>>()?;
        if !from.is_empty() {
            self.check_origin(&company, from)?;
        }
        let falls_back = who.iter().any(|word| FALLING_BACK.contains(word));
        if falls_back && company.iter().all(|corps| pressed.contains(corps)) {
            return Ok(self.withdrawal(&company, to));
        }
        if !escort.is_empty() {
            let escort = self.company(escort, &[])?;
            company
                .extend(escort.into_iter().filter(|it| !company.contains(it)).collect::<Vec<_>>());
        }
        if board.lists(Stage::Move) && company.iter().all(|piece| board.has::<Fleet>(*piece)) {
            let ids: Vec<_> = company.iter().map(|fleet| board.slug(*fleet)).collect();
            return notation::read(board, &format!("sail {} {}", ids.join(" "), board.slug(to)))
                .map(Into::into);
        }
        let named = company.clone();
        let company = self.following(company, alone);
        let orders = self.orders_to(&company, to, MarchManner { via, stance: None }, forced);
        Ok(LetterClause { orders, company, named, at: None })
    }

    fn orders_to(
        &self,
        company: &[PieceId],
        to: ProvinceId,
        manner: MarchManner,
        forced: bool,
    ) -> Vec<Order> {
        let board = self.board;
        let is_there = |piece: &PieceId| board.position(*piece) == to && manner.via.is_empty();
        if board.lists(Stage::Marches) {
            let write = |hq: &PieceId| match is_there(hq) {
                true => BlockOrder::write(*hq, Errand::Hold),
                false => {
                    BlockOrder::Write { hq: *hq, errand: Errand::Move(to), manner: manner.clone() }
                }
            };
            return company.iter().map(write).map(Order::from).collect();
        }
        if !board.lists(Stage::CommandCards) {
            let forced = forced && board.lists(Stage::Move);
            let mut armies = company.to_vec();
            armies.sort_by_key(|piece| board.place(*piece));
            let mut armies: Vec<_> =
                armies.chunk_by(|one, other| board.place(*one) == board.place(*other)).collect();
            if armies.len() > 1 {
                armies.retain(|army| !is_there(&army[0]));
            }
            return armies
                .into_iter()
                .map(|army| Order::Move { pieces: army.into(), to, forced })
                .collect();
        }
        let (mut leaders, mut corps): (Vec<_>, Vec<_>) =
            company.iter().partition(|it| board.has::<Leader>(**it));
        corps.retain(|corps| !is_there(corps));
        // A leader goes with a corps where he stands, or else rides up to the first that has none.
        let mut escorts = vec![None; corps.len()];
        for must_be_there in [true, false] {
            for (corps, escort) in corps.iter().zip(&mut escorts).filter(|it| it.1.is_none()) {
                let fits = |it: &PieceId| !must_be_there || board.place(*it) == board.place(*corps);
                *escort = leaders.iter().position(fits).map(|place| leaders.remove(place));
            }
        }
        let marches =
            corps.into_iter().zip(escorts).map(|(corps, with)| Order::March { corps, to, with });
        leaders.retain(|leader| !is_there(leader));
        let rides = leaders.into_iter().map(|leader| Order::Ride { leader, to });
        let orders: Vec<_> = marches.chain(rides).collect();
        if orders.is_empty() { vec![Order::Pass] } else { orders }
    }
}
