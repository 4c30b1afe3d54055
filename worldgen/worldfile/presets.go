package worldfile

import (
	"reflect"

	"github.com/staffa-sim/staffa/components"
)

// presets are the engines' template characters. Where a template gives the speed of a jump, its height is that squared over twice the gravity.
var presets = map[string]components.Body{
	"": components.DefaultBody(),
	// The Third Person template in C++, over the defaults of CharacterMovementComponent. Its jump is 7 m/s; some versions have 5.
	"unreal": {WalkSpeed: 5, ClimbSpeed: 3, Gravity: 9.8, TerminalSpeed: 40, Height: 1.92, MaxSlope: 44.765, Radius: 0.42, StepHeight: 0.45, JumpHeight: 2.5, AirControl: 0.35},
	// The third-person controller of the Starter Assets, at a sprint.
	"unity": {WalkSpeed: 5.335, ClimbSpeed: 3, Gravity: 15, TerminalSpeed: 53, Height: 1.8, MaxSlope: 45, Radius: 0.28, StepHeight: 0.25, JumpHeight: 1.2, AirControl: 1},
	// The script template of CharacterBody3D, with a new CapsuleShape3D. It has no steps and no terminal speed. Its jump is 4.5 m/s.
	"godot": {WalkSpeed: 5, ClimbSpeed: 3, Gravity: 9.8, TerminalSpeed: 1000, Height: 2, MaxSlope: 45, Radius: 0.5, JumpHeight: 1.033, AirControl: 1},
}

// applyPreset changes each key of the body that nobody gave, and that is still as the former preset had it.
func (l *loader) applyPreset() {
	pawn, former := &l.config.Pawn, l.preset
	next, known := presets[pawn.Preset]
	if !known || pawn.Preset == former {
		return
	}
	for field, value := range reflect.ValueOf(&pawn.Body).Elem().Fields() {
		_, given := l.places["pawn."+field.Tag.Get("json")]
		if !given && value.Equal(reflect.ValueOf(presets[former]).FieldByIndex(field.Index)) {
			value.Set(reflect.ValueOf(next).FieldByIndex(field.Index))
		}
	}
}
