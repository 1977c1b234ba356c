//! The pointer's state in one frame, on screen and in the world.

use eframe::egui::{Event, Key, PointerButton, Pos2, Response, Ui};

use super::grid::Grid;
use super::snapping::snap;
use crate::math::Vec2;

/// The mouse or the crosshair, in one frame.
#[derive(Default)]
pub struct ScreenPointer {
    pub at: Pos2,
    /// Whether it is on the canvas, with nothing in between.
    pub is_over: bool,
    pub is_down: bool,
    pub pressed_at: Option<Pos2>,
    /// Whether a polygon is to be closed.
    pub closes: bool,
}

impl ScreenPointer {
    pub fn of_mouse(ui: &Ui, canvas: &Response) -> Self {
        let is_over = (canvas.hovered() || canvas.is_pointer_button_down_on()) && !ui.any_popup_open();
        ui.input(|input| {
            // A quick click can come and go within one frame, so presses are read from the events.
            let pressed_at = input.events.iter().find_map(|event| match *event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => Some(pos),
                _ => None,
            });
            Self {
                // Unlike the latest position, this is still there in the frame in which a finger is lifted.
                at: input.pointer.interact_pos().unwrap_or(canvas.rect.center()),
                is_over,
                is_down: input.pointer.primary_down(),
                pressed_at: pressed_at.filter(|&point| is_over && canvas.rect.contains(point)),
                closes: input.key_pressed(Key::Enter),
            }
        })
    }
}

/// The pointer in the world, as a tool receives it.
#[derive(Clone, Copy, Debug)]
pub struct WorldPointer {
    pub at: Vec2,
    pub zoom: f64,
    /// By the wall clock, in seconds.
    pub time: f64,
    pub shift: bool,
    /// The grid to snap to, if snapping is on.
    pub grid: Option<Grid>,
}

impl WorldPointer {
    /// The nearest corner of the grid, or else the nearest whole pixel.
    pub fn snapped(&self, point: Vec2) -> Vec2 {
        self.grid.map_or_else(|| snap(point, self.zoom), |grid| grid.nearest(point))
    }
}
