//! The one table of built-in node kinds. The checker, the loader, the linker and the tools read it.

mod row;
mod table;

pub use row::{Children, Family, Form, Kind, KindInfo, Omitted, ParameterInfo, Traits};
