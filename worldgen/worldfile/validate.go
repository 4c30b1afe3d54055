package worldfile

import (
	"cmp"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/text"
)

// Validate returns a [components.SettingError] for the first setting that cannot work. It opens no file.
func (c *Config) Validate() error {
	if err := worldKeys.check(slot{value: reflect.ValueOf(*c)}); err != nil {
		return err
	}
	return cmp.Or(
		c.Streaming.Validate(c.Partition.CellWidth > 0),
		c.Disk.Validate(),
		c.Pawn.Validate(),
		c.Partition.validate(),
		validateVolume("soak.volume", c.Soak.Volume),
		c.Soak.validateGoals(),
		c.validateInstances(),
		c.validateRules(),
		c.Terrain.Heightmap.validate(),
		c.Rooms.validate(),
		c.validateMeshes(),
		c.validateLayers(),
		c.validateBans(),
		c.validateLinks(),
	)
}

func (s *Soak) validateGoals() error {
	named := map[string]bool{}
	for i, goal := range s.Goals {
		key := "soak.goals." + label(i, goal.Name)
		switch {
		case goal.Name == "":
			return problem(key, "has no name; give it one, such as name: summit")
		case named[goal.Name]:
			return problem(key, "is the second goal of that name; rename one")
		case goal.At == nil && goal.Match == "":
			return problem(key, `is nowhere; give it at: [x, y, z], or actors such as match: "Flag*"`)
		}
		named[goal.Name] = true
	}
	return nil
}

func (c *Config) validateLinks() error {
	var bans []string
	for i := range c.Bans {
		bans = append(bans, c.Bans[i].Name)
	}
	layers := c.layerNames()
	for i := range c.Layers {
		var err error
		layer, key := &c.Layers[i], "layers."+label(i, c.Layers[i].Name)
		for j, avoid := range layer.Avoid {
			err = cmp.Or(err, checkNamed(key+".avoid."+label(j, "")+".layer", avoid.Layer, "layers", layers))
		}
		if near := layer.Near; near != nil && near.Ban != "" {
			err = cmp.Or(err, checkNamed(key+".near.ban", near.Ban, "bans", bans))
		} else if near != nil {
			err = cmp.Or(err, checkNamed(key+".near.layer", near.Layer, "layers", layers))
		}
		if err != nil {
			return err
		}
	}
	rule, ok := errors.AsType[*hexa.RuleError](hexa.ValidateLinks(c.Layers, c.Bans))
	if !ok {
		return nil
	}
	index, key, _ := strings.Cut(strings.TrimPrefix(rule.Key, "layers["), "].")
	i, _ := strconv.Atoi(index)
	return ruleProblem("layers."+label(i, layers[i]), &hexa.RuleError{Key: key, Problem: rule.Problem})
}

func (p *Partition) validate() error {
	if p.CellWidth > 0 && p.CellWidth < 0.01 {
		return problem("partition.cell_width", "is %v; set it to 0 for no sub-cells, or to at least 0.01", p.CellWidth)
	}
	ratios := p.Proxy.Ratios
	if len(ratios) == 0 && p.Proxy.Method == "simplified" {
		return problem("partition.proxy.ratios", "is empty; give at least one, such as [0.25]")
	}
	for i := 1; i < len(ratios); i++ {
		if ratios[i] >= ratios[i-1] {
			return problem("partition.proxy.ratios", "has %v after %v; list them from the largest down", ratios[i], ratios[i-1])
		}
	}
	return validateVolume("partition.volume", p.Volume)
}

func validateVolume(key string, box *geom.Box) error {
	if box != nil && (box.Min.X >= box.Max.X || box.Min.Y >= box.Max.Y || box.Min.Z >= box.Max.Z) {
		return problem(key, "holds no space; give min and max, with min below max in x, y and z")
	}
	return nil
}

func (c *Config) validateInstances() error {
	for i, instance := range c.Instances {
		if strings.Contains(instance.Name, "/") {
			return problem("instances."+label(i, instance.Name)+".name", "has a slash, which parts a container from its actors; rename it")
		}
	}
	return nil
}

func (c *Config) validateRules() error {
	for i, rule := range c.Actors {
		if rule.Match == "" && rule.MatchClass == "" {
			return problem("actors."+label(i, ""), `matches nothing; give it match or match_class, such as match: "*" for every actor`)
		}
	}
	return nil
}

func (h *Heightmap) validate() error {
	if h != nil && h.Range != nil && h.Range[0] > h.Range[1] {
		return problem("terrain.heightmap.range", "is %v; put the low height first", *h.Range)
	}
	return nil
}

func (r *Rooms) validate() error {
	if g := r.Generate; g != nil && (g.Area[0] >= g.Area[2] || g.Area[1] >= g.Area[3]) {
		return problem("rooms.generate.area", "holds no ground; give [x0, y0, x1, y1] with x0 below x1 and y0 below y1")
	}
	for i := range r.List {
		if err := r.List[i].Validate(); err != nil {
			return ruleProblem("rooms."+label(i, ""), err)
		}
	}
	return nil
}

func (c *Config) meshNames() []string { return slices.Sorted(maps.Keys(c.Meshes)) }

func (c *Config) validateMeshes() error {
	for _, name := range c.meshNames() {
		if mesh := c.Meshes[name]; mesh.File == "" && mesh.Box == nil {
			return problem("meshes."+name, "has no shape; give it a file or a box")
		}
	}
	return nil
}

func (c *Config) validateLayers() error {
	for i := range c.Layers {
		layer := &c.Layers[i]
		key := "layers." + label(i, layer.Name)
		if err := layer.Validate(); err != nil {
			return ruleProblem(key, err)
		}
		for j, choice := range layer.Meshes {
			if _, ok := c.Meshes[choice.Mesh]; !ok {
				return checkNamed(key+".meshes."+label(j, ""), choice.Mesh, "meshes", c.meshNames())
			}
		}
	}
	return nil
}

func (c *Config) validateBans() error {
	for i := range c.Bans {
		if err := c.Bans[i].Validate(); err != nil {
			return ruleProblem("bans."+label(i, c.Bans[i].Name), err)
		}
		for _, layer := range c.Bans[i].Layers {
			if err := checkNamed("bans."+label(i, c.Bans[i].Name)+".layers", layer, "layers", c.layerNames()); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Config) layerNames() (names []string) {
	for i := range c.Layers {
		names = append(names, c.Layers[i].Name)
	}
	return names
}

// checkNamed refuses a name that is not one of those under a section.
func checkNamed(key, name, section string, names []string) error {
	if slices.Contains(names, name) {
		return nil
	}
	return problem(key, "names %s, which is not under %s%s", quote(name), section, cmp.Or(text.Suggest(name, names), "; add it there"))
}

// ruleProblem puts an error of hexa's under the key of the item that it is about.
func ruleProblem(key string, err error) error {
	if rule, ok := errors.AsType[*hexa.RuleError](err); ok {
		return problem(key+"."+indexBrackets.Replace(rule.Key), "%s", rule.Problem)
	}
	return err
}
