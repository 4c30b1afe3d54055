package level

import (
	"cmp"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/role"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// scope is one world file's rules, and what that file calls the container at hand.
type scope struct {
	rules  *ruleSet
	prefix string
}

// profiler applies rules to the actors of one container.
type profiler struct {
	scopes     []scope // Innermost first.
	layers     []string
	traits     map[uint64]*components.Traits // By hash; all containers share it.
	starts     map[start]*draft
	names      []string
	candidates []int32
	marked     bool                          // Only what the file marks is solid.
	matched    map[*worldfile.ActorRule]bool // All containers share it.
}

// start is all that a profile depends on, besides the rules that match.
type start struct {
	tags            *worldfile.ActorKeys
	guess           components.Kind
	collision       role.Collision
	skinned, unseen bool
}

// draft is an actor's keys after some rules. Actors that match the same rules
// pass through the same drafts, so each is worked out once.
type draft struct {
	keys    worldfile.ActorKeys
	next    map[*worldfile.ActorRule]*draft
	profile *Profile
}

// guess returns the kind that a slot seems to be. What hangs from something that moves, moves.
func guess(s *slot, parent *Profile) components.Kind {
	carried := parent != nil && (parent.Kind == components.Dynamic || parent.Kind == components.Physics)
	switch {
	case s.role.Kind != "" && (s.role.Kind != components.Audio || s.shape == nil || !carried && !s.node.Moves):
		return s.role.Kind
	case s.light() != nil && s.shape == nil:
		return components.Light
	case s.node.Moves || s.node.Skinned || carried:
		return components.Dynamic
	case s.light() != nil:
		return components.Light
	}
	return components.Static
}

func (p *profiler) profile(s *slot, parent *Profile) *Profile {
	from := start{s.tags, guess(s, parent), s.role.Collision, s.node.Skinned, s.role.Unseen}
	if p.marked && from.collision == role.Unsaid || s.tied && parent.solidSaid && !parent.Solid {
		from.collision = role.None
	}
	d := p.firstDraft(from)
	for _, scope := range p.scopes {
		p.listNames(s, scope.prefix, d.keys.ID)
		p.candidates = scope.rules.byName.Candidates(p.candidates, p.names...)
		for i := scope.rules.first(0, p.candidates, d.keys.Class); i >= 0; i = scope.rules.first(i+1, p.candidates, d.keys.Class) {
			if rule := &scope.rules.all[i]; matches(rule, d.keys.Class, p.names) {
				if d.next[rule] == nil {
					p.matched[rule] = true
				}
				d = d.after(rule)
			}
		}
	}
	if d.profile == nil {
		d.profile = p.settle(&d.keys, from)
	}
	return d.profile
}

// listNames gathers what a rule may call a slot: its path, the id that findings print, or its explicit id.
func (p *profiler) listNames(s *slot, prefix, id string) {
	p.names = append(p.names[:0], join(prefix, s.path))
	if s.address != s.path {
		p.names = append(p.names, join(prefix, s.address))
	}
	if id != "" {
		p.names = append(p.names, join(prefix, id))
	}
}

func (p *profiler) firstDraft(from start) *draft {
	d := p.starts[from]
	if d == nil {
		d = newDraft(worldfile.ActorKeys{Kind: from.guess}, cmp.Or(from.tags, &worldfile.ActorKeys{}))
		p.starts[from] = d
	}
	return d
}

func newDraft(keys worldfile.ActorKeys, over *worldfile.ActorKeys) *draft {
	overlay(&keys, over)
	keys.ID, keys.Class = cleanName(keys.ID), cleanName(keys.Class)
	return &draft{keys: keys}
}

func (d *draft) after(rule *worldfile.ActorRule) *draft {
	next := d.next[rule]
	if next == nil {
		if d.next == nil {
			d.next = map[*worldfile.ActorRule]*draft{}
		}
		next = newDraft(d.keys, &rule.ActorKeys)
		d.next[rule] = next
	}
	return next
}

func (p *profiler) settle(k *worldfile.ActorKeys, from start) *Profile {
	traits := traitsOf(k, p.layers)
	if traits.Policy == "" && len(traits.Regions) > 0 {
		traits.Policy = components.PolicyRestore
	}
	hash := digest.JSON(&traits)
	if p.traits[hash] == nil {
		p.traits[hash] = &traits
	}
	return &Profile{
		Traits: p.traits[hash], ID: k.ID, Stream: k.Stream, DependsOn: nameSet(k.DependsOn),
		Solid: valueOr(k.Solid, solidByDefault(k, from)), solidSaid: k.Solid != nil || isLoose(k.Preset), Visible: valueOr(k.Visible, !from.unseen),
		Exclude: valueOr(k.Exclude, false), Replicated: valueOr(k.Replicated, false), Play: k.Play,
	}
}
