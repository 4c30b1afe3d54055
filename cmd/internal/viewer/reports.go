package viewer

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

// subject makes a report on something as it now is, so that the inspector can show what a console line did to it.
type subject func() (*report, error)

// inspect closes a page's inspector for a nil subject, and for one that is no more.
func (h *host) inspect(c *client, about subject) (err error) {
	var r *report
	if about != nil {
		r, err = about()
	}
	if r == nil || err != nil {
		r = &report{}
		about = nil
	} else {
		r.Subtitle += fmt.Sprintf(" · at tick %d", h.session.Kernel().Tick())
	}
	c.subject = about
	c.reported = h.revision
	c.reportedAt = time.Now()
	c.reply(reply{Kind: "report", report: r})
	return err
}

// refreshReport keeps an open inspector true: at once while paused, and a few times a second in play.
func (h *host) refreshReport(c *client) {
	const interval = 250 * time.Millisecond
	if c.subject != nil && c.reported != h.revision && (!h.playing || time.Since(c.reportedAt) > interval) {
		_ = h.inspect(c, c.subject) // What is no more closes it.
	}
}

func (h *host) describeRecords() (*report, error) {
	return newReport("Records", "The whole world", nil, h.session.Kernel().Inspect())
}

func newReport(title, subtitle string, at *geom.Vec3, fields any, actions ...action) (*report, error) {
	data, err := json.Marshal(fields)
	return &report{Title: title, Subtitle: subtitle, At: at, Fields: data, Actions: actions}, err
}

func (h *host) describeActor(name string, at geom.Vec3) (*report, error) {
	record, err := h.session.Kernel().Actor(name)
	if err != nil {
		return nil, err
	}
	actions := []action{goTo(at), {"Destroy", "actor.Destroy " + wire.Quote(name)}}
	for _, region := range record.Regions {
		actions = append(actions, action{"Reset " + region, "world.Reset " + wire.Quote(region)})
	}
	fields := struct {
		components.ActorStatus
		Layers []layerVerdict `json:"layers,omitempty"`
	}{ActorStatus: record}
	if h.session.World().Config.Terrain.Level { // Then an actor is also the ground.
		fields.Layers, err = h.explain(at)
		if err != nil {
			return nil, err
		}
	}
	return newReport(name, "Actor", &at, fields, actions...)
}

func (h *host) describeGround(at geom.Vec3) (*report, error) {
	layers, err := h.explain(at)
	if err != nil {
		return nil, err
	}
	subtitle := fmt.Sprintf("%.1f, %.1f, %.1f", at.X, at.Y, at.Z)
	return newReport("Ground", subtitle, &at, map[string][]layerVerdict{"layers": layers},
		goTo(at), action{"Remove tiles", fmt.Sprintf("hex.Remove %.3f %.3f", at.X, at.Y)})
}

func goTo(at geom.Vec3) action {
	return action{"Teleport here", fmt.Sprintf("pawn.Teleport %.3f %.3f %.3f", at.X, at.Y, at.Z)}
}

// layerVerdict is what `staffa explain` says of a layer, and whether the kernel has that tile now.
type layerVerdict struct {
	Name       string        `json:"name"`
	Tile       [2]int32      `json:"tile"`
	RejectedBy *string       `json:"rejected_by"`
	Why        string        `json:"why"`
	Live       string        `json:"live,omitempty"`
	Biome      float64       `json:"biome"`
	Draw       float64       `json:"draw"`
	Altitude   *float64      `json:"altitude"`
	Slope      *float64      `json:"slope"`
	Room       hexa.RoomType `json:"room"`
}

// explain goes by the bans in force, not those of the world file. Of a layer's floors it takes the nearest.
func (h *host) explain(at geom.Vec3) ([]layerVerdict, error) {
	k := h.session.Kernel()
	explanation, err := scatter.ExplainUnder(h.session.World(), at.XY(), k.Bans())
	if err != nil {
		return nil, err
	}
	explanation.KeepNearest(at.Z)
	verdicts := make([]layerVerdict, len(explanation.Layers))
	for i, l := range explanation.Layers {
		verdicts[i] = layerVerdict{
			l.Name, [2]int32{l.Q, l.R}, nil, l.Why, "", l.Biome, l.Draw, l.Altitude, l.Slope, l.Room,
		}
		if !l.Placed {
			verdicts[i].RejectedBy = new(l.ReasonName())
			continue
		}
		tiles, err := k.Tiles(l.Name)
		if err != nil {
			return nil, err
		}
		verdicts[i].Live = "no: removed, or out of range"
		if slices.ContainsFunc(tiles, func(t components.TileStatus) bool {
			return t.Tile == l.Tile && (t.Floor == nil || *t.Floor == *l.Floor)
		}) {
			verdicts[i].Live = "yes"
		}
	}
	return verdicts, nil
}
