package viewer

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/cmd/internal/console"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/worldgen"
)

const (
	frameInterval = time.Second / 60
	// maxTasks is room for what pages ask while a long console line runs, so that an interrupt gets through.
	maxTasks = 256
)

// host runs the kernel. Other goroutines use only tasks and the atomic fields.
type host struct {
	options Options
	tasks   chan func(context.Context)
	view    atomic.Pointer[worldView]
	pages   atomic.Int32
	stop    atomic.Pointer[context.CancelFunc] // Ends the console line that is running.

	session *console.Session
	clients map[*client]bool
	// revision counts the changes that a page should hear of.
	revision int64
	problem  string
	// reloading is true while the watcher opens the world.
	reloading bool
	// outdated means that the picture is wrong until ticks pass: the world is new, or its forest is to change.
	outdated bool
	// unstepped means that a command has come since the last tick.
	unstepped bool
	far       farMaker

	playing  bool
	speed    float64
	owed     float64 // Ticks that the wall clock has earned.
	botOn    bool
	bot      *bot.Bot    // Nil until its first tick, as it waits for the walk graph.
	nav      *bot.NavMap // Of mapped, for the next bot.
	mapped   *worldgen.World
	helm     *client // The page whose keys are held, if any are.
	course   geom.Vec3
	playback *playback // Nil unless it is a replay.
}

func newHost(ctx context.Context, world *worldgen.World, o Options) (*host, error) {
	h := &host{
		options: o,
		tasks:   make(chan func(context.Context), maxTasks),
		clients: map[*client]bool{},
		playing: !o.Paused,
		speed:   1,
	}
	h.view.Store(&worldView{})
	if o.Replay != nil {
		var err error
		h.playback, err = newPlayback(ctx, world, o, o.Replay.WorldChanged || len(o.Sets) > 0)
		if err != nil {
			return nil, err
		}
	}
	if err := h.start(world, console.Debug{Draw: true, Overlay: true}); err != nil {
		return nil, err
	}
	h.setBot(true)
	if k := h.session.Kernel(); h.playback == nil && home(k) != world.Start {
		return h, k.Do(components.Teleport{To: home(k)})
	}
	return h, nil
}

// start makes a session at tick 0.
func (h *host) start(world *worldgen.World, debug console.Debug) error {
	session, err := console.New(world, console.Options{
		Workers: h.options.Workers, Sets: h.options.Sets, NoFiles: true, Debug: debug,
		AfterStep: h.afterStep, AfterCommand: h.afterCommand, Warn: h.warn,
	})
	if err != nil {
		return err
	}
	if h.session != nil {
		h.session.Close()
	}
	h.session = session
	h.restate()
	return nil
}

// post hands a task to the host's goroutine.
func (h *host) post(ctx context.Context, task func(context.Context)) {
	select {
	case h.tasks <- task:
	case <-ctx.Done():
	}
}

func (h *host) run(ctx context.Context) error {
	defer func() { h.session.Close() }()
	defer h.far.running.Wait()
	defer h.far.stop()
	ticker := time.NewTicker(frameInterval)
	defer ticker.Stop()
	for last := time.Now(); ; {
		select {
		case <-ctx.Done():
			return nil
		case task := <-h.tasks:
			task(ctx)
			h.refill(ctx)
		case now := <-ticker.C:
			h.advance(ctx, now.Sub(last))
			last = now
		}
		h.makeFar(ctx)
		if err := h.publish(); err != nil {
			return err
		}
	}
}

// advance takes the ticks that are due, for a frame's time at most: a world that cannot keep up runs slower.
// Time stands still with no page open, so that nothing happens unseen.
func (h *host) advance(ctx context.Context, elapsed time.Duration) {
	if h.playing && len(h.clients) > 0 {
		perSecond := h.speed * float64(h.session.World().TickRate)
		h.owed = min(h.owed+float64(elapsed.Seconds()*perSecond), 1+float64(perSecond/4))
	}
	for began := time.Now(); (h.owed >= 1 || h.seeking()) && time.Since(began) < frameInterval; {
		h.owed = max(0, h.owed-1)
		h.step(ctx)
	}
}

// step takes one tick, after the commands of whatever moves the pawn.
func (h *host) step(ctx context.Context) {
	if h.playback != nil {
		h.stepReplay(ctx)
		return
	}
	for _, command := range h.commands(ctx) {
		_ = h.session.Kernel().Do(command) // A move that is refused is a move not made.
	}
	_ = h.session.Step(ctx, 1) // It fails only when the server is stopping.
}

func (h *host) commands(ctx context.Context) []components.Command {
	k := h.session.Kernel()
	pawn, exists := k.Pawn(h.session.Pawn())
	if exists && h.botOn && h.bot == nil {
		if err := h.makeBot(ctx); err != nil {
			h.botOn = false
			h.notify("there is no bot: %v", err)
		}
	}
	if exists && h.botOn {
		return h.bot.Commands(k)
	}
	if exists && h.helm != nil {
		return []components.Command{steer(k, &pawn, h.course)}
	}
	return nil
}

func (h *host) setBot(on bool) {
	h.botOn = on && h.playback == nil
	h.bot = nil
}

