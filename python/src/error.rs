//! The exceptions of the package.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(quader, Error, PyValueError, "A puzzle or an option cannot be used.");
pyo3::import_exception!(quader, Timeout);

pub fn refusal(cause: impl Display) -> PyErr {
    Error::new_err(cause.to_string())
}

/// The argument called `name`, if it is at least `least` and fits its type.
pub fn number<T: TryFrom<i128>>(name: &str, value: i128, least: i128) -> PyResult<T> {
    if value < least {
        return Err(refusal(format!("{name} must be at least {least}, not {value}")));
    }
    value.try_into().map_err(|_| refusal(format!("{name} is too large: {value}")))
}

/// The argument called `name`, in seconds.
pub fn duration(name: &str, seconds: Option<f64>) -> PyResult<Option<std::time::Duration>> {
    let convert = |seconds: f64| {
        let time = std::time::Duration::try_from_secs_f64(seconds).ok().filter(|it| !it.is_zero());
        time.ok_or_else(|| refusal(format!("{name} must be positive seconds, not {seconds}")))
    };
    seconds.map(convert).transpose()
}
