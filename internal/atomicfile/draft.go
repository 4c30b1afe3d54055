package atomicfile

import (
	"bufio"
	"cmp"
	"io"
	"os"
)

// syncEvery is how many bytes a draft takes between sending them to the disk. A large
// file is then stored while it is made, and the wait at its end is short.
const syncEvery = 4 << 20

// Draft is a file that is not yet in its place. It starts empty, and may be written
// in order or at any offset. It is for one goroutine at a time.
type Draft struct {
	*bufio.Writer
	path     string
	file     *os.File
	unsynced int
	syncing  chan error // Nil unless a sync has started whose result is unread.
}

func fillDraft(path string, file *os.File, fill func(io.Writer) error) error {
	d := &Draft{path: path, file: file}
	d.Writer = bufio.NewWriterSize(appender{d}, 1<<16)
	if err := fill(d); err != nil {
		return err
	}
	return cmp.Or(d.Flush(), d.awaitSync())
}

// appender writes in order, past the buffer.
type appender struct{ draft *Draft }

func (a appender) Write(data []byte) (int, error) { return a.draft.wrote(a.draft.file.Write(data)) }

// WriteAt writes past the buffer, and does not change where Write goes on.
func (d *Draft) WriteAt(data []byte, offset int64) (int, error) {
	return d.wrote(d.file.WriteAt(data, offset))
}

// ReadAt reads what WriteAt wrote.
func (d *Draft) ReadAt(data []byte, offset int64) (int, error) {
	n, err := d.file.ReadAt(data, offset)
	return n, cannotWrite(d.path, err)
}

// wrote starts a sync if one is due, unless the last is still running.
func (d *Draft) wrote(n int, err error) (int, error) {
	d.unsynced += n
	busy := d.syncing != nil && len(d.syncing) == 0
	if err != nil || d.unsynced < syncEvery || busy {
		return n, cannotWrite(d.path, err)
	}
	if err := d.awaitSync(); err != nil {
		return n, err
	}
	result := make(chan error, 1)
	d.unsynced, d.syncing = 0, result
	go func() { result <- d.file.Sync() }()
	return n, nil
}

// awaitSync returns the result of the last sync, as the system reports a failure only once.
func (d *Draft) awaitSync() error {
	if d.syncing == nil {
		return nil
	}
	err := <-d.syncing
	d.syncing = nil
	return cannotWrite(d.path, err)
}
