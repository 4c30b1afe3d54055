package boundary

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"unsafe"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/internal/wire"
)

// commandsByKind are by their names in JavaScript.
var commandsByKind = func() map[string]*wire.Description {
	byKind := map[string]*wire.Description{}
	for i := range Commands {
		byKind[Snake(Commands[i].Type.Name())] = &Commands[i]
	}
	return byKind
}()

// SendRecord applies a command that is laid out as its struct in C.
func (s *Session) SendRecord(number int, record unsafe.Pointer, size uintptr) error {
	if number < 1 || number > len(Commands) {
		return fmt.Errorf("there is no command %d; use the staffa.h that came with this library", number)
	}
	command := reflect.New(Commands[number-1].Type).Elem()
	if err := readRecord(command, record, size); err != nil {
		return err
	}
	set, ok := command.Interface().(components.SetStreaming)
	if ok && hasNoBands(set.Streaming) && !hasNoBands(s.Kernel().Streaming()) {
		return errPartialStreaming
	}
	return s.driver.Do(command.Interface().(components.Command))
}

// C fills with zeros the fields that an initializer leaves out, and zero is a valid value of each setting.
// A partial set_disk needs no such care: a bandwidth of 0 is refused.
var errPartialStreaming = errors.New("set_streaming replaces every setting, and every band of this one is 0; " +
	"fill it with staffa_get_streaming first, or change single keys with the line vp.Set KEY VALUE")

func hasNoBands(s components.Streaming) bool {
	var none components.Band
	return s.Full == none && s.Preload == none && s.HLOD == none && s.Unload == none
}

// Send applies a command.
func (s *Session) Send(command components.Command) error { return s.driver.Do(command) }

// SendJSON applies a command that is an object with its kind and its fields.
// Settings that it leaves out keep their values.
func (s *Session) SendJSON(data []byte) error {
	var fields map[string]json.RawMessage
	var kind string
	if json.Unmarshal(data, &fields) != nil || json.Unmarshal(fields["kind"], &kind) != nil {
		return errors.New(`a command is an object with a kind, as in {kind: "move_pawn", to: [0, 0, 5]}`)
	}
	delete(fields, "kind")
	description := commandsByKind[kind]
	if description == nil {
		return fmt.Errorf("there is no command %q%s",
			kind,
			cmp.Or(text.Suggest(kind, slices.Sorted(maps.Keys(commandsByKind))), "; the type Command lists them"))
	}
	command := reflect.New(description.Type)
	switch c := command.Interface().(type) {
	case *components.SetStreaming:
		c.Streaming = s.Kernel().Streaming()
	case *components.SetDisk:
		c.Disk = s.Kernel().Disk()
	}
	if err := readFields(description, command.Elem(), fields); err != nil {
		return fmt.Errorf("%s: %w", kind, err)
	}
	return s.driver.Do(command.Elem().Interface().(components.Command))
}

func readFields(description *wire.Description, command reflect.Value, fields map[string]json.RawMessage) error {
	var known []string
	var missing error
	for field, value := range command.Fields() {
		name := ArgumentName(field)
		data, given := fields[name]
		delete(fields, name)
		known = append(known, name)
		if !given || string(data) == "null" {
			if !description.Optional(field.Name) {
				missing = cmp.Or(missing, fmt.Errorf("%s is missing; give it", name))
			}
			continue
		}
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(value.Addr().Interface()); err != nil {
			return fmt.Errorf("%s is %.80s, which does not fit its type: %w", name, data, err)
		}
	}
	if len(fields) > 0 {
		name := slices.Min(slices.Collect(maps.Keys(fields)))
		return fmt.Errorf("it has no field %q%s", name, cmp.Or(text.Suggest(name, known), "; remove it"))
	}
	return missing
}
