//! Links that bend round corners and pegs, in the implicit solve.
//!
//! [`super::route`] finds the bends, and [`super::wrap`] has each bent link's forces. The straight-link code is
//! kept off a bent link by marking it as torn for the length of a solve.

mod solving;

use std::mem;
use std::ops::Range;

use super::constraint::Island;
use super::friction::Friction;
use super::route::{Routes, TrialBend, places_of};
use super::route_check::RouteCheck;
use super::slide::Move;
use super::trial::Trial;
use super::work;
use super::wrap::Wrap;
use crate::math::{BoundingBox, Track, Turn, Vec2};
use crate::params::{Collide, Spring};
use crate::sim::collision::{CornerSearch, Point, Surroundings, Term, wrap_along};
use crate::sim::dynamics::{Attached, Bend, Fold, Member, Object, Rigid, Rope, Site, SolidId, length_through};
use crate::sim::tolerance::{EASE_SPEED, SLIGHT_OVERLAP, STICK_DISTANCE};

/// A node that was carried round a corner is solved for again, if turning it took this share of the tension.
const HEAVY_TURN: f64 = 0.05;
/// A node is close to a bend within this many substeps' slides of it.
const NEAR_BEND: f64 = 2.0;

#[derive(Debug, Default)]
pub struct Wraps {
    routes: Routes,
    route_check: RouteCheck,
    /// In order, the links that may bend; and the version of the motion for which they were found.
    near: Vec<(usize, Surroundings)>,
    near_for: u64,
    /// The bends at the start, before any node slid round one.
    committed: Vec<TrialBend>,
    /// In the order of their links; and the same at the last iteration.
    wraps: Vec<Wrap>,
    previous: Vec<Wrap>,
    terms: Vec<Term>,
    /// Each at the end of the substep, with how far it has opened.
    folds: Vec<(Fold, f64)>,
    /// (link, its length at the start less the distance between its nodes)
    excess: Vec<(usize, f64)>,
    /// Each node's latest move, while that is still to be carried round corners.
    moves: Vec<Move>,
    /// Links beside a node that has been put somewhere other than where the solve had it.
    displaced: Vec<usize>,
    /// The latest correction left every bent link as taut as it was.
    settled: bool,
    /// The length of the substep.
    seconds: f64,
}

fn ropes<'a>(island: &Island<'a>) -> impl Iterator<Item = (&'a Member, &'a Rope)> + use<'a> {
    island.iter().filter_map(|(member, object)| Some((member, object.as_rope()?)))
}

/// Links bend round a round body that is on an axle, or that one is bent round already. A ball that is loose, or only
/// hangs from a rope, rolls along straight links, where no node is a bump in its way.
fn is_wheel(island: &Island, object: Object) -> bool {
    let (Object::Body(body), Some(true)) = (object, object.rigid().map(Rigid::is_round)) else { return false };
    let is_on_it = |bend: &Bend| bend.solid == SolidId::Body(body.id);
    let is_an_axle = |it: &Attached| {
        matches!(island.objects.attachments[it.attachment].ends[1 - it.end], Site::World(_) | Site::Body { .. })
    };
    body.state.inputs.attached.iter().any(is_an_axle)
        || ropes(island).any(|(_, rope)| rope.state.path.bends.iter().any(is_on_it))
}

/// The search for one link of the island, which must be a rope's.
#[inline]
fn search_for<'a>(island: &Island<'a>, trial: &'a Trial, link: usize) -> CornerSearch<'a> {
    let (Island { objects, members, context, substep }, motion) = (*island, &trial.motion);
    let member = &members[motion.nodes[link].member];
    let (rope, link) = (&objects.ropes[member.object], link - member.first);
    CornerSearch { context, substep, objects, wheels: &trial.wheels, motion, rope, link, held_at: None }
}

