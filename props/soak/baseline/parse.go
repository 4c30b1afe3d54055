package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/props/soak/finding"
)

// What an entry leaves out matches anything, so a key that is misspelt, repeated or null is refused, never skipped.
var (
	baselineKeys = []string{"version", "grid", "findings", "accepted", "note"}
	entryKeys    = []string{"kind", "cause", "cell", "actor", "seconds", "note"}
)

const baselineFix = "give the baseline.json that a soak writes, or what it prints with --json"

func parse(content string) (*Baseline, error) {
	var raw json.RawMessage
	err := json.Unmarshal([]byte(content), &raw)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: %w; %s", 1+strings.Count(content[:syntax.Offset], "\n"), err, baselineFix)
	}
	file, err := parseObject(raw)
	if err != nil {
		return nil, fmt.Errorf("%w; %s", err, baselineFix)
	}
	var version float64
	if err := file.get("version", &version, "a number"); err != nil {
		return nil, err
	}
	if version > baselineVersion {
		return nil, fmt.Errorf("it is of version %v, and this Staffa reads up to %d; upgrade Staffa, or soak again",
			version, baselineVersion)
	}
	if file["findings"] == nil {
		return nil, errors.New("it has no list of findings; " + baselineFix)
	}
	printed := file["verdict"] != nil
	if !printed {
		if err := file.only(baselineKeys); err != nil {
			return nil, err
		}
	}
	b := &Baseline{}
	b.grid, err = parseGrid(file["grid"])
	if err != nil {
		return nil, fmt.Errorf("grid: %w", err)
	}
	return b, errors.Join(b.addAll(file, "findings", printed), b.addAll(file, "accepted", printed))
}

func parseGrid(raw json.RawMessage) (*components.Grid, error) {
	if raw == nil {
		return nil, nil
	}
	sizes, err := parseObject(raw)
	if err != nil {
		return nil, err
	}
	var grid components.Grid
	err = errors.Join(
		sizes.only([]string{"cell_height", "cell_width"}),
		sizes.get("cell_height", &grid.Height, "metres"),
		sizes.get("cell_width", &grid.Width, "metres"),
	)
	if err == nil && (grid.Height <= 0 || grid.Width < 0) {
		err = errors.New("give a cell_height above 0, and a cell_width of 0 or more")
	}
	return &grid, err
}

// addAll adds the entries in the list under a key. Printed means that they are from the result of a soak.
func (b *Baseline) addAll(parent object, key string, printed bool) error {
	var list []json.RawMessage
	if string(parent[key]) == "null" {
		return nil // An empty list, which accepts nothing.
	}
	if err := parent.get(key, &list, "a list"); err != nil {
		return err
	}
	for i, raw := range list {
		if err := b.add(raw, key != "places", printed); err != nil {
			return fmt.Errorf("entry %d of %s: %w", i+1, key, err)
		}
	}
	return nil
}

func (b *Baseline) add(raw json.RawMessage, mayHavePlaces, printed bool) error {
	members, err := parseObject(raw)
	if err != nil {
		return err
	}
	if printed && (members["cell"] == nil || members["cause"] == nil) {
		return errors.New("it lacks the cell or the cause that a soak prints; " + baselineFix)
	}
	if !printed {
		if err := members.only(slices.Concat(entryKeys, printedKeys())); err != nil {
			return err
		}
	}
	e, err := parseEntry(members)
	if err != nil {
		return err
	}
	before := len(b.entries)
	if mayHavePlaces {
		err = b.addAll(members, "places", printed)
	}
	if len(b.entries) == before {
		b.entries = append(b.entries, e)
	}
	return err
}

// printedKeys are those of a finding under --json, which people paste into a baseline whole.
func printedKeys() []string {
	var keys []string
	for _, field := range reflect.VisibleFields(reflect.TypeFor[finding.Finding]()) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key != "" && key != "-" {
			keys = append(keys, key)
		}
	}
	return keys
}

// causeLetters spell every cause, other than the name of a game's invariant.
const causeLetters = "abcdefghijklmnopqrstuvwxyz-"

func parseEntry(members object) (entry, error) {
	var e entry
	err := errors.Join(
		members.get("kind", &e.Kind, "text"),
		members.get("cause", &e.Cause, "text"),
		members.get("actor", &e.Actor, "text"),
		members.get("seconds", &e.Seconds, "a number"),
	)
	if err != nil {
		return e, err
	}
	if !slices.Contains(finding.Kinds(), e.Kind) {
		return e, fmt.Errorf("its kind is %q; use one of %v", e.Kind, finding.Kinds()[1:])
	}
	if members["cause"] != nil && e.Cause == "" || members["actor"] != nil && e.Actor == "" && members["cell"] == nil {
		return e, errors.New("its cause or actor is empty; fill it in, or remove the key to accept any")
	}
	if e.Kind != finding.BrokenInvariant && strings.Trim(string(e.Cause), causeLetters) != "" {
		return e, fmt.Errorf("its cause is %q; write it as a soak does, such as %q", e.Cause, finding.CauseSlowLoad)
	}
	if !utf8.Valid(members["actor"]) {
		return e, fmt.Errorf("the actor %q %s", e.Actor, text.NotUTF8)
	}
	e.Cell, err = parseCell(members["cell"])
	return e, err
}

// parseCell takes 3.0 for 3, as JSON has only one kind of number.
func parseCell(raw json.RawMessage) (*components.CellID, error) {
	if raw == nil {
		return nil, nil
	}
	var xyz []*float64
	err := json.Unmarshal(raw, &xyz)
	notWhole := func(n *float64) bool { return n == nil || *n != math.Trunc(*n) || math.Abs(*n) > math.MaxInt32 }
	if err != nil || len(xyz) != 3 || slices.ContainsFunc(xyz, notWhole) {
		return nil, fmt.Errorf("cell is %s; give three whole numbers, such as [0, 0, 3]", excerpt(raw))
	}
	return &components.CellID{X: int32(*xyz[0]), Y: int32(*xyz[1]), Z: int32(*xyz[2])}, nil
}

// object is a JSON object, with its keys in lower case.
type object map[string]json.RawMessage

// parseObject is given valid JSON. Unlike json.Unmarshal, it refuses a key that is repeated.
func parseObject(raw json.RawMessage) (object, error) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	if first, _ := decoder.Token(); first != json.Delim('{') {
		return nil, fmt.Errorf("it is %s, not an object in { }", excerpt(raw))
	}
	members := object{}
	for decoder.More() {
		token, _ := decoder.Token()
		key := strings.ToLower(fmt.Sprint(token))
		if members[key] != nil {
			return nil, fmt.Errorf("the key %q is given twice", key)
		}
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return nil, err
		}
		members[key] = value
	}
	return members, nil
}

// only refuses any other key.
func (o object) only(keys []string) error {
	for _, key := range slices.Sorted(maps.Keys(o)) {
		if !slices.Contains(keys, key) {
			fix := text.Suggest(key, keys)
			if fix == "" {
				fix = `; remove it, or put remarks under "note"`
			}
			return fmt.Errorf("%q is not a key of a baseline%s", key, fix)
		}
	}
	return nil
}

// get leaves into as it is if the key is absent.
func (o object) get(key string, into any, wanted string) error {
	raw := o[key]
	if raw != nil && (string(raw) == "null" || json.Unmarshal(raw, into) != nil) {
		return fmt.Errorf("%s is %s; give %s", key, excerpt(raw), wanted)
	}
	return nil
}

func excerpt(raw json.RawMessage) string {
	return text.Printable(fmt.Sprintf("%.40s", strings.Join(strings.Fields(string(raw)), " ")))
}
