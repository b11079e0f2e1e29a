//! The fourteen regimes, with only the pieces that each test places.

mod battles;
mod cards;
mod desk;
mod faults;
mod leaders;
mod map;
mod marches;
mod production;
mod sea;
mod supply;

use std::sync::LazyLock;

use bivouac::internals::engine::Board;
use bivouac::internals::model::*;
use bivouac::internals::rules::battle::regimes;
use bivouac::internals::rules::economy;
use bivouac::internals::rules::powers::realms;
use bivouac::internals::rules::supply::need;
use bivouac::internals::scenario::{Origin, Settings};

use crate::support::{Draft, Play};

const FRANCE: &str = "france";
const AUSTRIA: &str = "austria";
const BRITAIN: &str = "great-britain";

fn shipped() -> Draft {
    Draft(Origin::Shipped("regimes-1805".into()).read().unwrap())
}

fn begin(draft: &Draft, options: &[(&str, bool)]) -> Play {
    let scenario = draft.check().unwrap_or_else(|faults| panic!("{faults}"));
    let settings: Settings = options.iter().map(|(id, on)| (id.to_string(), *on)).collect();
    Play(scenario.start(1, &settings).unwrap())
}

/// A row of French hexes from west to east, all clear, with no town in them.
fn lane(place: usize) -> &'static str {
    static LANE: LazyLock<Vec<String>> = LazyLock::new(|| {
        begin(&shipped(), &[]).read(|board| {
            let is_open = |at: &ProvinceId| {
                let hex = board.the::<Province>(*at);
                let holder = realms::owner(board, *at).map(|it| board.slug(it));
                (hex.terrain, hex.spires, holder) == (Terrain::Clear, 0, Some(FRANCE))
            };
            let east = |at: &ProvinceId| {
                let Hex(column, row) = board.the::<Province>(*at).plot?.hex;
                let mut beside = board.the::<Province>(*at).neighbours.iter().copied();
                beside.find(|it| {
                    board.the::<Province>(*it).plot.map(|it| it.hex) == Some(Hex(column + 1, row))
                })
            };
            let runs = board
                .ids::<Province>()
                .map(|at| std::iter::successors(Some(at), east).take_while(is_open));
            let longest = runs.map(Vec::from_iter).max_by_key(Vec::len).unwrap();
            longest.into_iter().map(|at| board.slug(at).to_owned()).collect()
        })
    });
    &LANE[place]
}

/// June 1805, France at war with Austria alone, no pieces, and rivers that cost nothing.
struct World(Draft);

fn world() -> World {
    let forces = shipped().text("forces.ron");
    let bare: Vec<_> = forces.lines().filter(|line| !line.starts_with(&" ".repeat(16))).collect();
    let wars =
        r#"("great-britain", "france"), ("great-britain", "spain"), ("great-britain", "holland")"#;
    let draft =
        shipped().put("forces.ron", bare.join("\n")).edit("tables.ron", "river: 10", "river: 0");
    World(draft.edit("scenario.ron", wars, r#"("france", "austria")"#).edit(
        "scenario.ron",
        "1805-01-01",
        "1805-06-01",
    ))
}

impl World {
    fn edit(self, file: &str, old: &str, new: &str) -> Self {
        Self(self.0.edit(file, old, new))
    }

    fn month(self, month: u8) -> Self {
        self.edit("scenario.ron", "1805-06-01", &format!("1805-{month:02}-01"))
    }