/// If a node is bare rope, and pulled by the link ahead of it or behind it: that link's tension, and whether there
/// is a link on its other side.
fn guided(island: &Island, trial: &Trial, node: usize, forward: bool) -> Option<(f64, bool)> {
    let member = Member::of(island.members, node);
    let (object, i) = (island.objects.get(member.object), node - member.first);
    let tension = trial.spans[if forward { node } else { node - 1 }].tension;
    let is_bare = !object.is_weight(i) && object.state().bulk.box_collider.is_none_or(|collider| collider.node != i);
    let trailing = object.is_linked(if forward { i.wrapping_sub(1) } else { i });
    // A link that runs through an eye cannot take over a bend.
    let is_threaded = trailing && trial.has_an_eye(if forward { node - 1 } else { node });
    (is_bare && !is_threaded && trial.points[node].free > 0.0 && tension > 0.0).then_some((tension, trailing))
}

impl Wraps {
    /// Takes up a rope's bends. Where an obstacle has gone or jumped, what the link loses becomes a fold.
    fn read(&mut self, island: &Island, member: &Member, rope: &Rope, trial: &mut Trial) {
        let (scale, first_fold) = (trial.scale, self.folds.len());
        self.folds
            .extend(rope.state.path.folds.iter().map(|fold| (Fold { link: member.first + fold.link, ..*fold }, 0.0)));
        for bends in rope.state.path.bends.chunk_by(|a, b| a.link == b.link) {
            let (link, earlier) = (member.first + bends[0].link, self.routes.start.len());
            let search = &search_for(island, trial, link);
            let stayed = |bend: &Bend| {
                let trial = TrialBend::new(Bend { link, ..*bend }, search)?;
                let in_place = trial.start.centre.distance(bend.turn.centre) <= scale.px(SLIGHT_OVERLAP);
                (in_place && rope.physics.collide == Collide::Links).then_some(trial)
            };
            self.routes.start.extend(bends.iter().filter_map(stayed));
            let (a, b) = (trial.track(link).from, trial.track(link + 1).from);
            let is_freed = self.routes.start.len() - earlier < bends.len();
            if is_freed && rope.physics.collide == Collide::Links {
                // It draws in as far as the other obstacles let it.
                let path: Vec<_> =
                    [a].into_iter().chain(bends.iter().flat_map(|bend| bend.turn.points())).chain([b]).collect();
                self.routes.start.truncate(earlier);
                let caught = wrap_along(search, link, &path);
                self.routes.start.extend(caught.into_iter().filter_map(|bend| TrialBend::new(bend, search)));
            }
            let length = self.routes.lay_start(link, trial);
            self.excess.push((link, length - a.distance(b)));
            if is_freed {
                self.folds.push((Fold { link, shortfall: (length_through(a, b, bends) - length).max(0.0) }, 0.0));
            }
        }
        for (fold, opened) in &mut self.folds[first_fold..] {
            self.excess.push((fold.link, fold.shortfall));
            *opened = fold.shortfall.min(scale.px(EASE_SPEED) * island.substep.seconds);
            fold.shortfall -= *opened;
            trial.spans[fold.link].rest -= fold.shortfall;
        }
    }

    /// Carries the nodes in `moves` round the corners that they have passed. Says whether all were light enough
    /// for that to need no further solve.
    fn carry_round(&mut self, island: &Island, trial: &mut Trial) -> bool {
        let mut light = true;
        for latest @ Move { node, forward, .. } in self.moves.drain(..) {
            let Some((tension, trailing)) = guided(island, trial, node, forward) else { continue };
            let (link, behind) = if forward { (node, node.wrapping_sub(1)) } else { (node - 1, node) };
            let search = search_for(island, trial, link);
            let Some(carried) = self.routes.carry_round(&latest, trailing, &search, trial) else { continue };
            let straight = mem::replace(&mut trial.points[node].at, carried.to.into()).plain();
            trial.set_detour(node, carried.from);
            self.routes.lay_start(link, trial);
            if trailing {
                self.routes.lay_start(behind, trial);
                self.displaced.push(behind);
            }
            light &= carried.to.distance(straight) * trial.points[node].inertia < HEAVY_TURN * tension;
        }
        light
    }

