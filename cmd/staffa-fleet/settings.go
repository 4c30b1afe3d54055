package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/zeebo/xxh3"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/campaign"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/connect"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/store"
)

// silent is the log of a client, which says what matters in its own words.
var silent = slog.New(slog.DiscardHandler)

// fleetFlags say which fleet a command talks to.
type fleetFlags struct {
	temporal connect.Flags
	queue    string
}

func (f *fleetFlags) add(cmd *cobra.Command) {
	f.temporal.Add(cmd.Flags())
	cmd.Flags().StringVar(&f.queue, "queue", cmp.Or(os.Getenv("STAFFA_QUEUE"), "staffa"),
		"use the workers of the queue `NAME` ($STAFFA_QUEUE)")
}

// dial returns a fleet whose Client the caller closes.
func (f *fleetFlags) dial(ctx context.Context, logger *slog.Logger) (*campaign.Fleet, error) {
	if err := checkName("--queue", f.queue); err != nil {
		return nil, err
	}
	version, err := buildVersion()
	if err != nil {
		return nil, err
	}
	client, err := f.temporal.Dial(ctx, campaign.Identity(version), logger)
	if err != nil {
		return nil, err
	}
	return &campaign.Fleet{Client: client, Queue: f.queue, Version: version}, nil
}

// maxName leaves room for what is added to a name, within the 255 bytes that some of Temporal's databases hold.
const maxName = 100

func checkName(flag, name string) error {
	unfit := func(r rune) bool { return r <= ' ' || r > '~' || r == '/' }
	if name == "" || len(name) > maxName || strings.ContainsFunc(name, unfit) {
		return fmt.Errorf("%s is %q; give 1 to %d ASCII characters, with no space or slash", flag, name, maxName)
	}
	return nil
}

// buildVersion is Staffa's version. Where that does not pin the source, a hash of the program itself is added.
func buildVersion() (string, error) {
	version := cli.Version()
	if version != "devel" && !strings.HasSuffix(version, "dirty") {
		return version, nil
	}
	sum := xxh3.New()
	path, err := os.Executable()
	if err == nil {
		err = copyFile(sum, path)
	}
	if err != nil {
		return "", fmt.Errorf("cannot tell this build's version: %w", err)
	}
	return fmt.Sprintf("%s.%012x", version, sum.Sum64()>>16), nil
}

func copyFile(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, file)
	return errors.Join(err, file.Close())
}

// storeFlag says where inputs and results are kept.
type storeFlag struct{ location string }

func (f *storeFlag) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.location, "store", "",
		"pass worlds and results through `URL`: a shared folder or s3://BUCKET ($STAFFA_STORE; "+
			"default: in this user's cache)")
}

func (f *storeFlag) open(ctx context.Context, scratch string) (*store.Store, error) {
	location := cmp.Or(f.location, os.Getenv("STAFFA_STORE"))
	if location == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("give --store, a folder or s3://BUCKET: %w", err)
		}
		location = filepath.Join(cache, "staffa", "store")
	}
	return store.Open(ctx, location, scratch)
}
