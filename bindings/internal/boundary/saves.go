package boundary

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"time"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/script/answer"
)

// Save returns the whole state.
func (s *Session) Save() ([]byte, error) {
	var save bytes.Buffer
	err := s.Kernel().Save(&save)
	return save.Bytes(), err
}

// Load replaces the state, and returns a [components.LoadReport] as JSON. It is pending until
// the host has answered for the packages that the save has resident. The game may step meanwhile.
func (s *Session) Load(save []byte) ([]byte, error) {
	save = bytes.Clone(save)
	return s.begin(func() (pendingCall, error) {
		err := s.loader.dryRun(s.world, func(k *staffa.Kernel) error {
			_, err := k.Load(bytes.NewReader(save))
			return err
		})
		if err != nil {
			return nil, err
		}
		return s.afterDryRun(func() (answer.Answer, error) {
			defer s.driver.ForgetLostPawn()
			return answer.With(s.Kernel().Load(bytes.NewReader(save)))
		}), nil
	})
}

type recording struct {
	*staffa.Recorder
	file io.WriteCloser // Nil if the host takes it from memory.
	held bytes.Buffer
}

// forever holds a whole recording back.
const forever = 100 * 365 * 24 * time.Hour

// Record starts a recording, and ends any earlier one. With no keepLast, in seconds, it keeps
// all, and writes that to file as it goes. With no file it stays in memory.
func (s *Session) Record(file io.WriteCloser, keepLast float64) (err error) {
	if s.recording != nil {
		_, err = s.Recording(true)
	}
	r := &recording{file: file}
	r.Recorder = s.Kernel().Record(cmp.Or[io.Writer](file, &r.held))
	switch {
	case keepLast > 0:
		r.KeepLast(time.Duration(min(keepLast, forever.Seconds()) * float64(time.Second)))
	case file == nil:
		r.KeepLast(forever)
	}
	s.recording = r
	return err
}

// Recording returns what is in memory so far. Once it is stopped, that is nothing if it went to a file.
func (s *Session) Recording(stop bool) ([]byte, error) {
	r := s.recording
	if r == nil {
		return nil, errors.New("nothing is being recorded; start a recording first")
	}
	if !stop {
		var held bytes.Buffer
		_, err := r.WriteTo(&held)
		return held.Bytes(), err
	}
	s.recording = nil
	err := r.Close()
	if r.file != nil {
		err = cmp.Or(err, r.file.Close())
	}
	return r.held.Bytes(), err
}
