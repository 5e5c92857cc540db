//go:build unix

package ingest_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"tracebook/ingest/ingesttest"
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
				p := ingesttest.New(b).Export("logs/a."+format, benchmarkLog)
				ingest.add(b, func() { p.Run(0, 0) })
				p.Expect("select count(*) from logged_attempts", "1000000")

				load := "create table bare as from read_" + format + "(" +
					store.Literal(filepath.Join(p.Root, "data/logs/a."+format)) + ")"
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

func BenchmarkLog(b *testing.B) {
	for _, files := range []int{1, 5000} {
		b.Run(fmt.Sprint(files, " files"), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				p := ingesttest.New(b)
				for file := range files {
					log := []byte("student_id,position,item_id,concept_id,correct\n")
					for row := range 250_000 / files {
						attempt := row * 5 / 6 // one in five has two concepts
						log = fmt.Appendf(log, "%d-%d,%d,%d,%d,%d\n", file, attempt/80, attempt%80+1, attempt*7919%17_000,
							row%120, attempt%2)
					}
					p.Write(fmt.Sprintf("logs/%d.csv", file), string(log))
				}
				b.StartTimer()
				p.Run(0, 0)
			}
		})
	}
}

func BenchmarkCorpus(b *testing.B) {
	var text []byte
	for i := range 10_000 {
		text = fmt.Appendf(text, "%d’s %s\n\n", i, strings.Repeat("some words of a course ", 18))
	}
	for b.Loop() {
		b.StopTimer()
		p := ingesttest.New(b).Write("corpus/course.txt", string(text))
		b.StartTimer()
		p.Run(0, 0)
	}
}
