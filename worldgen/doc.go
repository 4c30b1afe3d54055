// Package worldgen makes the world that a kernel starts from.
//
// [Open] takes a world file, a glTF level or a built folder, or "" for the demo.
// It reads the level, gives each actor a stable id, cuts the level into cells,
// builds their proxies, and adds terrain and hex layers. The result is the same
// on every machine and with any number of workers.
//
//   - To run it, pass [World].World to staffa.New.
//   - To read it from an embed.FS or over HTTP, use [OpenFS].
//   - To add a game's own rules for tiles, use [World.WithFilters].
//   - To try other settings, use [World.Regenerate].
//   - To see what the level holds, use [World.Analyze] and [World.Manifest].
//   - To find a place to stand in some part of the level, use [World.StartIn].
package worldgen
