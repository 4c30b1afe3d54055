package setting

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
)

// Section is a part of the settings that a running kernel can change.
type Section interface {
	components.Streaming | components.Disk
}

// Pair is a dotted key and its value.
type Pair struct{ Key, Value string }

// Pairs lists a section's keys, without the section's own name, and their values.
func Pairs[T Section](section T) []Pair { return appendPairs(nil, "", reflect.ValueOf(section)) }

func appendPairs(pairs []Pair, prefix string, group reflect.Value) []Pair {
	for field, value := range group.Fields() {
		name := jsonName(field)
		switch {
		case name == noAutoHoldField || name == profileKey:
		case name == guardKey:
			pairs = append(pairs, Pair{prefix + name, Guard(group.Interface().(components.Streaming))})
		case name == noFarField:
			pairs = append(pairs, Pair{prefix + farKey, fmt.Sprint(!value.Bool())})
		case value.Kind() == reflect.Struct:
			pairs = appendPairs(pairs, prefix+name+".", value)
		case value.Kind() == reflect.Float64:
			pairs = append(pairs, Pair{prefix + name, text.Number(value.Float())})
		default:
			pairs = append(pairs, Pair{prefix + name, fmt.Sprint(value)})
		}
	}
	return pairs
}

// SetIn sets one key of the section streaming or disk, as the console's vp.Set and disk.Set do.
// As in a world file, null is the default, and a band may be given as {below: 1, above: 2}.
func (o *Open) SetIn(section, key, written string) error {
	path, err := resolve(section, key)
	if err != nil {
		return err
	}
	written = strings.TrimSpace(written)
	switch {
	case written == "":
		return errors.New("there is no value after the =; give one, or null for the default")
	case written == "~" || strings.EqualFold(written, "null"):
		return o.setDefault(path)
	case path == "disk."+profileKey:
		o.Disk.Profile = written // The kernel says why it cannot take one.
		return nil
	case len(keysUnder(path)) > 0:
		return o.setGroup(path, written)
	}
	return o.setKey(path, strings.Trim(written, `"'`))
}

// resolve spells a key as the world file does, with its section.
func resolve(section, key string) (string, error) {
	path := section
	for step := range strings.SplitSeq(key, ".") {
		known := keysUnder(path)
		if len(known) == 0 {
			return "", fmt.Errorf("%s has no keys under it; remove .%s", path, text.Printable(step))
		}
		i := slices.IndexFunc(known, func(name string) bool { return fold(name) == fold(step) })
		if i < 0 {
			fix := cmp.Or(text.Suggest(step, known), "; the keys here are "+strings.Join(known, ", "))
			return "", fmt.Errorf("unknown key %.60q in %s%s", step, path, fix)
		}
		path += "." + known[i]
	}
	return path, nil
}

// keysUnder lists the names one step below a dotted key.
func keysUnder(path string) (names []string) {
	for _, pair := range defaults {
		if rest, under := strings.CutPrefix(pair.Key, path+"."); under {
			name, _, _ := strings.Cut(rest, ".")
			names = append(names, name)
		}
	}
	if path == "disk" {
		names = append(names, profileKey)
	}
	return slices.Compact(names)
}

var defaults = slices.Concat(
	appendPairs(nil, "streaming.", reflect.ValueOf(components.DefaultStreaming())),
	appendPairs(nil, "disk.", reflect.ValueOf(components.DefaultDisk())),
)

func (o *Open) setDefault(path string) error {
	for _, pair := range defaults {
		if pair.Key != path && !strings.HasPrefix(pair.Key, path+".") {
			continue
		}
		if err := o.setKey(pair.Key, pair.Value); err != nil {
			return err
		}
	}
	return nil
}

func (o *Open) setGroup(path, written string) error {
	malformed := fmt.Errorf("%s is %.60q; give keys, each as KEY: VALUE with a space after the colon (%s)",
		path, written, strings.Join(keysUnder(path), ", "))
	if !strings.HasPrefix(written, "{") || !strings.HasSuffix(written, "}") {
		return malformed
	}
	for entry := range strings.SplitSeq(written[1:len(written)-1], ",") {
		if strings.TrimSpace(entry) == "" {
			continue
		}
		key, value, found := strings.Cut(entry, ":")
		if !found {
			return malformed
		}
		if err := o.SetIn(path, strings.Trim(key, ` "'`), value); err != nil {
			return err
		}
	}
	return nil
}
