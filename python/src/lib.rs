//! `quader._native`: hands the calls of the Python package to the engine. The package, in
//! `python/quader`, holds the public signatures and their documentation.

mod background;
mod error;
mod puzzle;
mod riddles;
mod search;
mod solution;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::{self, Write};
    use std::process::ExitCode;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        background::Feed,
        error::Error,
        puzzle::{Model, open, read},
        riddles::{cryptarithm, hourglass},
        search::{batch, count, count_briefly, design, recurrence, solve},
        solution::Found,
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

    #[pymodule_init]
    fn init(_module: &Bound<PyModule>) -> PyResult<()> {
        crate::background::count_panics();
        Ok(())
    }
}
