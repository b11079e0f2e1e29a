//! The dangers that a player must be told of while there is still time, and what would follow.

use super::aims;
use super::words::{self, count, sentence};
use crate::engine::Board;
use crate::model::{
    Aboard, Arrived, Calendar, Campaign, Character, Corps, Fitness, Formations, Goal, Goals,
    Headquarters, HomeOf, PieceId, Power, PowerId, Province, ProvinceId, RegionId, Rising, Side,
    SideId, Stage, Treasury,
};
use crate::rules::search::outward;
use crate::rules::supply::{self, Chains, stores};
use crate::rules::{battle, diplomacy, economy, forces, leaders, pieces, powers, victory};

/// How near, in provinces, an enemy must be to raise the alarm. Armies on roads take fewer in a turn.
const NEAR: u16 = 4;
const NEAR_BY_ROAD: u16 = 2;

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Danger {
    /// Of a capital, a home, or a place whose fall could end the campaign.
    Siege(ProvinceId),
    /// The enemy is close to such a place, with nobody in his way.
    Threat(ProvinceId),
    /// The same from further off.
    OpenRoad(ProvinceId),
    Landing(ProvinceId),
    Invasion(ProvinceId),
    Revolt(RegionId),
    CutOff(PieceId),
    /// An army that has the enemy next door would fight without it.
    NoBaggage,
    /// This enemy is far enough ahead to demand peace.
    Defeat(PowerId),
    /// At its present rate this enemy will reach its par of points in time.
    Par(SideId),
    Wages,
}

impl Danger {
    /// Whether it cannot wait for the next turn's gazette.
    pub fn is_urgent(self) -> bool {
        !matches!(
            self,
            Self::CutOff(_) | Self::NoBaggage | Self::Defeat(_) | Self::Par(_) | Self::Wages
        )
    }

