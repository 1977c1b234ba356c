// Bodies that turn, the attachments that join things, and the player.

// As in Data.cs.
#pragma warning disable CS8600, CS8601, CS8603, CS8604, CS8625

using System;
using System.Collections.Generic;
using static Ropelab.NativeMethods;

namespace Ropelab
{
    public partial struct Pose
    {
        public Pose(Vec2 at, double degrees = 0) { At = at; Angle = degrees; }
    }

    public partial struct Hinge
    {
        public Hinge(double low = double.NegativeInfinity, double high = double.PositiveInfinity, double damping = 0)
        {
            Low = low; High = high; Damping = damping;
        }
    }

    public partial struct Endpoint
    {
        internal Endpoint(EndKind kind, int id, int node, double along, Vec2 at)
        {
            Kind = kind; Id = id; Node = node; Along = along; At = at;
        }

        /// <summary>A fixed point.</summary>
        public static Endpoint InWorld(Vec2 at) => new Endpoint(EndKind.World, 0, 0, 0, at);
    }

    /// <summary>A solid that moves and turns under forces.</summary>
    public struct RigidBody
    {
        readonly World world;

        internal RigidBody(World world, int id) { this.world = world; Id = id; }

        public int Id { get; }

        /// <summary>Where to draw it, so that it meets the ropes as they are drawn.</summary>
        public Pose Pose { get { Check(ropelab_body_pose(world.Handle, Id, out var pose)); return pose; } }

        public BodyState State { get { Check(ropelab_body_state(world.Handle, Id, out var state)); return state; } }

        /// <summary>An attachment's end, at a point in the frame of its shape.</summary>
        public Endpoint EndAt(Vec2 at) => new Endpoint(EndKind.Body, Id, 0, 0, at);

        /// <summary>Strikes it with an impulse in kg px/s, at a point of the world.</summary>
        public void Push(Vec2 impulse, Vec2 at) => Check(ropelab_body_push(world.Handle, Id, impulse, at));

        /// <summary>Sets the steady force in N through its centre of mass, and the torque in N m.</summary>
        public void SetForce(Vec2 force, double torque = 0) =>
            Check(ropelab_body_set_force(world.Handle, Id, force, torque));

        /// <summary>Gives it an angular impulse. Over its inertia, that is radians a second.</summary>
        public void Spin(double impulse) => Check(ropelab_body_spin(world.Handle, Id, impulse));

        /// <summary>
        /// Makes it stand for the game's own body, as <see cref="Weight.SetBody"/> does a weight. Afterwards apply
        /// <see cref="Impulse"/>. The pose and the velocity are of the centre of mass, and spin is in degrees a second.
        /// </summary>
        public void HandIn(double mass, double inertia, Pose centre, Vec2 velocity, double spin) =>
            Check(ropelab_body_hand_in(world.Handle, Id, mass, inertia, centre, velocity, spin));

        /// <summary>All that acted on it but gravity in the latest step or advance, if it was handed in.</summary>
        public Impulse Impulse
        {
            get { Check(ropelab_body_impulse(world.Handle, Id, out var impulse)); return impulse; }
        }

        /// <summary>Removes it, and its attachments.</summary>
        public void Remove() => Check(ropelab_body_remove(world.Handle, Id));
    }

    /// <summary>Two ends that stay on one point: a knot, a hinge, an eye or a trolley.</summary>
    public struct Attachment
    {
        readonly World world;

        internal Attachment(World world, int id) { this.world = world; Id = id; }

        public int Id { get; }

        public AttachmentState State
        {
            get { Check(ropelab_attachment_state(world.Handle, Id, out var state)); return state; }
        }

        public void Remove() => Check(ropelab_attachment_remove(world.Handle, Id));
    }

    /// <summary>The player's box. Calls on it throw if the scene has none.</summary>
    public struct Player
    {
        readonly World world;

        internal Player(World world) { this.world = world; }

        public PlayerState State { get { Check(ropelab_player_state(world.Handle, out var state)); return state; } }

