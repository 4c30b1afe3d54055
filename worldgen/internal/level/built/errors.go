package built

import "fmt"

// Damage is a file of a built folder that is not as the build left it.
type Damage struct{ Path, Problem string }

func (d *Damage) Error() string { return d.Path + " " + d.Problem + "; run staffa build again" }

// Changed returns the error for a file that does not match its sum.
func (f *Folder) Changed(file string) error {
	return &Damage{f.Path(file), "is damaged, or was changed after the build"}
}

// Mismatch returns the error for a file that matches its sum, and still does not hold what the descriptor says.
func (f *Folder) Mismatch(file string) error {
	return &Damage{f.Path(file), "does not fit the descriptor"}
}

// Newer is a descriptor from a later Staffa.
type Newer struct {
	Path    string
	Version int
}

func (n *Newer) Error() string {
	const format = "%s has version %d, and this staffa reads %d; upgrade staffa, or build again"
	return fmt.Sprintf(format, n.Path, n.Version, Version)
}
