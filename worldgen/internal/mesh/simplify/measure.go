package simplify

// How firmly edges are held in place, beside a triangle's hold on its plane.
const (
	borderWeight = 4
	creaseWeight = 0.5
	seamWeight   = 2 // Between black and white.
)

// evenness is a slight cost on any movement. Among collapses that change no
// shape the shortest then goes first, or flat areas would turn into fans.
const evenness = 1e-5

// creaseCosine makes a crease of a fold of more than about 70°.
const creaseCosine = 0.3

// measure gives each vertex the quadric of the triangles and marked edges that meet there.
func (s *Simplifier) measure() {
	for i := range s.triangles {
		if t := &s.triangles[i]; !t.dead() {
			a := s.vertices[t.vertices[0]].at
			normal := s.vertices[t.vertices[1]].at.sub(a).cross(s.vertices[t.vertices[2]].at.sub(a))
			if area := sqrt(normal.dot(normal)); area > 0 {
				s.faces[i].normal, s.faces[i].area = normal.scale(1/area), area
			}
		}
	}
	for i := range s.triangles {
		t, f := &s.triangles[i], &s.faces[i]
		if f.area == 0 {
			continue
		}
		plane, pull := planeForm(f.normal, f.area), float32(evenness*f.area)
		plane.diagonal = plane.diagonal.add(vector{pull, pull, pull})
		for slot := range corner(3) {
			from := &s.vertices[t.vertices[slot]]
			from.error.square = from.error.square.add(plane)
			from.error.area += f.area
			if weight := s.edgeWeight(f, slot); weight > 0 {
				to := &s.vertices[t.vertices[slot.after()]]
				edge := to.at.sub(from.at)
				fence := planeForm(edge.cross(f.normal), weight*f.area/edge.dot(edge))
				from.error.square, to.error.square = from.error.square.add(fence), to.error.square.add(fence)
			}
		}
	}
}

// edgeWeight says how much it matters that an edge does not slide within its
// triangle's plane. It matters at a border, at a change of colour, and at a
// crease, since the narrow sides of a slab weigh too little to hold its outline.
func (s *Simplifier) edgeWeight(f *face, slot corner) float32 {
	across := f.across[slot]
	if across == none {
		return borderWeight
	}
	other := &s.faces[across.triangle()]
	var weight float32
	if f.normal.dot(other.normal) < creaseCosine {
		weight = creaseWeight
	}
	if own, beyond := &f.looks[slot], &other.looks[across.slot()]; !own.joins(beyond) {
		weight += float32(seamWeight * max(own.contrast(beyond), alike))
	}
	return weight
}
