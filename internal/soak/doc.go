// Package soak plays a world with bots, routes and a sweep of its ledges, and
// says where the level or its settings are unsafe.
//
// A [Spec] counts out pure units of work. [Soak.Run] turns any range of them
// into a small [Partial], and [Merge] joins those in any order, so that threads,
// CI jobs and machines may share the work and reach the same result.
// [Soak.Finish] then groups the findings, shrinks each to a replay and finds its cure.
package soak
