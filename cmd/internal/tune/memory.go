package tune

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/props/soak/proof"
)

// mostViewpoints bounds the cells from which memory is estimated.
const mostViewpoints = 256

// estimatePeak is the most bytes that a pawn has resident as it falls past, or jumps up through,
// any cell. It only ranks candidates: the figure that tune reports is measured in play.
func estimatePeak(level *components.Level, envelope *proof.Envelope, settings *components.Streaming) (peak int64) {
	assets := make([]bool, len(level.Assets))
	stride := 1 + len(level.Cells)/mostViewpoints
	for i := 0; i < len(level.Cells); i += stride {
		id := level.Cells[i].ID
		falling := -envelope.FallSpeed(level.Grid.Box(id).Min.Z)
		for _, speed := range []float64{falling, envelope.Up} {
			pawn := components.Pawn{Cell: id, Velocity: geom.Vec3{Z: speed}}
			view := band.ViewOf(band.ViewpointOf(&pawn, settings, level.Grid), settings)
			peak = max(peak, bytesInView(level, &view, speed, assets))
		}
	}
	return peak
}

// bytesInView counts shared assets once. The cells that the pawn has left behind linger. Assets is scratch space.
func bytesInView(level *components.Level, view *band.View, speedUp float64, assets []bool) (bytes int64) {
	clear(assets)
	add := func(own int64, shared []int32) {
		bytes += own
		for _, asset := range shared {
			if !assets[asset] {
				assets[asset] = true
				bytes += level.Assets[asset]
			}
		}
	}
	add(level.Persistent.Bytes, level.Persistent.Assets)
	const farthest = -1 << 30
	first, _ := level.FindCell(components.CellID{X: farthest, Y: farthest, Z: view.Cell.Z + int32(view.Outer.Low[2])})
	for i := first; i < len(level.Cells); i++ {
		cell := &level.Cells[i]
		offset := band.OffsetOf(cell.Nearest(view.Cell), view.Cell)
		if offset[2] > view.Outer.High[2] {
			break
		}
		behind := float64(offset[2])*speedUp <= 0 && offset[0] <= 0 && offset[1] <= 0
		if view.Full.Wants(&offset, behind) || view.Preload.Wants(&offset, behind) {
			add(cell.Bytes, cell.Assets)
		}
		if view.HLOD.Wants(&offset, behind) {
			add(cell.ProxyBytes, cell.ProxyAssets)
		}
	}
	return bytes
}

// proxyShare is the bytes of a level's proxies for each byte that its cells have to themselves.
func proxyShare(level *components.Level) float64 {
	var proxies, cells int64
	for i := range level.Cells {
		cell := &level.Cells[i]
		cells += cell.Bytes
		proxies += cell.ProxyBytes
	}
	return float64(proxies) / float64(max(cells, 1))
}

// guessProxies gives a level that was cut without proxies their likely sizes, which is far quicker than to make them.
func guessProxies(level *components.Level, share float64) *components.Level {
	guessed := *level
	guessed.Cells = append([]components.CellInfo(nil), level.Cells...)
	for i := range guessed.Cells {
		guessed.Cells[i].ProxyBytes = int64(float64(share * float64(guessed.Cells[i].Bytes)))
	}
	return &guessed
}
