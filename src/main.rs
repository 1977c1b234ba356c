//! The `ropelab` command.

fn main() {}
