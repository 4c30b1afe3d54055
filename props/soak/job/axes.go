package job

import (
	"fmt"

	"github.com/staffa-sim/staffa/props/soak/route"
	"github.com/staffa-sim/staffa/worldgen"
)

// checkAxes refuses a route that misses the level, unless its axes were named. It is more likely
// in another engine's axes than a flight, and would then pass without testing anything.
func checkAxes(world *worldgen.World, routes []route.Route) error {
	for i := range routes {
		if !routes[i].AxesAssumed {
			continue
		}
		if misfit, ok := routes[i].Misfit(world); ok {
			return fmt.Errorf("%s, or give --route-axes staffa if it is a flight", misfit.Message)
		}
	}
	return nil
}
