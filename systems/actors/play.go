package actors

import (
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom/clip"
	"github.com/staffa-sim/staffa/internal/check"
)

// play starts a clip for an actor, and for the others of its rig that the clip moves.
func (g *Group) play(c components.PlayClip) error {
	r := g.records
	i, err := r.findIntact(c.Actor)
	if err != nil {
		return err
	}
	named := r.level.FindAnimated(i)
	if named == nil {
		return fmt.Errorf("no clip moves the actor %q; animate its node in the level, or move it with actor.Move", c.Actor)
	}
	name, err := chooseClip(named.Joint, c)
	if err != nil {
		return err
	}
	for _, member := range r.rigOf(named) {
		if r.isDestroyed(member.Actor) || clipOf(member.Joint, name) == nil {
			continue
		}
		e := r.edit(member.Actor)
		// Checkpoints share the old list.
		e.Plays = slices.DeleteFunc(slices.Clone(e.Plays), func(old clip.Play) bool { return old.Clip == name })
		e.Plays = append(e.Plays, clip.Play{Clip: name, Tick: r.run.Tick})
		e.Pose = nil
		g.edited(member.Actor)
	}
	return nil
}

// chooseClip takes the actor's first clip if the command names none.
func chooseClip(joint *clip.Joint, c components.PlayClip) (string, error) {
	var names []string
	for _, one := range joint.Clips() {
		names = append(names, one.Name)
	}
	switch {
	case slices.Contains(names, c.Clip):
		return c.Clip, nil
	case c.Clip == "" && len(names) > 0:
		return names[0], nil
	}
	return "", fmt.Errorf("the actor %q has no clip %q; play one of %q", c.Actor, c.Clip, names)
}

// clipOf is nil unless a clip of that name moves the joint.
func clipOf(joint *clip.Joint, name string) *clip.Clip {
	for ; joint != nil; joint = joint.Parent {
		for i := range joint.Tracks {
			if joint.Tracks[i].Name == name {
				return &joint.Tracks[i].Clip
			}
		}
	}
	return nil
}

// rigOf lists, by name, the actors that hang from the same topmost joint as one.
func (r *Records) rigOf(a *components.Animated) []*components.Animated {
	if r.rigs == nil {
		r.rigs = map[*clip.Joint][]*components.Animated{}
		for i := range r.level.Animated {
			member := &r.level.Animated[i]
			root := member.Joint.Root()
			r.rigs[root] = append(r.rigs[root], member)
		}
	}
	return r.rigs[a.Joint.Root()]
}

// Settled reports whether every clip that was played has ended. A loop does not count.
func (g *Group) Settled() bool {
	r := g.records
	for i := range r.playing {
		if r.isPlaying(i) {
			return false
		}
		delete(r.playing, i)
	}
	return true
}

func (r *Records) isPlaying(i int32) bool {
	e, a := r.edits[i], r.level.FindAnimated(i)
	if e == nil || a == nil || e.Pose != nil {
		return false
	}
	return slices.ContainsFunc(e.Plays, func(play clip.Play) bool {
		played := clipOf(a.Joint, play.Clip) // The level may have lost it since a save.
		return played != nil && r.run.SecondsSince(play.Tick) < played.Seconds
	})
}

func checkPlays(plays []clip.Play) error {
	for _, play := range plays {
		if play.Tick < 0 || play.Tick > check.MaxTick {
			return fmt.Errorf("its clip %q began at tick %d", play.Clip, play.Tick)
		}
	}
	return nil
}
