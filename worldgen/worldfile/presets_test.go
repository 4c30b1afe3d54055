package worldfile

import "testing"

func TestAPresetLiesUnderTheKeysThatAreGiven(t *testing.T) {
	c, err := Parse([]byte("pawn: {radius: 0.35, preset: unreal}"), "world.yaml", "pawn.walk_speed=6")
	if err != nil {
		t.Fatal(err)
	}
	want := presets["unreal"]
	want.Radius, want.WalkSpeed = 0.35, 6
	if c.Pawn.Body != want {
		t.Errorf("got %+v, want %+v", c.Pawn.Body, want)
	}
	c, err = c.With("pawn.preset=godot")
	if err != nil || c.Pawn.Height != 2 || c.Pawn.WalkSpeed != 6 {
		t.Errorf("with another preset: %+v, %v", c.Pawn.Body, err)
	}
	for name, body := range presets {
		if err := body.Validate(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnAirControlThatIsGivenOverrulesAPresetsAirAcceleration(t *testing.T) {
	for file, want := range map[string]float64{
		"pawn: {preset: unreal}":                                        7.168,
		"pawn: {preset: unreal, air_control: 0.2}":                      0,
		"pawn: {preset: unreal, air_control: 0.2, air_acceleration: 3}": 3,
		"pawn: {preset: godot, air_acceleration: 0}":                    0,
	} {
		c, err := Parse([]byte(file), "world.yaml")
		if err != nil {
			t.Fatal(err)
		}
		written, err := c.Marshal(".")
		if err != nil {
			t.Fatal(err)
		}
		again, err := Parse(written, "world.yaml")
		if err != nil {
			t.Fatal(err)
		}
		if c.Pawn.AirAcceleration != want || again.Pawn.AirAcceleration != want {
			t.Errorf("%s: got %v, and %v once written; want %v", file, c.Pawn.AirAcceleration, again.Pawn.AirAcceleration, want)
		}
	}
}
