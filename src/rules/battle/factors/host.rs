//! An army as the dice see it.

use crate::engine::Board;
use crate::model::{
    Character, Dominant, Factors, Hundredths, Id, Modifier, Morale, NationId, PieceId, Ratings,
    Switch, TroopType, Troops,
};
use crate::rules::leaders::{self, Leadership};
use crate::rules::{forces, gauges, powers};

/// Troops of one type and one morale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    pub kind: TroopType,
    pub morale: Morale,
    pub count: Factors,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Host {
    pub bands: Vec<Band>,
    pub command: Leadership,
    /// From the scenario's gauges.
    pub spirit: Vec<Modifier>,
}

/// Shares a total out in proportion to these sizes, giving odd ones to the largest remainders.
pub(in crate::rules) fn apportion(total: Factors, sizes: &[Factors]) -> Vec<Factors> {
    let all = sizes.iter().map(|size| u64::from(size.0)).sum::<u64>().max(1);
    let total = u64::from(total.0).min(all);
    let exact = |place: usize| u64::from(sizes[place].0) * total;
    let mut shares: Vec<_> =
        (0..sizes.len()).map(|place| Factors((exact(place) / all) as u32)).collect();
    let mut places: Vec<_> = (0..sizes.len()).filter(|place| exact(*place) % all > 0).collect();
    places.sort_by_key(|place| std::cmp::Reverse(exact(*place) % all));
    let odd = total - shares.iter().map(|share| u64::from(share.0)).sum::<u64>();
    places.into_iter().take(odd as usize).for_each(|place| shares[place].0 += 1);
    shares
}

pub fn morale_of(board: Board, nation: NationId, kind: TroopType) -> Morale {
    let table = &board.land().morale;
    let own = board.the::<Character>(nation).morale[kind];
    let own =
        powers::sullen_morale(board, nation).filter(|_| kind == TroopType::Infantry).unwrap_or(own);
    let dominant = kind == TroopType::Infantry && is_dominant(board, nation);
    (if own.0 > 0 { own } else { table.usual[kind] })
        + if dominant { table.dominant } else { Morale(0) }
}

fn is_dominant(board: Board, nation: NationId) -> bool {
    board.get::<Dominant>(Id::from(nation).into()).is_some()
}

/// A corps' troops, or an estimate if the viewer cannot see into it.
pub fn reckoned(board: Board, piece: PieceId) -> Troops {
    board.get::<Troops>(piece).copied().unwrap_or_else(|| forces::estimate(board, piece))
}

impl Host {
    /// `troops` must not be empty. Any of `leaders` who are theirs may command.
    pub fn of(
        board: Board,
        troops: &[PieceId],
        leaders: impl Iterator<Item = PieceId> + Clone,
    ) -> Self {
        let command = leaders::command(board, troops, leaders.clone());
        let raised = board.land().morale.inspired;
        let inspirers = leaders.map(|leader| board.the::<Ratings>(leader));
        let inspirer = inspirers.filter(|it| it.inspires.0 > 0 && !is_dominant(board, it.nation));
        let inspirer =
            inspirer.filter(|_| board.is_on(Switch::Inspiration)).max_by_key(|it| it.inspires);
        let mut inspired = inspirer.map_or(Factors(0), |it| it.inspires);
        let mut bands = Vec::new();
        for &piece in troops {
            let nation = board.nation_of(piece);

            for (kind, mut count) in reckoned(board, piece).each() {
                let morale = morale_of(board, nation, kind);
                if kind == TroopType::Infantry && inspirer.is_some_and(|it| it.nation == nation) {
                    let stirred = count.min(inspired);
                    bands.push(Band { kind, morale: morale.max(raised), count: stirred });
                    (count, inspired) = (count - stirred, inspired - stirred);
                }
                bands.push(Band { kind, morale, count });
            }
        }
        Self { spirit: gauges::spirit(board, troops), ..Self::new(bands, command) }
    }

    /// The best troops come first, as they are the ones to fire when not all can.
    pub fn new(mut bands: Vec<Band>, command: Leadership) -> Self {
        bands.sort_by_key(|band| std::cmp::Reverse(band.morale));
        Self { bands, command, spirit: Vec::new() }
    }

    pub fn factors(&self) -> Factors {
        self.bands.iter().map(|band| band.count).sum()
    }

    /// With so many factors fewer, of every band alike.
    pub fn less(&self, lost: Factors) -> Self {
        let counts: Vec<_> = self.bands.iter().map(|band| band.count).collect();
        let mut rest = self.clone();
        for (band, share) in rest.bands.iter_mut().zip(apportion(lost, &counts)) {
            band.count = band.count - share;
        }
        rest
    }

    pub fn cavalry(&self) -> Factors {
        self.bands.iter().filter(|band| band.kind.is_mounted()).map(|band| band.count).sum()
    }

    pub fn artillery(&self) -> Factors {
        let guns = self.bands.iter().filter(|band| band.kind == TroopType::Artillery);
        guns.map(|band| band.count).sum()
    }

    pub fn is_all_cavalry(&self) -> bool {
        self.cavalry() == self.factors()
    }

    /// The average over its factors.
    pub fn morale(&self) -> Morale {
        let sum: u64 =
            self.bands.iter().map(|band| u64::from(band.morale.0) * u64::from(band.count.0)).sum();
        Morale(Hundredths::ratio(sum, u64::from(self.factors().0) * 100).0)
    }

    pub(super) fn lose(&mut self, loss: Factors) {
        let sizes: Vec<_> = self.bands.iter().map(|band| band.count).collect();
        for (band, share) in self.bands.iter_mut().zip(apportion(loss, &sizes)) {
            band.count = band.count - share;
        }
    }
}
