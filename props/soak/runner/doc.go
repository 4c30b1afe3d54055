// Package runner says where a level or its settings are unsafe. It runs the proof, plays the
// world with bots and routes, and sweeps for a real fall where the proof does not hold.
//
// A [Spec] counts out pure units of work. [Soak.Run] has package trial play any range of them,
// into a small [finding.Partial]. [finding.Merge] joins those in any order, so that threads,
// CI jobs and machines may share the work and reach the same result. [Soak.Finish] then sets
// aside what package baseline accepts, groups the rest into findings, and has packages replay
// and cure shrink each to a short script and find what ends it.
package runner
