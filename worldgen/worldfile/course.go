package worldfile

import "reflect"

func (c *Config) hasCourse() bool { return c.Level.Spiral != nil && c.Level.Spiral.Course }

// forgetCourse drops the demo's link and goal, once an override has taken away the pad and the summit that they name.
func (c *Config) forgetCourse() {
	demo := &Demo().Soak
	if reflect.DeepEqual(c.Soak.Links, demo.Links) {
		c.Soak.Links = nil
	}
	if reflect.DeepEqual(c.Soak.Goals, demo.Goals) {
		c.Soak.Goals = nil
	}
}
