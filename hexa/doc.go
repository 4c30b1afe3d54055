// Package hexa is grid maths, layer rules and the tile filter pipeline.
//
// A [Field] holds the rules: layers, meshes, bans, rooms, the ground and the
// biome. A [Pipeline] turns them into placed tiles, a chunk at a time, and
// [Pipeline.Explain] tells the story of one tile.
//
// A tile is a pure function of the field's seed, its layer's name, its
// coordinates and the world under it. Visit order, chunking, other layers and
// the platform cannot change a bit of it, and each random choice has its own
// draw, so changing one rule reshuffles nothing else.
package hexa
