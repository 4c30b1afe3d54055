// Package viewer serves the live 3D view: a page, and a stream of a kernel's events to it.
//
// One goroutine, the host, owns the kernel. A page asks for each frame, so the
// host never waits for one; what a page has yet to get is bounded, and past the
// bound it gets [staffa.Kernel.Resync] instead.
package viewer

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/staffa-sim/staffa/props/soak/replay"
	"github.com/staffa-sim/staffa/worldgen"
)

// Options say what to show.
type Options struct {
	Workers int
	// Sets are the overrides with which the world was opened, for opening it again.
	Sets []string
	// Paused starts at tick 0, and waits.
	Paused bool
	// Replay, if set, is played in place of the bot, and the world's files are not watched.
	Replay *replay.Replay
}

// Server shows one world to any page that has its URL.
type Server struct {
	listener net.Listener
	token    string
	host     *host
	watcher  *watcher
}

// New starts a world, to be served on a listener from [Listen]. Call Serve next.
func New(ctx context.Context, listener net.Listener, world *worldgen.World, o Options) (*Server, error) {
	h, err := newHost(ctx, world, o)
	if err != nil {
		return nil, err
	}
	s := &Server{listener: listener, token: rand.Text(), host: h}
	if source := world.Config.Source; source != "" && o.Replay == nil {
		reopen := func(ctx context.Context) (*worldgen.World, error) {
			return worldgen.Open(ctx, source, worldgen.Options{Workers: o.Workers}, o.Sets...)
		}
		s.watcher = &watcher{files: world.Files, opened: stamps(world.Files), trouble: troubleOf(world, nil), open: reopen}
	}
	return s, nil
}

// URL is the page's address, with the token that every request needs.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" + s.token + "/" }

// Serve runs until ctx ends, which is no error. It closes the listener and the kernel.
func (s *Server) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	group, ctx := errgroup.WithContext(ctx)
	server := &http.Server{
		Handler:           guard(s.token, s.host.routes()),
		ReadHeaderTimeout: 10 * time.Second,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	group.Go(func() error {
		if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	group.Go(func() error {
		<-ctx.Done()
		return server.Close()
	})
	if s.watcher != nil {
		group.Go(func() error {
			began := func() { s.host.post(ctx, func(context.Context) { s.host.beginReload() }) }
			s.watcher.run(ctx, began, func(world *worldgen.World, err error) {
				s.host.post(ctx, func(context.Context) { s.host.reload(world, err) })
			})
			return nil
		})
	}
	// The kernel runs on the caller's goroutine, so that a panic in it is the command's to report.
	err := s.host.run(ctx)
	stop()
	return errors.Join(err, group.Wait())
}
