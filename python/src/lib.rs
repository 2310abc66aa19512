//! The native part of the Python package: it runs commands for Python, and labels arrays of boards.
//!
//! The package's own modules, beside this crate, are the public interface.

mod answers;
mod command;
mod numbers;
mod solver;
mod waiting;

use loshu_rules::{Error, ErrorKind};
use pyo3::prelude::*;

/// The exception for an error. The package words it, since it knows the keywords.
fn exception(py: Python, error: &Error) -> PyErr {
    let arguments = (error.to_string(), error.kind() == ErrorKind::Declined);
    let made = py.import("loshu._errors").and_then(|errors| errors.call_method1("from_engine", arguments));
    made.map_or_else(|failure| failure, PyErr::from_value)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::answers::Drawing;
    #[pymodule_export]
    use crate::command::{call, main};
    #[pymodule_export]
    use crate::numbers::Numbers;
    #[pymodule_export]
    use crate::solver::Engine;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
