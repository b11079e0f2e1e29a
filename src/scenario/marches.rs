//! Checks a scenario's rules of the road, and its bans.

use std::sync::Arc;

use super::ROOT_FILE;
use super::checker::Checker;
use super::opening::Position;
use super::schema::ScenarioFile;
use super::sequence::lacking;
use super::triggers::Resolver;
use crate::model::{
    Bans, BattleModifiers, Initiative, MarchRules, MarchingTable, Need, Roadworks, Sequence, Stage,
    Text,
};

const MOST_BANS: usize = 200;

pub(super) fn set(
    resolver: &mut Resolver,
    (root, sequence): (&ScenarioFile, &Sequence),
    position: &mut Position,
) {
    let table = &root.marches;
    check(resolver.checker, root, sequence);
    table.stacking.iter().flat_map(|it| &it.except).for_each(|tag| _ = resolver.tag(tag));
    position.set(MarchRules(Arc::new(MarchingTable {
        ground: table.ground.clone(),
        river: table.river,
        bridges_only: table.bridges_only,
        paces: table.paces.iter().map(|pace| resolver.pace(pace)).collect(),
        dice: table.dice.clone(),
        paced_cards: table.paced_cards,
        stacking: table.stacking.clone(),
        stances: table.stances.clone(),
        guns: table.guns.clone(),
        delay: table.delay.as_ref().map(|amount| resolver.about_each_piece(amount)),
        brush_aside: table.brush_aside,
        costs: table.costs.iter().map(|cost| resolver.step_cost(cost)).collect(),
        order_risk: table.order_risk.as_ref().map(|amount| resolver.about_each_piece(amount)),
        standing_orders: table.standing_orders,
        long_roads: table.long_roads,
        initiative: table.initiative.as_ref().map(|rule| Initiative {
            sides: rule.sides,
            modifiers: rule.modifiers.iter().map(|it| resolver.initiative(it)).collect(),
            alternate: rule.alternate,
        }),
    })));
    if let Some(last) = root.bans.last() {
        resolver.checker.count("bans", &last.text, root.bans.len(), 0..=MOST_BANS);
    }
    position.set(Bans(root.bans.iter().map(|ban| resolver.ban(ban)).collect()));
    let modifiers = root.in_battle.iter().map(|modifier| resolver.battle_modifier(modifier));
    position.set(BattleModifiers(modifiers.collect()));
    position.set(Roadworks::default());
}

fn check(checker: &mut Checker, root: &ScenarioFile, sequence: &Sequence) {
    let table = &root.marches;
    let written = checker.field(ROOT_FILE, "marches");
    let lists = |stage| sequence.stages.iter().any(|listed| listed.stage == stage);
    if let Some(files) =
        lacking(root, Need::RoadArmies).filter(|_| *table != MarchingTable::default())
    {
        return checker.fault(&written, format!("`marches` needs {files}"));
    }
    for (place, (terrain, cost)) in table.ground.iter().enumerate() {
        if table.ground[..place].iter().any(|earlier| earlier.0 == *terrain) {
            checker.fault(cost, format!("`{terrain:?}` already has a cost"));
        }
    }
    if let Some(dice) = &table.dice {
        checker.within("`at_least`", &dice.at_least, 1..=*dice.sides);
    }
    if table.paced_cards && !lists(Stage::CommandCards) {
        checker.fault(&written, "`paced_cards` needs `CommandCards` in the sequence");
    }
    if (table.keeps_orders() || table.brush_aside.is_some()) && !lists(Stage::Marches) {
        let fields = "`delay`, `brush_aside`, `standing_orders` and `long_roads`";
        checker.fault(&written, format!("{fields} need `Marches` in the sequence"));
    }
    if table.order_risk.is_some() && table.delay.is_none() {
        checker
            .fault(&written, "`order_risk` is run by orders that come late, so it needs `delay`");
    }
    if let Some(initiative) = &table.initiative
        && !lists(Stage::CommandCards)
    {
        checker.fault(&initiative.sides, "`initiative` needs `CommandCards` in the sequence");
    }
    for row in table.stances.iter().filter(|row| row.screens && !root.fog.screens_hide) {
        checker.fault(&row.id, "a stance that `screens` needs `screens_hide` within `fog`");
    }
    check_stances(checker, table, lists(Stage::Marches));
    match &table.guns {
        Some(guns) if !lists(Stage::Guns) => {
            checker.fault(&guns.range, "the sequence needs `Guns`, just before its battles");
        }
        None if lists(Stage::Guns) => {
            let sequence = checker.field(ROOT_FILE, "sequence");
            checker.fault(&sequence, "`Guns` needs `guns` within `marches`");
        }
        _ => {}
    }
}

fn check_stances(checker: &mut Checker, table: &MarchingTable<Text>, has_marches: bool) {
    let Some(first) = table.stances.first() else { return };
    checker.ids("stance", table.stances.iter().map(|row| &row.id));
    checker.count("stances", &first.id, table.stances.len(), 0..=12);
    table.stances.iter().for_each(|row| checker.name(&row.name));
    for row in table.stances.iter().filter(|row| row.shelters && row.marches) {
        checker.fault(&row.id, "a stance that `shelters` needs `marches: false`");
    }
    if !has_marches {
        checker
            .fault(&first.id, "stances are written with orders, so the sequence needs `Marches`");
    }
}
