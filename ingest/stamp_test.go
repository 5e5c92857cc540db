package ingest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tracebook/internal/job/jobtest"
)

func TestALargeFileIsHashedOnlyWhenItHasChanged(t *testing.T) {
	defer func(usual time.Duration) { settledAfter = usual }(settledAfter)
	settledAfter = 0
	log := "student_id,item_id,correct,position,remark\ns,a,1,1," + strings.Repeat("x", minStampedBytes)
	p := newProject(t).write("logs/a.csv", log).run(0, 0)
	jobtest.Must(t, p.DB.Exec(t.Context(), "update file_stamps set fingerprint = 'kept'; update deliveries set fingerprint = 'kept'"))
	p.run(0, 0).expect("select fingerprint from deliveries", "kept")

	file := filepath.Join(p.Root, "data/logs/a.csv")
	before, err := os.Stat(file)
	jobtest.Must(t, err)
	p.write("logs/a.csv", strings.Replace(log, "s,a,1", "s,a,0", 1))
	jobtest.Must(t, os.Chtimes(file, before.ModTime(), before.ModTime()))
	p.run(0, 0).expect(attempts, "s a 0")
}
