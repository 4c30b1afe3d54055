// Package proof shows by calculation that no pawn can meet collision that is not solid.
//
// Each cell with collision runs two races against the pawn. Both start at the last update at which
// the pawn was too far off for the cell to be wanted.
//
//   - The load race is for the cell to be resident, and the show race for it to be made Full.
//   - The warning (warning.go) is the least time that the pawn then needs to touch the box round the
//     cell's collision, over all that its [Envelope] allows. Obstacles are ignored.
//   - The delay is the most time that the streamer needs: for the next update, for the cell's turn
//     under the budgets (queue.go, budget.go), and for the disk's latency and every byte ahead of it (disk.go).
//
// The proof holds if every warning is longer than its delay. A pawn that turns round, paces or slows
// down only starts the race again. So does a teleport, because its hold ends with both bands loaded.
//
// The reasoning follows the systems bands, budgets, requests, loads and holds, and must change with them.
// docs/proof.md gives it to users.
package proof
