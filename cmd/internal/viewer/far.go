package viewer

import (
	"context"
	"net/http"
	"slices"
	"sync"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/far"
)

// farView is a world's far view, once it has been made.
type farView struct {
	parts  [][][]geom.Placement // By group.
	groups []int32              // The index of each.
	tree   *far.Tree
}

// farMaker makes the far view beside the kernel, as a large level's takes seconds.
type farMaker struct {
	of      *worldView
	cancel  context.CancelFunc
	running sync.WaitGroup
}

func (m *farMaker) stop() {
	if m.cancel != nil {
		m.cancel()
	}
}

// wantsFar is false while no page would draw it.
func (h *host) wantsFar() bool { return len(h.clients) > 0 && !h.session.Kernel().Streaming().NoFar }

// makeFar starts on the present world's far view, if that is needed and not yet begun.
func (h *host) makeFar(ctx context.Context) {
	s := h.view.Load()
	if h.far.of == s || s.far.Load() != nil || !h.wantsFar() {
		return
	}
	h.far.stop()
	h.far.of = s
	ctx, h.far.cancel = context.WithCancel(ctx)
	h.far.running.Go(func() {
		parts, err := s.world.FarParts(ctx, h.options.Workers)
		if ctx.Err() != nil {
			return
		}
		made := &farView{}
		if err == nil {
			made = &farView{parts: parts, tree: far.NewTree(s.world.Level)}
		}
		for i := range made.parts {
			made.groups = append(made.groups, int32(i))
		}
		h.post(ctx, func(context.Context) {
			s.far.Store(made)
			h.revision++
			if err != nil {
				h.notify("there is no far view: %v", err)
			}
		})
	})
}

// shown returns the groups that have a part to draw. No part covers the cell that a page has flipped, if it has one.
func (v *farView) shown(k *staffa.Kernel, flipped *int32) []components.FarGroup {
	if v == nil || len(v.parts) == 0 {
		return nil
	}
	groups := k.Far(v.groups)
	if flipped != nil && groups != nil {
		groups = v.tree.Plan(v.stateWith(k, *flipped))
	}
	return slices.DeleteFunc(groups, func(g components.FarGroup) bool { return g.Shown == 0 })
}

// stateWith is the kernel's, as if one more cell showed.
func (v *farView) stateWith(k *staffa.Kernel, extra int32) far.State {
	level := k.World().Level
	state := far.State{Loaded: v.groups}
	if extra >= 0 && int(extra) < len(level.Cells) {
		state.Shown = []int32{extra}
	}
	for _, pawn := range k.Pawns() {
		state.Pawns = append(state.Pawns, pawn.Cell)
	}
	for cell := range k.ActiveCells() {
		i, authored := level.FindCell(cell.ID)
		if authored && (cell.Visible || cell.ProxyVisible) {
			state.Shown = append(state.Shown, int32(i))
		}
	}
	return state
}

func farAsset(s *worldView, r *http.Request, b *blob) (any, bool) {
	view := s.far.Load()
	if view == nil {
		return nil, false
	}
	group, _ := element(view.parts, r.PathValue("group"))
	part, found := element(group, r.PathValue("part"))
	return s.scenery(b, part), found
}
