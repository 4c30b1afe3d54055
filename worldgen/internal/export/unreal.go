package export

import (
	"io"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/internal/base/decimal"
)

type dataTable struct {
	cells, keys names
	tint        bool // Whether it has that column.
}

// Unreal is CSV for a DataTable: a unique row name, then one column for each
// property of the row struct, with an FTransform in the engine's own text form.
func Unreal(f *hexa.Field) Format { return &dataTable{cells(f), identifiers(f), anyLayer(f, isTinted)} }

func (t *dataTable) Assemble(w io.Writer, parts Parts) error {
	header := "Name,Layer,Q,R,Mesh,Transform,Ghost"
	if t.tint {
		header += ",Tint"
	}
	return stream(w, header+"\n", parts)
}

func (t *dataTable) Append(to *Part, b *Batch) {
	out, end := to.Body, "))\",False"
	if b.Ghost {
		end = "))\",True"
	}
	for i, tile := range b.Tiles {
		instance := &b.Instances[i]
		p, q := unrealPose(instance.Position(b.Origin), instance.Quat())
		out = t.keys.appendInstance(out, b, i)
		out = appendIdentity(append(out, ','), t.cells.layers[b.Layer], tile, t.cells.meshes[b.Mesh])
		out = decimal.Append6(append(out, `,"(Rotation=(X=`...), q.X)
		out = decimal.Append6(append(out, ",Y="...), q.Y)
		out = decimal.Append6(append(out, ",Z="...), q.Z)
		out = decimal.Append6(append(out, ",W="...), q.W)
		out = decimal.Append4(append(out, "),Translation=(X="...), p.X)
		out = decimal.Append4(append(out, ",Y="...), p.Y)
		out = decimal.Append4(append(out, ",Z="...), p.Z)
		out = append(out, "),Scale3D=(X="...)
		start := len(out)
		out = decimal.Append6(out, float64(instance.Scale))
		scale := out[start:]
		out = append(append(out, ",Y="...), scale...)
		out = append(decimal.Append6(append(out, ",Z="...), float64(b.height(i))), end...)
		if t.tint {
			out = appendLinearColor(out, b.Variation(i).Tint)
		}
		out = append(out, '\n')
	}
	to.Body = out
}

func appendLinearColor(out []byte, c [3]float32) []byte {
	out = decimal.Append4(append(out, `,"(R=`...), float64(c[0]))
	out = decimal.Append4(append(out, ",G="...), float64(c[1]))
	out = decimal.Append4(append(out, ",B="...), float64(c[2]))
	return append(out, `,A=1)"`...)
}
