//! The one search of the map: outward from a place, the cheapest way first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::model::{Berth, Id, ProvinceId};

/// Somewhere that a search can go.
pub trait Place: Copy {
    /// A small number that no other place has.
    fn number(self) -> usize;
}

impl Place for ProvinceId {
    fn number(self) -> usize {
        Id::from(self).0.into()
    }
}

impl Place for Berth {
    fn number(self) -> usize {
        let kind = match self {
            Self::Sea(_) | Self::Port(_) => 0,
            Self::Station(_) => 1,
        };
        2 * self.province().number() + kind
    }
}

/// The caller visits places one at a time, and offers the steps that lead on from each. No step may
/// lower the cost. Of two ways that cost the same the first offered is taken, so any other tie-break
/// belongs in the cost.
pub struct Search<P, C> {
    /// Each step that has been offered: where it leads, and the step before it.
    steps: Vec<(P, usize)>,
    /// The steps still to take, each with the cost of the whole way.
    open: BinaryHeap<Reverse<(C, usize)>>,
    /// By each place's number, the least that it has been offered for.
    cheapest: Vec<Option<C>>,
    /// The step that was last taken, with its cost.
    taken: (usize, C),
}

impl<P: Place, C: Copy + Ord> Search<P, C> {
    pub fn new(from: P, cost: C) -> Self {
        let mut search = Self {
            steps: Vec::with_capacity(48),
            open: BinaryHeap::with_capacity(32),
            // Room for most maps, as growing it a step at a time costs more than a short search.
            cheapest: Vec::with_capacity(1024),
            taken: (0, cost),
        };
        search.offer(from, || Some(cost));
        search
    }

    /// The next place, with the cost of getting there. The first is the start.
    pub fn visit(&mut self) -> Option<(P, C)> {
        loop {
            let Reverse((cost, step)) = self.open.pop()?;
            let (place, _) = self.steps[step];
            if self.cheapest(place) == Some(cost) {
                self.taken = (step, cost);
                return Some((place, cost));
            }
        }
    }

    /// Offers a step from the place last visited. `cost` is for the whole way, or none if the step is
    /// barred, and is not worked out for a place that is already behind.
    pub fn offer(&mut self, to: P, cost: impl FnOnce() -> Option<C>) {
        let known = self.cheapest(to);
        if known.is_some_and(|known| known <= self.taken.1) {
            return;
        }
        let Some(cost) = cost().filter(|cost| known.is_none_or(|known| *cost < known)) else {
            return;
        };
        if self.cheapest.len() <= to.number() {
            self.cheapest.resize(to.number() + 1, None);
        }
        self.cheapest[to.number()] = Some(cost);
        self.open.push(Reverse((cost, self.steps.len())));
        self.steps.push((to, self.taken.0));
    }

    /// None for a place that no step has been offered to.
    pub fn cheapest(&self, place: P) -> Option<C> {
        self.cheapest.get(place.number()).copied().flatten()
    }

    /// The way to the place last visited, from the start.
    pub fn path(&self) -> Vec<P> {
        let before = |step: &usize| (*step > 0).then(|| self.steps[*step].1);
        let back = std::iter::successors(Some(self.taken.0), before);
        let mut path: Vec<_> = back.map(|step| self.steps[step].0).collect();
        path.reverse();
        path
    }
}

/// Each place that steps lead to, nearest first, with the number of steps. The first is the start.
pub fn outward<P: Place, I: IntoIterator<Item = P>>(
    from: P,
    mut onward: impl FnMut(P, u16) -> I,
) -> impl Iterator<Item = (P, u16)> {
    let mut search = Search::new(from, 0);
    std::iter::from_fn(move || {
        let (at, steps) = search.visit()?;
        for to in onward(at, steps) {
            search.offer(to, || Some(steps + 1));
        }
        Some((at, steps))
    })
}
