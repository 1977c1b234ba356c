//! The one place where requests change the document and the session.

use eframe::egui::Context;

use super::app::{App, Dialog, Wanted};
use super::commands::Command;
use super::figure::Body;
use super::panels::SPEEDS;
use super::pending::{Leaving, PendingAction};
use super::refusal::in_words;
use super::request::{Cx, Outcome, Request};
use super::rescale_form::RescaleForm;
use super::session::Source;
use super::storage;
use super::view::{Camera, Sheet, Tool};
use super::widgets::Tone;
use crate::document::{Content, Document, EditId, Group, Item, ItemId, RESCALE, has_rest_shape};
use crate::math::{Area, Vec2};
use crate::scene::{Action, Invalid, Scene, Shape};
use crate::sim::{SimError, World};

/// The space between a thing and its copy, in px.
const COPY_GAP: f64 = 30.0;

/// How wide the ropes and the shapes of a group start.
fn width_of(group: &Group, scene: &Scene) -> f64 {
    let placed = |shape: &Shape, at, angle| Body { shape: shape.clone(), at, angle }.bounds();
    let bounds = |item| match item {
        Item::Rope(i) => Area::around(scene.ropes[i].path.iter().copied()),
        Item::Body(i) => placed(&scene.bodies[i].shape, scene.bodies[i].at, scene.bodies[i].angle),
        Item::Obstacle(i) => placed(&scene.obstacles[i].shape, scene.obstacles[i].at, scene.obstacles[i].angle),
        Item::Zone(i) => placed(&scene.zones[i].shape, scene.zones[i].at, scene.zones[i].angle),
        _ => Area::EMPTY,
    };
    let area = group.items().map(bounds).fold(Area::EMPTY, Area::union);
    let radius = |item| if let Item::Weight(i) = item { scene.weights[i].radius } else { 0.0 };
    (area.max.x - area.min.x).max(0.0) + 2.0 * group.items().map(radius).fold(0.0, f64::max)
}

impl App {
    pub(super) fn apply_requests(&mut self, ctx: &Context) {
        for request in std::mem::take(&mut self.requests) {
            if !matches!(request, Request::Point(_) | Request::Keys(_)) {
                ctx.request_repaint();
            }
            let outcome = self.apply(ctx, request).and_then(|()| self.sync_with_document(ctx));
            self.report(outcome);
        }
        let outcome = self.sync_with_document(ctx);
        self.report(outcome);
    }

    /// Updates the session and the view after the document has changed.
    fn sync_with_document(&mut self, ctx: &Context) -> Outcome {
        if self.followed.0 == self.document.revision() {
            return Ok(());
        }
        ctx.request_repaint();
        let content = self.document.content();
        let take_changed = self.followed.1 != content.preset.take;
        self.followed = (self.document.revision(), content.preset.take.clone());
        let view = &mut self.view;
        view.selection.take_if(|id| content.find(*id).is_none());
        view.scope.take_if(|rope| content.rope_index(*rope).is_none());
        if content.slots().all(|(slot, ..)| slot != view.slot) {
            view.slot = 0;
        }
        self.session.remember(self.document.latest_edit());
        Ok(self.session.apply_edit(content, take_changed)?)
    }

    /// Undoes, redoes or calls off an edit, and puts back what was on the canvas on its other side.
    pub(super) fn take_back(&mut self, step: fn(&mut Document) -> Option<EditId>) {
        let depth = self.document.depth();
        if let Some(edit) = step(&mut self.document) {
            self.session.cross(edit, self.document.content());
            let is_undone = self.document.depth() < depth;
            if (if is_undone { self.document.redo_label() } else { self.document.undo_label() }) == Some(RESCALE) {
                self.view.camera = Camera::framing(self.document.preset());
            }
        }
    }

    /// False if the edit was refused.
    fn edit(&mut self, label: &str, change: impl FnOnce(&mut Content) -> Result<(), Invalid>) -> bool {
        let outcome = self.document.edit(label, change);
        match &outcome {
            Ok(()) => self.notices.forget_refusal(),
            Err(fault) => self.notices.refuse(in_words(fault)),
        }
        outcome.is_ok()
    }

    fn edit_rigs(&mut self, label: &str, items: Vec<Item>, change: impl FnOnce(&mut Scene)) -> Outcome {
        let (world, mut must_restart) = ((!items.is_empty()).then(|| self.world_to_keep()).transpose()?, false);
        let is_made = self.edit(label, |content| {
            must_restart = world.is_some_and(|world| content.keep_rigs(items, &world));
            change(&mut content.preset.scene);
            Ok(())
        });
        if is_made && must_restart { self.restart_from_kept() } else { Ok(()) }
    }

    /// The preset's world, drawn at the end of its latest step so that bends and obstacles agree with the nodes.
    fn world_to_keep(&self) -> Result<World, SimError> {
        let mut world = self.session.lead().world().clone();
        world.set_blend(1.0).map(|()| world)
    }