    /// Guesses that each node close to a bend slides on along its rope. Its own velocity is a chord of the turn that
    /// it has just made, and would take it off the rope.
    fn predict(&mut self, island: &Island, trial: &mut Trial) {
        for toward in [false, true] {
            for bends in self.committed.chunk_by(|a, b| a.bend.link == b.bend.link) {
                let (first, last) = (&bends[0], &bends[bends.len() - 1]);
                let (link, slide) = (first.bend.link, first.bend.speed * island.substep.seconds);
                let forward = (slide > 0.0) == toward;
                let (node, bend, (direction, run)) =
                    if forward { (link, first, first.start.incoming) } else { (link + 1, last, last.start.outgoing) };
                if run < NEAR_BEND * slide.abs()
                    && let Some((_, trailing)) = guided(island, trial, node, forward)
                {
                    self.displaced.extend(
                        [Some(link), trailing.then(|| if forward { node - 1 } else { node })].into_iter().flatten(),
                    );
                    trial.points[node].at = trial.points[node].from + (direction * slide + bend.drift()).into();
                    let latest = Move { node, forward, moved: direction * slide, wheel_moved: Vec2::ZERO };
                    self.moves.extend(toward.then_some(latest));
                }
            }
        }
        self.routes.current.extend(self.committed.iter().map(|&(mut trial)| {
            trial.bend.turn = Turn { centre: trial.bend.turn.centre, ..trial.start };
            trial
        }));
        self.carry_round(island, trial);
    }

    /// Goes back to the bends at the start of the substep.
    fn restart(&mut self, trial: &mut Trial) {
        self.routes.start.clone_from(&self.committed);
        self.routes.current.clear();
        self.routes.lost.clear();
        self.routes.slides.clear();
        self.wraps.clear();
        self.moves.clear();
        self.displaced.clear();
        self.near_for = 0;
        trial.bent_links.clear();
        trial.bend_points.clear();
    }

    /// Whether there is anything to bend round.
    fn has_corners(island: &Island, trial: &Trial) -> bool {
        !(island.context.obstacles.list().is_empty() && trial.wheels.is_empty())
    }

    /// Lists the links that are near enough to a corner to bend.
    fn find_near(&mut self, island: &Island, trial: &mut Trial) {
        self.near.clear();
        self.near_for = trial.motion.version;
        let (mut rods, mut looked_at) = (mem::take(&mut trial.rods), 0);
        for (member, rope) in ropes(island).filter(|(_, rope)| rope.physics.collide == Collide::Links) {
            let moment = rope.physics.bend_stiffness * rope.physics.pixels_per_metre * rope.physics.pixels_per_metre;
            let is_near = |(nodes, bounds): &(Range<usize>, BoundingBox)| {
                let is_bent =
                    places_of(&self.routes.start, nodes.start).start < places_of(&self.routes.start, nodes.end - 1).end;
                is_bent || !trial.wheels.is_empty() || island.context.obstacles.any_near(*bounds)
            };
            let near_links = trial.motion.runs(member, rope.state.bulk.reach).filter(is_near).flat_map(|run| run.0);
            for link in near_links.filter(|link| rope.is_linked(link - member.first)) {
                let (bends, ends) = (&self.routes.start[places_of(&self.routes.start, link)], [link, link + 1]);
                let of_bend =
                    |it: &TrialBend| BoundingBox::around([it.start.centre, it.bend.turn.centre]).grown(it.margin);
                let bent = bends.iter().map(of_bend).reduce(BoundingBox::union);
                let [a, b] = ends.map(|node| &trial.motion.nodes[node]);
                let search = search_for(island, trial, link);
                let around = search.surroundings([a.track, b.track], bent, a.slack.max(b.slack));
                // A stiff rope stays straight unless its tension could bend a joint by a radian.
                let is_held = ends.iter().all(|&node| trial.points[node].free == 0.0);
                let may_bend = !is_held && (moment == 0.0 || rope.links[search.link].tension * rope.rest() > moment);
                if bent.is_some() || (may_bend && around != Surroundings::Clear) {
                    self.near.push((link, around));
                } else if around != Surroundings::Clear {
                    rods.push(link);
                }
                looked_at += 1;
            }
        }
        rods.sort_unstable();
        rods.dedup();
        (trial.rods, trial.work.spent) = (rods, trial.work.spent + looked_at);
    }

