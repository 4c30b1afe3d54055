package export

import (
	"io"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/internal/base/decimal"
)

type table struct {
	names
	pose                 pose
	stretch, tint, floor bool // Whether it has those columns.
}

// CSV is a row for each instance, in our axes.
func CSV(f *hexa.Field) Format { return newTable(f, ourPose) }

// Unity is CSV in Unity's axes.
func Unity(f *hexa.Field) Format { return newTable(f, unityPose) }

func newTable(f *hexa.Field, p pose) *table {
	return &table{cells(f), p, anyLayer(f, (*hexa.Layer).Stretched), anyLayer(f, isTinted), anyLayer(f, (*hexa.Layer).OnFloors)}
}

func (t *table) Assemble(w io.Writer, parts Parts) error {
	header := "layer,q,r,mesh,x,y,z,qx,qy,qz,qw,scale,ghost"
	if t.stretch {
		header += ",stretch"
	}
	if t.tint {
		header += ",tint_r,tint_g,tint_b"
	}
	if t.floor {
		header += ",floor"
	}
	return stream(w, header+"\n", parts)
}

func (t *table) Append(to *Part, b *Batch) {
	out, layer, mesh, end := to.Body, t.layers[b.Layer], t.meshes[b.Mesh], ",0"
	if b.Ghost {
		end = ",1"
	}
	for i, tile := range b.Tiles {
		instance := &b.Instances[i]
		p, q := t.pose(instance.Position(b.Origin), instance.Quat())
		out = appendIdentity(out, layer, tile, mesh)
		out = decimal.Append4(append(out, ','), p.X)
		out = decimal.Append4(append(out, ','), p.Y)
		out = decimal.Append4(append(out, ','), p.Z)
		out = decimal.Append6(append(out, ','), q.X)
		out = decimal.Append6(append(out, ','), q.Y)
		out = decimal.Append6(append(out, ','), q.Z)
		out = decimal.Append6(append(out, ','), q.W)
		out = decimal.Append6(append(out, ','), float64(instance.Scale))
		out = append(out, end...)
		if t.stretch {
			out = decimal.Append6(append(out, ','), float64(b.Variation(i).Stretch))
		}
		if t.tint {
			for _, channel := range b.Variation(i).Tint {
				out = decimal.Append4(append(out, ','), float64(channel))
			}
		}
		if t.floor {
			out = append(out, ',')
			if len(b.Floors) > 0 {
				out = decimal.AppendInt(out, b.Floors[i])
			}
		}
		out = append(out, '\n')
	}
	to.Body = out
}

func appendIdentity(out []byte, layer string, tile hexa.Tile, mesh string) []byte {
	out = decimal.AppendInt(append(append(out, layer...), ','), tile.Q)
	out = decimal.AppendInt(append(out, ','), tile.R)
	return append(append(out, ','), mesh...)
}
