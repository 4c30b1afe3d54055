// Package setting changes the keys of a world file that a built folder leaves open, without YAML.
// The console, replays and the bindings all use it. Package shipped's tests hold it to the world file's own reader.
package setting

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/internal/units"
)

// Open are those keys, laid out as in the world file.
type Open struct {
	TickRate  int `json:"tick_rate"`
	Partition struct {
		Mode components.Mode `json:"mode"`
	} `json:"partition"`
	Streaming components.Streaming `json:"streaming"`
	Disk      components.Disk      `json:"disk"`
	Pawn      struct {
		Start geom.Vec3 `json:"start"`
		components.Body
	} `json:"pawn"`
}

// ErrNotOpen is in the error for any other key.
var ErrNotOpen = errors.New("only tick_rate, partition.mode and the single keys under streaming, " +
	"disk and pawn can be set here")

// profileKey names a file, which only a build reads.
const profileKey = "profile"

var measures = map[string]*units.Measure{
	"streaming.hysteresis_distance": units.Metres,
	"streaming.update_interval":     units.Seconds,
	"streaming.max_resident_bytes":  units.ByteSize,
	"streaming.prediction_seconds":  units.Seconds,
	"disk.latency":                  units.Seconds,
	"disk.bandwidth":                units.ByteRate,
	"disk.jitter":                   units.Fraction,
	"disk.failure_rate":             units.Fraction,
	"pawn.walk_speed":               units.MetresPerSecond,
	"pawn.climb_speed":              units.MetresPerSecond,
	"pawn.terminal_speed":           units.MetresPerSecond,
	"pawn.height":                   units.Metres,
	"pawn.max_slope":                units.Degrees,
	"pawn.radius":                   units.Metres,
	"pawn.step_height":              units.Metres,
	"pawn.jump_height":              units.Metres,
	"pawn.air_control":              units.Fraction,
}

var flags = map[string]bool{
	"true": true, "yes": true, "on": true, "1": true, "false": false, "no": false, "off": false, "0": false,
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func fold(key string) string { return separators.Replace(strings.ToLower(key)) }

// Keys lists the dotted keys.
func Keys() []string { return slices.Sorted(maps.Keys(new(Open).fields())) }

func (o *Open) fields() map[string]reflect.Value {
	fields := map[string]reflect.Value{}
	addFields(fields, "", reflect.ValueOf(o).Elem())
	delete(fields, "disk."+profileKey)
	delete(fields, "streaming."+noAutoHoldField)
	fields["streaming."+farKey] = fields["streaming."+noFarField]
	delete(fields, "streaming."+noFarField)
	return fields
}

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

func addFields(fields map[string]reflect.Value, prefix string, section reflect.Value) {
	for field, value := range section.Fields() {
		name := jsonName(field)
		switch {
		case field.Anonymous:
			addFields(fields, prefix, value)
		case value.Kind() == reflect.Struct && field.Type != reflect.TypeFor[geom.Vec3]():
			addFields(fields, prefix+name+".", value)
		default:
			fields[prefix+name] = value
		}
	}
}

// Set lays KEY=VALUE over the settings. Whether they then fit together is for the kernel to say.
func (o *Open) Set(sets ...string) error {
	for _, set := range sets {
		asked, written, _ := strings.Cut(set, "=")
		asked = strings.TrimSpace(asked)
		written = strings.TrimSpace(written)
		if written == "" {
			return fmt.Errorf("%s has no value; write KEY=VALUE, such as disk.latency=50ms", asked)
		}
		keys := Keys()
		i := slices.IndexFunc(keys, func(key string) bool { return fold(key) == fold(asked) })
		if i < 0 {
			return fmt.Errorf("%s: %w%s",
				asked, ErrNotOpen, cmp.Or(text.Suggest(asked, keys), "; give any other to staffa build"))
		}
		if err := o.setKey(keys[i], written); err != nil {
			return err
		}
	}
	return nil
}

// GivesDiskSpeed reports whether any of sets names a key that measured load times would otherwise stand in for.
func GivesDiskSpeed(sets []string) bool {
	return slices.ContainsFunc(sets, func(set string) bool {
		key, _, _ := strings.Cut(set, "=")
		return slices.Contains([]string{"disk.latency", "disk.bandwidth", "disk.jitter"}, fold(strings.TrimSpace(key)))
	})
}

func (o *Open) setKey(key, written string) error {
	if key == "streaming."+guardKey {
		if !SetGuard(&o.Streaming, written) {
			return fmt.Errorf("%s is %q; give auto, true or false", key, written)
		}
		return nil
	}
	if err := store(written, o.fields()[key], cmp.Or(measures[key], units.None)); err != nil {
		return fmt.Errorf("%s is %q%w", key, written, err)
	}
	if key == "streaming."+farKey {
		o.Streaming.NoFar = !o.Streaming.NoFar
	}
	return nil
}

func store(written string, into reflect.Value, measure *units.Measure) error {
	switch into.Kind() {
	case reflect.Bool:
		on, known := flags[strings.ToLower(written)]
		if !known {
			return errors.New("; give true or false")
		}
		into.SetBool(on)
	case reflect.String:
		into.SetString(strings.ToLower(written))
	case reflect.Struct:
		parts := strings.Split(strings.Trim(written, "[]"), ",")
		if len(parts) != into.NumField() {
			return errors.New("; give [x, y, z]")
		}
		for i, part := range parts {
			if err := units.Metres.Store(part, into.Field(i)); err != nil {
				return err
			}
		}
	default:
		return measure.Store(written, into)
	}
	return nil
}
