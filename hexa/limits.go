package hexa

import (
	"errors"
	"fmt"
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// The limits that Validate enforces.
const (
	MaxCoordinate = 1e7     // Metres from the origin along an axis, for bans and rooms.
	MaxTile       = 1 << 30 // Of Q and R. The smallest tiles reach MaxCoordinate within it.
	MinTileSize   = 0.01    // Metres.
	MaxTileSize   = 1000    // Metres.
	MaxRadius     = 1024    // Tiles.
	MaxJitter     = 4       // Tile sizes.
	MinScale      = 1e-6
	MaxScale      = 1e6
	MaxLayers     = 256
	MaxMeshes     = 8192
	MaxChoices    = 256  // Mesh ranges in one layer.
	MaxSpacing    = 32   // Tile sizes.
	MaxHorizon    = 4096 // Tiles across the ground that one chunk depends on, through avoid and near.
	MaxFilters    = 64
	MaxRooms      = 10_000
	MaxBans       = 10_000
	MaxBanPoints  = 10_000 // In one polygon or path.
)

// RuleError is a value that Validate refuses.
type RuleError struct {
	Key     string // As in a world file, such as "scale" or "layers[2].scale".
	Problem string // What is wrong and how to fix it. It follows the key in a sentence.
}

// Error returns the key and the problem.
func (e *RuleError) Error() string { return e.Key + " " + e.Problem }

func refuse(key, format string, args ...any) error {
	return &RuleError{key, fmt.Sprintf(format, args...)}
}

func checkNumber(key string, value, low, high float64) error {
	if !(Range{low, high}).Contains(value) {
		return refuse(key, "is %v; set it from %v to %v", value, low, high)
	}
	return nil
}

// checkShare accepts a share that is not set.
func checkShare(key string, share *float64) error {
	if share == nil {
		return nil
	}
	return checkNumber(key, *share, 0, 1)
}

func checkLength(key string, metres float64) error {
	if metres > 0 && metres <= 4*MaxCoordinate {
		return nil
	}
	return refuse(key, "is %v; set it above 0 and at most %.0f", metres, 4*MaxCoordinate)
}

// checkRange accepts a range that is not set.
func checkRange(key string, r *Range, low, high float64) error {
	switch {
	case r == nil || low <= r[0] && r[0] <= r[1] && r[1] <= high:
		return nil
	case r[0] > r[1]:
		return refuse(key, "is [%v, %v]; put the lower number first", r[0], r[1])
	case math.IsNaN(r[0]) || math.IsNaN(r[1]):
		return refuse(key, "is [%v, %v]; give it two numbers", r[0], r[1])
	case high >= math.MaxFloat64:
		return refuse(key, "is [%v, %v]; use finite numbers from %v up", r[0], r[1], low)
	}
	return refuse(key, "is [%v, %v]; keep both from %v to %v", r[0], r[1], low, high)
}

func checkPoints(key string, points ...geom.Vec2) error {
	for _, p := range points {
		if !(Range{0, MaxCoordinate}).Contains(max(math.Abs(p.X), math.Abs(p.Y))) {
			return refuse(key, "has the point (%v, %v); keep it within %.0f m of the origin", p.X, p.Y, MaxCoordinate)
		}
	}
	return nil
}

// checkList validates each item. If they have names, no two may share one.
func checkList[T any](key string, items []T, limit int, validate func(*T) error, name func(*T) string) error {
	if len(items) > limit {
		return refuse(key, "has %d entries; the limit is %d", len(items), limit)
	}
	seen := map[string]bool{}
	for i := range items {
		if rule, ok := errors.AsType[*RuleError](validate(&items[i])); ok {
			return &RuleError{fmt.Sprintf("%s[%d].%s", key, i, rule.Key), rule.Problem}
		}
		if name == nil {
			continue
		}
		n := name(&items[i])
		if seen[n] {
			return refuse(fmt.Sprintf("%s[%d].name", key, i), "is %q, like an earlier one; rename it", n)
		}
		seen[n] = true
	}
	return nil
}
