package exr

import (
	"fmt"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/worldgen/internal/base/samples"
)

// standIns lists the channels that may be read for red, green, blue and alpha, best first. Y is grey, and Z is depth.
var standIns = [...][]string{{"Y", "R", "Z"}, {"G", "Y"}, {"B", "Y"}, {"A"}}

// pick returns the index of red, green, blue or alpha.
func (h *header) pick(channel int) (int, error) {
	var names []string
	for _, c := range h.channels {
		names = append(names, c.name)
	}
	found := candidates(names, channel)
	if len(found) == 0 {
		wanted := strings.Join(standIns[channel], " or ")
		return 0, fmt.Errorf("the OpenEXR file has the channels %q, and none is %s; export the wanted one alone", names, wanted)
	}
	if len(found) > 1 {
		return 0, fmt.Errorf("any of the channels %q of the OpenEXR file may be meant; export the wanted one alone", found)
	}
	index := slices.Index(names, found[0])
	if kind := h.channels[index].kind; kind != half && kind != float {
		return 0, fmt.Errorf("channel %q of the OpenEXR file holds integers; export it with floats", found[0])
	}
	return index, nil
}

// candidates returns the channels that are equally fit. The picture itself comes before its named layers.
func candidates(names []string, channel int) []string {
	if len(names) == 1 && channel != samples.Alpha {
		return names
	}
	var main, layered []string
	for _, name := range names {
		layer, own := splitName(name)
		switch {
		case (own == "X" || own == "Y" || own == "Z") && slices.Contains(names, layer+"X"):
			// These are the axes of a normal or a position, and not grey or depth.
		case layer == "":
			main = append(main, name)
		default:
			layered = append(layered, name)
		}
	}
	for _, group := range [][]string{main, layered} {
		if found := bestOf(group, channel); found != nil {
			return found
		}
	}
	return nil
}

// bestOf takes a lone channel of any name for each of the colours.
func bestOf(names []string, channel int) []string {
	for _, wanted := range standIns[channel] {
		if found := named(names, func(own string) bool { return own == wanted }); found != nil {
			return found
		}
	}
	colours := named(names, func(own string) bool { return own != "A" })
	if channel != samples.Alpha && len(colours) == 1 {
		return colours
	}
	return nil
}

func named(names []string, matches func(own string) bool) (found []string) {
	for _, name := range names {
		if _, own := splitName(name); matches(own) {
			found = append(found, name)
		}
	}
	return found
}

// splitName parts "N.Y" into "N." and "Y".
func splitName(name string) (layer, own string) {
	end := strings.LastIndex(name, ".") + 1
	return name[:end], name[end:]
}
