// Package actors holds the systems and commands for a level's actors.
//
// Every actor always has a record, in the resource [Records]. It has an entity only while its cell is in memory.
//
//   - [Residency] makes and ends those entities as cells come and go.
//   - [Animation] moves those that the level's clips move, and play.go starts a clip.
//   - [Rests] tells a game which physics actors must wait for their floors.
//   - Commands change records (commands.go), and so does the reset of a region (reset.go). The entities follow.
//
// From outside a tick the kernel reaches them through a [Group].
package actors
