//! The kinds of number that answers hold.

use std::fmt;

use num_bigint::BigUint;
use num_rational::BigRational;
use serde::{Serialize, Serializer};

/// A count that can grow without bound. In JSON it is a decimal string; for people it has commas.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(pub BigUint);

impl Count {
    /// The count as a machine's number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

impl<T: Into<BigUint>> From<T> for Count {
    fn from(count: T) -> Self {
        Self(count.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&loshu_rules::grouped(&self.0))
    }
}

/// The name of the type lets a front end other than JSON give a number.
impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct("Count", &self.0.to_string())
    }
}

/// An exact fraction in lowest terms, written as in `737/1260`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fraction(pub BigRational);

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}/{}", self.0.numer(), self.0.denom()))
    }
}

impl Serialize for Fraction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct("Fraction", &self.to_string())
    }
}
