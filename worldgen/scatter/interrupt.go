package scatter

import (
	"context"
	"io"

	"github.com/staffa-sim/staffa/internal/atomicfile"
)

// interruptible returns a writer that fails once a context has ended, as a format may copy gigabytes
// after its last tile. It hides random access from the format, but for a draft's, which is known to be empty.
func interruptible(ctx context.Context, w io.Writer) io.Writer {
	draft, isDraft := w.(*atomicfile.Draft)
	if isDraft {
		return interruptibleDraft{interruptibleWriter{ctx.Err, w}, draft}
	}
	return interruptibleWriter{ctx.Err, w}
}

type interruptibleWriter struct {
	interrupted func() error
	w           io.Writer
}

func (w interruptibleWriter) Write(data []byte) (int, error) {
	if err := w.interrupted(); err != nil {
		return 0, err
	}
	return w.w.Write(data)
}

type interruptibleDraft struct {
	interruptibleWriter
	draft *atomicfile.Draft
}

func (w interruptibleDraft) WriteAt(data []byte, offset int64) (int, error) {
	if err := w.interrupted(); err != nil {
		return 0, err
	}
	return w.draft.WriteAt(data, offset)
}

func (w interruptibleDraft) ReadAt(data []byte, offset int64) (int, error) {
	return w.draft.ReadAt(data, offset)
}
