package worldfile

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

// Collision says whether a mesh is solid when its file says nothing of that.
type Collision string

// The values of level.collision. Auto is the zero value too, and is read as that.
const (
	CollisionAuto   Collision = "auto"
	CollisionMarked Collision = "marked"
)

// IsZero holds for the default, which is left out of JSON and so of every stored hash.
func (c Collision) IsZero() bool { return c == "" || c == CollisionAuto }

// spellsZero holds for the shapes whose zero value is a setting, and so is written out.
func spellsZero(s shape) bool {
	switch s.(type) {
	case firstIsZero, conventions:
		return true
	}
	return false
}

// Conventions say which engines' names, such as Wall-col and UCX_Wall, are only names.
// A world file lists the others. The zero value heeds all.
type Conventions struct{ NoGodot, NoUnreal bool }

func (c Conventions) names() []string {
	names := []string{}
	if !c.NoGodot {
		names = append(names, "godot")
	}
	if !c.NoUnreal {
		names = append(names, "unreal")
	}
	return names
}

func heeding(names []string) Conventions {
	return Conventions{NoGodot: !slices.Contains(names, "godot"), NoUnreal: !slices.Contains(names, "unreal")}
}

// MarshalJSON lists the engines that are heeded.
func (c Conventions) MarshalJSON() ([]byte, error) { return json.Marshal(c.names()) }

// UnmarshalJSON reads a list of the engines to heed.
func (c *Conventions) UnmarshalJSON(data []byte) error {
	names := Conventions{}.names()
	err := json.Unmarshal(data, &names)
	if names != nil {
		*c = heeding(names)
	}
	return err
}

// conventions is Conventions written as a list, which a Level cannot hold and stay comparable.
type conventions struct{}

var engines = &list{item: words(Conventions{}.names()), most: maxNames, keepEmpty: true}

func asList(value reflect.Value) (*[]string, reflect.Value) {
	names := new(value.Interface().(Conventions).names())
	return names, reflect.ValueOf(names).Elem()
}

func (conventions) read(r *reader, n *node, at slot) error {
	names, value := asList(at.value)
	err := engines.read(r, n, slot{at.key, value, value})
	at.value.Set(reflect.ValueOf(heeding(*names)))
	return err
}

func (conventions) check(slot) error { return nil }

func (conventions) write(of reflect.Value, dir string) item {
	_, value := asList(of)
	return engines.write(value, dir)
}

func (conventions) schema(of reflect.Value) *jsonschema.Schema {
	_, value := asList(of)
	return engines.schema(value)
}
