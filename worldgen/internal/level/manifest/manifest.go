// Package manifest has the version and the timestamp of manifest.json, and reads one back.
package manifest

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
)

// Version is that of the format. A reader refuses any other.
const Version = 1

// Stored is as much of a worldgen.Manifest as Staffa itself reads back.
type Stored struct {
	SchemaVersion     int    `json:"schema_version"`
	ConfigurationHash string `json:"configuration_hash"`
	Entries           []struct {
		Name       string `json:"name"`
		SourcePath string `json:"source_path"`
		Container  struct {
			Source string `json:"source"`
		} `json:"container"`
	} `json:"entries"`
}

// Timestamp returns the time in SOURCE_DATE_EPOCH. Without one it is the start
// of 1970 and not the present, so that two builds give the same bytes.
func Timestamp() (time.Time, error) {
	const endOf9999 = 253402300799
	value := strings.TrimSpace(os.Getenv("SOURCE_DATE_EPOCH"))
	if value == "" {
		return time.Unix(0, 0), nil
	}
	seconds, err := strconv.ParseInt(value, 10, 64)
	if err != nil || seconds < 0 || seconds > endOf9999 {
		return time.Time{}, fmt.Errorf("SOURCE_DATE_EPOCH is %q; set it to whole seconds since 1970, or unset it", value)
	}
	return time.Unix(seconds, 0), nil
}

// Read returns the manifest of a built folder.
func Read(folder *built.Folder) (*Stored, error) {
	data, err := folder.Read(folder.Manifest)
	if err != nil {
		return nil, err
	}
	return Decode(folder.Path(built.ManifestName), data)
}

// Decode reads a manifest's JSON; file is for messages.
func Decode(file string, data []byte) (*Stored, error) {
	var m Stored
	err := json.Unmarshal(data, &m)
	switch {
	case m.SchemaVersion > Version:
		return nil, fmt.Errorf("%s: schema_version is %d, and this staffa reads %d; upgrade staffa, or build again", file, m.SchemaVersion, Version)
	case err != nil:
		return nil, fmt.Errorf("%s: %w; build again", file, err)
	case m.SchemaVersion != Version:
		return nil, fmt.Errorf("%s: it has no schema_version, so it is not a manifest; build again", file)
	}
	return &m, nil
}
