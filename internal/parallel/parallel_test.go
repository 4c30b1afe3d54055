package parallel

import (
	"fmt"
	"testing"
)

func TestTheLowestFailureWinsWhateverTheWorkerCount(t *testing.T) {
	for _, workers := range []int{1, 4, 16} {
		err := For(t.Context(), workers, 100, func(_, i int) error {
			if i >= 40 {
				return fmt.Errorf("job %d", i)
			}
			return nil
		})
		if err == nil || err.Error() != "job 40" {
			t.Errorf("%d workers: got %v, want job 40", workers, err)
		}
	}
}

func TestPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("the panic was lost")
		}
	}()
	_ = For(t.Context(), 2, 4, func(_, _ int) error { panic("bug") })
}
