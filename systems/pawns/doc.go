// Package pawns holds the systems that move pawns, and keep them off collision that has not loaded.
//
//   - [Motion] carries out walks, runs, jumps and falls.
//   - [Holds] releases a teleported pawn once the cells round it have loaded.
//   - [Guard] holds a pawn that is about to touch collision that is not solid.
//   - [Footing] reports landings, and pawns that have met such collision.
//
// From outside a tick the kernel reaches them through a [Group].
package pawns