    pub(super) fn restart_from_kept(&mut self) -> Outcome {
        self.session.remember(self.document.latest_edit());
        self.session.looping = false;
        Ok(self.session.restart(self.document.content())?)
    }

    fn apply(&mut self, ctx: &Context, request: Request) -> Outcome {
        match request {
            Request::Command(command) => return self.run(ctx, command),
            Request::Edit(label, change) => drop(self.edit(&label, change)),
            Request::EditRigs(label, items, change) => self.edit_rigs(&label, items, change)?,
            Request::Refuse(why) => self.notices.refuse(why),
            Request::SelectNewestAttachment => {
                self.view.selection = self.document.content().ids().attachments.last().copied().map(ItemId::Attachment);
            }
            Request::SelectAdded(item) => self.view.selection = self.document.content().id_of(item),
            Request::Begin => self.session.begin(self.document.depth()),
            Request::Act(action) => self.session.act(action),
            Request::Point(to) => self.session.point(to),
            Request::Keys(keys) => self.session.hold_keys(keys),
            Request::Seek(time) => {
                self.session.playing = false;
                self.session.seek(time);
            }
            Request::Speed(speed) => self.session.speed = speed,
            Request::Open(start) => self.leave(ctx, Leaving::Open(start))?,
            Request::LoadVariant(start) => self.load_variant(&start)?,
            Request::Pin(name, preset) => self.pin(Some(name), *preset)?,
            Request::Ask(action) => self.ask_path(action),
            Request::Screenshot(name, rect) => self.screenshot.request(name, Some(rect)),
            Request::ImportAgain(path) => self.ask_about_level(&path, Default::default())?,
            Request::Reload => storage::reload(&mut self.document)?,
            #[cfg(target_family = "wasm")]
            Request::ForgetCopies(paths) => {
                self.dialog = Some(Dialog::Store(super::pending::StoreQuestion::Forget(paths)))
            }
            Request::Tell(tone, text) => self.notices.tell(tone, text),
        }
        Ok(())
    }

