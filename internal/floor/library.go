package floor

import (
	"sync/atomic"

	"github.com/staffa-sim/staffa/geom"
)

// maxLibraryFaces keeps a library within about 200 MB, and 300 MB if every group gets a sieve.
const maxLibraryFaces = 1_200_000

// Library keeps face groups for many movers on a ground that does not change, so that each is made once.
// It is safe for concurrent use.
type Library struct {
	byPlacement []atomic.Pointer[libraryShelf]
	faces       atomic.Int64
}

type libraryShelf []atomic.Pointer[FaceGroup]

// NewLibrary returns an empty one for a ground.
func NewLibrary(g *Ground) *Library {
	if g.floors == nil {
		return &Library{}
	}
	return &Library{byPlacement: make([]atomic.Pointer[libraryShelf], len(g.floors.Owners))}
}

// Get returns the faces of a group, or nil if it has no room for them. A nil library has none.
func (l *Library) Get(g *Ground, group geom.Group) *FaceGroup {
	if l == nil {
		return nil
	}
	shelf := l.byPlacement[group.Placement].Load()
	if shelf != nil {
		if faces := (*shelf)[group.Nth].Load(); faces != nil {
			return faces
		}
	}
	if l.faces.Load() >= maxLibraryFaces {
		return nil
	}
	// Two goroutines may both make a shelf or a group. They make the same, so either will do.
	if shelf == nil {
		shelf = new(make(libraryShelf, g.floors.Scene.Groups(group.Placement)))
		l.byPlacement[group.Placement].Store(shelf)
	}
	faces := &FaceGroup{}
	g.Fill(faces, group)
	(*shelf)[group.Nth].Store(faces)
	const slabsInFaces = 6 // What the rest of a group weighs.
	l.faces.Add(int64(len(faces.Faces) + slabsInFaces))
	return faces
}
