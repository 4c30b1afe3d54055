package text

import (
	"strings"
	"time"
)

// ParseDuration is [time.ParseDuration] in any letter case, and with min as world files have it.
func ParseDuration(s string) (time.Duration, error) {
	return time.ParseDuration(strings.NewReplacer(" ", "", "min", "m").Replace(strings.ToLower(s)))
}
