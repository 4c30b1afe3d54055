package worldfile

import "testing"

func TestAPresetLiesUnderTheKeysThatAreGiven(t *testing.T) {
	c, err := Parse([]byte("pawn: {radius: 0.35, preset: unreal}"), "world.yaml", "pawn.walk_speed=6")
	if err != nil {
		t.Fatal(err)
	}
	want := presets["unreal"]
	if want.Radius, want.WalkSpeed = 0.35, 6; c.Pawn.Body != want {
		t.Errorf("got %+v, want %+v", c.Pawn.Body, want)
	}
	if c, err = c.With("pawn.preset=godot"); err != nil || c.Pawn.Height != 2 || c.Pawn.WalkSpeed != 6 {
		t.Errorf("with another preset: %+v, %v", c.Pawn.Body, err)
	}
	for name, body := range presets {
		if err := body.Validate(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
