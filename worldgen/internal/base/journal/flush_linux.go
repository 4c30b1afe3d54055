package journal

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// flushDisk flushes the whole file system that a folder is on.
// Only local ones are trusted with that, as a FUSE or network server may never hear of it.
func flushDisk(root *os.Root) error {
	folder, err := root.Open(".")
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }()
	var system unix.Statfs_t
	if err := unix.Fstatfs(int(folder.Fd()), &system); err != nil {
		return errors.ErrUnsupported
	}
	switch uint32(system.Type) {
	case unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.OVERLAYFS_SUPER_MAGIC, unix.TMPFS_MAGIC:
		return unix.Syncfs(int(folder.Fd()))
	}
	return errors.ErrUnsupported
}
