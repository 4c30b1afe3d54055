package components

import (
	"cmp"
	"fmt"
	"slices"
)

// Band reaches out from a pawn's cell, in cells. Around counts XY sub-cells.
type Band struct {
	Below  int `json:"below"`
	Above  int `json:"above"`
	Around int `json:"around"`
}

// Union returns the least band that holds both.
func (b Band) Union(other Band) Band {
	return Band{Below: max(b.Below, other.Below), Above: max(b.Above, other.Above), Around: max(b.Around, other.Around)}
}

// Streaming says which cells are wanted, and how fast. Its JSON names are the
// world file's keys; lengths are metres, times seconds, and a max of 0 is no limit.
type Streaming struct {
	Full                Band    `json:"full"`
	Preload             Band    `json:"preload"`
	HLOD                Band    `json:"hlod"`
	Unload              Band    `json:"unload"`
	HysteresisCells     int     `json:"hysteresis_cells"`
	HysteresisDistance  float64 `json:"hysteresis_distance"`
	UpdateInterval      float64 `json:"update_interval"`
	MaxLoadsPerUpdate   int     `json:"max_loads_per_update"`
	MaxUnloadsPerUpdate int     `json:"max_unloads_per_update"`
	MaxFullCells        int     `json:"max_full_cells"`
	MaxHLODCells        int     `json:"max_hlod_cells"`
	MaxResidentBytes    int64   `json:"max_resident_bytes"`
	PredictionSeconds   float64 `json:"prediction_seconds"`
	KeepBelowOnFall     bool    `json:"keep_below_on_fall"`
	PrioritizeAbove     bool    `json:"prioritize_above"`
	CameraPriority      bool    `json:"camera_priority"`
	HoldOnTeleport      bool    `json:"hold_on_teleport"`
	// HoldForFloor turns the guard on. A real-time kernel sets it, and NoAutoHold, unless NoAutoHold is set already.
	HoldForFloor bool `json:"hold_for_floor,omitzero"`
	// NoAutoHold leaves HoldForFloor as it is in real time. With neither, the world file's hold_for_floor is auto.
	NoAutoHold  bool `json:"no_auto_hold,omitzero"`
	CameraCells int  `json:"camera_cells,omitzero"`
	// NoFar turns the far view off, as the world file's far: false does.
	NoFar bool `json:"no_far,omitzero"`
}

// DefaultStreaming returns the settings of a world file that names none.
func DefaultStreaming() Streaming {
	return Streaming{
		Full: Band{1, 1, 1}, Preload: Band{2, 3, 1}, HLOD: Band{3, 4, 3}, Unload: Band{8, 8, 5},
		HysteresisCells: 1, HysteresisDistance: 0.5,
		UpdateInterval: 0.1, MaxLoadsPerUpdate: 2, MaxUnloadsPerUpdate: 2,
		PredictionSeconds: 1, KeepBelowOnFall: true, PrioritizeAbove: true, CameraPriority: true, HoldOnTeleport: true,
	}
}

// Disk is the model of the simulated disk.
type Disk struct {
	Latency     float64 `json:"latency"`      // Seconds before a request's first byte.
	Bandwidth   float64 `json:"bandwidth"`    // Bytes a second, shared by all requests.
	Jitter      float64 `json:"jitter"`       // The share by which latency varies either way.
	FailureRate float64 `json:"failure_rate"` // The share of loads that fail.
	// Profile names the file of [World.LoadTimes] in a world file. A running kernel's is empty.
	Profile string `json:"profile,omitzero"`
}

// LoadTimes are how long real loads took, in seconds from the request to the end.
type LoadTimes struct {
	Full  []float64
	Proxy []float64 // With none, proxies take as long as cells.
}

func (t *LoadTimes) validate() (err error) {
	if t == nil {
		return nil
	}
	if len(t.Full) == 0 {
		return &SettingError{"disk.profile", "has no load of a cell; measure a run in which some stream in"}
	}
	for _, seconds := range slices.Concat(t.Full, t.Proxy) {
		err = cmp.Or(err, within("disk.profile", seconds, 0, maxSeconds))
	}
	return err
}

// DefaultDisk returns the disk of a world file that names none.
func DefaultDisk() Disk { return Disk{Latency: 0.02, Bandwidth: 100e6, Jitter: 0.2} }

// Body says how a pawn moves, in metres, seconds and degrees.
type Body struct {
	WalkSpeed     float64 `json:"walk_speed"`
	ClimbSpeed    float64 `json:"climb_speed"`
	Gravity       float64 `json:"gravity"`
	TerminalSpeed float64 `json:"terminal_speed"`
	Height        float64 `json:"height"`
	MaxSlope      float64 `json:"max_slope"`
	// Radius is that of the capsule that Run moves. If it is 0, it and the next three have their defaults.
	Radius     float64 `json:"radius"`
	StepHeight float64 `json:"step_height"`
	JumpHeight float64 `json:"jump_height"`
	// AirControl is the share of WalkSpeed by which it can change its velocity in the air.
	AirControl float64 `json:"air_control"`
	// AirAcceleration, unless it is 0, stands in for AirControl: in the air it steers at this rate, up to WalkSpeed.
	AirAcceleration float64 `json:"air_acceleration,omitzero"`
}

