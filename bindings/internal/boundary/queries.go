package boundary

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"unsafe"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/script/answer"
)

// A query's value is of any type that JSON holds.
type query func(s *Session, name string) (any, error)

var queries = map[string]query{
	"world":          func(s *Session, _ string) (any, error) { return describe(s.world, s.folder), nil },
	"pawn":           func(s *Session, name string) (any, error) { return s.driver.FindPawn(name) },
	"pawns":          func(s *Session, _ string) (any, error) { return s.Kernel().Pawns(), nil },
	"cells":          func(s *Session, _ string) (any, error) { return s.Kernel().Cells(), nil },
	"actor":          func(s *Session, name string) (any, error) { return s.Kernel().Actor(name) },
	"actors":         func(s *Session, pattern string) (any, error) { return s.actors(pattern), nil },
	"moved":          func(s *Session, _ string) (any, error) { return s.moved() },
	"stats":          func(s *Session, _ string) (any, error) { return s.Kernel().Stats(), nil },
	"streaming":      func(s *Session, _ string) (any, error) { return s.Kernel().Streaming(), nil },
	"disk":           func(s *Session, _ string) (any, error) { return s.Kernel().Disk(), nil },
	"layers":         func(s *Session, _ string) (any, error) { return s.Kernel().Layers(), nil },
	"tiles":          func(s *Session, layer string) (any, error) { return s.Kernel().Tiles(layer) },
	"solid_props":    func(s *Session, area string) (any, error) { return s.solidProps(area) },
	"prop_colliders": func(s *Session, mesh string) (any, error) { return s.propColliders(mesh) },
	"bans":           func(s *Session, _ string) (any, error) { return s.Kernel().Bans(), nil },
	"last_reset":     func(s *Session, _ string) (any, error) { return s.Kernel().LastReset(), nil },
	"inspect":        func(s *Session, _ string) (any, error) { return s.Kernel().Inspect(), nil },
	"settled":        func(s *Session, _ string) (any, error) { return s.Kernel().Settled(), nil },
}

// Records are the answers that C can also have as structs, by query.
var Records = map[string]reflect.Type{
	"pawn": reflect.TypeFor[components.Pawn](), "stats": reflect.TypeFor[components.Stats](),
	"streaming": reflect.TypeFor[components.Streaming](), "disk": reflect.TypeFor[components.Disk](),
}

// Query answers in JSON. The name is that of a pawn, an actor or a layer.
func (s *Session) Query(what, name string) ([]byte, error) {
	ask := queries[what]
	if ask == nil {
		return nil, fmt.Errorf("there is no query %q%s",
			what, cmp.Or(text.Suggest(what, slices.Sorted(maps.Keys(queries))), "; staffa.h lists them"))
	}
	said, err := answer.With(ask(s, name))
	if err != nil {
		return nil, err
	}
	return said.MarshalJSON()
}

// Describe is the query "world", which a pending opening answers too.
func (s *Session) Describe() ([]byte, error) { return s.Query("world", "") }

// QueryRecord is Query into one of the Records.
func (s *Session) QueryRecord(what, name string, record unsafe.Pointer, size uintptr) error {
	if Records[what] == nil {
		return fmt.Errorf("the query %q has no struct; ask for it as JSON", what)
	}
	value, err := queries[what](s, name)
	if err != nil {
		return err
	}
	s.handed.Unpin()
	return writeRecord(reflect.ValueOf(value), record, size, &s.handed)
}

// Hand returns a copy of some bytes, with a zero byte after them, that C may read until the next Hand or QueryRecord.
func (s *Session) Hand(data []byte) *byte {
	s.handed.Unpin()
	return pinText(&s.handed, unsafe.String(unsafe.SliceData(data), len(data)))
}

// Heights fills out with the terrain's height at each (x, y), or NaN where there is none.
func (s *Session) Heights(xs, ys, out []float64) {
	if s.world.Terrain != nil {
		s.world.Terrain.Heights(xs, ys, out)
		return
	}
	for i := range out {
		out[i] = math.NaN()
	}
}
