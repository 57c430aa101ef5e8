//! The most probable Bradley-Terry strengths, in log-odds, under a normal prior centred on zero.
//!
//! The prior makes the loss strictly convex, so there is one answer and it is finite. Newton's method finds it.

use crate::Meetings;
use crate::estimate::expected_score;
use crate::triangle::{Triangle, dot};

/// A step in log-odds too small to matter: a millionth of an Elo point.
const SETTLED: f64 = 5e-9;

/// The curvature changes so little over a step this short that the loss is sure to fall.
const SAFE_STEP: f64 = 0.25;

/// A backstop, in case rounding keeps the steps from settling.
const MAX_STEPS: usize = 100;

/// Two entries that met, with `a` after `b`, and `a`'s points.
struct Pairing {
    a: usize,
    b: usize,
    matches: f64,
    points: f64,
}

pub(crate) struct BradleyTerry {
    entries: usize,
    pairings: Vec<Pairing>,
    /// One over the prior's variance.
    precision: f64,
}

impl BradleyTerry {
    pub fn new(records: &Triangle<Meetings>, precision: f64) -> Self {
        let pairings = records.pairs().filter(|(.., record)| record.matches() > 0).map(|(a, b, record)| Pairing {
            a,
            b,
            matches: record.matches().into(),
            points: f64::from(record.above) + f64::from(record.level) / 2.0,
        });
        Self { entries: records.size(), pairings: pairings.collect(), precision }
    }

    pub fn strengths(&self) -> Vec<f64> {
        let mut strengths = vec![0.0; self.entries];
        for _ in 0..MAX_STEPS {
            let step = self.newton_step(&strengths);
            let length = step.iter().fold(0.0, |longest, x| x.abs().max(longest));
            if length < SETTLED {
                break;
            }
            let moved = |share: f64| strengths.iter().zip(&step).map(|(x, step)| x + share * step).collect::<Vec<_>>();
            let mut share = 1.0;
            while share * length > SAFE_STEP && self.loss(&moved(share)) >= self.loss(&strengths) {
                share /= 2.0;
            }
            strengths = moved(share);
        }
        strengths
    }

    /// The second derivatives of the loss.
    pub fn curvature(&self, strengths: &[f64]) -> Triangle<f64> {
        let mut curvature = Triangle::from_fn(self.entries, |a, b| if a == b { self.precision } else { 0.0 });
        for &Pairing { a, b, matches, .. } in &self.pairings {
            let expected = expected_score(strengths[a] - strengths[b]);
            curvature.link(a, b, matches * expected * (1.0 - expected));
        }
        curvature
    }

    /// The negative log posterior, up to a constant.
    fn loss(&self, strengths: &[f64]) -> f64 {
        let misfit = self.pairings.iter().map(|&Pairing { a, b, matches, points }| {
            let lead = strengths[a] - strengths[b];
            matches * (lead.max(0.0) + libm::log1p(libm::exp(-lead.abs()))) - points * lead
        });
        misfit.sum::<f64>() + self.precision * dot(strengths, strengths) / 2.0
    }

    fn newton_step(&self, strengths: &[f64]) -> Vec<f64> {
        let mut downhill: Vec<f64> = strengths.iter().map(|strength| -self.precision * strength).collect();
        for &Pairing { a, b, matches, points } in &self.pairings {
            let surprise = points - matches * expected_score(strengths[a] - strengths[b]);
            downhill[a] += surprise;
            downhill[b] -= surprise;
        }
        self.curvature(strengths).solve_roughly(downhill)
    }
}
