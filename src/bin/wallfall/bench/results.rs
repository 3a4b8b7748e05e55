//! What was measured, and what follows from it.

use std::time::Duration;

use serde_json::json;

use crate::runner::meter::Usage;
use crate::runner::program::Fault;

/// Start-up varies from run to run by about this share of itself, and never by much less than this.
const NOISE: (f64, Duration) = (0.15, Duration::from_micros(300));
/// Growth is fitted to so many of the largest sizes, since fixed costs bend the smallest.
const FITTED_SIZES: usize = 3;

pub struct Results {
    pub axis: Axis,
    /// The last is wallfall.
    pub solvers: Vec<Solver>,
    pub workloads: Vec<Series>,
}

/// What grows from one size to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    /// That of a square grid.
    Side,
    /// How many there are in one input.
    Boards,
}

pub struct Solver {
    pub command: String,
    /// Its CPU time on the smallest input.
    pub start_up: Duration,
}

/// One workload at growing sizes.
pub struct Series {
    pub name: &'static str,
    pub sizes: Vec<usize>,
    /// For each solver, at each size until it was dropped.
    pub outcomes: Vec<Vec<Outcome>>,
}

#[derive(Clone, Copy)]
pub struct Outcome {
    /// `None` if it was stopped.
    pub usage: Option<Usage>,
    pub fault: Option<Fault>,
}

impl Axis {
    pub fn label(self, size: usize) -> String {
        match self {
            Self::Side => size.to_string(),
            Self::Boards => indicatif::HumanCount(size as u64).to_string(),
        }
    }

    fn cells(self, size: usize) -> f64 {
        size as f64 * if self == Self::Side { size as f64 } else { 64.0 }
    }
}

impl Solver {
    /// The least time beyond start-up that can be told from none.
    pub fn noise(&self) -> Duration {
        self.start_up.mul_f64(NOISE.0).max(NOISE.1)
    }

    /// What is left of `cpu` without start-up, if that is more than noise.
    pub fn work(&self, cpu: Duration) -> Option<Duration> {
        cpu.checked_sub(self.start_up).filter(|&work| work >= self.noise())
    }
}

impl Outcome {
    /// Its usage, if all its answers were right.
    pub fn right(self) -> Option<Usage> {
        self.usage.filter(|_| self.fault.is_none())
    }

    /// To be slow is no failure.
    pub fn is_failure(self) -> bool {
        self.fault.is_some_and(|fault| fault != Fault::Timeout)
    }
}

impl Series {
    /// A solver's CPU time at one size over the least of any that was right, start-up included.
    pub fn ratio(&self, solver: usize, size: usize) -> Option<f64> {
        let cpu = |outcomes: &Vec<Outcome>| Some(outcomes.get(size)?.right()?.cpu);
        let best = self.outcomes.iter().filter_map(cpu).min().filter(|best| !best.is_zero())?;
        Some(cpu(&self.outcomes[solver])?.div_duration_f64(best))
    }
}

impl Results {
    pub fn has_failure(&self) -> bool {
        let mut outcomes = self.workloads.iter().flat_map(|series| &series.outcomes).flatten();
        outcomes.any(|outcome| outcome.is_failure())
    }

    /// The `k` for which a solver's time, less start-up, grows as the cells to the power `k`: the
    /// slope of a least-squares line through their logarithms.
    pub fn growth(&self, series: &Series, solver: usize) -> Option<f64> {
        let point = |(&size, outcome): (&usize, &Outcome)| {
            let work = self.solvers[solver].work(outcome.right()?.cpu)?;
            Some((self.axis.cells(size).ln(), work.as_secs_f64().ln()))
        };
        let finished = series.sizes.iter().zip(&series.outcomes[solver]).rev();
        let finished = finished.skip_while(|(_, outcome)| outcome.right().is_none());
        let points: Vec<_> = finished.map_while(point).take(FITTED_SIZES).collect();
        let mean = |term: &dyn Fn(&(f64, f64)) -> f64| {
            points.iter().map(term).sum::<f64>() / points.len() as f64
        };
        let (mean_x, mean_y) = (mean(&|point| point.0), mean(&|point| point.1));
        let covariance = mean(&|(x, y)| (x - mean_x) * (y - mean_y));
        (points.len() > 1).then(|| covariance / mean(&|(x, _)| (x - mean_x).powi(2)))
    }

    pub fn json(&self) -> String {
        let mut results = Vec::new();
        for series in &self.workloads {
            for (index, solver) in self.solvers.iter().enumerate() {
                for (at, outcome) in series.outcomes[index].iter().enumerate() {
                    let size = series.sizes[at];
                    let mut result = json!({
                        "command": solver.command,
                        "workload": series.name,
                        "side": if self.axis == Axis::Side { size } else { 8 },
                        "correct": outcome.fault.is_none(),
                        "fault": outcome.fault.map(Fault::name),
                        "cpu_seconds": outcome.usage.map(|usage| usage.cpu.as_secs_f64()),
                        "startup_seconds": solver.start_up.as_secs_f64(),
                        "peak_bytes": outcome.usage.map(|usage| usage.peak),
                        "ratio": series.ratio(index, at),
                        "growth": self.growth(series, index),
                    });
                    if self.axis == Axis::Boards {
                        result["boards"] = size.into();
                    }
                    results.push(result);
                }
            }
        }
        format!("{}\n", json!({ "results": results }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn growth(sides: &[usize], micros: impl Fn(u64) -> u64) -> Option<f64> {
        let start_up = Duration::from_millis(20);
        let outcome = |&side: &usize| {
            let cpu = start_up + Duration::from_micros(micros((side * side) as u64));
            Outcome { usage: Some(Usage { cpu, peak: 0 }), fault: None }
        };
        let outcomes = vec![sides.iter().map(outcome).collect()];
        let series = Series { name: "", sizes: sides.into(), outcomes };
        let solvers = vec![Solver { command: String::new(), start_up }];
        let found = Results { axis: Axis::Side, solvers, workloads: Vec::new() }.growth(&series, 0);
        found.map(|power| (100.0 * power).round() / 100.0)
    }

    #[test]
    fn growth_is_fitted_without_start_up_and_without_noise() {
        let sides = [16, 32, 64, 128];
        assert_eq!(growth(&sides, |cells| cells), Some(1.0));
        assert_eq!(growth(&sides, |cells| cells * cells / 100), Some(2.0));
        assert_eq!(growth(&sides, |cells| cells / 4), None);
    }
}
