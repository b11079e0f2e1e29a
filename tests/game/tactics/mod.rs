//! The hex field, with a few units on it, a short deck and scripted dice.

mod campaign;
mod combat;
mod facing;
mod faults;
mod glory;
mod house_rules;
mod levies;

use bivouac::internals::model::*;
use bivouac::internals::rules::hex_field::HexBoard;
use bivouac::internals::scenario::{Origin, Settings};

use crate::support::{Draft, Play};

const FRANCE: &str = "france";
const ALLIES: &str = "allies";
const TABLES: &str = "shipped:rules/hex-field.ron";

/// The faces of the die.
const FOOT: u16 = 1;
const HORSE: u16 = 3;
const GUN: u16 = 4;
const SABRE: u16 = 5;
const FLAG: u16 = 6;

fn shipped() -> Draft {
    Draft(Origin::Shipped("peninsula-1808".into()).read().unwrap())
}

/// A battle that is fought twice. Each army is like `france line g4, spain leader g4, britain rifles
/// c2 facing:4 blocks:1`, and has a battalion in a corner besides.
#[derive(Clone)]
struct Skirmish {
    armies: [&'static str; 2],
    /// More fields for each army, and for the battle.
    extras: [&'static str; 3],
    ground: Vec<(&'static str, char)>,
    /// Half of the deck. The rest is "all", which orders any nine.
    card: &'static str,
    off: Vec<&'static str>,
    seats: [&'static str; 2],
    banners: u8,
}

fn skirmish(attackers: &'static str, defenders: &'static str) -> Skirmish {
    Skirmish {
        armies: [attackers, defenders],
        extras: [""; 3],
        ground: Vec::new(),
        card: "orders: Any(8)",
        off: vec!["table-battles"],
        seats: [FRANCE, ALLIES],
        banners: 2,
    }
}

impl Skirmish {
    fn on(mut self, at: &'static str, letter: char) -> Self {
        self.ground.push((at, letter));
        self
    }

    fn without(mut self, option: &'static str) -> Self {
        self.off.push(option);
        self
    }

    fn card(self, card: &'static str) -> Self {
        Self { card, ..self }
    }

    /// For the attacker, the defender and the battle.
    fn with(self, extras: [&'static str; 3]) -> Self {
        Self { extras, ..self }
    }

    fn allies_attack(self) -> Self {
        Self { seats: [ALLIES, FRANCE], ..self }
    }

    fn army(&self, side: usize) -> String {
        let reserve = format!("switzerland line {}", ["m1", "a9"][side]);
        let (mut units, mut leaders) = (String::new(), String::new());
        for entry in self.armies[side].split(", ").chain([&*reserve]) {
            match entry.split(' ').collect::<Vec<_>>()[..] {
                [nation, "leader", at] => {
                    leaders += &format!(r#"("General", "{nation}", "{at}"),"#)
                }
                [nation, kind, at, ref more @ ..] => {
                    units += &format!(
                        r#"(nation: "{nation}", kind: "{kind}", at: ["{at}"], {}),"#,
                        more.join(", ")
                    )
                }
                _ => panic!("{entry}"),
            }
        }
        let (seat, extra, banners) = (self.seats[side], self.extras[side], self.banners);
        format!(
            r#"(seat: "{seat}", banners: {banners}, cards: 8, {extra} leaders: [{leaders}], units: [{units}])"#
        )
    }

    fn draft(&self) -> Draft {
        let letter =
            |at: Spot| self.ground.iter().find(|it| it.0 == at.to_string()).map_or('.', |it| it.1);
        let row = |row| {
            format!(
                "{:?}",
                Spot::all().filter(|at| at.hex().1 == row).map(letter).collect::<String>()
            )
        };
        let rows = (0..9).map(row).collect::<Vec<_>>().join(",\n");
        let battle = |id| {
            format!(
                r#"(id: "{id}", name: "Bailén", about: "", date: "1808-07-19", at: "bailen", {} field: [{rows}], attacker: {}, defender: {}),"#,
                self.extras[2],
                self.army(ATTACKER),
                self.army(DEFENDER)
            )
        };
        let draft = shipped().edit("scenario.ron", "turns: 9", "turns: 2");
        let (battles, tables) = (draft.text("battles.ron"), draft.text(TABLES));
        let battles = format!(
            "{}battles: [{}{}])",
            battles.split_once("battles: [").unwrap().0,
            battle("one"),
            battle("two")
        );
        let (before, after) =
            (tables.split_once("cards: [").unwrap().0, tables.split_once("leader_move").unwrap().1);
        let cards = format!(
            r#"(id: "all", name: "All", copies: 20, orders: Any(9)), (id: "odd", name: "Odd", copies: 20, {})"#,
            self.card
        );
        draft
            .put("battles.ron", battles)
            .put(TABLES, format!("{before}cards: [{cards}], leader_move{after}"))
    }

    /// Both hands hold both cards.
    fn start(&self) -> Play {
        let scenario = self.draft().check().unwrap_or_else(|faults| panic!("{faults}"));
        let settings: Settings = self.off.iter().map(|id| (id.to_string(), false)).collect();
        let is_mixed =
            |hand: &Vec<CardKind>| hand.is_empty() || hand.windows(2).any(|it| it[0] != it[1]);
        let mut games = (0..50).map(|seed| Play(scenario.start(seed, &settings).unwrap()));
        games
            .find(|play| {
                play.field(|it| {
                    [ATTACKER, DEFENDER].iter().all(|side| is_mixed(&it.hand(*side).to_vec()))
                })
            })
            .unwrap()
    }

    /// With the attacker about to move.
    fn moving(&self) -> Play {
        let mut play = self.start();
        play.say("play all");
        play
    }

    /// With the attacker about to attack.
    fn fighting(&self) -> Play {
        let mut play = self.moving();
        play.say("pass");
        play
    }
}

impl Play {
    fn field<T>(&self, look: impl FnOnce(&HexBoard) -> T) -> T {
        self.read(|board| look(&HexBoard::of(board).unwrap()))
    }

    /// Gives orders, parted by semicolons, each for whoever is asked.
    #[track_caller]
    fn say(&mut self, orders: &str) -> &mut Self {
        for order in orders.split("; ") {
            self.order(&self.waiting()[0], order);
        }
        self
    }

    #[track_caller]
    fn no(&mut self, order: &str) -> String {
        self.refusal(&self.waiting()[0], order)
    }

    fn unit_at(&self, at: &str) -> Option<Stand> {
        self.field(|it| it.unit_at(at.parse().unwrap()).map(|id| it[id].clone()))
    }

    fn blocks_at(&self, at: &str) -> u8 {
        self.unit_at(at).map_or(0, |it| it.blocks)
    }

    fn has_leader(&self, at: &str) -> bool {
        self.field(|it| it.leader_at(at.parse().unwrap()).is_some())
    }

    /// The dice that one unit would attack another with.
    #[track_caller]
    fn dice_for(&self, from: &str, at: &str) -> u8 {
        self.field(|it| {
            let id = it.unit_at(from.parse().unwrap()).unwrap();
            let (target, manner) = it.aim(id, at.parse().unwrap()).unwrap();
            it.volley(id, target, manner).total()
        })
    }

    fn army(&self, side: usize) -> Army {
        self.field(|it| it.hex_battle.armies[side].clone())
    }

    fn banners(&self) -> [u8; 2] {
        self.field(|it| [it.banners(ATTACKER), it.banners(DEFENDER)])
    }

    fn salvos(&self) -> Vec<(Manner, usize)> {
        self.field(|it| {
            it.hex_battle.salvos.iter().map(|salvo| (salvo.manner, salvo.faces.len())).collect()
        })
    }
}
