package level

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// UnmatchedRule is the kind of warning for a rule that fits no placed actor.
const UnmatchedRule = "unmatched-rule"

// fileRules are the rules of a nested world file, or with no file those of the outermost.
type fileRules struct {
	file  string
	rules []worldfile.ActorRule
}

// listRules notes and indexes a world file's rules once, however many copies of it there are. With none it returns nil.
func (r *resolver) listRules(file string, rules []worldfile.ActorRule) *ruleSet {
	if len(rules) == 0 {
		return nil
	}
	if r.sets[&rules[0]] == nil {
		r.sets[&rules[0]], r.rules = newRuleSet(rules), append(r.rules, fileRules{file, rules})
	}
	return r.sets[&rules[0]]
}

func (r *resolver) warnOfRules() {
	index := func(name func(a *Actor) string) func() *text.Index {
		return sync.OnceValue(func() *text.Index {
			names := make([]string, len(r.Actors))
			for i := range r.Actors {
				names[i] = name(&r.Actors[i])
			}
			return text.NewIndex(slices.DeleteFunc(names, func(name string) bool { return name == "" }))
		})
	}
	classes := index(func(a *Actor) string { return a.Class })
	paths := index(func(a *Actor) string { return join(r.Containers[a.Container].Name, a.Path()) })
	names := index(func(a *Actor) string { return a.Path()[strings.LastIndexByte(a.Path(), '/')+1:] })
	for _, of := range r.rules {
		for i := range of.rules {
			rule := &of.rules[i]
			if r.matched[rule] || rule.Match == "" && rule.MatchClass == "" {
				continue
			}
			var fits, hints []string
			if glob, among := rule.Match, names; glob != "" {
				if strings.Contains(glob, "/") {
					among = paths
				}
				fits, hints = append(fits, fmt.Sprintf("match %q", glob)), append(hints, nearest("name", glob, among()))
			}
			if glob := rule.MatchClass; glob != "" {
				fits, hints = append(fits, fmt.Sprintf("match_class %q", glob)), append(hints, nearest("class", glob, classes()))
			}
			message := fmt.Sprintf("actors.%d, with %s, fits no placed actor; %s", i, strings.Join(fits, " and "), strings.Join(hints, ", and "))
			if of.file != "" {
				message = of.file + ": " + message
			}
			r.Warnings = append(r.Warnings, components.Warning{Kind: UnmatchedRule, Message: message})
		}
	}
}

func nearest(thing, glob string, among *text.Index) string {
	name, found := among.Nearest(strings.ReplaceAll(glob, "*", ""))
	if !found {
		return "none has a " + thing
	}
	return fmt.Sprintf("the nearest %s is %q", thing, name)
}
