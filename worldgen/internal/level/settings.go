package level

import (
	"path/filepath"

	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// SettingsHash covers the settings that decide what the cells hold, wherever their files are.
// Another release may give the same settings another hash.
func SettingsHash(c *worldfile.Config) uint64 {
	source := c.Level
	source.File = filepath.Base(source.File)
	partition := c.Partition
	partition.Mode = ""
	// Each list is copied onto nil, so that an empty one hashes like a missing one.
	rules := append([]worldfile.ActorRule(nil), c.Actors...)
	instances := append([]worldfile.Instance(nil), c.Instances...)
	for i := range instances {
		instances[i].File = filepath.Base(instances[i].File)
		instances[i].DataLayers = append([]string(nil), instances[i].DataLayers...)
	}
	var h digest.Hasher
	h.Uint(digest.JSON(source), digest.JSON(instances), digest.JSON(rules), digest.JSON(partition))
	return h.Sum()
}
