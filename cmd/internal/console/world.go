package console

import (
	"context"

	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/script/answer"
)

var worldWords = []word{
	newWord(
		"world.Inspect", "", "Sums up the records, regions and containers, and checks the manifest.",
		func(*wire.Arguments) action { return inspect },
	),
}

func inspect(ctx context.Context, s *Session) (Answer, error) {
	status := manifestUnchecked
	if !s.options.NoFiles {
		found, err := s.checkSource(ctx)
		if err != nil {
			return nil, err
		}
		status = found.Manifest
	}
	return answer.With(answer.Inspection{Manifest: status, Inspection: s.Kernel().Inspect()}, nil)
}
