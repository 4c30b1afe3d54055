// Package spawn gives spawned actors the traits that a world's rules set for them.
package spawn

import (
	"cmp"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/glob"
	"github.com/staffa-sim/staffa/internal/text"
)

// Rule is what a rule of the world file says of traits, with its preset resolved and its names clean.
// Zero and nil leave a trait alone.
type Rule struct {
	Match       string            `json:"match,omitzero"`
	MatchClass  string            `json:"match_class,omitzero"`
	Class       string            `json:"class,omitzero"`
	Kind        components.Kind   `json:"kind,omitzero"`
	Policy      components.Policy `json:"policy,omitzero"`
	Priority    *int              `json:"priority,omitzero"`
	Respawnable *bool             `json:"respawnable,omitzero"`
	Regions     *[]string         `json:"regions,omitzero"`
	DataLayers  *[]string         `json:"data_layers,omitzero"`
}

// CleanName returns a name as rules and ids have it.
func CleanName(name string) string {
	return text.Compose(strings.ToValidUTF8(strings.TrimSpace(name), "\uFFFD"))
}

// Classifier returns a [components.World.Classify].
func Classifier(rules []Rule) func(name, class string) components.Traits {
	var byName glob.Set
	for i := range rules {
		byName.Add(rules[i].Match, int32(i))
	}
	return func(name, class string) components.Traits {
		t := components.Traits{Kind: components.Gameplay, Class: CleanName(class), Respawnable: true}
		name = CleanName(name)
		for _, i := range byName.Candidates(nil, name) {
			r := &rules[i]
			if r.MatchClass != "" && (t.Class == "" || !glob.Match(r.MatchClass, t.Class)) || r.Match != "" && !glob.Match(r.Match, name) {
				continue
			}
			t.Class, t.Kind, t.Policy = cmp.Or(r.Class, t.Class), cmp.Or(r.Kind, t.Kind), cmp.Or(r.Policy, t.Policy)
			t.Priority, t.Respawnable = *cmp.Or(r.Priority, &t.Priority), *cmp.Or(r.Respawnable, &t.Respawnable)
			t.Regions, t.DataLayers = listOr(r.Regions, t.Regions), listOr(r.DataLayers, t.DataLayers)
		}
		return t
	}
}

func listOr(list *[]string, fallback []string) []string {
	if list == nil {
		return fallback
	}
	return append([]string(nil), *list...)
}
