package boundary

import (
	"github.com/staffa-sim/staffa/components"
)

// FarFile is a group of the far view that the host should have now. It is staffa_far_file in C.
type FarFile struct {
	// Path is that of a GLB which needs no other file. It is ended by a zero byte.
	Path  *byte
	Index int32 // Into the world's far groups.
	// Shown has a bit for each part to draw. Part i is the scene's root node i.
	Shown uint32
}

// Far returns the groups that the host should have, given those that it has.
func (s *Session) Far(loaded []int32) []components.FarGroup {
	if s.folder == nil || len(s.folder.Far) == 0 {
		return nil
	}
	return s.Kernel().Far(loaded)
}

// FarFiles is Far with the groups' paths.
func (s *Session) FarFiles(loaded []int32) (files []FarFile) {
	s.farPins.Unpin()
	for _, group := range s.Far(loaded) {
		files = append(files, FarFile{pinText(&s.farPins, s.folder.Far[group.Index].Files[0]), group.Index, group.Shown})
	}
	if len(files) > 0 {
		s.farPins.Pin(&files[0])
	}
	return files
}
