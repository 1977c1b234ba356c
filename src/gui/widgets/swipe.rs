//! Telling a finger that scrolls a list from one that moves a control in it.

use eframe::egui::{Context, Event, Id, Ui};

/// How far a finger moves before its direction is judged, in points.
const SLOP: f32 = 8.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Direction {
    #[default]
    Undecided,
    Sideways,
    UpOrDown,
}

/// The gesture of the finger that is down.
#[derive(Clone, Copy, Default)]
struct Swipe {
    /// When the finger went down, which tells one gesture from the next.
    started: Option<f64>,
    /// It is judged once, so a finger that scrolls may then wander.
    direction: Direction,
    /// The control whose drag a list has taken, until the direction is known.
    taken_from: Option<Id>,
}

impl Swipe {
    /// `None` if no finger is down.
    fn current(ctx: &Context) -> Option<Self> {
        let (is_finger, started, moved) = ctx.input(|input| {
            let is_touch = |event: &Event| matches!(event, Event::Touch { .. });
            let is_finger = input.any_touches() || input.events.iter().any(is_touch);
            (is_finger, input.pointer.press_start_time(), input.pointer.total_drag_delta().unwrap_or_default())
        });
        let known = ctx.data(|data| data.get_temp::<Self>(Id::unique("Swipe"))).filter(|it| it.started == started);
        let mut swipe = is_finger.then(|| known.unwrap_or(Self { started, ..Self::default() }))?;
        if swipe.direction == Direction::Undecided && moved.length() > SLOP {
            // A doubtful swipe scrolls, since that does no harm.
            let is_sideways = moved.x.abs() > 2.0 * moved.y.abs();
            swipe.direction = if is_sideways { Direction::Sideways } else { Direction::UpOrDown };
            swipe.store(ctx);
        }
        Some(swipe)
    }

    fn store(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::unique("Swipe"), self));
    }
}

/// Whether the pointer is a finger that has not set off sideways. A tap is one, since it may only stop a moving list.
pub(super) fn may_be_scrolling(ctx: &Context) -> bool {
    Swipe::current(ctx).is_some_and(|swipe| swipe.direction != Direction::Sideways)
}

/// Gives a finger's drag to the scroll area with this id, in place of any control in it, unless it sets off sideways.
/// Call it before the area is shown in `ui`.
pub(super) fn scroll_before_controls(ui: &Ui, area: Id) {
    let is_inside = ui.input(|input| input.pointer.press_origin()).is_some_and(|origin| ui.max_rect().contains(origin));
    let Some(mut swipe) = Swipe::current(ui).filter(|_| is_inside) else { return };
    // A scroll bar, and a scroll area inside this one, take no focus, and keep their drags.
    let dragged = ui.dragged_id().and_then(|id| ui.read_response(id));
    let control = dragged.filter(|it| it.sense.is_focusable() && it.layer_id == ui.layer_id());
    // egui offers drags to a scroll area only once it has seen a finger, which is too late for the first swipe.
    let is_unclaimed =
        ui.dragged_id().is_none() && swipe.direction == Direction::UpOrDown && ui.rect_contains_pointer(ui.max_rect());
    if swipe.direction == Direction::Sideways {
        swipe.taken_from.take().into_iter().for_each(|control| ui.set_dragged_id(control));
    } else if control.is_some() || is_unclaimed {
        swipe.taken_from = control.map(|control| control.id);
        // This is egui's id for the background of a scroll area.
        ui.set_dragged_id(area.with("area"));
    }
    swipe.store(ui);
}
