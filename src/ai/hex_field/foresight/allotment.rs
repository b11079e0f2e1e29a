//! Choosing whom to order, and to what, so that the forecast for them all is the best.

use super::duty::Duty;
use super::forecast::Forecast;
use crate::ai::context::best;
use crate::ai::hex_field::plan::Step;

/// The duties of each stand that are tried together with others'.
const SHORTLIST: usize = 5;
/// How much the enemy's answer counts in drawing up that list, and in a bold first draft.
const LISTING_FEAR: f32 = 0.7;
const BOLD_FEAR: f32 = 0.3;
/// In banners: an order that gains less is not given.
const LEAST_GAIN: f32 = 0.001;

/// For each of a side's stands, its duty if it is given an order.
pub type Allotment<'d> = Vec<Option<&'d Duty>>;

pub struct Allotter<'d, 'w> {
    forecast: Forecast<'d, 'w>,
    /// What each stand does with no order.
    idle: Vec<&'d Duty>,
    shortlists: Vec<Vec<&'d Duty>>,
}

impl<'d, 'w> Allotter<'d, 'w> {
    /// Each stand's first duty is to do nothing.
    pub fn new(forecast: Forecast<'d, 'w>, duties: &'d [Vec<Duty>]) -> Self {
        let idle: Vec<_> = duties.iter().map(|all| &all[0]).collect();
        let shortlist = |(stand, all): (usize, &'d Vec<Duty>)| {
            let mut alone = idle.clone();
            let judged = all[1..].iter().map(|duty| {
                alone[stand] = duty;
                (forecast.worth(&alone, LISTING_FEAR), duty)
            });
            let mut judged: Vec<_> = judged.collect();
            judged.sort_by(|a, b| b.0.total_cmp(&a.0));
            judged.into_iter().take(SHORTLIST).map(|it| it.1).collect()
        };
        let shortlists = duties.iter().enumerate().map(shortlist).collect();
        Self { forecast, idle, shortlists }
    }

    /// The first to advance is exposed alone, so an attack by several is found only from a bolder draft.
    pub fn best(&self) -> Allotment<'d> {
        let drafts = [1.0, BOLD_FEAR].map(|fear| self.filled(vec![None; self.idle.len()], fear));
        best(drafts.map(|it| self.improved(it)), |it| self.worth(it)).expect("there are two")
    }

    pub fn worth(&self, allotment: &Allotment<'d>) -> f32 {
        self.forecast.worth(&self.duties(allotment), 1.0)
    }

    pub fn worth_of_idling(&self) -> f32 {
        self.forecast.worth(&self.idle, 1.0)
    }

    fn duties(&self, allotment: &Allotment<'d>) -> Vec<&'d Duty> {
        allotment.iter().zip(&self.idle).map(|(duty, idle)| duty.unwrap_or(idle)).collect()
    }

    /// Gives the one order more that gains most. Returns whether any gains.
    fn extend(&self, allotment: &mut Allotment<'d>, fear: f32) -> bool {
        let surveyor = self.forecast.surveyor;
        let id = |stand: usize| surveyor.ranks.ids[surveyor.own[stand]];
        let (ordered, free): (Vec<_>, Vec<_>) =
            (0..allotment.len()).partition(|stand| allotment[*stand].is_some());
        let mut field = self.forecast.field.clone();
        ordered.into_iter().for_each(|stand| field.take_order(id(stand)));
        let is_taken = |duty: &Duty| {
            matches!(duty.step, Step::To(_))
                && allotment.iter().flatten().any(|it| it.step == duty.step)
        };
        let mut duties = self.duties(allotment);
        let mut most = self.forecast.worth(&duties, fear) + LEAST_GAIN;
        let mut chosen = None;
        for stand in free.into_iter().filter(|stand| field.check_called(id(*stand)).is_ok()) {
            for &duty in self.shortlists[stand].iter().filter(|duty| !is_taken(duty)) {
                duties[stand] = duty;
                let worth = self.forecast.worth(&duties, fear);
                if worth > most {
                    most = worth;
                    chosen = Some((stand, duty));
                }
            }
            duties[stand] = self.idle[stand];
        }
        chosen.map(|(stand, duty)| allotment[stand] = Some(duty)).is_some()
    }

    fn filled(&self, mut allotment: Allotment<'d>, fear: f32) -> Allotment<'d> {
        while self.extend(&mut allotment, fear) {}
        allotment
    }

    /// Each order in turn is taken back, and given again to whoever then gains most by it.
    fn improved(&self, mut allotment: Allotment<'d>) -> Allotment<'d> {
        for stand in 0..allotment.len() {
            if allotment[stand].take().is_some() {
                self.extend(&mut allotment, 1.0);
            }
        }
        self.filled(allotment, 1.0)
    }
}
