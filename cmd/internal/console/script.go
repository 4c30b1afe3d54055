package console

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/internal/wire"
)

// Run carries out a script, each line as soon as it arrives, and stops at the first that
// fails. It calls done after each line, with its answer or nil. Errors start with name and the line.
func (s *Session) Run(ctx context.Context, name string, script io.Reader, done func(Answer) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// Reading apart lets an interrupt end a run that waits for input.
	lines := make(chan string)
	ended := make(chan error, 1)
	go func() { ended <- readLines(ctx, script, lines) }()
	for number := 1; ; number++ {
		var err error
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err = <-ended:
			if err == nil {
				return ctx.Err()
			}
		case line := <-lines:
			var answer Answer
			answer, err = s.Exec(ctx, line)
			if err == nil {
				err = done(answer)
			}
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
}

func readLines(ctx context.Context, script io.Reader, lines chan<- string) error {
	scanner := bufio.NewScanner(text.NewReader(script))
	scanner.Buffer(nil, wire.MaxLineBytes)
	for scanner.Scan() {
		// For the line ends, the accents and any mark where two files were joined.
		decoded, err := text.Decode(scanner.Bytes())
		if err != nil {
			return err
		}
		for line := range strings.SplitSeq(decoded, "\n") { // A lone CR ends a line too.
			select {
			case lines <- line:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return wire.ErrLongLine
	}
	return scanner.Err()
}
