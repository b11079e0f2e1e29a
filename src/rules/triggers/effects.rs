//! What a trigger does. Its conditions and amounts are read from the position as it fired.

use crate::engine::Journal;
use crate::model::{
    About, Amount, Career, Effect, Formation, Formations, Happening, Id, Modifier, Owner, PieceId,
    PowerId, Province, ProvinceId, Reserve, Roll, Service, Trigger, Why, modifiers,
};
use crate::rules::supply::stores;
use crate::rules::{conditions, forces, gauges, leaders, movement, naval, powers, victory};

pub(super) fn apply_all(
    journal: &mut Journal,
    trigger: &Trigger<Id>,
    effects: &[Effect<Id>],
    about: About,
) {
    effects.iter().for_each(|effect| apply(journal, trigger, effect, about));
}

fn appoint(journal: &mut Journal, post: Id, leader: Option<Id>) {
    let holds_it =
        |it: &PieceId| journal.latest::<Career>(*it).is_some_and(|it| it.post == Some(post));
    if let Some(old) = journal.board().ids::<Career>().find(holds_it) {
        journal.amend::<Career>(old, |career| career.post = None);
    }
    if let Some(leader) = leader {
        journal.amend::<Career>(leader.into(), |career| career.post = Some(post));
    }
}

fn apply(journal: &mut Journal, trigger: &Trigger<Id>, effect: &Effect<Id>, about: About) {
    let board = journal.board();
    let standing = about.power.zip(about.place);
    let times =
        |per: &Option<Amount>| per.as_ref().map_or(1, |it| conditions::measure(board, it, about));
    let service = |leader: Id| {
        journal.latest::<Career>(leader.into()).map_or(Service::Absent, |it| it.service)
    };
    let present = |leader| !matches!(service(leader), Service::Absent | Service::Dead);
    match *effect {
        Effect::Kill(it) if present(it) => {
            leaders::set_service(journal, it.into(), Service::Dead, Vec::new())
        }
        Effect::Remove(it) if present(it) => {
            leaders::set_service(journal, it.into(), Service::Removed, Vec::new())
        }
        Effect::Wound(it, hits) if present(it) && service(it) != Service::Removed => {
            leaders::wound(journal, it.into(), hits, Vec::new())
        }
        Effect::Kill(_) | Effect::Remove(_) | Effect::Wound(..) => {}
        Effect::Learn(it, corps) => {
            journal.amend::<Career>(it.into(), |career| {
                career.learnt = career.learnt.saturating_add(corps)
            });
        }
        Effect::Appoint { post, leader } => appoint(journal, post, Some(leader)),
        Effect::Vacate(post) => appoint(journal, post, None),
        Effect::Draw { post, ref from } => {
            let free =
                |it: &Id| board.the::<Career>((*it).into()).post.is_none_or(|held| held == post);
            // Leaving out the faces that would be rolled again gives the same chances in one roll.
            let faces: Vec<_> = from.iter().copied().filter(free).collect();
            if !faces.is_empty() {
                let roll = journal.roll_among(faces.len());
                appoint(journal, post, Some(faces[roll.face()]));
                journal.note().rolled([roll]);
            }
        }
        Effect::Roll {
            dice,
            sides,
            modifiers: ref influences,
            less_setback,
            at_most,
            ref then,
            ref otherwise,
        } => {
            let mut rolls: Vec<_> = (0..dice).map(|_| journal.roll(sides.into())).collect();
            let lost = less_setback
                .and_then(|post| conditions::holder(board, post)?.1.setback)
                .unwrap_or(0);
            let counted = influences.iter().filter(|it| conditions::holds(board, &it.when, about));
            let counted = counted.map(|it| Modifier {
                why: Why::Named((*it.name).clone()),
                by: i32::from(it.by) * times(&it.per),
            });
            if let [only] = &mut rolls[..] {
                only.target = Some(at_most.into());
            }
            if let Some(first) = rolls.first_mut() {
                first.modifiers = modifiers([(Why::Setback, true, -i32::from(lost))]);
                first.modifiers.extend(counted.filter(|it| it.by != 0));
            }
            let passed = rolls.iter().map(Roll::total).sum::<i32>() <= at_most.into();
            let outcome = if passed { then } else { otherwise };
            // The dice are shown with the line that tells what came of them.
            let (told, rest) =
                outcome.split_at(matches!(outcome[..], [Effect::Tell(_), ..]).into());
            apply_all(journal, trigger, told, about);
            journal.note().rolled(rolls);
            apply_all(journal, trigger, rest, about);
        }
        Effect::Resize { nation, ref class, room, shift } => {
            journal.amend::<Formations>(nation.into(), |formations| {
                let resized = |old: &Formation| match old.class == **class {
                    true => Formation { room, shift: shift.unwrap_or(old.shift), ..old.clone() },
                    false => old.clone(),
                };
                formations.roster = formations.roster.iter().map(resized).collect();
            });
        }
        Effect::Reinforce { nation, troops, corps } => {
            if !troops.is_empty() {
                journal.tell(Happening::Levied { nation: nation.into(), troops });
            }
            journal.amend::<Reserve>(nation.into(), |reserve| {
                (reserve.troops, reserve.corps) =
                    (reserve.troops + troops, reserve.corps.saturating_add(corps));
            });
        }
        Effect::Muster { nation, ref class, at } => {
            forces::levy(journal, nation.into(), class, at.into())
        }
        Effect::End => _ = victory::conclude(journal, true),
        Effect::Launch { at, troops } => naval::launch(journal, at.into(), troops),
        Effect::Tell(ref text) => super::tell(journal, trigger, text, about),
        Effect::Add { ref gauge, by, ref per } => {
            gauges::turn(journal, gauge, about, |now| now + i32::from(by) * times(per))
        }
        Effect::Set(ref gauge, to) => gauges::turn(journal, gauge, about, |_| to.into()),
        Effect::Halt => about.corps.into_iter().for_each(|corps| movement::halt(journal, corps)),
        Effect::Lose(count) => {
            let is_at_rest = |corps: &PieceId| {
                board.place(*corps).is_some_and(|at| board.battle_in(at).is_none())
            };
            if let Some(corps) = about.corps.filter(is_at_rest) {
                forces::of(board).lose(journal, corps, count.into());
            }
        }
        Effect::Award(points) => {
            about.power.into_iter().for_each(|power| powers::award(journal, power, points.into()))
        }
        Effect::Raise(ref kind) => {
            let is_open = |&(power, at): &(PowerId, ProvinceId)| {
                board.takes_part(power)
                    && !board.has_enemy_of(board.side(power), at)
                    && board.the::<Province>(at).admits(board.side(power))
            };
            if let Some((power, at)) = standing.filter(is_open) {
                forces::of(board).raise(journal, power, kind, at);
            }
        }
        Effect::Stock(points) => {
            let Some((power, at)) = standing.filter(|it| !board.is_sea(it.1)) else { return };
            let room = stores::limit(board, power, at);
            stores::restock(journal, power, at, |it| {
                it.points = it.points.saturating_add_signed(points).min(room.max(it.points))
            });
        }
        Effect::Take => {
            let Some((by, province)) = standing.filter(|it| !board.is_sea(it.1)) else { return };
            if journal.latest(province) != Some(&Owner(by)) {
                journal.tell(Happening::Conquered { province, by }).put(province, Owner(by));
            }
        }
        Effect::If { ref when, ref then, ref otherwise } => apply_all(
            journal,
            trigger,
            if conditions::holds(board, when, about) { then } else { otherwise },
            about,
        ),
        Effect::For(it, ref then) => {
            apply_all(journal, trigger, then, About { power: Some(it.into()), ..about })
        }
        Effect::At(it, ref then) => {
            apply_all(journal, trigger, then, About { place: Some(it.into()), ..about })
        }
    }
}
