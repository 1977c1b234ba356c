//! Numbers as they are typed after a flag.

use crate::math::Vec2;
use crate::params::evaluate;

pub(super) fn number(text: &str, unit: &str) -> Result<f64, String> {
    evaluate(text, unit, None).map_err(|why| format!("it is `{text}`, {why}"))
}

pub(super) fn seconds(text: &str) -> Result<f64, String> {
    number(text, "s")
}

pub(super) fn point(text: &str) -> Result<Vec2, String> {
    let (x, y) = text.split_once(',').ok_or("write X,Y, such as -160,0")?;
    Ok(Vec2::new(number(x, "px")?, number(y, "px")?))
}