        /// <summary>Says which keys are now held, by the signs. On a rope, up and down climb.</summary>
        public void Steer(int right, int up) => Check(ropelab_player_steer(world.Handle, right, up));

        /// <summary>Takes hold of the nearest rope within reach, if there is one.</summary>
        public void Hold() => Check(ropelab_player_hold(world.Handle));

        /// <summary>As <see cref="Hold"/>, but by a slide, as on a zip line.</summary>
        public void Ride() => Check(ropelab_player_ride(world.Handle));

        public void LetGo() => Check(ropelab_player_let_go(world.Handle));
    }

    public sealed partial class World
    {
        readonly Scratch<Breakage> breaks = new Scratch<Breakage>();

        public Player Player => new Player(this);

        public RigidBody GetBody(int id) => new RigidBody(this, id);

        public Attachment GetAttachment(int id) => new Attachment(this, id);

        /// <summary>Every body, oldest first.</summary>
        public RigidBody[] GetBodies() => GetAll(ropelab_bodies, GetBody);

        /// <summary>Every attachment, oldest first. One that has broken stays until it is removed.</summary>
        public Attachment[] GetAttachments() => GetAll(ropelab_attachments, GetAttachment);

        /// <summary>Fills a list with the attachments that broke or came off in the latest step or advance.</summary>
        public void GetBreaks(ICollection<Breakage> list)
        {
            Check(ropelab_breaks(Handle, null, UIntPtr.Zero, out var count));
            Check(ropelab_breaks(Handle, breaks.RoomFor(count), count, out count));
            breaks.CopyTo(list, count);
        }

        /// <summary>Adds a body. Its <paramref name="drag"/> is air friction in kg/s.</summary>
        public RigidBody AddCircleBody(Pose pose, double radius, double mass, double drag = 0)
        {
            Check(ropelab_body_add_circle(Handle, pose, radius, mass, drag, out var id));
            return GetBody(id);
        }

        public RigidBody AddRectBody(Pose pose, Vec2 size, double mass, double drag = 0)
        {
            Check(ropelab_body_add_rect(Handle, pose, size, mass, drag, out var id));
            return GetBody(id);
        }

        /// <summary>Adds a bar along x with round ends, whose centres are <paramref name="length"/> apart.</summary>
        public RigidBody AddCapsuleBody(Pose pose, double radius, double length, double mass, double drag = 0)
        {
            Check(ropelab_body_add_capsule(Handle, pose, radius, length, mass, drag, out var id));
            return GetBody(id);
        }

        /// <summary>Adds a convex body whose corners are given about <paramref name="pose"/>.</summary>
        public RigidBody AddPolygonBody(Pose pose, Vec2[] corners, double mass, double drag = 0)
        {
            var count = (UIntPtr)(corners?.Length ?? 0);
            Check(ropelab_body_add_polygon(Handle, pose, corners, count, mass, drag, out var id));
            return GetBody(id);
        }

        /// <summary>
        /// Joins two ends, from <see cref="Rope.EndAt"/>, <see cref="Rope.SlideAt"/>, <see cref="RigidBody.EndAt"/>
        /// or <see cref="Endpoint.InWorld"/>. Without a break force it never breaks. Friction is for a slide.
        /// </summary>
        public Attachment Attach(Endpoint a, Endpoint b, double? breakForce = null, double friction = 0)
        {
            Check(ropelab_attachment_add(Handle, a, b, breakForce ?? double.PositiveInfinity, friction, out var id));
            return GetAttachment(id);
        }

        /// <summary>Joins a body to another or to a fixed point, by a hinge with limits or damping.</summary>
        public Attachment AddHinge(Endpoint a, Endpoint b, Hinge hinge, double? breakForce = null)
        {
            Check(ropelab_hinge_add(Handle, a, b, breakForce ?? double.PositiveInfinity, hinge, out var id));
            return GetAttachment(id);
        }
    }
}