    /// Whether one who knew of another danger knows enough: it is this, or worse for the same place.
    pub fn is_covered_by(self, known: Self) -> bool {
        let place = |danger| match danger {
            Self::Siege(at) | Self::Threat(at) | Self::OpenRoad(at) => Some(at),
            _ => None,
        };
        known == self || (known < self && place(self).is_some() && place(self) == place(known))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Alarm {
    pub danger: Danger,
    pub place: Option<ProvinceId>,
    pub headline: String,
    pub detail: String,
}

/// `board` is what the side knows.
pub fn alarms(board: Board, side: SideId) -> Vec<Alarm> {
    let vital = vital_places(board, side).into_iter();
    let mut alarms: Vec<_> =
        vital.filter_map(|(at, loss)| threat(board, side, at, &loss)).collect();
    alarms.extend(landings(board, side));
    alarms.extend(board.the::<Side>(side).wars.iter().filter_map(|enemy| par(board, *enemy)));
    alarms.extend(board.ids::<Rising>().filter_map(|region| revolt(board, side, region)));
    for power in board.powers_of(side) {
        alarms.extend(cut_off(board, power));
        alarms.extend(no_baggage(board, power));
        alarms.extend(wages(board, power));
        alarms.extend(lost_wars(board, power));
    }
    alarms.sort_by_key(|alarm| alarm.danger);
    alarms.dedup_by_key(|alarm| alarm.danger);
    alarms
}

/// The places that a side holds and cannot spare, each with what its loss would mean.
fn vital_places(board: Board, side: SideId) -> Vec<(ProvinceId, String)> {
    let turn = board.global::<Campaign>().turn_name.to_lowercase();
    let mut places = Vec::new();
    let goals = board.global::<Goals>().0.iter();
    for &(enemy, ref goal) in goals.filter(|(of, _)| board.at_war(side, *of)) {
        let name = board.name(enemy);
        match *goal {
            Goal::Hold { province, turns } => {
                let loss = format!("If {name} holds it for {}, you lose.", count(turns, &turn));
                places.push((province, loss));
            }
            Goal::Towns { ref provinces, at_end } => {
                let wanted = provinces.iter().filter(|at| board.holder(**at) != Some(enemy));
                if let [&last] = wanted.collect::<Vec<_>>()[..] {
                    let when = if at_end { "campaign" } else { &turn };
                    places
                        .push((last, format!("If {name} holds it as the {when} ends, you lose.")));
                }
            }
            _ => {}
        }
    }
    for power in board.powers_of(side) {
        let capital = board.get::<Character>(power.nation()).and_then(|it| it.capital);
        places.extend(capital.map(|at| (at, without_capital(board, power))));
        let raises = board.lists(Stage::Recruiting);
        let homes = board.all::<HomeOf>().filter(|(_, of)| raises && of.0 == power);
        places.extend(homes.map(|(at, _)| (at, "No corps can be raised in a lost home.".into())));
    }
    for (_, goal) in board.global::<Goals>().0.iter().filter(|(of, _)| *of == side) {
        if let Goal::Towns { provinces, .. } = goal {
            places.extend(provinces.iter().map(|at| (*at, "You must hold it to win.".into())));
        }
    }
    let is_open = |at| board.the::<Province>(at).entry_for.is_none();
    places.retain(|(at, _)| board.holder(*at) == Some(side) && is_open(*at));
    places
}

fn without_capital(board: Board, power: PowerId) -> String {
    if board.economy().is_none() {
        return "Without it you make less, score less and can buy no troops.".into();
    }
    let taxes = economy::revenue(board, power).money();
    let score =
        if board.politics().is_some() { ", and the war score turns against you" } else { "" };
    format!("With no capital you lose your taxes of {taxes} a quarter{score}.")
}

fn enemies_in(board: Board, side: SideId, at: ProvinceId) -> Vec<PieceId> {
    board.in_field(at).filter(|it| board.at_war(side, board.side_of(*it))).collect()
}

fn defenders_in(board: Board, side: SideId, at: ProvinceId) -> Vec<PieceId> {
    board.in_field(at).filter(|it| board.are_friends(side, board.side_of(*it))).collect()
}

/// In strength where that is known or can be estimated, and otherwise in corps.
fn outnumbers(board: Board, one: &[PieceId], other: &[PieceId]) -> bool {
    let estimate = |corps: PieceId| {
        let has_roster = board.has::<Formations>(board.nation_of(corps));
        has_roster.then(|| forces::estimate(board, corps).total().0)
    };
    let supposed = |corps: &PieceId| board.supposed_strength(*corps).or_else(|| estimate(*corps));
    let strength = |corps: &[PieceId]| corps.iter().map(supposed).sum::<Option<u32>>();
    let strengths: [Option<u32>; 2] = [one, other].map(strength);
    match strengths {
        [Some(one), Some(other)] => one > other,
        _ => one.len() > other.len(),
    }
}

/// "Abercromby, with 2 corps,".
fn army(board: Board, corps: &[PieceId], at: ProvinceId) -> String {
    let side = board.side_of(corps[0]);
    let generals = board.leaders_in(at).filter(|it| board.side_of(*it) == side);
    let pieces: Vec<_> = generals.chain(corps.iter().copied()).collect();
    let nation = board.nation_of(corps[0]);
    let name = match (leaders::column(board, &pieces).leader, corps) {
        (Some(general), _) if board.has::<Headquarters>(general) => words::piece(board, general),
        (Some(general), _) => board.name(general).into(),
        (None, [only]) if forces::has_simple_fleets(board) => return words::piece(board, *only),
        (None, _) => board.name(nation).to_owned(),
    };
    format!("{name}, with {} corps,", corps.len())
}

/// The nearest enemy who has an open road to a place, and outnumbers its guard.
fn threat(board: Board, side: SideId, at: ProvinceId, loss: &str) -> Option<Alarm> {
    let reach = if forces::has_simple_fleets(board) { NEAR_BY_ROAD } else { NEAR };
    let onward = |from, steps| {
        let is_open = steps < reach && (from == at || defenders_in(board, side, from).is_empty());
        board.neighbours(from).filter(move |to| is_open && !board.is_sea(*to))
    };
    let is_on_hexes = board.the::<Province>(at).plot.is_some();
    let guard = defenders_in(board, side, at);
    let is_threat = |(camp, steps): &(ProvinceId, u16)| {
        let enemies = enemies_in(board, side, *camp);
        let is_faced = *steps > 0 && !defenders_in(board, side, *camp).is_empty();
        // On hexes armies face each other from next door.
        let is_matched = || {
            let beside = board.neighbours(*camp).filter(|_| is_on_hexes && *steps > 1);
            let watch: Vec<_> = beside.flat_map(|next| defenders_in(board, side, next)).collect();
            !watch.is_empty() && !outnumbers(board, &enemies, &watch)
        };
        // An army next to the place can reach it as soon as an enemy who is further off.
        let next_door = board.neighbours(at).filter(|_| *steps > 1);
        let help = next_door.flat_map(|next| defenders_in(board, side, next));
        let at_hand: Vec<_> = guard.iter().copied().chain(help).collect();
        !is_faced && outnumbers(board, &enemies, &at_hand) && !is_matched()
    };
    let (camp, steps) = outward(at, onward).find(is_threat)?;
    let who = sentence(&army(board, &enemies_in(board, side, camp), camp));
    let name = board.name(at);
    if steps == 0 {
        let is_manned = board.in_city(at).any(|it| board.are_friends(side, board.side_of(it)));
        let state = match is_manned || !guard.is_empty() {
            true => "stands before it",
            false => "is there, and takes it unless he is driven out",
        };
        return Some(Alarm {
            danger: Danger::Siege(at),
            place: Some(at),
            headline: format!("The enemy is at {name}"),
            detail: format!("{who} {state}. {loss}"),
        });
    }
    let distance = match steps {
        1 => "next to it".into(),
        _ if is_on_hexes => format!("{steps} hexes off"),
        _ => format!("{steps} provinces off"),
    };
    let camp_name = board.name(camp);
    let cover = match guard.is_empty() {
        true => "by a road that no army of yours bars",
        false => "and looks stronger than your army there",
    };
    let (danger, headline) = match () {
        () if steps <= reach / 2 => (Danger::Threat(at), format!("{name} is in danger")),
        () if guard.is_empty() => (Danger::OpenRoad(at), format!("The road to {name} is open")),
        () => (Danger::OpenRoad(at), format!("{name} is weakly held")),
    };
    Some(Alarm {
        danger,
        place: Some(camp),
        headline,
        detail: format!("{who} is at {camp_name}, {distance}, {cover}. {loss}"),
    })
}

/// Enemy troops who have just come ashore on a side's own land, or lie off it.
fn landings(board: Board, side: SideId) -> Vec<Alarm> {
    let is_own = |at: ProvinceId| {
        let owner = board.sovereign(at).map(|power| board.side(power));
        !board.is_sea(at) && owner.or(board.holder(at)) == Some(side)
    };
    // Where land has no sovereign, the beach is the enemy's as soon as he is on it.
    let is_at_the_door =
        |at| is_own(at) || (board.sovereign(at).is_none() && board.neighbours(at).any(is_own));
    let enemies = board.ids::<Corps>().filter_map(|corps| Some((corps, board.place(corps)?)));
    let mut alarms = Vec::new();
    for (corps, at) in enemies.filter(|(it, _)| board.at_war(side, board.side_of(*it))) {
        let nation = board.name(board.nation_of(corps));
        let has_landed = board.get::<Arrived>(corps).is_some_and(|arrived| {
            board.is_sea(arrived.from) && board.round().0 <= arrived.round.0 + 1
        });
        if board.has::<Aboard>(corps) && board.is_sea(at) {
            let coast: Vec<_> = board.neighbours(at).filter(|to| is_own(*to)).collect();
            let ports = coast.iter().filter(|to| board.the::<Province>(**to).port);
            let example = ports.chain(&coast).next().map(|to| board.name(*to));
            alarms.extend(example.map(|example| Alarm {
                danger: Danger::Invasion(at),
                place: Some(at),
                headline: format!("{nation} has an army {}", words::site(board, at)),
                detail: format!("It can land on your coast, as at {example}, in its next move."),
            }));
        } else if has_landed && is_at_the_door(at) && !board.has::<Aboard>(corps) {
            let landed: Vec<_> = board.force(at, board.side_of(corps));
            let who = sentence(&army(board, &landed, at));
            alarms.push(Alarm {
                danger: Danger::Landing(at),
                place: Some(at),
                headline: format!("{nation} has landed at {}", board.name(at)),
                detail: format!("{who} is ashore, and can march into your country."),
            });
        }
    }
    alarms
}

/// A region of a side's that has risen, while an enemy is there for the rebels to join.
fn revolt(board: Board, side: SideId, region: RegionId) -> Option<Alarm> {
    let is_own = |at: &ProvinceId| board.sovereign(*at).is_some_and(|it| board.side(it) == side);
    let mut provinces = board.provinces_of([region]).into_iter().filter(is_own);
    let at = provinces.find(|at| !enemies_in(board, side, *at).is_empty())?;
    let who = sentence(&army(board, &enemies_in(board, side, at), at));
    Some(Alarm {
        danger: Danger::Revolt(region),
        place: Some(at),
        headline: format!("{} has risen", board.name(region)),
        detail: format!("{who} is at {}. More rebels can join it every month.", board.name(at)),
    })
}

fn cut_off(board: Board, power: PowerId) -> Vec<Alarm> {
    let chains = board.depot_chains().map(|_| Chains::of(board, power));
    let alarm = |at: ProvinceId| {
        let mut own = board.in_field(at).filter(|it| board.power_of(*it) == power);
        let (corps, detail) = match &chains {
            Some(chains) if !chains.reaches(board, at) => {
                let corps = own.find(|it| supply::needs_supply(board, *it))?;
                let defeat = match board.land().battle.cut_off {
                    0 => String::new(),
                    share => format!(", and a defeat would cost {share}% more of it"),
                };
                (corps, format!("No depot or recruit can reach it. It must forage{defeat}."))
            }
            _ => {
                let is_hungry =
                    |it: &_| board.has::<Fitness>(*it) && !supply::is_in_supply(board, *it);
                let detail = "No friendly town is in reach. It loses readiness, and then men.";
                (own.find(is_hungry)?, detail.into())
            }
        };
        let headline = format!("Your army {} is cut off", words::roughly_at(board, at));
        Some(Alarm { danger: Danger::CutOff(corps), place: Some(at), headline, detail })
    };
    pieces::camps(board, power).into_iter().filter_map(alarm).collect()
}

fn no_baggage(board: Board, power: PowerId) -> Option<Alarm> {
    let penalty = battle::cost_of_no_baggage(board).filter(|penalty| *penalty > 0)?;
    let side = board.side(power);
    let is_wanting = |at: &ProvinceId| {
        let is_threatened = board.neighbours(*at).any(|next| board.has_enemy_of(side, next));
        let has_none = stores::provider(board, &board.force(*at, side), *at).is_none();
        is_threatened && has_none && !board.is_sea(*at)
    };
    let camps: Vec<_> = pieces::camps(board, power).into_iter().filter(is_wanting).collect();
    Some(Alarm {
        danger: Danger::NoBaggage,
        place: Some(*camps.first()?),
        headline: format!("No baggage at {}", words::list(camps.iter().map(|at| board.name(*at)))),
        detail: format!(
            "The enemy is next door. With no logistics point on the field, a battle is fought at −{penalty}. A convoy can bring one."
        ),
    })
}

fn lost_wars(board: Board, power: PowerId) -> Vec<Alarm> {
    let Some(politics) = board.politics() else { return Vec::new() };
    let alarm = |enemy: PowerId| {
        let score = diplomacy::war_score(board, enemy, power).total();
        (score >= politics.tables.war.demand.into()).then(|| Alarm {
            danger: Danger::Defeat(enemy),
            place: None,
            headline: format!("The war with {} is being lost", board.name(enemy)),
            detail: format!(
                "Its war score is {score}. With an army in your country it can demand peace, and to refuse costs standing."
            ),
        })
    };
    board.ids::<Power>().filter(|it| board.are_enemies(power, *it)).filter_map(alarm).collect()
}

fn par(board: Board, enemy: SideId) -> Option<Alarm> {
    let par = aims::par(board, enemy).filter(|_| board.lists(Stage::Score))?;
    let lacking = par.0.checked_sub(victory::side_score(board, enemy).0)?;
    let rate: u32 = board.powers_of(enemy).map(|power| powers::income(board, power).0).sum();
    let turns: u32 = (rate > 0).then(|| lacking.div_ceil(rate))?;
    let due = u32::from(board.global::<Calendar>().turn) + turns.saturating_sub(1);
    let turn = board.global::<Campaign>().turn_name.to_lowercase();
    (due <= u32::from(board.last_turn())).then(|| Alarm {
        danger: Danger::Par(enemy),
        place: None,
        headline: sentence(&format!("{} is winning on points", board.name(enemy))),
        detail: format!(
            "Its land earns {rate} a {turn}, and would bring it to {par} in {turn} {due}. Take some back."
        ),
    })
}

fn wages(board: Board, power: PowerId) -> Option<Alarm> {
    let Treasury(money) = *board.get(power)?;
    let forecast = economy::forecast(board, power);
    let short = forecast.outlay() - (forecast.income() + money);
    (short.0 > 0).then(|| Alarm {
        danger: Danger::Wages,
        place: None,
        headline: "The wages cannot be met".into(),
        detail: format!(
            "The quarter’s upkeep will be {short} short. Unpaid forces stand down, and some of their men desert."
        ),
    })
}
