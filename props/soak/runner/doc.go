// Package runner says where a level or its settings are unsafe. It runs the proof, plays the
// world with bots and routes, and sweeps for a real fall where the proof does not hold.
//
// A [Spec] counts out pure units of work. [Soak.Run] turns any range of them
// into a small [Partial], and [Merge] joins those in any order, so that threads,
// CI jobs and machines may share the work and reach the same result.
// [Soak.Finish] then groups the findings, shrinks each to a replay and finds its cure.
package runner
