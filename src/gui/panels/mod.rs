//! The docked panels round the canvas.

mod character;
mod compare;
mod curves;
mod driver;
mod fields;
mod gallery;
mod game;
mod help;
mod inspector;
mod menus;
mod metric_table;
mod notices;
mod overload;
mod param_rows;
mod parameters;
mod rig_fields;
mod strand_fields;
mod table;
mod transport;
mod tuning;
mod whole_rope;

pub use compare::Compare;
pub use gallery::Gallery;
pub use help::help_sheet;
pub use menus::{menu_bar, shortcut_sheet};
pub use notices::{Notices, warnings};
pub use parameters::sidebar;
pub use transport::{SPEEDS, transport};
