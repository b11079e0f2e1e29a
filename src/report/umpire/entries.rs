//! Forces line by line, however a campaign counts, for sheets, spreadsheets and forms.

use crate::engine::Board;
use crate::model::{
    ATTACKER, Battle, BattleId, Block, BlockBattle, Blocks, ClubRules, Complement, DEFENDER,
    FactorBattle, Factors, Figures, Fleet, Muster, PieceId, Quality, SeatId, SideId, TableBattle,
    TroopType, UnitId,
};
use crate::report::forces::{blocks, factors, vocabulary};
use crate::report::orders::written;
use crate::report::{Misreading, briefing, notation, words};
use crate::rules::forces::{TroopKind, ratings};
use crate::rules::{battle, forces, umpire};

/// A unit, or all of a piece's factors or blocks of one type.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub piece: PieceId,
    pub item: TroopKind,
    pub id: String,
    pub name: String,
    pub kind: String,
    /// Empty for factors.
    pub grade: String,
    pub ace: Option<u32>,
    /// In figures, factors or blocks.
    pub count: u32,
}

impl Entry {
    /// What it is called on the table, and how many of those there are.
    pub fn on_table(&self, board: Board) -> (String, u32) {
        let (club, TroopKind::Troops(kind)) = (board.global::<ClubRules>(), self.item) else {
            return (self.name.clone(), self.count);
        };
        let units = club
            .scale(kind)
            .map_or(format!("factors of {}", self.name), |row| row.units.to_string());
        (units, club.units_in(kind, Factors(self.count)))
    }
}

/// Empty where the viewer may not know.
pub fn entries(board: Board, piece: PieceId) -> Vec<Entry> {
    let entry = |item, id: String, name: String, count| Entry {
        piece,
        item,
        id: format!("{}.{id}", board.slug(piece)),
        kind: name.clone(),
        name,
        grade: String::new(),
        ace: None,
        count,
    };
    let units = board.units(piece).map(|unit| Entry {
        id: notation::unit(board, unit.id),
        kind: unit.muster.arm.word().into(),
        grade: board.tables().grade_name(unit.now.grade).into(),
        ace: Some(ratings::ace(board.tables(), &unit)),
        ..entry(
            TroopKind::Unit(unit.id.1),
            String::new(),
            unit.muster.name.to_string(),
            unit.now.figures.0,
        )
    });
    let factors = board.troops(piece).each().map(|(kind, count)| {
        entry(TroopKind::Troops(kind), kind.word().into(), factors::kind(kind), count.0)
    });
    let in_blocks =
        board.get::<Blocks>(piece).into_iter().flat_map(Blocks::each).map(|(block, count)| Entry {
            kind: blocks::block(board, Block(block.0, Quality::Regular)),
            grade: if vocabulary(board).has_grades { block.1.word() } else { "" }.into(),
            ..entry(
                TroopKind::Block(block),
                written::notation::write_block(board, block),
                blocks::block(board, block),
                count.into(),
            )
        });
    units.chain(factors).chain(in_blocks).collect()
}

/// All that a piece could be given, with its name and how many it has.
pub fn countable(board: Board, piece: PieceId) -> Vec<(TroopKind, String, u32)> {
    match umpire::complement(board, piece) {
        Some(Complement::Troops(troops)) => {
            let fits = |kind: &&TroopType| (**kind == TroopType::Ship) == board.has::<Fleet>(piece);
            TroopType::ALL
                .iter()
                .filter(fits)
                .map(|&kind| (TroopKind::Troops(kind), factors::kind(kind), troops[kind].0))
                .collect()
        }
        Some(Complement::Blocks(held)) => {
            let all = board
                .block_kinds()
                .flat_map(|it| Quality::ALL.map(|quality| Block(it.kind, quality)));
            let all = all.filter(|block| forces::of(board).admits(board, piece, *block));
            all.map(|block| {
                (TroopKind::Block(block), blocks::block(board, block), held.count(block).into())
            })
            .collect()
        }
        _ => entries(board, piece).into_iter().map(|it| (it.item, it.name, it.count)).collect(),
    }
}

/// A piece's troops with these counts in place of its own. A unit whose figures change starts its
/// account of losses afresh.
pub fn recount(
    board: Board,
    piece: PieceId,
    counts: &[(TroopKind, u32)],
) -> Result<Complement, Misreading> {
    let unfit = || Misreading::NoSuchTroops(words::piece(board, piece));
    let mut all = umpire::complement(board, piece).ok_or_else(unfit)?;
    for &(item, count) in counts {
        match (&mut all, item) {
            (Complement::Troops(troops), TroopKind::Troops(kind)) => troops[kind] = Factors(count),
            (Complement::Blocks(blocks), TroopKind::Block(block)) => {
                let wanted = Blocks::of(block, count.try_into().unwrap_or(u16::MAX));
                *blocks = blocks.clone() - &Blocks::of(block, u16::MAX) + &wanted;
            }
            (Complement::Units(units), TroopKind::Unit(place)) => {
                let unit = board.unit(UnitId(piece, place)).ok_or_else(unfit)?;
                let (muster, now) = &mut units[usize::from(place)];
                if count == 0 {
                    now.figures = Figures(0);
                } else if count != now.figures.0 {
                    let ace = ratings::ace(board.tables(), &unit).min(u8::MAX.into()) as u8;
                    *muster =
                        Muster { figures: Figures(count), grade: now.grade, ace, ..muster.clone() };
                    *now = (&*muster).into();
                }
            }
            _ => return Err(unfit()),
        }
    }
    Ok(all)
}

/// One side of a battle at the table.
pub struct Camp {
    pub side: SideId,
    pub role: &'static str,
    pub seat: SeatId,
    pub stand_in: Option<SeatId>,
    pub pieces: Vec<PieceId>,
}

impl Camp {
    /// "Prussia", or "Russia for Prussia".
    pub fn commander(&self, board: Board) -> String {
        let own = board.name(self.seat);
        self.stand_in
            .map_or(own.into(), |seat| format!("{} standing in for {own}", board.name(seat)))
    }

    /// The lines that its losses are given by.
    pub fn entries(&self, board: Board) -> Vec<Entry> {
        let whole = |piece: PieceId| Entry {
            piece,
            item: TroopKind::Ceh,
            id: board.slug(piece).into(),
            name: words::CEH.into(),
            kind: String::new(),
            grade: String::new(),
            ace: None,
            count: board.strength(piece).unwrap_or(0),
        };
        let lines = |&piece: &PieceId| match vocabulary(board).loses_as_a_whole {
            true => vec![whole(piece)],
            false => entries(board, piece),
        };
        self.pieces.iter().flat_map(lines).collect()
    }
}

pub fn camps(board: Board, id: BattleId) -> [Camp; 2] {
    let fight = board.the::<Battle>(id);
    let table_battle = board.the::<TableBattle>(id);
    [ATTACKER, DEFENDER].map(|side| Camp {
        side: fight.sides[side],
        role: briefing::role(fight, side),
        seat: table_battle.commanders[side],
        stand_in: table_battle.stand_ins[side],
        pieces: match (board.get::<FactorBattle>(id), board.get::<BlockBattle>(id)) {
            (Some(factor_battle), _) => factor_battle.parties[side].pieces.clone(),
            (_, Some(block_battle)) => block_battle.wings[side].hqs().collect(),
            _ => battle::forces(board, fight)[side].clone(),
        },
    })
}
