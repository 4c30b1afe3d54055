package worldfile

import (
	"fmt"
	"reflect"
	"strings"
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
