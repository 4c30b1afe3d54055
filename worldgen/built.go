package worldgen

import (
	"context"
	"fmt"

	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func openBuilt(_ context.Context, c *worldfile.Config, _ Options) (*World, error) {
	return nil, fmt.Errorf("%s: this version cannot open a built folder; name the world file that it was built from", c.Source)
}
