package bake_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

const victimVariable = "STAFFA_BAKE_VICTIM"

func TestMain(m *testing.M) {
	if root := os.Getenv(victimVariable); root != "" {
		churn(root)
	}
	goleak.VerifyTestMain(m)
}

// churn builds, commits and restores until it is killed, or a minute has passed.
func churn(root string) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	out := filepath.Join(root, "out")
	configs := []*worldfile.Config{must(worldfile.Read(filepath.Join(root, "staffa.yaml")))}
	configs = append(configs, must(configs[0].With("partition.cell_height=4")))
	fmt.Println("ready")
	for i := 1; ; i++ {
		must(bake.Build(ctx, configs[i%2], out, bake.Options{}))
		must(bake.Commit(ctx, out))
		must(bake.Restore(ctx, out))
	}
}

func TestAKillLeavesTheOldStateOrTheNew(t *testing.T) {
	p := newProject(t)
	p.build()
	original := p.read("tower.glb")
	for i := range 25 {
		victim := exec.Command(os.Args[0])
		victim.Env, victim.Stderr = append(os.Environ(), victimVariable+"="+p.root), os.Stderr
		output := must(victim.StdoutPipe())
		if err := victim.Start(); err != nil {
			t.Skip("this system cannot start a process:", err)
		}
		must(bufio.NewReader(output).ReadString('\n'))
		time.Sleep(time.Duration(i) * 1700 * time.Microsecond)
		check(t, victim.Process.Kill())
		_ = victim.Wait()

		p.wantProblems()
		if w := p.open(p.out, worldgen.Options{NoGeometry: true}); w.Level.Grid.Height != w.Config.Partition.CellHeight {
			t.Fatal("the settings are of one build and the cells of another")
		}
		must(bake.Restore(t.Context(), p.out))
		if p.read("tower.glb") != original {
			t.Fatal("the source was lost")
		}
	}
	must(bake.Clean(t.Context(), p.out))
	wantDifferences(t, nil, contents(t, p.out))
}
