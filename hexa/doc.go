// Package hexa is grid maths, and the rules that scatter meshes on a grid's tiles.
//
// A [Field] holds the rules: layers, meshes, bans, rooms, the ground, the
// biome and any [Filter] of a game's own. A kernel keeps its tiles live round the
// pawns, as batches of [Instance]; package worldgen/scatter exports them, and
// gives the [Explanation] of one.
//
// The rules are applied by the packages below this one: biome zones a chunk, filter
// has one file for each rule that refuses tiles, and pipeline runs them in order.
//
// A tile is a pure function of the field's seed, its layer's name, its
// coordinates and the world under it. Visit order, chunking, other layers and
// the platform cannot change a bit of it, and each random choice has its own
// draw, so changing one rule reshuffles nothing else.
package hexa
