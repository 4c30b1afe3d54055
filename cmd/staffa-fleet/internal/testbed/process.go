// Package testbed starts real servers and processes for tests, on loopback only, and ends them with the test.
package testbed

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"testing"
	"time"
)

// Limit is how long any one thing may take on a busy machine.
const Limit = 2 * time.Minute

// Until waits for a condition.
func Until(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Limit); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %s for %s", Limit, what)
		}
	}
}

// Env is an environment with nothing of the user's: no settings, keys or proxies.
func Env(t testing.TB, more ...string) []string {
	home := t.TempDir()
	env := []string{"AWS_EC2_METADATA_DISABLED=true", "SYSTEMROOT=" + os.Getenv("SYSTEMROOT")}
	for _, name := range []string{"HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TMP"} {
		env = append(env, name+"="+home)
	}
	return append(env, more...)
}

// Output can be read while a process writes it.
type Output struct {
	mutex sync.Mutex
	data  bytes.Buffer
}

func (o *Output) Write(p []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.data.Write(p)
}

func (o *Output) String() string {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.data.String()
}

// Process is a running program.
type Process struct {
	*os.Process
	Stdout, Stderr Output

	ended chan struct{}
	state *os.ProcessState
}

// Start runs a program in dir. If the test fails, it shows the end of what the program said.
func Start(t testing.TB, dir string, env []string, program string, args ...string) *Process {
	t.Helper()
	p := &Process{ended: make(chan struct{})}
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	cmd.Env = env
	cmd.Stdout = &p.Stdout
	cmd.Stderr = &p.Stderr
	cmd.SysProcAttr = diesWithParent()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	p.Process = cmd.Process
	go func() {
		_ = cmd.Wait() // Code reports it.
		p.state = cmd.ProcessState
		close(p.ended)
	}()
	t.Cleanup(func() {
		p.Kill()
		if said := p.Stderr.String(); t.Failed() {
			t.Logf("process %d, %q, said:\n%s", p.Pid, args, said[max(len(said)-2000, 0):])
		}
	})
	return p
}

// Kill ends the process with no warning, and waits until it has gone.
func (p *Process) Kill() {
	_ = p.Process.Kill() // It may have ended already.
	<-p.ended
}

// Ended reports whether the process has ended.
func (p *Process) Ended() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// Code waits for the exit code.
func (p *Process) Code(t testing.TB) int {
	t.Helper()
	Until(t, "process "+strconv.Itoa(p.Pid)+" to end", p.Ended)
	return p.state.ExitCode()
}

// FreePorts returns different loopback ports that nothing holds now.
func FreePorts(t testing.TB, n int) []string {
	t.Helper()
	ports := make([]string, n)
	for i := range ports {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = listener.Close() }()
		ports[i] = strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	}
	return ports
}

// serve starts a server until it is ready. One that ends first has most likely lost a port to another process.
func serve(t testing.TB, name string, start func() *Process, ready func() bool) *Process {
	t.Helper()
	for range 3 {
		p := start()
		Until(t, name+" to answer", func() bool { return p.Ended() || ready() })
		if !p.Ended() {
			return p
		}
	}
	t.Fatalf("%s does not start", name)
	return nil
}
