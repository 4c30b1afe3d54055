package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/props/soak/finding"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Time     string      `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
	Output   string      `xml:"system-out"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Time    string        `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// JUnit writes one test case for each kind of finding, so that a CI server can follow each from run to run.
// All kinds are checked at once, so the cases share the time that the soak took.
func JUnit(w io.Writer, r *finding.Result, took time.Duration) error {
	suite := junitSuite{Name: strings.TrimSpace("staffa soak " + r.World + " " + r.Shard), Output: Outcome{r}.String()}
	for _, kind := range finding.Kinds() {
		c := junitCase{Name: "no " + string(kind), Class: suite.Name}
		switch problem := problemOf(r, kind); {
		case problem != nil && kind == finding.BrokenInvariant:
			c.Error = problem
			suite.Errors++
		case problem != nil:
			c.Failure = problem
			suite.Failures++
		case r.Interrupted:
			c.Skipped = &junitProblem{Message: "the soak was interrupted"}
			suite.Skipped++
		case r.Chaos && kind != finding.BrokenInvariant:
			continue
		}
		suite.Cases = append(suite.Cases, c)
	}
	suite.Tests = len(suite.Cases)
	suite.Time = fmt.Sprintf("%.3f", took.Seconds())
	for i := range suite.Cases {
		suite.Cases[i].Time = fmt.Sprintf("%.3f", took.Seconds()/float64(suite.Tests))
	}
	encoded, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   junitSuite
	}{Suite: suite}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, encoded)
	}
	return err
}

func problemOf(r *finding.Result, kind finding.Kind) (problem *junitProblem) {
	for i := range r.Findings {
		f := &r.Findings[i]
		if f.Kind != kind {
			continue
		}
		if problem == nil {
			problem = &junitProblem{Message: text.Printable(f.Message), Type: string(kind)}
		}
		problem.Text += text.Printable(f.Message) + "\n"
		for _, fact := range facts(r, f) {
			problem.Text += text.Printable("  "+fact.Label+": "+fact.Text) + "\n"
		}
		problem.Text += f.Trace
	}
	return problem
}
