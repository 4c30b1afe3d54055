//go:build !linux

package journal

import (
	"errors"
	"os"
)

func flushDisk(*os.Root) error { return errors.ErrUnsupported }
