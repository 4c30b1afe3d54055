package bindings

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/staffa-sim/staffa/internal/testkit/render"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

var (
	tutorialFile = regexp.MustCompile("(?s)Save this as `([^`]+)`:\n\n```[a-z]+\n(.*?)```")
	localURL     = regexp.MustCompile(`http://127\.0\.0\.1:\d+/`)
)

// playTheTutorial serves the tutorial's own files on its level, and runs and jumps by its keys.
// Dir is a folder that has the npm packages.
func playTheTutorial(t *testing.T, dir string) {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	tab := render.Browser(ctx, t)
	dir = filepath.Join(dir, "tutorial")
	text := string(must(os.ReadFile(inCheckout("docs/tutorial.md"))))
	check(t, os.Mkdir(dir, 0o777))
	for _, file := range tutorialFile.FindAllStringSubmatch(text, -1) {
		content := strings.Replace(file[2], "</script>", "window.page = { kernel, renderer };</script>", 1)
		check(t, os.WriteFile(filepath.Join(dir, file[1]), []byte(content), 0o666))
	}
	world := must(worldfile.Read(filepath.Join(dir, "tower.yaml")))
	must(bake.Build(ctx, world, filepath.Join(dir, "public/built"), bake.Options{}))
	check(t, chromedp.Do(tab, chromedp.EmulateViewport(64, 64), chromedp.Navigate(startVite(t, dir))))
	said := evaluate(tab, t, `(async () => {
		const deadline = performance.now() + 60_000;
		async function until(what, holds) {
			while (!holds()) {
				if (performance.now() > deadline) throw new Error("the page never " + what);
				await new Promise(requestAnimationFrame);
			}
		}
		const press = (code) => dispatchEvent(new KeyboardEvent("keydown", { code }));
		await until("draws", () => window.page?.renderer.info.render.calls > 1 && !page.kernel.pawn().held);
		const start = page.kernel.pawn().position;
		await until("jumps", () => (press("Space"), page.kernel.pawn().position[2] > start[2] + 0.5));
		press("ArrowUp");
		await until("runs forward", () => page.kernel.pawn().position[1] > start[1] + 0.5);
		return "it plays";
	})().catch(String)`)
	if said != "it plays" {
		t.Error(said)
	}
}

// startVite runs Vite's development server until the test ends.
func startVite(t *testing.T, dir string) (url string) {
	vite := exec.CommandContext(
		t.Context(), testenv.Program(t, "node"), "../node_modules/vite/bin/vite.js", "--host", "127.0.0.1",
	)
	vite.Dir = dir
	vite.Env = append(os.Environ(), "NO_COLOR=1")
	vite.Stderr = os.Stderr
	lines := bufio.NewScanner(must(vite.StdoutPipe()))
	check(t, vite.Start())
	t.Cleanup(func() { _ = vite.Wait() }) // The end of the test's context has killed it.
	for url == "" && lines.Scan() {
		url = localURL.FindString(lines.Text())
	}
	if url == "" {
		t.Fatal("Vite printed no URL")
	}
	return url
}
