package viewer

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/staffa-sim/staffa/cmd/internal/console"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

const (
	minSpeed, maxSpeed = 0.01, 1000
	maxAnswerBytes     = 64 << 10
)

func (h *host) handle(ctx context.Context, c *client, r *request) {
	if r.Kind == "ready" {
		c.ready = true
		return
	}
	h.revision++
	if err := h.obey(ctx, c, r); err != nil {
		c.reply(reply{Kind: "error", Text: shorten(err.Error())})
	}
}

func (h *host) obey(ctx context.Context, c *client, r *request) error {
	switch r.Kind {
	case "play":
		h.playing = r.On
		h.owed = 0
		if r.On && h.playback != nil && h.session.Kernel().Tick() >= h.playback.End {
			return h.seek(0)
		}
	case "step":
		h.playing = false
		h.owed = 0
		h.step(ctx)
	case "speed":
		h.speed = min(max(r.Speed, minSpeed), maxSpeed)
	case "seek":
		h.playing = false
		h.owed = 0
		return h.seek(r.Tick)
	case "skip":
		h.playing = false
		h.owed = 0
		return h.skip(r.Tick)
	case "flip":
		c.flipped = r.Cell
	case "bot":
		h.setBot(r.On)
		if h.playback == nil {
			h.halt(h.session.Pawn())
		}
	case "steer":
		h.setCourse(c, r.Direction)
	case "jump":
		if h.playback == nil {
			return h.session.Do(components.Jump{Pawn: h.session.Pawn()})
		}
	case "line":
		c.lines++
		if h.playback != nil {
			return h.execInReplay(ctx, c, r.Line)
		}
		return h.exec(ctx, c, r.Line)
	case "complete":
		c.reply(reply{Kind: "completions", Lines: console.Complete(r.Line)})
	case "pick":
		return h.inspect(c, h.pick(r.From, r.Direction, r.On))
	case "inspect":
		return h.inspect(c, h.describeRecords)
	case "dismiss":
		return h.inspect(c, nil)
	default:
		return fmt.Errorf("there is no request %q; reload the page", r.Kind)
	}
	return nil
}

func (h *host) exec(ctx context.Context, c *client, line string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	h.stop.Store(&cancel)
	pawn := h.session.Pawn()
	answer, err := h.session.Exec(ctx, line)
	if h.session.Pawn() != pawn {
		h.takeFromBot(pawn)
		if h.helm != nil { // The keys that are held go to the new pawn.
			h.halt(pawn)
		}
	}
	if errors.Is(err, context.Canceled) {
		return fmt.Errorf("interrupted at tick %d", h.session.Kernel().Tick())
	}
	if answer != nil {
		c.reply(reply{Kind: "answer", Text: shorten(strings.TrimRight(answer.String(), "\n"))})
	}
	return err
}

// interrupt may be called from any goroutine.
func (h *host) interrupt() {
	if cancel := h.stop.Load(); cancel != nil {
		(*cancel)()
	}
}

func shorten(text string) string {
	if len(text) <= maxAnswerBytes {
		return text
	}
	return strings.ToValidUTF8(text[:maxAnswerBytes], "") + "\n… staffa run prints the rest."
}

// setCourse takes the pawn from the bot while a page's keys are held, and stops it when they are let go.
func (h *host) setCourse(c *client, direction geom.Vec3) {
	switch {
	case h.playback != nil:
	case direction != geom.Vec3{}:
		h.helm = c
		h.course = direction
		h.setBot(false)
	case h.helm == c:
		h.helm = nil
		h.halt(h.session.Pawn())
	}
}

func (h *host) halt(name string) {
	k := h.session.Kernel()
	if pawn, exists := k.Pawn(name); exists && pawn.Motion != components.Still {
		_ = k.Do(halt(&pawn)) // Where a pawn is, it may be.
	}
}