    /// Finds every link's bends for the nodes' present positions, and measures the links that have or had any.
    pub fn trace(&mut self, island: &Island, trial: &mut Trial) {
        if !Self::has_corners(island, trial) {
            return;
        }
        trial.sweep(island.objects, island.members);
        self.routes.start.iter_mut().for_each(|bend| bend.follow_wheel(&trial.motion));
        if self.near_for != trial.motion.version {
            self.find_near(island, trial);
        }
        // A node that has slid round a corner may have handed a bend to a link that was not near.
        for link in self.routes.start.iter().map(|trial| trial.bend.link) {
            if let Err(place) = self.near.binary_search_by_key(&link, |near| near.0) {
                self.near.insert(place, (link, Surroundings::Corners));
            }
        }
        mem::swap(&mut self.wraps, &mut self.previous);
        self.wraps.clear();
        self.terms.clear();
        self.routes.current.clear();
        self.routes.lost.clear();
        for &(link, around) in &self.near {
            let is_rod = trial.rods.binary_search(&link).is_ok() && places_of(&self.routes.start, link).is_empty();
            if is_rod || trial.has_an_eye(link) {
                continue;
            }
            let (search, first) = (search_for(island, trial, link), self.routes.current.len());
            let Some(length) = self.routes.trace(link, &search, around, trial) else { continue };
            let (bends, physics) = (&self.routes.current[first..], &search.rope.physics);
            let earlier = self.previous.binary_search_by_key(&link, |wrap| wrap.link).ok();
            let used = bends.iter().map(|trial| trial.bend.friction_used).find(|&used| used != 0.0).unwrap_or(0.0);
            let friction_law =
                earlier.map_or(Friction::new(used, trial.scale.px(STICK_DISTANCE)), |i| self.previous[i].friction_law);
            let slide = self.routes.slides.get(link..link + 2).map_or(0.0, |slides| 0.5 * (slides[0] + slides[1]));
            let (stiffness, elastic) =
                (physics.stiffness + physics.spring_damping * trial.timing.rate, physics.spring == Spring::Elastic);
            let mut wrap =
                Wrap::new(bends, slide, physics.surface_friction, friction_law, stiffness, elastic, &mut self.terms);
            (wrap.tension, wrap.span.length) = (trial.spans[link].tension, length);
            self.wraps.push(wrap);
        }
        trial.work.spent += work::MEASUREMENT * self.near.len() + work::TRACE * self.routes.current.len();
        self.routes.sunk.drain(..).for_each(|link| trial.add_rod(link));
        self.displaced.extend(self.previous.iter().map(|wrap| wrap.link));
        self.displaced.retain(|&link| !trial.has_an_eye(link));
        for &link in &self.displaced {
            trial.spans[link].measure(trial.points[link].at, trial.points[link + 1].at);
        }
        self.wraps.iter().for_each(|wrap| trial.spans[wrap.link].length = wrap.span.length);
        trial.bent_links.clear();
        trial.bent_links.extend(self.wraps.iter().map(|wrap| wrap.link));
        self.list_bend_points(island, trial);
    }

    /// Tells the search for contacts of each bend that takes its link further off its chord than the rope is thick.
    fn list_bend_points(&self, island: &Island, trial: &mut Trial) {
        trial.bend_points.clear();
        if island.members.len() == 1 && !island.context.self_collision {
            return;
        }
        for bends in self.routes.current.chunk_by(|a, b| a.bend.link == b.bend.link) {
            let link = bends[0].bend.link;
            let (a, b) = (trial.track(link), trial.track(link + 1));
            let search = search_for(island, trial, link);
            let radius = search.rope.link_radius(search.link);
            for TrialBend { bend, start, .. } in bends {
                let ends = [(start.entry(), bend.turn.entry()), (start.exit(), bend.turn.exit())];
                if ends.iter().any(|(_, to)| to.distance(to.nearest_on(a.to, b.to).0) > radius) {
                    // A bend that is new was not on the link at the start.
                    let on_link = |from: Vec2| if start.angle > 0.0 { from } else { from.nearest_on(a.from, b.from).0 };
                    trial
                        .bend_points
                        .extend(ends.map(|(from, to)| (link, Point::Fixed(Track { from: on_link(from), to }))));
                }
            }
        }
    }

