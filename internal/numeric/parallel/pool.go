// Package parallel runs one function on several cores at once, many times a second.
package parallel

import (
	"runtime"
	"sync/atomic"
)

// spins is how often a worker looks for news before it sleeps: about as long as waking it would take.
const spins = 2000

// Pool is a fixed set of workers. Work is split by worker number and never stolen, so sums
// come out in the same order on every run.
type Pool struct {
	task    func(worker int)
	starts  []chan struct{}
	pending atomic.Int32
	done    chan struct{}
}

// NewPool starts workers-1 goroutines; the caller of Run is worker 0.
func NewPool(workers int) *Pool {
	p := &Pool{done: make(chan struct{}, 1)}
	for worker := 1; worker < workers; worker++ {
		start := make(chan struct{}, 1)
		p.starts = append(p.starts, start)
		go func() {
			for receive(start) {
				p.task(worker)
				if p.pending.Add(-1) == 0 {
					p.done <- struct{}{}
				}
			}
		}()
	}
	return p
}

// Workers is the number of calls that Run makes.
func (p *Pool) Workers() int { return len(p.starts) + 1 }

// Run calls task once for each worker and waits for them all. It allocates nothing.
func (p *Pool) Run(task func(worker int)) {
	p.task = task
	p.pending.Store(int32(len(p.starts)))
	for _, start := range p.starts {
		start <- struct{}{}
	}
	task(0)
	if len(p.starts) > 0 {
		receive(p.done)
	}
}

// Share is a worker's part of the range [0, n).
func (p *Pool) Share(worker, n int) (from, to int) {
	return n * worker / p.Workers(), n * (worker + 1) / p.Workers()
}

// Split calls task with each worker's share of [0, n).
func (p *Pool) Split(n int, task func(from, to int)) {
	p.Run(func(worker int) { task(p.Share(worker, n)) })
}

// Close ends the goroutines.
func (p *Pool) Close() {
	for _, start := range p.starts {
		close(start)
	}
}

func receive(signal chan struct{}) bool {
	for i := 0; i < spins && len(signal) == 0; i++ {
		runtime.Gosched()
	}
	_, open := <-signal
	return open
}
