package graph

import (
	"slices"
)

// A Cycle is a closed path: each edge starts where the last one ended.
type Cycle []Edge

// Cycles returns one cycle for each knot of nodes that all wait for each other:
// the shortest through the knot's first node.
func (g *Graph) Cycles() []Cycle {
	nodes := g.Nodes()
	knots := components(nodes)
	var cycles []Cycle
	done := make([]bool, len(nodes))
	for _, n := range nodes {
		if knot := knots[n.index]; !done[knot] {
			done[knot] = true
			if cycle := shortestCycle(n, knots); cycle != nil {
				cycles = append(cycles, cycle)
			}
		}
	}
	return cycles
}

// components numbers the strongly connected components, by Kosaraju's method.
// It keeps its own stack, since a chain may be as long as the files allow.
func components(nodes []*Node) []int {
	type visit struct {
		node *Node
		next int
	}
	var finished []*Node
	var stack []visit
	seen := make([]bool, len(nodes))
	push := func(n *Node) {
		if !seen[n.index] {
			seen[n.index], stack = true, append(stack, visit{node: n})
		}
	}
	for _, root := range nodes {
		for push(root); len(stack) > 0; {
			top := &stack[len(stack)-1]
			if top.next == len(top.node.Needs) {
				finished, stack = append(finished, top.node), stack[:len(stack)-1]
				continue
			}
			e := top.node.Needs[top.next]
			if top.next++; e.Reason != MayUse {
				push(e.To)
			}
		}
	}
	knots := make([]int, len(nodes))
	clear(seen)
	for _, root := range slices.Backward(finished) {
		for push(root); len(stack) > 0; {
			n := stack[len(stack)-1].node
			knots[n.index], stack = root.index, stack[:len(stack)-1]
			for _, e := range n.NeededBy {
				if e.Reason != MayUse {
					push(e.From)
				}
			}
		}
	}
	return knots
}

func shortestCycle(start *Node, knots []int) Cycle {
	var reachedBy map[*Node]Edge
	for queue := []*Node{start}; len(queue) > 0; queue = queue[1:] {
		for _, e := range queue[0].Needs {
			if _, seen := reachedBy[e.To]; seen || e.Reason == MayUse || knots[e.To.index] != knots[start.index] {
				continue
			}
			if e.To == start {
				cycle := Cycle{e}
				for e.From != start {
					e = reachedBy[e.From]
					cycle = append(cycle, e)
				}
				slices.Reverse(cycle)
				return cycle
			}
			if reachedBy == nil {
				reachedBy = map[*Node]Edge{}
			}
			reachedBy[e.To], queue = e, append(queue, e.To)
		}
	}
	return nil
}
