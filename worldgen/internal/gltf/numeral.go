package gltf

import (
	"math"
	"strconv"
)

// number reads a finite number.
func (s *scanner) number() float64 {
	s.peek()
	start := s.at
	if value, exact := s.numeral(); exact || s.failed() {
		return value
	}
	value, err := strconv.ParseFloat(string(s.data[start:s.at]), 64)
	if err != nil {
		s.at = start
		s.expected("a finite number")
		return 0
	}
	return value
}

// numeral passes over a number. Where its digits and its power of ten are both
// exact as floats, one division gives the correctly rounded value.
func (s *scanner) numeral() (value float64, exact bool) {
	start := s.at
	negative := s.next('-')
	first := s.at
	mantissa, whole := s.digits(0)
	valid := whole == 1 || whole > 1 && s.data[first] != '0'
	var decimals int
	if s.next('.') {
		mantissa, decimals = s.digits(mantissa)
		valid = valid && decimals > 0
	}
	exact = whole+decimals <= 15
	if s.next('e') || s.next('E') {
		_ = s.next('+') || s.next('-')
		_, count := s.digits(0)
		valid, exact = valid && count > 0, false
	}
	if !valid {
		if s.at < len(s.data) {
			s.at = start
		}
		s.expected("a finite number")
		return 0, false
	}
	if value = float64(mantissa); decimals > 0 {
		value /= math.Pow10(decimals)
	}
	if negative {
		value = -value
	}
	return value, exact
}

// next is accept with no space allowed.
func (s *scanner) next(c byte) bool {
	if s.at == len(s.data) || s.data[s.at] != c {
		return false
	}
	s.at++
	return true
}

// digits appends the digits ahead to value, and counts them.
func (s *scanner) digits(value uint64) (uint64, int) {
	rest, count := s.data[s.at:], 0
	for ; count < len(rest) && rest[count]-'0' <= 9; count++ {
		value = 10*value + uint64(rest[count]-'0')
	}
	s.at += count
	return value, count
}
