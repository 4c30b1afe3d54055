package worldfile

// heedDiskSpeed lets a file or a --set that gives the disk a speed overrule the profile of an earlier one.
func (l *loader) heedDiskSpeed(root *node) {
	disk := root.child("disk")
	if disk == nil || disk.gives("profile") {
		return
	}
	if disk.gives("latency") || disk.gives("bandwidth") || disk.gives("jitter") {
		l.config.Disk.Profile = ""
	}
}