// DefaultBody returns the body of a world file that names none.
func DefaultBody() Body {
	return Body{WalkSpeed: 5, ClimbSpeed: 3, Gravity: 9.81, TerminalSpeed: 55, Height: 1.8, MaxSlope: 50, Radius: 0.35, StepHeight: 0.4, JumpHeight: 1.2, AirControl: 1}
}

// SettingError is a setting that cannot work.
type SettingError struct {
	Key     string // As in the world file, such as streaming.unload.below.
	Problem string // Follows the key, and ends with the fix.
}

func (e *SettingError) Error() string { return e.Key + " " + e.Problem }

const (
	maxBand    = 10_000
	maxSeconds = 3600
	maxCount   = 1 << 30
)

// within also refuses NaN.
func within[T int | int64 | float64](key string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return &SettingError{key, fmt.Sprintf("is %v; set it between %v and %v", value, low, high)}
}

// Validate returns a [SettingError] for the first setting that cannot work.
// The around bands must fit each other only where the level has sub-cells.
func (s *Streaming) Validate(subCells bool) error {
	return cmp.Or(
		within("streaming.hysteresis_cells", s.HysteresisCells, 0, maxBand),
		s.validateSide("below", true, s.Full.Below, s.Preload.Below, s.HLOD.Below, s.Unload.Below),
		s.validateSide("above", true, s.Full.Above, s.Preload.Above, s.HLOD.Above, s.Unload.Above),
		s.validateSide("around", subCells, s.Full.Around, s.Preload.Around, s.HLOD.Around, s.Unload.Around),
		within("streaming.hysteresis_distance", s.HysteresisDistance, 0, 1e6),
		within("streaming.update_interval", s.UpdateInterval, 0, 60),
		within("streaming.max_loads_per_update", s.MaxLoadsPerUpdate, 0, maxCount),
		within("streaming.max_unloads_per_update", s.MaxUnloadsPerUpdate, 0, maxCount),
		within("streaming.max_full_cells", s.MaxFullCells, 0, maxCount),
		within("streaming.max_hlod_cells", s.MaxHLODCells, 0, maxCount),
		within("streaming.max_resident_bytes", s.MaxResidentBytes, 0, maxBytes),
		within("streaming.prediction_seconds", s.PredictionSeconds, 0, maxSeconds),
		within("streaming.camera_cells", s.CameraCells, 0, maxCount),
	)
}

func (s *Streaming) validateSide(side string, used bool, full, preload, hlod, unload int) error {
	key := func(band string) string { return "streaming." + band + "." + side }
	err := cmp.Or(
		within(key("full"), full, 0, maxBand), within(key("preload"), preload, 0, maxBand),
		within(key("hlod"), hlod, 0, maxBand), within(key("unload"), unload, 0, 2*maxBand),
	)
	reach, band := full+s.HysteresisCells, "the full band and its hysteresis"
	if preload > reach {
		reach, band = preload, "the preload band"
	}
	if hlod > reach {
		reach, band = hlod, "the hlod band"
	}
	if err == nil && used && unload < reach {
		return &SettingError{key("unload"), fmt.Sprintf("is %d, inside %s; raise it to at least %d", unload, band, reach)}
	}
	return err
}

// Validate returns a [SettingError] for the first setting that cannot work.
func (d *Disk) Validate() error {
	return cmp.Or(
		within("disk.latency", d.Latency, 0, maxSeconds),
		within("disk.bandwidth", d.Bandwidth, 1, 1e15),
		within("disk.jitter", d.Jitter, 0, 1),
		within("disk.failure_rate", d.FailureRate, 0, 1),
	)
}

// Validate returns a [SettingError] for the first setting that cannot work.
func (b *Body) Validate() error {
	return cmp.Or(
		within("pawn.walk_speed", b.WalkSpeed, 0.01, 1e4),
		within("pawn.climb_speed", b.ClimbSpeed, 0.01, 1e4),
		within("pawn.gravity", b.Gravity, 0.01, 1e4),
		within("pawn.terminal_speed", b.TerminalSpeed, 0.01, 1e4),
		within("pawn.height", b.Height, 0.01, 1e4),
		within("pawn.max_slope", b.MaxSlope, 0, 89),
		within("pawn.radius", cmp.Or(b.Radius, 1), 0.05, 1e3),
		within("pawn.step_height", b.StepHeight, 0, 1e4),
		within("pawn.jump_height", b.JumpHeight, 0, 1e3),
		within("pawn.air_control", b.AirControl, 0, 1),
		within("pawn.air_acceleration", b.AirAcceleration, 0, 1e4),
	)
}
