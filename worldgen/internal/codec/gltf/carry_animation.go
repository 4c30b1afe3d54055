package gltf

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const pointerExtension = "KHR_animation_pointer"

// channel is one of an animation's, with the property that it drives.
type channel struct {
	animation, order int
	fields, parent   map[string][]byte // Its own, and its animation's.
	sampler          []byte
	property         string // What follows the index in its JSON pointer.
}

// drivenChannel is a channel whose target is in the package.
type drivenChannel struct {
	channel
	target item // By its new index.
}

var pointerParts = regexp.MustCompile(`^(.*?)/(\d+)/(.*)$`)

// listChannels files each channel under its target.
func (o *Original) listChannels() {
	for i, animation := range o.lists["/animations"] {
		fields := fieldsOf(animation)
		samplers := elementsOf(fields["samplers"])
		for k, definition := range elementsOf(fields["channels"]) {
			c := channel{animation: i, order: k, fields: fieldsOf(definition), parent: fields}
			target := fieldsOf(c.fields["target"])
			pointer := textOf(fieldsOf(fieldsOf(target["extensions"])[pointerExtension])["pointer"])
			parts := pointerParts.FindStringSubmatch(cmp.Or(pointer, fmt.Sprintf("/nodes/%d/%s", wholeOf(target["node"]), textOf(target["path"]))))
			sampler := wholeOf(c.fields["sampler"])
			if parts == nil || !isAnimatable(parts[1]) || sampler == none || sampler >= len(samplers) {
				o.notKept = append(o.notKept, o.loss(fmt.Sprintf("a channel of animations[%d]", i), "it has no sampler, or no target that Staffa knows; "+exportAgain))
				continue
			}
			index, _ := strconv.Atoi(parts[2]) // One that is too large names nothing.
			c.sampler, c.property = samplers[sampler], parts[3]
			o.channels[item{parts[1], index}] = append(o.channels[item{parts[1], index}], c)
		}
	}
}

func isAnimatable(list string) bool {
	return slices.Contains([]string{"/nodes", "/meshes", "/materials", "/cameras"}, list) || isRenumbered(list)
}

// animate notes the channels that drive something which has been written.
func (x *excerpt) animate(it item, number int) {
	for _, c := range x.From.channels[it] {
		if number != none {
			x.driven = append(x.driven, drivenChannel{c, item{it.list, number}})
		}
	}
}

func (x *excerpt) animateNode(index, number int, whole, morphs bool) {
	for _, c := range x.From.channels[item{"/nodes", index}] {
		keep := whole
		switch property, _, _ := strings.Cut(c.property, "/"); {
		case property == "weights":
			keep = morphs
		case property != "extensions", strings.HasPrefix(c.property, "extensions/KHR_node_"):
			keep = true
		}
		if keep {
			x.driven = append(x.driven, drivenChannel{c, item{"/nodes", number}})
		}
	}
}

// carryAnimations writes each animation that drives something in the excerpt, with only those channels.
func (x *excerpt) carryAnimations() {
	compare := func(a, b drivenChannel) int {
		return cmp.Or(cmp.Compare(a.animation, b.animation), cmp.Compare(a.order, b.order), cmp.Compare(a.target.index, b.target.index))
	}
	slices.SortFunc(x.driven, compare)
	driven := slices.CompactFunc(x.driven, func(a, b drivenChannel) bool { return compare(a, b) == 0 })
	for len(driven) > 0 {
		animation, fields := driven[0].animation, driven[0].parent
		var channels, samplers jsonList
		taken := map[string]bool{}
		for ; len(driven) > 0 && driven[0].animation == animation; driven = driven[1:] {
			c := &driven[0]
			pointer := fmt.Sprintf("%s/%d/%s", c.target.list, c.target.index, c.property)
			if taken[pointer] {
				continue // glTF allows an animation one channel for each target.
			}
			if sampler, err := x.sampler(&c.channel); err != nil {
				x.lose(fmt.Sprintf("animations[%d].channels[%d]", animation, c.order), err.Error())
			} else {
				taken[pointer] = true
				channels.add(x.annotate(newObject().whole("sampler", samplers.add(sampler)).raw("target", x.target(c, pointer)), c.fields))
			}
		}
		if channels.count > 0 {
			x.list("/animations").add(x.annotate(newObject().text("name", textOf(fields["name"])).list("channels", &channels).list("samplers", &samplers), fields))
		}
	}
}

