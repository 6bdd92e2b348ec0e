//! The native part of the `tromino` Python module. It converts arguments and errors.

#[cfg(all(feature = "wheel", panic = "abort"))]
compile_error!("a panic would kill the interpreter: build with --profile python");

mod answers;
mod arguments;
mod errors;
mod interrupt;
mod tiling;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use super::answers::{explain, verify};
    #[pymodule_export]
    use super::tiling::Tiling;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyo3::pyfunction]
    fn memory_limit() -> Option<u64> {
        tromino::memory_limit()
    }
}