// takeFromBot ends the bot's turn, and stops the pawn that it leaves running.
func (h *host) takeFromBot(pawn string) {
	if h.botOn {
		h.halt(pawn)
	}
	h.setBot(false)
}

func (h *host) makeBot(ctx context.Context) error {
	world := h.session.World()
	if h.mapped != world {
		nav, err := bot.NewNavMap(ctx, world, h.options.Workers)
		if err != nil {
			return err
		}
		h.nav = nav
		h.mapped = world
	}
	h.bot = bot.New(world, h.nav, world.Seed+h.session.Kernel().Tick(), bot.Options{
		Pawn: h.session.Pawn(), MoveOnly: true,
	})
	return nil
}

func (h *host) afterStep() error {
	k := h.session.Kernel()
	s := h.view.Load()
	h.revision++
	h.unstepped = false
	for c := range h.clients {
		c.backlog.follow(s, k, k.Events())
	}
	for i := range k.Events() {
		h.announce(&k.Events()[i])
	}
	return nil
}

// announce tells the consoles of the events that mean trouble.
func (h *host) announce(e *components.Event) {
	switch tick := h.session.Kernel().Tick(); e.Kind {
	case components.FellThrough:
		h.notify("tick %d: %s is on a floor in cell %s, which is not solid", tick, e.Name, e.Cell)
	case components.LoadFailed:
		h.notify("tick %d: cell %s failed to load: %v", tick, e.Cell, e.Err)
	}
}

func (h *host) notify(format string, args ...any) {
	for c := range h.clients {
		c.reply(reply{Kind: "notice", Text: fmt.Sprintf(format, args...)})
	}
}

func (h *host) warn(warnings []components.Warning) {
	const shownPerKind = 3
	var written strings.Builder
	cli.WriteWarnings(&written, warnings, shownPerKind, "analyze")
	if len(warnings) > 0 {
		h.notify("%s", strings.TrimSpace(written.String()))
	}
}

// afterCommand sees the commands of console lines and reloads.
func (h *host) afterCommand(command components.Command) {
	if h.playback != nil {
		h.playback.note(command)
	}
	h.unstepped = true
	switch command.(type) {
	case components.ReplaceWorld:
		h.outdated = true
		h.unstepped = false
		h.setBot(h.botOn)
		h.restate()
	case components.AddBan, components.LiftBan, components.ForceDraw, components.RemoveTile, components.RemoveTilesAt,
		components.RemoveFloorTile:
		h.outdated = true
	case components.Jump, components.Drop:
		h.takeFromBot(h.session.Pawn())
	case components.WalkTo, components.Run, components.Launch, components.MovePawn, components.Teleport,
		components.RemovePawn:
		h.setBot(false) // It would undo what was typed, which has replaced its last move.
	}
	if !h.playing {
		h.restate() // The command's events would otherwise wait for a tick.
	}
}

// restate has every page start again from the present, in the session's world.
func (h *host) restate() {
	if s := h.view.Load(); s.world != h.session.World() {
		before := s
		s = newWorldView(s.info.ID+1, h.session.World())
		if before.world != nil && before.world.Geometry == s.world.Geometry {
			s.far.Store(before.far.Load())
		}
		if h.playback != nil {
			s.finding = h.playback.Finding
		}
		h.view.Store(s)
	}
	h.revision++
	for c := range h.clients {
		c.backlog.drop()
	}
}

func (h *host) leave(c *client) {
	delete(h.clients, c)
	h.setCourse(c, geom.Vec3{})
}

// publish gives a frame to each page that is ready and has something to hear.
func (h *host) publish() error {
	s := h.view.Load()
	for c := range h.clients {
		if !c.ready || len(c.outbox) > 0 || c.seen == h.revision && len(c.replies) == 0 || h.seeking() {
			continue
		}
		h.refreshReport(c)
		events, arrays := c.backlog.take(s, h.session.Kernel())
		f := frame{Events: events, Replies: c.replies, Lines: c.lines, Status: h.status()}
		if c.world != s.info.ID {
			f.World = &s.info
			c.flipped = nil
		}
		f.Status.Far = s.far.Load().shown(h.session.Kernel(), c.flipped)
		packet, err := arrays.pack(f)
		if err != nil {
			return fmt.Errorf("cannot write a frame for the page: %w", err)
		}
		c.outbox <- packet
		c.ready = false
		c.world = s.info.ID
		c.seen = h.revision
		c.replies = nil
	}
	return nil
}

func (h *host) status() status {
	k := h.session.Kernel()
	debug := h.session.Debug()
	s := status{
		Playing: h.playing, Speed: h.speed, Bot: h.botOn, DebugDraw: debug.Draw, DebugOverlay: debug.Overlay,
		Pawn: h.session.Pawn(), Pawns: k.Pawns(), Cells: slices.Collect(k.ActiveCells()),
		Stats: k.Stats(), Profile: k.Profile(), Problem: h.problem, Reloading: h.reloading,
		Poses: poses(k), MakingFar: h.wantsFar() && h.view.Load().far.Load() == nil,
		Waiting: h.unstepped && !h.playing && !k.Settled(),
	}
	if h.playback != nil {
		h.aim()
		s.Replay = &h.playback.replayInfo
	}
	return s
}