    fn run(&mut self, ctx: &Context, command: Command) -> Outcome {
        let cx =
            Cx { document: &self.document, session: &self.session, view: &mut self.view, requests: &mut self.requests };
        if !command.is_enabled(&cx) {
            return Ok(());
        }
        let (depth, deadline) = (self.document.depth(), self.deadline());
        let (session, view) = (&mut self.session, &mut self.view);
        match command {
            Command::New => self.leave(ctx, Leaving::New)?,
            Command::Open => self.ask_path(PendingAction::Open),
            Command::Save => self.save_document(ctx, None)?,
            Command::SaveAs => self.ask_path(PendingAction::Save(None)),
            Command::RestoreWork => self.offer_orphans_again(),
            Command::CopyRon => {
                ctx.copy_text(self.document.to_ron());
                self.notices.tell(Tone::Info, "Copied the preset as RON.");
            }
            Command::CopyLink => self.copy_link(ctx)?,
            Command::OpenLink => self.ask_text(Wanted::Link),
            Command::PageAddress => self.ask_text(Wanted::PageAddress { then_copy: false }),
            Command::SavePicture => {
                view.maximised = None;
                self.screenshot.request(self.document.title(), None);
            }
            Command::ChooseBackdrop => self.ask_path(PendingAction::SetBackdrop),
            Command::ImportLevel => self.ask_path(PendingAction::ImportLevel),
            Command::LoadRecording => self.ask_path(PendingAction::LoadRecording),
            Command::ChooseCharacter => self.ask_path(PendingAction::SetCharacter),
            Command::WearBuiltIn => self.wear(None)?,
            Command::Rescale => self.dialog = Some(Dialog::Rescale(RescaleForm::new(self.document.preset()).into())),
            Command::Quit => self.leave(ctx, Leaving::Quit)?,
            Command::Undo if session.can_undo(depth) => session.undo(self.document.content())?,
            Command::Undo => self.take_back(Document::undo),
            Command::Redo if session.can_redo(depth) => session.redo(),
            Command::Redo => self.take_back(Document::redo),
            Command::Delete => {
                if let Some(id) = view.selection.take()
                    && let Some(item) = self.document.content().find(id)
                {
                    self.change(&format!("Delete {item}"), |content| content.remove(id))?;
                }
            }
            Command::DeleteRig => {
                if let Some(item) = view.selection.take().and_then(|id| self.document.content().find(id)) {
                    let rig = Group::rig_of([item], &self.document.preset().scene);
                    self.change("Delete a rig", |content| content.remove_all(rig.items()))?;
                }
            }
            Command::Duplicate | Command::DuplicateRig => self.duplicate(command == Command::DuplicateRig)?,
            Command::KeepScene => self.keep_scene()?,
            Command::PlayPause => session.playing ^= true,
            Command::Step => {
                session.playing = false;
                session.step(deadline)?;
            }
            Command::StepBack => {
                session.playing = false;
                session.seek(session.lead().time() - session.lead().world().step_seconds());
            }
            Command::Reset => session.restart(self.document.content())?,
            Command::Slower => {
                session.speed = SPEEDS.into_iter().rfind(|&speed| speed < session.speed).unwrap_or(session.speed)
            }
            Command::Faster => {
                session.speed = SPEEDS.into_iter().find(|&speed| speed > session.speed).unwrap_or(session.speed)
            }
            Command::DropWeights => {
                session.begin(depth);
                session.act(Action::DropWeights);
            }
            Command::Dash => {
                session.begin(depth);
                session.act(Action::Dash);
            }
            Command::HoldRope | Command::RideRope
                if self.document.preset().scene.player.iter().all(|it| it.mass.is_none()) =>
            {
                self.notices.refuse("A player needs a mass to hold a rope. Select it, and turn on Falls.".to_owned());
            }
            Command::HoldRope | Command::RideRope => {
                let rides = command == Command::RideRope;
                let player = session.lead().world().player();
                let lets_go = player.is_some_and(|player| player.holds.is_some() && player.rides == rides);
                let take_hold = if rides { Action::RideRope } else { Action::HoldRope };
                session.begin(depth);
                session.act(if lets_go { Action::LetGo } else { take_hold });
            }
            Command::Record => self.toggle_recording()?,
            Command::Loop if session.looping => session.looping = false,
            Command::Loop => {
                (session.looping, session.playing) = (true, true);
                session.restart(self.document.content())?;
            }
            Command::DeleteTake => self.change("Delete the take", |content| content.preset.take = None)?,
            Command::Pin => {
                let slot = view.slot;
                self.pin(None, self.document.content().tuning(slot).clone())?;
            }
            Command::LoadVariant => self.ask_path(PendingAction::LoadVariant),
            Command::SideBySide => view.settings.side_by_side ^= true,
            Command::Fit => view.camera.fit(session),
            Command::ZoomIn => view.camera.zoom_by(1.25),
            Command::ZoomOut => view.camera.zoom_by(0.8),
            Command::XRay => view.x_ray ^= true,
            Command::Strain => view.settings.strain ^= true,
            Command::Wind => view.settings.wind ^= true,
            Command::Grid => view.settings.grid ^= true,
            Command::Snap => view.settings.snap ^= true,
            Command::ShowDock => view.settings.show_dock ^= true,
            Command::ShowPlots => view.settings.show_plots ^= true,
            Command::Metres => view.settings.metres ^= true,
            Command::Help => self.dialog = Some(Dialog::Help),
            Command::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
            Command::Aim(stops) => {
                view.maximised = None;
                self.canvas.aim(ctx, stops);
            }
            Command::Dock(dock) => view.show(dock),
            Command::Tool(tool) => {
                (view.tool, view.maximised) = (tool, None);
                if tool == Tool::Select {
                    view.sheet = Sheet::Scene;
                }
            }
        }
        Ok(())
    }

    /// Copies the selection to beside itself, and selects the copy.
    fn duplicate(&mut self, whole_rig: bool) -> Outcome {
        let (content, scene) = (self.document.content(), &self.document.preset().scene);
        let Some(item) = self.view.selection.and_then(|id| content.find(id)) else { return Ok(()) };
        let group = if whole_rig { Group::rig_of([item], scene) } else { Group::of(item, scene) };
        let (copy, by) = (group.copy_of(item, scene), Vec2::new((width_of(&group, scene) + COPY_GAP).round(), 0.0));
        self.change(&format!("Duplicate {item}"), |content| content.duplicate(&group, by))?;
        self.view.selection = copy.and_then(|copy| self.document.content().id_of(copy));
        Ok(())
    }

    fn keep_scene(&mut self) -> Outcome {
        let world = self.world_to_keep()?;
        self.change("Keep the scene", |content| content.keep_scene(&world))?;
        self.restart_from_kept()?;
        let preset = self.document.preset();
        let has_strands = (0..preset.scene.ropes.len()).any(|rope| has_rest_shape(preset, rope));
        let strands = if has_strands { " A rope with a rest shape starts in that shape." } else { "" };
        self.notices.tell(Tone::Info, format!("The preset now starts from here.{strands}"));
        Ok(())
    }

    fn toggle_recording(&mut self) -> Outcome {
        if self.session.source() != Source::Recording {
            if self.view.tool.builds() {
                self.view.tool = Tool::Grab;
            }
            self.view.maximised = None;
            return Ok(self.session.record(self.document.content())?);
        }
        let take = self.session.finish_take(self.document.content().ids());
        if take.actions.is_empty() {
            self.notices.tell(Tone::Info, "Nothing was done to the rope, so there is no new take.");
            return Ok(());
        }
        self.change("Record a take", |content| content.preset.take = Some(take))?;
        self.session.looping = true;
        Ok(self.session.restart(self.document.content())?)
    }
}
