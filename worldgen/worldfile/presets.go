package worldfile

import (
	"reflect"
	"strings"

	"github.com/staffa-sim/staffa/components"
)

const (
	// noTerminalSpeed is for a character whose fall nothing slows. It takes a drop of over 30 km.
	noTerminalSpeed = 1000
	// atOnce is the air acceleration of a character that turns round within a tick.
	atOnce = 1000
)

// presets are the engines' template characters. Where a template gives the speed of a jump, its height is that squared over twice the gravity.
var presets = map[string]components.Body{
	"": components.DefaultBody(),
	// The Third Person template in C++, over the defaults of CharacterMovementComponent. Its jump is 7 m/s; some versions have 5.
	// Its AirControl of 0.35 scales MaxAcceleration, which is 20.48 m/s², and leaves the speed alone.
	"unreal": {
		WalkSpeed: 5, ClimbSpeed: 3, Gravity: 9.8, TerminalSpeed: 40, Height: 1.92, MaxSlope: 44.765,
		Radius: 0.42, StepHeight: 0.45, JumpHeight: 2.5, AirControl: 1, AirAcceleration: 7.168,
	},
	// The third-person controller of the Starter Assets, at a sprint. It moves alike in the air and on the ground.
	// It compares its terminal velocity of 53 m/s with the speed upward, so that never limits a fall.
	"unity": {
		WalkSpeed: 5.335, ClimbSpeed: 3, Gravity: 15, TerminalSpeed: noTerminalSpeed, Height: 1.8, MaxSlope: 45,
		Radius: 0.28, StepHeight: 0.25, JumpHeight: 1.2, AirControl: 1, AirAcceleration: atOnce,
	},
	// The script template of CharacterBody3D, with a new CapsuleShape3D. It has no steps, and its jump is 4.5 m/s.
	// It sets its sideways velocity in every frame, in the air too.
	"godot": {
		WalkSpeed: 5, ClimbSpeed: 3, Gravity: 9.8, TerminalSpeed: noTerminalSpeed, Height: 2, MaxSlope: 45,
		Radius: 0.5, JumpHeight: 1.033, AirControl: 1, AirAcceleration: atOnce,
	},
}

// applyPreset changes each key of the body that nobody gave, and that is still as the former preset had it.
func (l *loader) applyPreset() {
	defer l.heedAirControl()
	pawn, former := &l.config.Pawn, l.preset
	next, known := presets[pawn.Preset]
	if !known || pawn.Preset == former {
		return
	}
	for field, value := range reflect.ValueOf(&pawn.Body).Elem().Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		_, given := l.places["pawn."+key]
		if !given && value.Equal(reflect.ValueOf(presets[former]).FieldByIndex(field.Index)) {
			value.Set(reflect.ValueOf(next).FieldByIndex(field.Index))
		}
	}
}

// heedAirControl keeps a preset's air_acceleration from overruling an air_control that is given.
func (l *loader) heedAirControl() {
	pawn := &l.config.Pawn
	_, control := l.places["pawn.air_control"]
	_, acceleration := l.places["pawn.air_acceleration"]
	if control && !acceleration && pawn.AirAcceleration == presets[pawn.Preset].AirAcceleration {
		pawn.AirAcceleration = 0
	}
}