    /// The links that the latest trace could not follow, or followed through an obstacle.
    pub fn find_lost(&mut self, island: &Island, trial: &Trial) -> &[usize] {
        let (Routes { current, lost, .. }, committed, near) = (&mut self.routes, &self.committed[..], &self.near);
        let is_on_one_circle = |link: usize| {
            near.binary_search_by_key(&link, |near| near.0).is_ok_and(|place| near[place].1 == Surroundings::OneCircle)
        };
        if committed.is_empty() && current.is_empty() && trial.eye_points.is_empty() {
            return lost;
        }
        // Ropes come first among the members.
        let bodies = &island.members[ropes(island).count()..];
        for (member, _) in ropes(island) {
            let search = search_for(island, trial, member.first);
            self.route_check.add_lost((member, bodies), is_on_one_circle, (committed, current), &search, trial, lost);
        }
        lost
    }

    /// Whether any link is bent, at the start of the substep or at its end.
    pub fn any_bent(&self) -> bool {
        !self.committed.is_empty() || !self.wraps.is_empty()
    }

    /// The points between a link's nodes, at the start of the substep or at its end.
    pub fn points_of(&self, link: usize, at_start: bool) -> impl Iterator<Item = Vec2> {
        let bends = if at_start { &self.committed } else { &self.routes.current };
        bends[places_of(bends, link)].iter().flat_map(move |it| if at_start { it.start } else { it.bend.turn }.points())
    }

    /// The links that [`Self::find_lost`] found. A commit leaves each with the bends that it had, and needs them in order.
    pub fn lost(&mut self) -> &mut Vec<usize> {
        &mut self.routes.lost
    }

    /// Goes with `Links::overlook_errors`, which takes every link to be straight.
    pub fn overlook_errors(&self, trial: &mut Trial, share: f64) {
        self.excess.iter().for_each(|&(link, excess)| trial.spans[link].rest += excess * share);
    }

    /// Goes with `Links::remeasure`, likewise.
    pub fn remeasure(&mut self, island: &Island, trial: &mut Trial) {
        for wrap in &mut self.wraps {
            let (span, member) = (&mut trial.spans[wrap.link], Member::of(island.members, wrap.link));
            (span.length, span.stretch) = (wrap.span.length, wrap.span.length - span.rest);
            let acting = if wrap.elastic { span.stretch.max(0.0) } else { span.stretch };
            span.tension = island.objects.get(member.object).physics().stiffness * acting;
            wrap.tension = span.tension;
        }
    }

    /// A link that a moving obstacle has carried into a wall or another obstacle.
    pub fn crushed_link(&self, island: &Island) -> Option<usize> {
        let Island { context, substep, .. } = island;
        let is_crushed = |&&TrialBend { bend, .. }: &&TrialBend| {
            let tip = || bend.turn.point_at(bend.turn.direction_at(0.5 * bend.turn.angle));
            let near = BoundingBox::around([bend.turn.centre]).grown(bend.turn.radius.abs());
            let passes_through =
                &island.objects.get(Member::of(island.members, bend.link).object).state().snag.passes_through;
            let is_in = |point: Vec2| {
                context.obstacles.any_contains(point, substep.to, |other| {
                    SolidId::Obstacle(other.id) != bend.solid && !passes_through.contains(&other.id)
                }) || context.walls.iter().flatten().any(|wall| wall.height_of(point) < 0.0)
            };
            context.obstacles.any_moved_near(near) && is_in(tip())
        };
        self.routes.current.iter().find(is_crushed).map(|trial| trial.bend.link)
    }
}
