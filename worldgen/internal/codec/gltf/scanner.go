package gltf

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// scanner reads JSON in one pass, several times faster than encoding/json,
// which matters with a million nodes. After its first failure it reads nothing.
type scanner struct {
	data  []byte
	at    int
	depth int

	problem string // What failed,
	fix     string
	offset  int    // where in data,
	path    string // and in which value.
}

func (s *scanner) failed() bool { return s.problem != "" }

func (s *scanner) fail(problem, fix string) {
	if !s.failed() {
		s.problem, s.fix, s.offset, s.at = problem, fix, s.at, len(s.data)
	}
}

func (s *scanner) expected(want string) {
	rest := s.data[s.at:]
	if len(rest) == 0 {
		s.fail("the JSON ends early, so the file is truncated", "copy or export it again")
		return
	}
	rest = rest[:min(len(rest), 16)]
	if end := bytes.IndexAny(rest[1:], ",]}\r\n"); end >= 0 {
		rest = rest[:1+end]
	}
	s.fail(fmt.Sprintf("found %q where %s belongs", rest, want), "correct it, or "+exportAgain)
}

func (s *scanner) err() error {
	if !s.failed() {
		return nil
	}
	before := s.data[:s.offset]
	line, column := 1+bytes.Count(before, []byte("\n")), len(before)-bytes.LastIndexByte(before, '\n')
	place := fmt.Sprintf("JSON line %d, column %d", line, column)
	if s.path != "" {
		place = fmt.Sprintf("%.100s (%s)", strings.TrimPrefix(s.path, "."), place)
	}
	return flaw{place + ": " + s.problem, s.fix}
}

// peek skips space and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.at < len(s.data); s.at++ {
		if c := s.data[s.at]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

func (s *scanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

func (s *scanner) word(word string) bool {
	if s.peek() != word[0] || !bytes.HasPrefix(s.data[s.at:], []byte(word)) {
		return false
	}
	s.at += len(word)
	return true
}

// enter opens a list or an object, and reports whether it has elements.
func (s *scanner) enter(opening, closing byte, want string) bool {
	switch {
	case !s.accept(opening):
		s.expected(want)
	case s.depth == MaxDepth:
		s.fail(fmt.Sprintf("the JSON nests deeper than the limit of %d", MaxDepth), "flatten it")
	case !s.accept(closing):
		s.depth++
		return true
	}
	return false
}

// more reports whether another element follows.
func (s *scanner) more(closing byte) bool {
	if s.accept(',') {
		return true
	}
	if !s.accept(closing) {
		s.expected("a comma or " + string(closing))
	}
	s.depth--
	return false
}

// object calls field for each key whose value is not null. A value that field leaves unread is skipped.
func (s *scanner) object(field func(key []byte)) {
	for more := s.enter('{', '}', "an object"); more; more = s.more('}') {
		key := s.text()
		if !s.accept(':') {
			s.expected("a colon")
			return
		}
		if !s.word("null") {
			start := s.at
			field(key)
			if s.at == start {
				s.skip()
			}
		}
		if s.failed() {
			s.path = "." + strings.Trim(strconv.Quote(string(key)), `"`) + s.path
			return
		}
	}
}

// field reads one key of an object.
func (s *scanner) field(name string, value func()) {
	s.object(func(key []byte) {
		if string(key) == name {
			value()
		}
	})
}

func (s *scanner) array(element func(i int)) {
	for i, more := 0, s.enter('[', ']', "a list"); more; i, more = i+1, s.more(']') {
		element(i)
		if s.failed() {
			s.path = "[" + strconv.Itoa(i) + "]" + s.path
			return
		}
	}
}

// list counts before it reads, so as to allocate once, and nothing for a list that is too long.
func list[T any](s *scanner, read func(*T, *scanner)) []T {
	const trusted = 256 // Elements that must be sound before the count is believed.
	count := s.count()
	switch {
	case count == 0:
		s.array(func(int) { s.skip() }) // This finds what is wrong.
		return nil
	case count > MaxNodes:
		s.fail(fmt.Sprintf("the list is longer than the limit of %d", MaxNodes), "split the level into several files")
		return nil
	}
	items := make([]T, 0, min(count, trusted))
	s.array(func(i int) {
		if i == trusted {
			items = append(make([]T, 0, count), items...)
		}
		var zero T
		items = append(items, zero)
		read(&items[i], s)
	})
	return items
}

var structural = [256]bool{'"': true, '[': true, ']': true, '{': true, '}': true, ',': true}

// count returns one more than the commas of the list ahead, or 0 if it never ends.
func (s *scanner) count() int {
	data, count, depth := s.data, 1, 0
	for i := s.at; i < len(data); i++ {
		if !structural[data[i]] {
			continue
		}
		switch data[i] {
		case '"':
			for i++; i < len(data) && data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
		case '[', '{':
			depth++
		case ']', '}':
			depth--
			if depth <= 0 {
				return count
			}
		case ',':
			if depth == 1 {
				count++
			}
		}
	}
	return 0
}

func (s *scanner) skip() {
	switch s.peek() {
	case '{':
		s.object(func([]byte) {})
	case '[':
		s.array(func(int) { s.skip() })
	case '"':
		s.text()
	default:
		if !s.word("true") && !s.word("false") && !s.word("null") {
			s.numeral()
		}
	}
}

// raw returns a copy of the next value.
func (s *scanner) raw() json.RawMessage { return bytes.Clone(s.span()) }

// span returns the next value, as part of the input.
func (s *scanner) span() []byte {
	s.peek()
	start := s.at
	s.skip()
	if s.failed() {
		return nil
	}
	return s.data[start:s.at]
}

func (s *scanner) boolean() bool {
	if s.word("true") {
		return true
	}
	if !s.word("false") {
		s.expected("true or false")
	}
	return false
}

// text returns a string's content, which may be part of the input.
func (s *scanner) text() []byte {
	if !s.accept('"') {
		s.expected("a string")
		return nil
	}
	data, start, plain := s.data, s.at, true
	for i := start; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"' && plain:
			s.at = i + 1
			return data[start:i]
		case c == '"':
			var unescaped string
			if json.Unmarshal(data[start-1:i+1], &unescaped) != nil {
				s.fail("the string has a stray backslash or control character", "escape it, or "+exportAgain)
				return nil
			}
			s.at = i + 1
			return []byte(unescaped)
		case c == '\\':
			plain = false
			i++
		case c < ' ':
			plain = false
		}
	}
	s.at = len(data)
	s.expected("a quote")
	return nil
}

// whole reads an index, count or size.
func (s *scanner) whole() int {
	s.peek()
	start := s.at
	value := s.number()
	if !s.failed() && (value < 0 || value > MaxFileBytes || value != math.Floor(value)) {
		s.at = start
		s.expected(fmt.Sprintf("a whole number from 0 to %d", MaxFileBytes))
		return 0
	}
	return int(value)
}

func (s *scanner) numbers(into []float64) {
	count := 0
	s.array(func(i int) {
		if value := s.number(); i < len(into) {
			into[i] = value
		}
		count++
	})
	if count != len(into) {
		s.fail(fmt.Sprintf("there are %d numbers, not %d", count, len(into)), "correct it, or "+exportAgain)
	}
}
