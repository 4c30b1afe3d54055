package level

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/glob"
	"github.com/staffa-sim/staffa/worldgen/internal/level/spawn"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/role"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// Profile is all that the guess, the extras and the rules make of an actor. Like actors share one.
type Profile struct {
	*components.Traits
	ID string // Its explicit id, if it has one.
	// Solid and Visible say what it is if it has the triangles for it.
	Solid, Visible      bool
	Exclude, Replicated bool
	Stream              *bool // Nil leaves it to the kind.
	DependsOn           []string
	Play                string // Empty is auto.

	solidSaid bool // By the user, with solid or a preset that is never solid.
}

// Fixed reports whether the actor never moves or resets, so that it may be split.
func (p *Profile) Fixed() bool { return p.Kind == components.Static && p.Policy == "" }

var presets = map[string]components.Policy{
	"pickup": components.PolicyRestore, "prop": components.PolicyRestore, "progress": components.PolicyCheckpoint,
	"permanent": components.PolicyKeep, "debris": components.PolicyRemove,
}

// overlay sets on k whatever over sets.
func overlay(k, over *worldfile.ActorKeys) {
	k.ID, k.Class, k.Kind = cmp.Or(over.ID, k.ID), cmp.Or(over.Class, k.Class), cmp.Or(over.Kind, k.Kind)
	k.Preset, k.Policy = cmp.Or(over.Preset, k.Preset), cmp.Or(over.Policy, presets[over.Preset], k.Policy)
	k.Priority, k.Respawnable = cmp.Or(over.Priority, k.Priority), cmp.Or(over.Respawnable, k.Respawnable)
	k.Solid, k.Exclude = cmp.Or(over.Solid, k.Solid), cmp.Or(over.Exclude, k.Exclude)
	k.Play = cmp.Or(over.Play, k.Play)
	k.Visible = cmp.Or(over.Visible, k.Visible)
	k.Stream, k.Replicated = cmp.Or(over.Stream, k.Stream), cmp.Or(over.Replicated, k.Replicated)
	k.Regions, k.DataLayers, k.DependsOn = listOr(over.Regions, k.Regions), listOr(over.DataLayers, k.DataLayers), listOr(over.DependsOn, k.DependsOn)
}

func listOr(list, fallback []string) []string {
	if list == nil {
		return fallback
	}
	return list
}

func valueOr[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}

// nameSet returns the names of some lists, sorted and each once; nil if there are none.
func nameSet(lists ...[]string) []string {
	var set []string
	for _, name := range slices.Concat(lists...) {
		set = append(set, cleanName(name))
	}
	slices.Sort(set)
	return slices.Compact(set)
}

func traitsOf(k *worldfile.ActorKeys, containerLayers []string) components.Traits {
	return components.Traits{
		Kind: k.Kind, Class: cleanName(k.Class), Policy: k.Policy, Priority: valueOr(k.Priority, 0),
		Regions: nameSet(k.Regions), Respawnable: valueOr(k.Respawnable, true), DataLayers: nameSet(k.DataLayers, containerLayers),
	}
}

func isLoose(preset string) bool { return preset == "pickup" || preset == "debris" }

// solidByDefault says whether a pawn could stand on such an actor. What the file marks
// overrules a guess, and gives way to the kind or preset that the user sets.
func solidByDefault(k *worldfile.ActorKeys, from start) bool {
	if from.collision == role.None || isLoose(k.Preset) {
		return false
	}
	switch k.Kind {
	case components.Light, components.Audio, components.Nav:
		return k.Kind == from.guess && (from.collision == role.Marked || k.Kind == components.Audio && !from.skinned)
	}
	return !from.skinned || from.collision == role.Marked
}

// ruleSet spares an actor the rules that cannot fit it.
type ruleSet struct {
	all             []worldfile.ActorRule
	byName, byClass glob.Set // The second has the rules with no match.
	ofClass         map[string][]int32
}

func newRuleSet(rules []worldfile.ActorRule) *ruleSet {
	s := &ruleSet{all: rules, ofClass: map[string][]int32{}}
	for i := range rules {
		if rule := &rules[i]; rule.Match != "" {
			s.byName.Add(rule.Match, int32(i))
		} else {
			s.byClass.Add(rule.MatchClass, int32(i))
		}
	}
	return s
}

// first returns the first rule from an index on that is among those for a name, or may fit a class; or -1. A rule may change the class.
func (s *ruleSet) first(from int32, named []int32, class string) int32 {
	classed, known := s.ofClass[class]
	if !known {
		classed = s.byClass.Candidates(nil, class)
		s.ofClass[class] = classed
	}
	first := int32(-1)
	for _, list := range [2][]int32{named, classed} {
		if at, _ := slices.BinarySearch(list, from); at < len(list) && (first < 0 || list[at] < first) {
			first = list[at]
		}
	}
	return first
}

// matches reports whether a rule takes an actor of a class that goes by any of these names.
func matches(rule *worldfile.ActorRule, class string, names []string) bool {
	if rule.MatchClass != "" && (class == "" || !glob.Match(rule.MatchClass, class)) {
		return false
	}
	return rule.Match == "" || slices.ContainsFunc(names, func(name string) bool { return glob.Match(rule.Match, name) })
}

// SpawnRules returns what some rules say of spawned actors.
func SpawnRules(rules []worldfile.ActorRule) (digested []spawn.Rule) {
	names := func(list []string) *[]string {
		if list == nil {
			return nil
		}
		return new(append([]string{}, nameSet(list)...))
	}
	for i := range rules {
		r := &rules[i]
		digested = append(digested, spawn.Rule{
			Match: r.Match, MatchClass: r.MatchClass, Class: cleanName(r.Class), Kind: r.Kind, Policy: cmp.Or(r.Policy, presets[r.Preset]),
			Priority: r.Priority, Respawnable: r.Respawnable, Regions: names(r.Regions), DataLayers: names(r.DataLayers),
		})
	}
	return digested
}