func (x *excerpt) target(c *drivenChannel, pointer string) []byte {
	fields := fieldsOf(c.fields["target"])
	if fieldsOf(fields["extensions"])[pointerExtension] == nil {
		return x.annotate(newObject().whole("node", c.target.index).text("path", c.property), fields).close()
	}
	x.declare(pointerExtension)
	return newObject().text("path", "pointer").tree("extensions", tree{pointerExtension: tree{"pointer": pointer}}).extras(fields["extras"]).close()
}

func (x *excerpt) sampler(c *channel) (jsonObject, error) {
	fields := fieldsOf(c.sampler)
	times, err := x.From.column("input", wholeOf(fields["input"]))
	if err != nil {
		return nil, err
	}
	values, err := x.From.column("output", wholeOf(fields["output"]))
	if err != nil {
		return nil, err
	}
	if values.count%times.count != 0 {
		return nil, broken("it has %d values for %d times", values.count, times.count)
	}
	interpolation := textOf(fields["interpolation"])
	values = values.asFloats(values.width)
	if c.property == "rotation" && interpolation != "CUBICSPLINE" {
		values = values.mended(unitQuaternion)
	}
	o := newObject().whole("input", x.e.column(rising(times), 0, true)).whole("output", x.e.column(values, 0, false))
	return x.annotate(o.text("interpolation", interpolation), fields), nil
}

// rising moves a key that is not later than the one before it, as exporters write a jump, to just after that.
func rising(times column) column {
	mended, earliest := make([]float32, times.count), float32(0)
	for i := range mended {
		mended[i] = max(times.at(i)[0], earliest)
		earliest = min(math.Nextafter32(mended[i], math.MaxFloat32), math.MaxFloat32)
	}
	times.at = func(row int) [4]float32 { return [4]float32{mended[row]} }
	return times.asFloats(1)
}

// skin returns none for a mesh that has no joints.
func (x *excerpt) skin(index int, m *sourceMesh) int {
	if index == none || slices.ContainsFunc(m.primitives, func(p sourcePrimitive) bool { return p.attribute("JOINTS_0") == nil }) {
		return none
	}
	list := x.list("/skins")
	return x.once(x.own, item{"/skins", index}, func(definition []byte) int {
		fields := fieldsOf(definition)
		var joints []int
		for _, joint := range elementsOf(fields["joints"]) {
			joints = append(joints, x.node(nodeKey{index: wholeOf(joint)}))
		}
		matrices, err := x.matrices(fields["inverseBindMatrices"], len(joints))
		if err == nil && (len(joints) == 0 || slices.Contains(joints, none)) {
			err = broken("it lacks a joint")
		}
		if err != nil {
			x.lose(fmt.Sprintf("skins[%d]", index), err.Error())
			return none
		}
		o := newObject().text("name", textOf(fields["name"])).wholes("joints", joints).whole("inverseBindMatrices", matrices)
		if fields["skeleton"] != nil {
			o = o.whole("skeleton", x.node(nodeKey{index: wholeOf(fields["skeleton"])}))
		}
		return list.add(x.annotate(o, fields))
	})
}

func (x *excerpt) matrices(accessor []byte, count int) (int, error) {
	if accessor == nil {
		return none, nil
	}
	e, err := x.From.elements(wholeOf(accessor))
	if err == nil && (e.format != format{component: float, width: 16} || e.count < count) {
		err = broken("its inverseBindMatrices are not a MAT4 of floats for each joint")
	}
	if err != nil {
		return none, err
	}
	x.e.scratch = x.e.scratch[:0]
	for i := range e.count {
		x.e.scratch = append(x.e.scratch, e.bytes(i)...)
	}
	return x.e.accessor(e.format, e.count, 0, nil, nil), nil
}
