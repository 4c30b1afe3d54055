package scatter

import (
	"encoding/binary"
	"errors"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/pipeline"
	"github.com/staffa-sim/staffa/worldgen/internal/export/preview"
)

// tally counts a layer's tiles by what became of them: each built-in
// hexa.Reason, then placed and ghost, then each of the field's Filters.
type tally []int64

const (
	placed = int(hexa.Filtered) + iota
	ghost
	firstFilter
)

func (t tally) count(job *pipeline.Job) {
	for reason, n := range job.Rejected[:hexa.Filtered] {
		t[reason] += int64(n)
	}
	for filter, n := range job.Filtered {
		t[firstFilter+filter] += int64(n)
	}
	t.countPlaced(&job.Result)
	for i := range job.Storeys {
		t.countPlaced(&job.Storeys[i].Result)
	}
}

func (t tally) countPlaced(r *pipeline.Result) {
	ghosts := r.Ghosts.Count()
	t[placed] += int64(len(r.Spots) - ghosts)
	t[ghost] += int64(ghosts)
}

// tallies are parallel to the field's layers.
type tallies []tally

func newTallies(f *hexa.Field) tallies {
	ts := make(tallies, len(f.Layers))
	for i := range ts {
		ts[i] = make(tally, firstFilter+len(f.Filters))
	}
	return ts
}

func (ts tallies) append(to []byte) []byte {
	for i := range ts {
		for _, n := range ts[i] {
			to = binary.AppendVarint(to, n)
		}
	}
	return to
}

// add takes what append wrote, and tells progress, which may be nil, how many tiles that was.
func (ts tallies) add(counts []byte, progress func(tiles int64)) error {
	var tiles int64
	for i := range ts {
		for outcome := range ts[i] {
			n, size := binary.Varint(counts)
			if size <= 0 {
				return errors.New("the counts of a piece do not fit this world")
			}
			ts[i][outcome] += n
			tiles, counts = tiles+n, counts[size:]
		}
	}
	if progress != nil {
		progress(tiles)
	}
	return nil
}

func (ts tallies) drawn() (counts []preview.Count) {
	for i := range ts {
		counts = append(counts, preview.Count{Placed: ts[i][placed], Ghosts: ts[i][ghost]})
	}
	return counts
}

func (ts tallies) report(f *hexa.Field) *Report {
	r := &Report{}
	for i, t := range ts {
		layer := LayerReport{Name: f.Layers[i].Name, Tiles: t[placed] + t[ghost], Placed: t[placed], Ghosts: t[ghost], Rejected: map[string]int64{}}
		reject := func(reason string, n int64) {
			if n > 0 {
				layer.Rejected[reason] = n
				layer.Tiles += n
			}
		}
		for reason, n := range t[:placed] {
			reject(hexa.Reason(reason).String(), n)
		}
		for filter, n := range t[firstFilter:] {
			reject(f.Filters[filter].Name, n)
		}
		r.Layers = append(r.Layers, layer)
	}
	return r
}
