//! `quader._native`: hands the calls of the Python package to the engine. The package, in
//! `python/quader`, holds the public signatures and their documentation.

mod feed;
mod puzzle;
mod query;
mod riddles;

use pyo3::exceptions::PyValueError;

pyo3::create_exception!(quader, Error, PyValueError, "A puzzle or an option cannot be used.");

fn refusal(cause: impl ToString) -> pyo3::PyErr {
    Error::new_err(cause.to_string())
}

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::{self, Write};
    use std::process::ExitCode;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        Error,
        feed::Feed,
        puzzle::{Model, exact_cover, open, read, with_keys},
        query::{answer_at_once, recurrence, start},
        riddles::{cryptarithm, hourglass},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, and gives its exit code. It takes over the process's signals for good.
    #[pyfunction]
    fn run(py: Python, words: Vec<OsString>) -> u8 {
        let code = py.detach(|| quader::run(words));
        _ = io::stdout().flush();
        (0..=u8::MAX).find(|&number| ExitCode::from(number) == code).unwrap_or(1)
    }
}
