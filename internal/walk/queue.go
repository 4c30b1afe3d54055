package walk

// queue is a binary heap of places, the cheapest first.
type queue []entry

type entry struct {
	cost  float32
	place int32
}

func (q *queue) push(e entry) {
	*q = append(*q, e)
	heap := *q
	for i := len(heap) - 1; i > 0 && heap[i].cost < heap[(i-1)/2].cost; i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
}

func (q *queue) pop() entry {
	heap := *q
	first := heap[0]
	last := len(heap) - 1
	heap[0] = heap[last]
	*q = heap[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && heap[child+1].cost < heap[child].cost {
			child++
		}
		if heap[i].cost <= heap[child].cost {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	return first
}
