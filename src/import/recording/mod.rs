//! A CSV of a point over time, as people and their programs save it.
//!
//! [`table`] finds the header and the rows, [`numbers`] reads the cells, and [`reading`] works out what the columns
//! mean. What the file leaves open comes back as a [`Doubt`], which the caller answers in a [`Reading`].

mod headings;
mod numbers;
mod reading;
mod table;
#[cfg(test)]
mod tests;

pub use reading::{Doubt, Reading};
pub use table::Table;
