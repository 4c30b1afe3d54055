// Package worldfile reads, checks and writes world files.
package worldfile

import (
	"io/fs"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// Config is a world file with its defaults, its extends and any overrides
// applied. Lengths are metres and times seconds; every File is absolute,
// or with an FS starts from its root.
type Config struct {
	// Source is what it was read from: a world file, a level or a built folder. It is empty for the demo.
	Source string `json:"-"`
	// Files are the world files that were read, those extended too.
	Files []string `json:"-"`
	// FS holds Source and every file that the settings name. Nil is the disk.
	FS fs.FS `json:"-"`

	Version   int                  `json:"version"`
	Seed      int64                `json:"seed"`
	TickRate  int                  `json:"tick_rate"`
	Level     Level                `json:"level"`
	Instances []Instance           `json:"instances"`
	Actors    []ActorRule          `json:"actors"`
	Partition Partition            `json:"partition"`
	Streaming components.Streaming `json:"streaming"`
	Disk      components.Disk      `json:"disk"`
	Pawn      Pawn                 `json:"pawn"`
	Soak      Soak                 `json:"soak"`
	Terrain   Terrain              `json:"terrain"`
	Biome     Biome                `json:"biome"`
	Rooms     Rooms                `json:"rooms"`
	Meshes    map[string]Mesh      `json:"meshes"`
	Layers    []hexa.Layer         `json:"layers"`
	Bans      []hexa.Ban           `json:"bans"`
}

// Level names a file or a generated spiral. With neither there is no level.
type Level struct {
	File   string  `json:"file,omitempty"`
	Spiral *Spiral `json:"spiral,omitempty"`
	Scale  float64 `json:"scale"`
	Up     string  `json:"up"` // y or z.
	// Collision and Conventions hold for the instances that are levels too, and Conventions for props.
	Collision   Collision   `json:"collision,omitzero"`
	Conventions Conventions `json:"conventions,omitzero"`
}

// Spiral is a generated tower.
type Spiral struct {
	Height float64 `json:"height"`
	Actors int     `json:"actors"`
	// Course adds a bounce pad at its foot, and a lift, a sliding platform and a summit at its top.
	Course bool `json:"course,omitzero"`
	// Plinth adds to the course a stepped plinth for uneven terrain, a jetty and a start.
	Plinth bool `json:"plinth,omitzero"`
}

// Instance places another level, or another world file's level and instances, as a container.
type Instance struct {
	Name       string    `json:"name"`
	File       string    `json:"file"`
	At         geom.Vec3 `json:"at"`
	Yaw        float64   `json:"yaw"`
	DataLayers []string  `json:"data_layers"`
}

// ActorRule sets keys on the actors that it matches.
type ActorRule struct {
	Match      string `json:"match,omitempty"`
	MatchClass string `json:"match_class,omitempty"`
	ActorKeys
}

// ActorKeys are what a rule or a node's extras.staffa may set. Zero and nil leave a key alone.
type ActorKeys struct {
	ID          string            `json:"id,omitempty"`
	Class       string            `json:"class,omitempty"`
	Kind        components.Kind   `json:"kind,omitempty"`
	Preset      string            `json:"preset,omitempty"` // pickup, prop, progress, permanent or debris.
	Policy      components.Policy `json:"policy,omitempty"`
	Priority    *int              `json:"priority,omitempty"`
	Regions     []string          `json:"regions,omitzero"`
	Solid       *bool             `json:"solid,omitempty"`
	Visible     *bool             `json:"visible,omitempty"`
	Exclude     *bool             `json:"exclude,omitempty"`
	Stream      *bool             `json:"stream,omitempty"`
	Replicated  *bool             `json:"replicated,omitempty"`
	Respawnable *bool             `json:"respawnable,omitempty"`
	DataLayers  []string          `json:"data_layers,omitzero"`
	DependsOn   []string          `json:"depends_on,omitzero"`
	Play        string            `json:"play,omitempty"` // PlayAuto, PlayLoop or PlayNever.
}

// Partition says how a level is cut into cells.
type Partition struct {
	Mode            components.Mode `json:"mode"`
	CellHeight      float64         `json:"cell_height"` // 0 is auto.
	CellWidth       float64         `json:"cell_width"`
	Volume          *geom.Box       `json:"volume"`
	AssignBy        string          `json:"assign_by"`    // bounds or origin.
	LargeActors     string          `json:"large_actors"` // split, persistent, dominant, proxy_only, warn or exclude.
	StreamInstances bool            `json:"stream_instances"`
	Proxy           Proxy           `json:"proxy"`
	Files           Files           `json:"files,omitzero"`
}

// Proxy says how a cell's stand-in is made.
type Proxy struct {
	Method string    `json:"method"` // simplified or merged.
	Ratios []float64 `json:"ratios"`
	// PixelError bounds the error at 1080p and a 60° view. The ratios give way to it.
	PixelError  float64 `json:"pixel_error"`
	TextureSize int     `json:"texture_size"` // The longest side of a cell's atlas; 0 is vertex colours.
}

// Pawn is the first pawn's start, and every pawn's body.
type Pawn struct {
	Start *geom.Vec3 `json:"start"` // Nil is found in the level.
	components.Body
	// Preset is unreal, unity or godot. Reading it sets the keys of Body that are not given.
	Preset string `json:"preset,omitempty"`
	// TopSpeed raises the speeds that the proof allows, as for a dash or a vehicle. 0 is auto.
	TopSpeed components.Speeds `json:"top_speed,omitzero"`
}

// Soak bounds the play area, and says how long a fault may last.
type Soak struct {
	Volume   *geom.Box `json:"volume"`
	Ignore   []string  `json:"ignore"`
	Patience float64   `json:"patience"`
	Links    []Link    `json:"links,omitempty"`
	Goals    []Goal    `json:"goals,omitempty"`
	// MaxPlaces bounds the walk graph. 0 is 150,000.
	MaxPlaces int `json:"max_places,omitempty"`
}

// Link is a way between two floors that the body cannot take by itself: a ladder, a zip line, a bounce pad or a portal.
type Link struct {
	From     geom.Vec3 `json:"from"`
	To       geom.Vec3 `json:"to"`
	BothWays bool      `json:"both_ways"`
	// Speed makes it a straight ride at that speed, and Launch an arc. With neither it is a climb or a portal.
	Speed  float64 `json:"speed,omitzero"`
	Launch bool    `json:"launch,omitzero"`
}

// Goal is somewhere that a player must be able to get to from the start: a point, or every actor that a glob matches.
type Goal struct {
	Name  string     `json:"name"`
	At    *geom.Vec3 `json:"at,omitempty"`
	Match string     `json:"match,omitempty"`
}

// Terrain has at most one field set. With none, scatter stands at 0 and pawns have no terrain to land on.
type Terrain struct {
	Flat      *float64      `json:"flat,omitempty"`
	Noise     *NoiseTerrain `json:"noise,omitempty"`
	Heightmap *Heightmap    `json:"heightmap,omitempty"`
	Level     bool          `json:"level,omitempty"`
}

// NoiseTerrain is Amplitude times a signed octave sum.
type NoiseTerrain struct {
	Seed      int64   `json:"seed"`
	Frequency float64 `json:"frequency"`
	Octaves   int     `json:"octaves"`
	Amplitude float64 `json:"amplitude"`
}

// MinSpacing is the least distance between the pixels of a heightmap, in metres.
const MinSpacing = 1e-4

// Heightmap is terrain from a picture or a raw grid.
type Heightmap struct {
	File      string      `json:"file"`
	Origin    geom.Vec2   `json:"origin"`
	Spacing   float64     `json:"spacing"`              // 0 is auto: a georeferenced file's own, or else 1.
	Range     *hexa.Range `json:"range"`                // Nil is [0, 100], or the file's own metres.
	Size      [2]int      `json:"size,omitzero"`        // Of a raw file; zero if it is square.
	ByteOrder string      `json:"byte_order,omitempty"` // little or big; empty is the format's own.
	Format    string      `json:"format,omitempty"`     // u16, s16 or f32; empty goes by the file's name.
	Flip      bool        `json:"flip,omitempty"`       // The file's first row is the southernmost.
	Engine    string      `json:"engine,omitempty"`     // unity, unreal or godot: it lies as that engine's terrain does.
}

// Biome is the noise that zones the layers.
type Biome struct {
	Seed      *int64  `json:"seed"` // Nil is the world's.
	Frequency float64 `json:"frequency"`
	Octaves   int     `json:"octaves"`
	Equalize  bool    `json:"equalize"`
}

// Rooms is a floor plan: a list, or what to generate.
type Rooms struct {
	List     []hexa.Room    `json:"list,omitempty"`
	Generate *GenerateRooms `json:"generate,omitempty"`
}

// GenerateRooms asks for rooms joined by corridors.
type GenerateRooms struct {
	Count int        `json:"count"`
	Area  [4]float64 `json:"area"`
}

// Mesh is a prop for layers to place: a file, or a box with its pivot at the centre of its base.
type Mesh struct {
	File        string         `json:"file,omitempty"`
	Box         *geom.Vec3     `json:"box,omitempty"`
	Shape       string         `json:"shape,omitempty"` // What fills Box: box, conifer, tree, house or rock.
	Ground      hexa.Grounding `json:"ground"`
	SinkPercent float64        `json:"sink_percent"`
	MaxDrop     *float64       `json:"max_drop,omitempty"` // Nil is its own height, and zero is no bound.
	Scale       float64        `json:"scale,omitempty"`    // A factor on every instance's scale. Zero is 1.
	Resource    string         `json:"resource,omitempty"` // What an export refers to, in place of a copy.
	Passable    bool           `json:"passable,omitzero"`  // It is not solid in any layer.
}
