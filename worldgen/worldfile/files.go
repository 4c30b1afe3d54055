package worldfile

// Files says in which forms a build stores its packages.
type Files string

// The values of partition.files.
const (
	BothFiles   Files = "" // It is spelt both, and is left out of every stored hash.
	PackedFiles Files = "packed"
	PlainFiles  Files = "plain"
)
