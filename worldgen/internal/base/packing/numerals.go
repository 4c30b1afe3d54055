package packing

import (
	"bytes"
	"encoding/binary"
	"math"
	"strconv"
)

// JSON has neither of these bytes. They mark where the next number goes, and where the last one goes again.
const nextMark, againMark = 0, 1

// shortestNumeral is the length from which a number's text packs worse than its bits.
const shortestNumeral = 15

// numerals takes the long numbers out of some JSON.
func numerals(json []byte) segment {
	if bytes.IndexByte(json, nextMark) >= 0 || bytes.IndexByte(json, againMark) >= 0 {
		return bytesSegment(json)
	}
	text := make([]byte, 0, len(json)*3/4)
	numbers := make([]byte, 0, len(json)/4)
	var last []byte
	for {
		before, word, after := cutNumeral(json)
		text = append(text, before...)
		json = after
		if word == nil {
			break
		}
		if bytes.Equal(word, last) {
			text = append(text, againMark)
		} else if number, ok := exactNumber(word); ok {
			text = append(text, nextMark)
			numbers = binary.LittleEndian.AppendUint64(numbers, math.Float64bits(number))
			last = word
		} else {
			text = append(text, word...)
		}
	}
	if len(numbers) == 0 {
		return bytesSegment(text)
	}
	return segment{kind: kindNumerals, children: []segment{bytesSegment(text), planes(numbers, 2, 4)}}
}

func inNumeral(letter byte) bool { return letter >= '-' && letter <= '9' && letter != '/' }

// cutNumeral splits text round its first long number, which is nil if it has none.
func cutNumeral(text []byte) (before, numeral, after []byte) {
	// Steps of this length cannot pass over one.
	for at := shortestNumeral - 1; at < len(text); at += shortestNumeral {
		if !inNumeral(text[at]) {
			continue
		}
		start := at
		for start > 0 && inNumeral(text[start-1]) {
			start--
		}
		for at < len(text) && inNumeral(text[at]) {
			at++
		}
		if at-start >= shortestNumeral {
			return text[:start], text[start:at], text[at:]
		}
	}
	return text, nil, nil
}

// exactNumber holds for a number that both Go and JavaScript write as this word.
func exactNumber(word []byte) (number float64, ok bool) {
	number, err := strconv.ParseFloat(string(word), 64)
	if err != nil || !hasNoExponent(number) {
		return 0, false
	}
	var room [32]byte
	return number, bytes.Equal(appendNumeral(room[:0], number), word)
}

// hasNoExponent holds for the numbers that JavaScript writes with none.
func hasNoExponent(number float64) bool { return math.Abs(number) >= 1e-6 && math.Abs(number) < 1e21 }

// appendNumeral writes the fewest digits that give the number back: of those the nearest, and of two the even one.
func appendNumeral(text []byte, number float64) []byte {
	return strconv.AppendFloat(text, number, 'f', -1, 64)
}

// withNumerals undoes [numerals].
func withNumerals(text, numbers []byte) ([]byte, error) {
	var json, last []byte
	for _, letter := range text {
		switch {
		case letter == nextMark && len(numbers) < 8:
			return nil, ErrMalformed
		case letter == nextMark:
			number := math.Float64frombits(binary.LittleEndian.Uint64(numbers))
			if !hasNoExponent(number) {
				return nil, ErrMalformed
			}
			last = appendNumeral(last[:0], number)
			numbers = numbers[8:]
			json = append(json, last...)
		case letter == againMark:
			json = append(json, last...)
		default:
			json = append(json, letter)
		}
	}
	return json, nil
}
