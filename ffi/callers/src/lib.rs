//! Links the C and C++ callers in `c/` with the library that they call. `tests/` runs them.

pub use inlay;
