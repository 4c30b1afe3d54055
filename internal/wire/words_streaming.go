package wire

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/setting"
	"github.com/staffa-sim/staffa/internal/text"
)

// PinWords overrule the bands.
var PinWords = []Word{
	sends("vp.ForceCellFull", "CELL", "Pins a cell to Full.", force(components.ShowFull)),
	sends("vp.ForceCellHLOD", "CELL", "Pins a cell to its proxy.", force(components.ShowProxy)),
	sends("vp.UnforceCell", "CELL", "Lifts a cell's pin.", force(components.ShowNothing)),
	sends("vp.UnforceAll", "", "Lifts every pin, and vp.ShowOnlyCell.", func(*Arguments) components.Command { return components.UnforceAll{} }),
	sends("vp.ShowOnlyCell", "CELL", "Makes a cell Full and hides the rest.", func(a *Arguments) components.Command {
		return components.ShowOnly{Cells: a.Cells()}
	}),
}

// BandWords change the streaming settings.
var BandWords = []Word{
	sends("vp.SetFullRange", "BELOW ABOVE [AROUND]", "Sets the Full band, and raises the unload edge if need be.", func(a *Arguments) components.Command {
		settings := a.state.Streaming
		return setBand(a, &settings, &settings.Full, settings.HysteresisCells)
	}),
	sends("vp.SetHLODRange", "BELOW ABOVE [AROUND]", "Sets the HLOD band, and raises the unload edge if need be.", func(a *Arguments) components.Command {
		settings := a.state.Streaming
		return setBand(a, &settings, &settings.HLOD, 0)
	}),
	sends("vp.Set", "KEY VALUE...", "Sets keys of streaming, as in the world file.", func(a *Arguments) components.Command {
		return components.SetStreaming{Streaming: a.settings("streaming").Streaming}
	}),
}

// DiskWords change the disk model.
var DiskWords = []Word{
	sends("disk.Set", "KEY VALUE...", "Sets keys of disk, as in the world file.", func(a *Arguments) components.Command {
		return components.SetDisk{Disk: a.settings("disk").Disk}
	}),
	sends("disk.Fail", "CELL N", "Makes a cell's next N full loads fail.", func(a *Arguments) components.Command {
		return components.FailLoads{Cells: a.Cells(), Count: a.count()}
	}),
}

func force(to components.Presentation) func(*Arguments) components.Command {
	return func(a *Arguments) components.Command { return components.ForceCells{Cells: a.Cells(), To: to} }
}

// setBand reads a band of settings, and keeps the unload edge margin cells beyond it.
func setBand(a *Arguments, settings *components.Streaming, band *components.Band, margin int) components.Command {
	band.Below, band.Above = a.count(), a.count()
	edge := &settings.Unload
	edge.Below, edge.Above = max(edge.Below, band.Below+margin), max(edge.Above, band.Above+margin)
	if a.More() {
		band.Around = a.count()
		edge.Around = max(edge.Around, band.Around+margin)
	}
	return components.SetStreaming{Streaming: *settings}
}

// settings takes pairs of key and value, and lays them over a section of the settings in force.
func (a *Arguments) settings(section string) Settings {
	var sets []string
	for more := true; more; more = a.More() {
		sets = append(sets, section+"."+a.Text()+"="+a.Text())
	}
	changed, err := a.state.Override(a.state.Settings, sets)
	if err != nil {
		a.Fail(err)
	}
	return changed
}

// keyValue is a dotted key and its value.
type keyValue struct{ key, value string }

func listSettings[T components.Streaming | components.Disk](section T) []keyValue {
	return appendSettings(nil, "", reflect.ValueOf(section))
}

func appendSettings(settings []keyValue, prefix string, section reflect.Value) []keyValue {
	for field, value := range section.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		key := prefix + name
		switch kind := value.Kind(); {
		case name == setting.NoAutoHoldField:
		case name == setting.GuardKey:
			settings = append(settings, keyValue{key, setting.Guard(section.Interface().(components.Streaming))})
		case kind == reflect.Struct:
			settings = appendSettings(settings, key+".", value)
		case kind == reflect.String: // A file, which no line can open.
		case kind == reflect.Float64:
			settings = append(settings, keyValue{key, text.Number(value.Float())})
		default:
			settings = append(settings, keyValue{key, fmt.Sprint(value)})
		}
	}
	return settings
}

// SettingKeys lists the keys that vp.Set or disk.Set takes.
func SettingKeys[T components.Streaming | components.Disk](section T) (keys []string) {
	for _, each := range listSettings(section) {
		keys = append(keys, each.key)
	}
	return keys
}
