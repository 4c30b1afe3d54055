package level_test

import (
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	lt "github.com/staffa-sim/staffa/internal/testkit/leveltest"
)

func TestTraits(t *testing.T) {
	type traits = components.Traits
	box := lt.Box("a", 1)
	for _, c := range []struct {
		name, rules string
		node        lt.Node
		want        traits
		solid       bool
	}{
		{"plain", "", box, traits{Kind: "static", Respawnable: true}, true},
		{"animated", "", lt.Node{Name: "a", Mesh: lt.Cube, Animated: true}, traits{Kind: "dynamic", Respawnable: true}, true},
		{"light", "", lt.Node{Name: "a", Mesh: lt.Cube, Light: true}, traits{Kind: "light", Respawnable: true}, false},
		{"extras over the guess", "", lt.Node{Name: "a", Mesh: lt.Cube, Animated: true, Tags: `"kind":"static"`}, traits{Kind: "static", Respawnable: true}, true},
		{"rules over extras", "{match: a, kind: nav}", box.Tagged(`"kind":"audio","priority":3`), traits{Kind: "nav", Priority: 3, Respawnable: true}, false},
		{"later over earlier", "{match: a, priority: 1, respawnable: false}, {match: '*', priority: 0}, {match: b, priority: 9}", box, traits{Kind: "static"}, true},
		{"pickup", "{match: a, preset: pickup}", box, traits{Kind: "static", Policy: "restore", Respawnable: true}, false},
		{"solid pickup", "{match: a, preset: pickup, solid: true}", box, traits{Kind: "static", Policy: "restore", Respawnable: true}, true},
		{"prop", "{match: a, preset: prop}", box, traits{Kind: "static", Policy: "restore", Respawnable: true}, true},
		{"progress", "{match: a, preset: progress}", box, traits{Kind: "static", Policy: "checkpoint", Respawnable: true}, true},
		{"permanent", "{match: a, preset: permanent}", box, traits{Kind: "static", Policy: "keep", Respawnable: true}, true},
		{"debris", "{match: a, preset: debris}", box, traits{Kind: "static", Policy: "remove", Respawnable: true}, false},
		{"policy over its preset", "{match: a, preset: prop, policy: keep}", box, traits{Kind: "static", Policy: "keep", Respawnable: true}, true},
		{"preset over an earlier policy", "{match: a, preset: prop}", box.Tagged(`"policy":"keep"`), traits{Kind: "static", Policy: "restore", Respawnable: true}, true},
		{"regions alone", "{match: a, regions: [z, y, z]}", box, traits{Kind: "static", Policy: "restore", Regions: []string{"y", "z"}, Respawnable: true}, true},
		{"regions cleared", "{match: a, regions: []}", box.Tagged(`"regions":["z"]`), traits{Kind: "static", Respawnable: true}, true},
		{"class from an earlier rule", "{match: a, class: Door}, {match_class: 'D*', priority: 2}", box, traits{Kind: "static", Class: "Door", Priority: 2, Respawnable: true}, true},
		{"name and class together", "{match: b, match_class: Door, priority: 2}", box.Tagged(`"class":"Door"`), traits{Kind: "static", Class: "Door", Respawnable: true}, true},
		{"no class", "{match_class: '*', priority: 2}", box, traits{Kind: "static", Respawnable: true}, true},
		{"by explicit id", "{match: a, priority: 2}", lt.Box("Node.7", 1).Tagged(`"id":"a"`), traits{Kind: "static", Priority: 2, Respawnable: true}, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := lt.Level("actors: ["+c.rules+"]", c.node).Open(t)
			lt.Equal(t, "traits", *lt.Actor(t, w, "a").Traits, c.want)
			lt.Equal(t, "solid", len(w.Floors.Owners) == 1, c.solid)
		})
	}
}

func TestRulesReachNamesakesTogetherAndSingly(t *testing.T) {
	nodes := []lt.Node{lt.Box("Crate", 1), lt.Box("Crate", 2), lt.Box("Crate", 3)}
	first := lt.Names(lt.Level("", nodes...).Open(t))[0]
	actors := lt.Level("actors: [{match: Crate, priority: 1}, {match: '"+first+"', priority: 2}]", nodes...).Open(t).Level.Actors
	lt.Equal(t, "priorities", []int{actors[0].Traits.Priority, actors[1].Traits.Priority}, []int{2, 1})
	if actors[1].Traits != actors[2].Traits {
		t.Error("equal traits are not shared")
	}
}

func TestWhatAMoverCarriesMoves(t *testing.T) {
	cart := lt.Node{Name: "Cart", Mesh: lt.Cube, Children: []lt.Node{lt.Box("Wheel", 0), {Name: "Lamp", Light: true}}}
	w := lt.Level("actors: [{match: Cart, kind: physics}]", cart).Open(t)
	lt.Equal(t, "wheel", lt.Actor(t, w, "Cart/Wheel").Traits.Kind, components.Dynamic)
	lt.Equal(t, "lamp", lt.Actor(t, w, "Cart/Lamp").Traits.Kind, components.Light)
}

func TestBadTagsNameTheNode(t *testing.T) {
	_, err := lt.Level("", lt.Box("Coin", 1).Tagged(`"prest":"pickup"`)).Try(t)
	lt.Refused(t, err, "level.gltf", `node 0 ("Coin")`, "preset")
}

func TestClassify(t *testing.T) {
	w := lt.Level("actors: [{match_class: Crate, preset: debris, respawnable: false}, {match: 'bomb*', regions: [lower]}]").Open(t)
	lt.Equal(t, "by class", w.Classify("c1", "Crate"), components.Traits{Kind: "gameplay", Class: "Crate", Policy: "remove"})
	lt.Equal(t, "no policy", w.Classify("bomb1", "Bomb"), components.Traits{Kind: "gameplay", Class: "Bomb", Regions: []string{"lower"}, Respawnable: true})
}

func TestGPUInstancesUnderATurnedParent(t *testing.T) {
	floors := lt.Node{Name: "Floor", Mesh: lt.Floor, At: lt.V(1, 0, 0), Instances: []geom.Vec3{{X: 2, Z: 1}, {X: 4, Z: 2}, {X: 6, Z: 3}}}
	w := lt.Level("", lt.Node{At: lt.V(0, 0, 5), Turn: geom.Yaw(geom.Radians(90)), Size: lt.V(2, 2, 2), Children: []lt.Node{floors}}).Open(t)
	lt.Equal(t, "instances, triangles and actors", []int{w.Instances, w.Triangles, len(w.Level.Actors)}, []int{3, 6, 3})
	for y, want := range map[float64]float64{2: 0, 6: 7, 10: 9, 14: 11} {
		hit, _ := w.Floors.Scene.Cast(lt.V(0, y, 50), lt.V(0, y, -50), nil)
		lt.Equal(t, "floor height", hit.Point.Z, want)
	}
}
