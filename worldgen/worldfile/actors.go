package worldfile

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// ParseActorKeys reads the JSON of a node's extras.staffa. An object in a string
// will do too, which is how some exporters write custom properties.
func ParseActorKeys(json []byte) (ActorKeys, error) {
	var keys ActorKeys
	at := slot{"extras.staffa", reflect.ValueOf(&keys).Elem(), reflect.ValueOf(ActorKeys{})}
	if len(json) > maxFileBytes {
		return keys, fmt.Errorf("%s is larger than the limit of %d bytes; shorten it", at.key, maxFileBytes)
	}
	n, err := parse(string(json), place{})
	if err == nil && strings.HasPrefix(strings.TrimSpace(n.text), "{") {
		n, err = parse(n.text, place{})
	}
	if err != nil {
		return keys, fmt.Errorf("%s: %w", at.key, err)
	}
	r := reader{places: map[string]place{}}
	if err := r.read(actorKeys, &n, at); err != nil {
		return ActorKeys{}, err
	}
	return keys, actorKeys.check(at)
}

// Match reports whether a glob matches a name path, such as hut_a/door, or its last name.
// A * stops at a slash, and ** does not; ?, [abc] and {a,b} work as in a shell.
func Match(glob, name string) bool {
	last := name[strings.LastIndexByte(name, '/')+1:]
	if glob == name || glob == last {
		return true
	}
	return doublestar.MatchUnvalidated(glob, last) || last != name && doublestar.MatchUnvalidated(glob, name)
}
