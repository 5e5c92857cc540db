package ingest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tracebook/ingest"
	"tracebook/ingest/ingesttest"
	"tracebook/internal/job/jobtest"
)

func TestALargeFileIsHashedOnlyWhenItHasChanged(t *testing.T) {
	defer func(usual time.Duration) { *ingest.SettledAfter = usual }(*ingest.SettledAfter)
	*ingest.SettledAfter = 0
	log := "student_id,item_id,correct,position,remark\ns,a,1,1," + strings.Repeat("x", ingest.MinStampedBytes)
	p := ingesttest.New(t).Write("logs/a.csv", log).Run(0, 0)
	jobtest.Must(t, p.DB.Exec(t.Context(), "update file_stamps set fingerprint = 'kept'; update deliveries set "+
		"fingerprint = 'kept'"))
	p.Run(0, 0).Expect("select fingerprint from deliveries", "kept")

	file := filepath.Join(p.Root, "data/logs/a.csv")
	before, err := os.Stat(file)
	jobtest.Must(t, err)
	p.Write("logs/a.csv", strings.Replace(log, "s,a,1", "s,a,0", 1))
	jobtest.Must(t, os.Chtimes(file, before.ModTime(), before.ModTime()))
	p.Run(0, 0).Expect(ingesttest.Attempts, "s a 0")
}
