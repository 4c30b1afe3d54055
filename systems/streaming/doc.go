// Package streaming holds the systems that decide which cells are loaded and shown.
//
// In the order in which they run:
//
//   - [Update] sees whether anything has changed, and lays the bands round each pawn.
//   - [Bands] notes on each cell what the bands want of it. This is the decision to load a cell.
//   - [Overrides] lets forced cells and the guard overrule that.
//   - [Budgets] demotes the farthest cells until the wants fit.
//   - [Dependencies] also wants whatever the wanted cells need.
//   - [Loads] advances the disk, and ends loads.
//   - [Presentation] shows each cell in the best form that is both wanted and loaded.
//   - [Evictions] marks the packages that are no longer wanted.
//   - [Requests] frees those, and starts loads.
//   - [Pruning] stops looking at cells that are at rest.
//
// They talk through [components.Cell], and through the flags of the resource [Stream].
// From outside a tick the kernel reaches them through a [Group].
package streaming
