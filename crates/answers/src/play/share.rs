//! Shares and chances, exact or not.

use std::fmt;

use loshu_play::{Chance, Soundness};
use num_rational::BigRational;
use serde::Serialize;

use crate::{Count, Fraction};

/// A fraction with more digits than this tells a person less than its percentage does.
const READABLE_DIGITS: usize = 13;

/// A share or a chance. In JSON it is a fraction if it is exact, and otherwise a number.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Share {
    /// Exact.
    Exact(Fraction),
    /// From a sample, or from an iteration.
    Near(f64),
}

impl From<&Chance> for Share {
    fn from(chance: &Chance) -> Self {
        match chance.clone() {
            Chance::Exact(ratio) => {
                let (part, whole) = ratio.into_raw();
                Self::Exact(Fraction(BigRational::new_raw(part.into(), whole.into())))
            }
            Chance::Near(chance) => Self::Near(chance),
        }
    }
}

impl Share {
    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        match self {
            Self::Exact(fraction) => num_traits::ToPrimitive::to_f64(&fraction.0).unwrap_or(f64::NAN),
            Self::Near(share) => *share,
        }
    }

    /// The percentage, with the fraction if that is short.
    pub(super) fn in_full(&self) -> String {
        match self {
            Self::Exact(fraction)
                if !fraction.0.is_integer() && fraction.to_string().len() <= READABLE_DIGITS =>
            {
                format!("{self} ({fraction})")
            }
            _ => self.to_string(),
        }
    }
}

/// As a percentage.
impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&percent(self.to_f64()))
    }
}

/// A percentage that reads 0% or 100% only when it is.
pub(super) fn percent(share: f64) -> String {
    match 100.0 * share {
        whole @ (0.0 | 100.0) => format!("{whole}%"),
        ..0.05 => "<0.1%".to_owned(),
        99.95.. => ">99.9%".to_owned(),
        percent => format!("{percent:.1}%"),
    }
}

/// A share as a percentage, or a dash if there is none.
pub(super) fn percent_or_dash(share: Option<&Share>) -> String {
    share.map_or("-".to_owned(), Share::to_string)
}

/// How often a player kept the result.
#[derive(Clone, Debug, Serialize)]
pub struct SoundShares {
    /// How many positions were judged.
    pub positions: Count,
    /// In how many of them a mistake was possible.
    pub critical: Count,
    /// The share in which the player keeps the result. A choice among moves counts by its chances.
    pub sound_share: Option<Share>,
    /// What random moves would score.
    pub random_share: Option<Share>,
}

impl From<&Soundness> for SoundShares {
    fn from(soundness: &Soundness) -> Self {
        Self {
            positions: soundness.turns.into(),
            critical: soundness.critical.into(),
            sound_share: soundness.sound_share().as_ref().map(Share::from),
            random_share: soundness.random_share().as_ref().map(Share::from),
        }
    }
}
