package viewer

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

const (
	maxPages        = 16
	maxRequestBytes = 32 << 10
	maxReplies      = 64
)

// client is a connected page. All but its outbox belongs to the host's goroutine.
type client struct {
	// outbox has room for the one frame that the page has asked for, so the host never waits.
	outbox  chan []byte
	ready   bool
	world   int   // The id of the one that the page knows.
	seen    int64 // The host's revision at the last frame.
	backlog backlog
	replies []reply
	flipped *int32  // The cell that it draws whatever the kernel shows.
	subject subject // What its inspector shows; nil if it is closed.
	// The host's revision and the time when its inspector was last filled.
	reported   int64
	reportedAt time.Time
	lines      int // Console lines that have ended.
}

// reply queues an answer, and forgets the oldest of too many.
func (c *client) reply(r reply) {
	c.replies = append(c.replies[max(0, len(c.replies)+1-maxReplies):], r)
}

func (h *host) serveStream(w http.ResponseWriter, r *http.Request) {
	defer h.pages.Add(-1)
	if h.pages.Add(1) > maxPages {
		http.Error(
			w, fmt.Sprintf("%d pages are open, which is the limit; close one.", maxPages),
			http.StatusServiceUnavailable,
		)
		return
	}
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered.
	}
	defer func() { _ = conn.CloseNow() }() // It may be closed already.
	conn.SetReadLimit(maxRequestBytes)
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()

	c := &client{outbox: make(chan []byte, 1)}
	h.post(r.Context(), func(context.Context) { h.clients[c] = true })
	defer h.post(r.Context(), func(context.Context) { h.leave(c) })
	go func() {
		defer cancel()
		c.write(ctx, conn)
	}()
	for {
		var req request
		if wsjson.Read(ctx, conn, &req) != nil {
			return
		}
		if req.Kind == "interrupt" {
			h.interrupt()
		} else {
			h.post(ctx, func(ctx context.Context) { h.handle(ctx, c, &req) })
		}
	}
}

func (c *client) write(ctx context.Context, conn *websocket.Conn) {
	for {
		select {
		case <-ctx.Done():
			return
		case packet := <-c.outbox:
			if conn.Write(ctx, websocket.MessageBinary, packet) != nil {
				return
			}
		}
	}
}
