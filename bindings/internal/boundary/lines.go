package boundary

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/script"
	"github.com/staffa-sim/staffa/script/answer"
)

var questions = slices.Concat(
	answer.SimWords, answer.PawnWords, answer.StreamingWords, answer.HexWords, answer.ActorWords,
	[]answer.Word{{Name: "world.Inspect", Parse: func(*wire.Arguments) answer.Question { return inspect }}},
)

func inspect(d *script.Driver) (answer.Answer, error) {
	return answer.With(answer.Inspection{Manifest: "unchecked", Inspection: d.Kernel().Inspect()}, nil)
}

// Do carries out a line of the console, and returns its answer as JSON, if it has one.
// A line that steps is pending between its ticks.
func (s *Session) Do(line string) ([]byte, error) {
	return s.begin(func() (pendingCall, error) {
		fields, err := wire.Split(line)
		if len(fields) > 0 {
			if ask, err := s.readQuestion(fields[0], fields[1:]); ask != nil || err != nil {
				return ask, err
			}
		} else if err != nil {
			return nil, err
		}
		word, order, err := wire.Read(line, s.driver.State())
		switch {
		case err != nil && word == "":
			return nil, fmt.Errorf("%s is no command that a game's kernel takes; "+
				"correct it, or use staffa run for the words that need files or the level's source", wire.Brief(fields[0]))
		case err != nil:
			return nil, err
		case order.Command != nil && wire.Describe(order.Command).Number == 0:
			return nil, fmt.Errorf("%s is only for a replay, or a game in Go; remove the line", word)
		}
		return s.follow(word, order), nil
	})
}

// readQuestion returns nil for a word that is none.
func (s *Session) readQuestion(name string, arguments []string) (ask pendingCall, err error) {
	var a *wire.Arguments
	if i := slices.IndexFunc(questions, func(w answer.Word) bool { return strings.EqualFold(w.Name, name) }); i >= 0 {
		a = wire.NewArguments(questions[i].Name, questions[i].Params, arguments, s.driver.State())
		question := questions[i].Parse(a)
		ask = func() (answer.Answer, error) { return question(s.driver) }
	} else if strings.EqualFold(name, answer.ExpectName) {
		a = wire.NewArguments(answer.ExpectName, answer.ExpectParams, arguments, s.driver.State())
		check := answer.ParseExpect(a)
		ask = func() (answer.Answer, error) { return nil, check(s.last) }
	} else {
		return nil, nil
	}
	if err := a.Finish(); err != nil {
		return nil, err
	}
	return ask, nil
}

func (s *Session) follow(word string, order wire.Order) pendingCall {
	switch {
	case order.Settle:
		return s.settle()
	case order.Steps > 0:
		return func() (answer.Answer, error) {
			if err := s.Step(); err != nil {
				return nil, err
			}
			order.Steps--
			if order.Steps > 0 {
				return nil, errPending
			}
			return nil, nil
		}
	}
	return func() (answer.Answer, error) {
		if err := s.driver.CarryOut(context.Background(), order); err != nil {
			return nil, fmt.Errorf("%s: %w", word, err)
		}
		if _, resets := order.Command.(components.ResetRegion); resets {
			return answer.With(s.Kernel().LastReset(), nil)
		}
		return nil, nil
	}
}

// settle is Kernel.Settle a tick at a time, and stops at the same tick.
func (s *Session) settle() pendingCall {
	const seconds = 600
	k := s.Kernel()
	left := seconds * s.world.TickRate
	return func() (answer.Answer, error) {
		if s.loader.waiting(false) {
			return nil, errPending
		}
		if err := s.Step(); err != nil {
			return nil, err
		}
		every := max(int64(geom.FloorToInt(float64(k.Streaming().UpdateInterval*float64(s.world.TickRate))+0.5)), 1)
		if (k.Tick()-1)%every == 0 && k.Settled() {
			return nil, nil
		}
		left--
		if left == 0 {
			return nil, script.Failure{
				Err: errors.New("the world has not settled after 10 simulated minutes; " +
					"look for loads that always fail, a very slow disk or a pawn that is still moving"),
			}
		}
		return nil, errPending
	}
}
