//go:build unix

package ingest

import (
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
)

// A million attempts by 5,000 students, in the order of their times.
const benchmarkLog = `select
	's' || hash(i) % 5000 as student_id,
	(hash(i, 1) % 20000)::integer as item_id,
	'concept ' || item_id % 150 as concept_id,
	(hash(i, 2) % 10 < 7)::integer as correct,
	timestamp '2026-01-05 08:00:00' + to_seconds(i * 7) as answered_at
from range(1000000) as attempts(i)`

// BenchmarkAgainstBareLoad gives ingest's speed as a share of that at which DuckDB loads the same
// file into a table, by the clock and by CPU time. Each load goes into a new store.
func BenchmarkAgainstBareLoad(b *testing.B) {
	for _, format := range []string{"csv", "parquet"} {
		b.Run(format, func(b *testing.B) {
			var bare, ingest spent
			for b.Loop() {
				p := newProject(b).export("logs/a."+format, benchmarkLog)
				ingest.add(b, func() { p.run(0, 0) })
				p.expect("select count(*) from logged_attempts", "1000000")

				load := "create table bare as from read_" + format + "(" + store.Literal(filepath.Join(p.Root, "data/logs/a."+format)) + ")"
				db := jobtest.New(b).DB
				bare.add(b, func() { jobtest.Must(b, db.Exec(b.Context(), load)) })
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(bare.clock.Seconds()/ingest.clock.Seconds(), "share")
			b.ReportMetric(bare.cpu.Seconds()/ingest.cpu.Seconds(), "cpu-share")
			b.ReportMetric(bare.clock.Seconds()/float64(b.N), "bare-s")
			b.ReportMetric(ingest.clock.Seconds()/float64(b.N), "ingest-s")
			b.ReportMetric(bare.cpu.Seconds()/float64(b.N), "bare-cpu-s")
			b.ReportMetric(ingest.cpu.Seconds()/float64(b.N), "ingest-cpu-s")
		})
	}
}

type spent struct{ clock, cpu time.Duration }

func (s *spent) add(b *testing.B, work func()) {
	cpu := func() time.Duration {
		var usage syscall.Rusage
		jobtest.Must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	start, before := time.Now(), cpu()
	work()
	s.clock += time.Since(start)
	s.cpu += cpu() - before
}