    fn war(self, one: &str, other: &str) -> Self {
        self.edit("scenario.ron", "wars: [", &format!(r#"wars: [("{one}", "{other}"), "#))
    }

    fn list(self, power: &str, list: &str, entry: String) -> Self {
        let mut text = self.0.text("forces.ron");
        let regime = text.find(&format!("(power: \"{power}\"")).unwrap();
        let opening = regime + text[regime..].find(&format!("{list}: [")).unwrap();
        text.insert_str(
            opening + text[opening..].find("\n            ],").unwrap(),
            &format!("\n{entry},"),
        );
        Self(self.0.put("forces.ron", text))
    }

    /// `units` is like "infantry=3 artillery=1".
    fn body(self, power: &str, list: &str, at: &str, more: &str, units: &str) -> Self {
        let units = units.split(' ').map(|it| format!("(\"{})", it.replace('=', "\", ")));
        let units = units.collect::<Vec<_>>().join(", ");
        self.list(power, list, format!("(at: \"{at}\", {more} units: [{units}])"))
    }

    fn unled(self, power: &str, at: &str, units: &str) -> Self {
        self.body(power, "corps", at, "", units)
    }

    fn fleet(self, power: &str, at: &str, units: &str) -> Self {
        self.body(power, "fleets", at, "", units)
    }

    fn officer(self, power: &str, id: &str, (stars, staff): (u8, u8), at: Option<&str>) -> Self {
        let at = at.map_or(String::new(), |at| format!("at: \"{at}\""));
        self.list(
            power,
            "leaders",
            format!("(id: \"{id}\", name: \"{id}\", stars: {stars}, staff: {staff}, {at})"),
        )
    }

    fn under(self, power: &str, (leader, stars): (&str, u8), at: &str, units: &str) -> Self {
        self.officer(power, leader, (stars, 20), None).body(
            power,
            "corps",
            at,
            &format!("leader: \"{leader}\","),
            units,
        )
    }

    fn led(self, power: &str, leader: &str, at: &str, units: &str) -> Self {
        self.under(power, (leader, 3), at, units)
    }

    fn start(&self) -> Play {
        begin(&self.0, &[])
    }

    /// With France in the field.
    fn campaign(&self) -> Play {
        let mut play = self.start();
        play.order(FRANCE, "field");
        play
    }
}

/// Ney with 60 CEH, to the west of Mack.
fn facing(mack: &str) -> World {
    world().led(FRANCE, "ney", lane(1), "infantry=30").led(AUSTRIA, "mack", lane(2), mack)
}

trait Reign {
    /// Ends the present turn, and every other until this regime's.
    fn turn_of(&mut self, power: &str) -> &mut Self;
    fn assail(&mut self, pieces: &str, at: &str) -> &mut Self;
    /// Ends France's turn and takes its battle to the table.
    fn at_table(&mut self) -> &mut Self;
    fn fact<T: Fact>(&self, slug: &str) -> T;
    fn ceh(&self, piece: &str) -> u32;
    fn count(&self, power: &str, kind: &str) -> u16;
    fn made(&self, power: &str) -> Yield;
    fn lineup(&self) -> RegimeBattle;
    fn frays(&self) -> Vec<RegimeBattleReport>;
    fn slugs(&self, ids: &[PieceId]) -> Vec<String>;
}

fn power(board: Board, slug: &str) -> PowerId {
    board.find::<Power>(slug).unwrap()
}

impl Reign for Play {
    fn turn_of(&mut self, power: &str) -> &mut Self {
        loop {
            let (seat, is_battle) =
                (self.waiting().remove(0), self.question() == Some(Question::Method));
            self.order(&seat, if is_battle { "dice" } else { "pass" });
            if self.waiting() == [power] && self.question() == Some(Question::Operations) {
                return self;
            }
        }
    }

    fn assail(&mut self, pieces: &str, at: &str) -> &mut Self {
        self.order(FRANCE, &format!("attack {pieces} {at}"))
    }

    fn at_table(&mut self) -> &mut Self {
        self.order(FRANCE, "pass").order(FRANCE, "table").order(AUSTRIA, "dice")
    }

    fn fact<T: Fact>(&self, slug: &str) -> T {
        self.read(|board| board.the::<T>(board.find::<T>(slug).expect(slug)).clone())
    }

    fn ceh(&self, piece: &str) -> u32 {
        self.read(|board| board.strength(board.find::<Piece>(piece).unwrap()).unwrap_or(0))
    }

    fn count(&self, slug: &str, kind: &str) -> u16 {
        self.read(|board| {
            let block =
                Block(board.block_kinds().find(|it| it.id == kind).unwrap().kind, Quality::Regular);
            realms::forces(board, power(board, slug))
                .map(|it| board.the::<Blocks>(it.0).count(block))
                .sum()
        })
    }

    fn made(&self, slug: &str) -> Yield {
        self.read(|board| economy::production(board, power(board, slug)))
    }

    fn lineup(&self) -> RegimeBattle {
        self.read(|board| {
            board.all::<RegimeBattle>().next().expect("a battle is lined up").1.clone()
        })
    }

    fn frays(&self) -> Vec<RegimeBattleReport> {
        let fought = |what| {
            if let Happening::Regime(RegimeNews::Fought(combat)) = what {
                Some(*combat)
            } else {
                None
            }
        };
        self.news(Viewer::Public).into_iter().filter_map(|news| fought(news.what)).collect()
    }

    fn slugs(&self, ids: &[PieceId]) -> Vec<String> {
        self.read(|board| ids.iter().map(|it| board.slug(*it).into()).collect())
    }
}

#[track_caller]
fn assert_says(text: String, wanted: &str) {
    assert!(text.contains(wanted), "{text}");
}
