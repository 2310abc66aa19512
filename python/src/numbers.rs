//! Arrays on their way to NumPy, which reads them where they are.

use pyo3::prelude::*;
use pyo3::types::PyDict;

/// A flat array for `numpy.asarray`, which keeps this alive for as long as it uses the memory.
#[pyclass(frozen, module = "loshu._native")]
pub struct Numbers {
    address: usize,
    count: usize,
    kind: String,
    /// Rust only ever frees this, so NumPy may write to it.
    _items: Box<dyn Send + Sync>,
}

/// A type that NumPy has too.
pub trait Number: Send + Sync + 'static {
    /// NumPy's letter for its kind.
    const LETTER: char;
}

impl Number for bool {
    const LETTER: char = 'b';
}

impl Number for i8 {
    const LETTER: char = 'i';
}

impl Number for u64 {
    const LETTER: char = 'u';
}

impl Number for f32 {
    const LETTER: char = 'f';
}

impl<T: Number> From<Vec<T>> for Numbers {
    fn from(mut items: Vec<T>) -> Self {
        let byte_order = if cfg!(target_endian = "big") { '>' } else { '<' };
        Self {
            address: items.as_mut_ptr().expose_provenance(),
            count: items.len(),
            kind: format!("{byte_order}{}{}", T::LETTER, size_of::<T>()),
            _items: Box::new(items),
        }
    }
}

#[pymethods]
impl Numbers {
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (interface, is_read_only) = (PyDict::new(py), false);
        interface.set_item("version", 3)?;
        interface.set_item("shape", (self.count,))?;
        interface.set_item("typestr", &self.kind)?;
        interface.set_item("data", (self.address, is_read_only))?;
        Ok(interface)
    }
}
