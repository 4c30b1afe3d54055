package worldfile_test

import (
	"fmt"

	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func ExampleParse() {
	const world = `
partition: {cell_height: 750cm}
disk: {latency: 50ms}
`
	c, err := worldfile.Parse([]byte(world), "world.yaml", "streaming.full.below=2")
	if err != nil {
		panic(err)
	}
	fmt.Println(c.Partition.CellHeight, c.Disk.Latency, c.Streaming.Full.Below)

	_, err = worldfile.Parse([]byte("disk:\n  latancy: 1"), "world.yaml")
	fmt.Println(err)
	// Output:
	// 7.5 0.05 2
	// world.yaml:2: unknown key "latancy" in disk; did you mean "latency"?
}
