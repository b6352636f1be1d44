//! A count of any size, written in full.

use std::fmt;

use quader_engine::BigUint;
use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// In JSON it is a plain number, however long.
#[derive(Clone, PartialEq, Eq)]
pub struct Number(pub BigUint);

impl<N: Into<BigUint>> From<N> for Number {
    fn from(number: N) -> Self {
        Self(number.into())
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.to_string()).map_err(S::Error::custom)?.serialize(out)
    }
}
