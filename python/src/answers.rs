//! Answers as Python objects.

use loshu_answers::Status;
use loshu_cli::Reply;
use loshu_draw::{Scene, Theme};
use num_bigint::BigInt;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use serde_content::{Data, Number, Value};

use crate::exception;

/// What an answer looks like. It is rendered only when asked.
#[pyclass(frozen, module = "loshu._native")]
pub struct Drawing {
    page: Scene,
    poster: Scene,
}

fn theme(dark: bool) -> Theme {
    if dark { Theme::Dark } else { Theme::Light }
}

#[pymethods]
impl Drawing {
    fn text(&self, py: Python) -> String {
        py.detach(|| self.page.text())
    }

    fn svg(&self, py: Python, dark: bool) -> String {
        py.detach(|| self.poster.picture().svg(theme(dark)))
    }

    fn save(&self, py: Python, path: std::path::PathBuf, dark: bool) -> PyResult<()> {
        py.detach(|| self.poster.save(&path, theme(dark))).map_err(|error| exception(py, &error))
    }
}

/// The fields, the sentence, the drawing if there is one, whether a limit stopped the work, and the exception
/// for a line of a batch that has no answer.
pub type Parts<'py> = (Bound<'py, PyAny>, String, Option<Drawing>, bool, Option<PyErr>);

/// Makes Python's form of each kind of value.
pub struct Converter<'py> {
    record: Bound<'py, PyAny>,
}

impl<'py> Converter<'py> {
    pub fn new(py: Python<'py>) -> PyResult<Self> {
        Ok(Self { record: py.import("loshu._answer")?.getattr("Record")? })
    }

    pub fn reply(&self, Reply { fields, sentence, scenes, status }: Reply) -> PyResult<Parts<'py>> {
        let drawing = scenes.map(|[page, poster]| Drawing { page, poster });
        let error = status.as_ref().err().map(|error| exception(self.record.py(), error));
        Ok((self.value(&fields)?, sentence, drawing, status == Ok(Status::Stopped), error))
    }

    fn value(&self, value: &Value) -> PyResult<Bound<'py, PyAny>> {
        let py = self.record.py();
        match value {
            Value::Unit | Value::Option(None) => Ok(py.None().into_bound(py)),
            Value::Option(Some(value)) => self.value(value),
            Value::Bool(value) => value.into_bound_py_any(py),
            Value::Number(value) => number(py, *value),
            Value::Char(value) => value.into_bound_py_any(py),
            Value::String(value) => value.into_bound_py_any(py),
            Value::Bytes(value) => value.as_ref().into_bound_py_any(py),
            Value::Seq(items) | Value::Tuple(items) => self.list(items),
            Value::Map(entries) => self.record(entries.iter().map(|(key, value)| (self.value(key), value))),
            Value::Struct(named) => self.data(&named.name, &named.data),
            Value::Enum(named) if named.data == Data::Unit => (&named.variant).into_bound_py_any(py),
            Value::Enum(named) => self.data(&named.name, &named.data),
        }
    }

    fn data(&self, name: &str, data: &Data) -> PyResult<Bound<'py, PyAny>> {
        let py = self.record.py();
        // Python itself refuses to read a number of over 4,300 digits.
        let whole =
            |digits: &str| digits.parse::<BigInt>().map_err(|error| PyTypeError::new_err(error.to_string()));
        match (name, data) {
            ("Count", Data::NewType { value: Value::String(digits) }) => whole(digits)?.into_bound_py_any(py),
            ("Fraction", Data::NewType { value: Value::String(text) }) => {
                let (above, below) = text.split_once('/').unwrap_or((text, "1"));
                py.import("fractions")?.call_method1("Fraction", (whole(above)?, whole(below)?))
            }
            (_, Data::Unit) => self.value(&Value::Unit),
            (_, Data::NewType { value }) => self.value(value),
            (_, Data::Tuple { values }) => self.list(values),
            (_, Data::Struct { fields }) => {
                self.record(fields.iter().map(|(name, value)| (name.into_bound_py_any(py), value)))
            }
        }
    }

    fn list(&self, items: &[Value]) -> PyResult<Bound<'py, PyAny>> {
        let items = items.iter().map(|item| self.value(item)).collect::<PyResult<Vec<_>>>()?;
        Ok(PyList::new(self.record.py(), items)?.into_any())
    }

    fn record<'v>(
        &self,
        entries: impl Iterator<Item = (PyResult<Bound<'py, PyAny>>, &'v Value<'v>)>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let record = self.record.call0()?.cast_into::<PyDict>()?;
        for (key, value) in entries {
            record.set_item(key?, self.value(value)?)?;
        }
        Ok(record.into_any())
    }
}

fn number(py: Python, number: Number) -> PyResult<Bound<PyAny>> {
    macro_rules! any_of {
        ($($kind:ident)*) => {
            match number {
                $(Number::$kind(number) => number.into_bound_py_any(py),)*
                _ => Err(PyTypeError::new_err("an answer has an unknown kind of number")),
            }
        };
    }
    any_of!(I8 U8 I16 U16 I32 U32 I64 U64 I128 U128 F32 F64)
}
