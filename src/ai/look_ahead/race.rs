//! Choosing among plans by as few trials as will tell them apart.

use super::Plan;
use super::trial::Trials;

/// The least lead for which it gives up its first thought. A smaller one is more often a flaw in the
/// appraisal than a better plan.
const CLEAR_LEAD: f32 = 0.02;

pub struct Race<'a> {
    pub trials: Trials<'a>,
    /// Of the last trial. Every plan meets the same ones.
    pub seed: u64,
}

impl Race<'_> {
    /// The worse half of the others is dropped after each lap, so that most runs go to those that
    /// might be best. The favourite runs to the end, and keeps its place unless it is clearly beaten.
    pub fn winner(&mut self, favourite: Plan, others: Vec<Plan>, runs: usize) -> Plan {
        let laps = others.len().checked_ilog2().map_or(0, |halvings| halvings as usize + 1);
        let mut others: Vec<_> = others.into_iter().map(|plan| (plan, Vec::new())).collect();
        for _ in 0..laps {
            for _ in 0..(runs / laps / (others.len() + 1)).max(1) {
                self.seed = self.seed.wrapping_add(1);
                let par = self.trials.run(&favourite, self.seed);
                for (plan, leads) in &mut others {
                    leads.push(self.trials.run(plan, self.seed) - par);
                }
            }
            others.sort_by(|a, b| sure_lead(&b.1).total_cmp(&sure_lead(&a.1)));
            others.truncate(others.len().div_ceil(2));
        }
        let first = others.into_iter().next().filter(|(_, leads)| sure_lead(leads) > CLEAR_LEAD);
        first.map_or(favourite, |(plan, _)| plan)
    }
}

/// Their mean, less its standard error.
fn sure_lead(leads: &[f32]) -> f32 {
    let count = leads.len() as f32;
    let mean = leads.iter().sum::<f32>() / count;
    mean - leads.iter().map(|lead| (lead - mean) * (lead - mean)).sum::<f32>().sqrt() / count
}
