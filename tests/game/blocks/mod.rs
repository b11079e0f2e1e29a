//! The Four Seasons, on its own map with a few corps.

mod battles;
mod builds;
mod faults;
mod logistics;
mod marches;

use bivouac::internals::model::*;
use bivouac::internals::report::forces::blocks;
use bivouac::internals::rules::supply::stores::stock;
use bivouac::internals::scenario::Origin;

use crate::land::begin;
use crate::support::{Draft, Play};

pub const BAVARIA: &str = "bavaria";
pub const BRUNSWICK: &str = "brunswick";
pub const BOHEMIA: &str = "bohemia";
pub const NASSAU: &str = "nassau";
const HOMES: [(&str, &str); 4] =
    [(BRUNSWICK, "brunswick"), (BAVARIA, "munich"), (BOHEMIA, "prague"), (NASSAU, "koblenz")];

pub fn shipped() -> Draft {
    Draft(Origin::Shipped("four-seasons".into()).read().unwrap())
}

/// From a month, with one home for each power and its Army HQ there. Each entry is a power, a kind
/// of corps and a town; a power's corps are numbered in the order given.
pub fn staged(month: u8, corps: &[(&str, &str, &str)]) -> Draft {
    let armies = HOMES.map(|(power, home)| {
        let own = corps
            .iter()
            .filter(|it| it.0 == power)
            .map(|(_, kind, at)| format!("({kind:?}, {at:?})"));
        format!(
            "(power: {power:?}, homes: [{home:?}], at: {home:?}, corps: [{}])",
            own.collect::<Vec<_>>().join(", ")
        )
    });
    shipped().put("forces.ron", format!("(armies: [{}])", armies.join(",\n"))).edit(
        "scenario.ron",
        "1806-01-01",
        &format!("1806-{month:02}-01"),
    )
}

/// In spring, with these options.
pub fn spring(corps: &[(&str, &str, &str)], options: &[&str]) -> Play {
    begin(&staged(4, corps), 1, options)
}

/// Bavaria's I Corps at Nuremberg, a road away from Brunswick's at Coburg.
pub fn facing() -> Play {
    spring(&[(BAVARIA, "infantry", "nuremberg"), (BRUNSWICK, "infantry", "coburg")], &[])
}

/// "bavaria-ii" for "bavaria-ii-corps".
fn in_full(order: &str) -> String {
    let is_corps = |word: &str| {
        word.rsplit_once('-').is_some_and(|(_, it)| it.chars().all(|it| "ivx".contains(it)))
    };
    order
        .split(' ')
        .map(|word| if is_corps(word) { format!("{word}-corps") } else { word.into() })
        .collect::<Vec<_>>()
        .join(" ")
}

impl Play {
    /// Each for the power that its second word begins with.
    #[track_caller]
    pub fn write(&mut self, orders: &[&str]) -> &mut Self {
        for order in orders {
            self.order(
                order.split([' ', '-']).find(|it| HOMES.iter().any(|home| home.0 == *it)).unwrap(),
                &in_full(order),
            );
        }
        self
    }

    /// Every seat that is writing seals its orders.
    pub fn seal(&mut self) -> &mut Self {
        for seat in self.waiting() {
            assert_eq!(self.0.question(self.seat(&seat)), Some(Question::Orders));
            self.order(&seat, "pass");
        }
        self
    }

    /// Bavaria attacks Brunswick at Coburg, who holds.
    pub fn join_battle(&mut self) -> &mut Self {
        self.write(&["move bavaria-i coburg", "hold brunswick-i"]).seal()
    }

    pub fn take_to_table(&mut self) -> &mut Self {
        for seat in self.waiting() {
            self.order(&seat, "table");
        }
        self
    }

    pub fn town_of(&self, corps: &str) -> String {
        self.place(&in_full(corps)).unwrap_or_default()
    }

    pub fn blocks(&self, hq: &str) -> String {
        self.read(|board| {
            blocks::strength(board, board.find::<Headquarters>(&in_full(hq)).unwrap())
        })
    }

    pub fn rating(&self, hq: &str) -> u8 {
        self.read(|board| {
            board.the::<Headquarters>(board.find::<Headquarters>(&in_full(hq)).unwrap()).rating
        })
    }

    pub fn stock(&self, power: &str, at: &str) -> Stock {
        self.read(|board| {
            stock(board, board.find::<Power>(power).unwrap(), board.find::<Province>(at).unwrap())
        })
    }

    /// The last battle that was laid out.
    pub fn block_battle(&self) -> BlockBattle {
        let mut news = self.news(Viewer::Public).into_iter().rev();
        news.find_map(|it| {
            if let Happening::Blocks(BlockNews::Arrayed(block_battle)) = it.what {
                Some(*block_battle)
            } else {
                None
            }
        })
        .expect("a battle")
    }

    pub fn combats(&self) -> Vec<BlockBattleReport> {
        let news = self.news(Viewer::Public).into_iter();
        news.filter_map(|it| {
            if let Happening::Blocks(BlockNews::Fought(combat)) = it.what {
                Some(*combat)
            } else {
                None
            }
        })
        .collect()
    }
}
