package ingest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tracebook/ingest/cell"
	"tracebook/ingest/ingesttest"
	"tracebook/internal/config"
	"tracebook/internal/job/jobtest"
)

const (
	logHeader = "student_id,item_id,correct,answered_at\n"
	times     = "select student_id, item_id, credit, strftime(answered_at, '%m-%d %H') from logged_attempts order by all"
)

func copies(t *testing.T, p *ingesttest.Project) []string {
	found, err := filepath.Glob(filepath.Join(p.Root, config.SetAsideDir, "*"))
	jobtest.Must(t, err)
	return found
}

func TestAFileThatIsSetAsideAndOverwrittenLoadsFromItsCopy(t *testing.T) {
	p := ingesttest.New(t).Write("logs/today.csv", "who,item_id,correct,answered_at\ns,a,1,2026-03-01 10:00:00\n").Run(1, 0)
	p.Write("logs/today.csv", logHeader+"s,a,1,2026-03-02 10:00:00\n").Run(1, 0).Run(1, 0).ExpectNote("mend its copy").
		Expect("select status from source_files", "loaded").Expect("select path from rejected_rows", "data/logs/today.csv")
	jobtest.Must(t, os.WriteFile(copies(t, p)[0], []byte(logHeader+"s,a,1,2026-03-01 10:00:00\n"), 0o600))
	p.Run(0, 0).Expect(times, "s a 1.0 03-01 10", "s a 1.0 03-02 10").Expect("select is_present from source_files", "true")
	if left := copies(t, p); len(left) > 0 {
		t.Errorf("%v is still there", left)
	}
}

func TestTheNextDaysExportDoesNotPassForAMendedFile(t *testing.T) {
	p := ingesttest.New(t)
	for day := 1; day <= 3; day++ {
		p.Write("logs/today.csv", fmt.Sprintf("who,item_id,correct,answered_at\n"+
			"s,q1,1,2026-03-0%d 10:00:01\ns,q2,0,2026-03-0%[1]d 10:01:02\ns,q3,1,2026-03-0%[1]d 10:02:03\n", day)).Run(day, 0)
	}
	p.Settings.Input.Columns = map[string]map[string]string{"logs": {"student_id": "who"}}
	p.Run(0, 0).Expect("select count(*) from logged_attempts", "9")
}

func TestAMendedFileResolvesItsCopy(t *testing.T) {
	const mended = logHeader + "Zoë,a,1,2026-04-03 10:00:05\nbo,a,0,2026-04-03 10:00:06\n"
	for fault, content := range map[string]string{
		"a missing column": "item_id,correct,answered_at\na,1,2026-04-03 10:00:05\na,0,2026-04-03 10:00:06\n",
		"doubtful dates":   strings.ReplaceAll(mended, "2026-04-03", "03/04/2026"),
		"an encoding":      strings.ReplaceAll(mended, "ë", "\xeb"),
		"no marks":         strings.NewReplacer(",1,", ",,", ",0,", ",,").Replace(mended),
		"a cut":            mended[:len(logHeader)+3],
	} {
		for _, name := range []string{"a.csv", "mended.csv"} {
			t.Run(fault+" "+name, func(t *testing.T) {
				t.Parallel()
				p := ingesttest.New(t).Write("logs/a.csv", content).Run(1, 0).Remove("logs").Write("logs/"+name, mended).Run(0, 0)
				if left := copies(t, p); len(left) > 0 {
					t.Errorf("%v is still there", left)
				}
			})
		}
	}
}

func TestARejectedRowStaysInSightUntilItsFileComesAgain(t *testing.T) {
	day := func(day int, last string) string {
		log := logHeader
		for student := range 20 {
			log += fmt.Sprintf("s%d,a,1,2026-03-0%d 10:00:00\n", student, day)
		}
		return log + fmt.Sprintf("t,a,%s,2026-03-0%d 10:00:00\n", last, day)
	}
	ingesttest.New(t).Write("logs/today.csv", day(1, "maybe")).Run(0, 1).
		Write("logs/today.csv", day(2, "1")).Run(0, 1).ExpectNote("send this again").
		Write("logs/monday.csv", day(1, "0")).Run(0, 0)
}

func TestAChangedSettingReadsAgainWhatItAffects(t *testing.T) {
	p := ingesttest.New(t).Write("logs/gone.csv", logHeader+"s,a,1,2026-01-20 10:00:00\n").Run(0, 0).Remove("logs").
		Write("logs/dated.csv", "student_id,number,item_id,correct,answered_at\ns,n1,b,0,03/04/2026 10:00:00\n").
		Write("logs/zoned.csv", logHeader+"s,c,1,2026-05-01T10:00:00Z\n").
		Write("logs/mixed.csv", logHeader+"s,d,1,2026-05-02T10:00:00Z\ns,e,1,2026-05-03 10:00:00\n")
	p.Settings.Input.DateOrder = cell.MonthFirst
	p.Run(0, 0).Expect(times, "s a 1.0 01-20 10", "s b 0.0 03-04 10", "s c 1.0 05-01 10", "s d 1.0 05-02 10", "s e 1.0 05-03 10")

	p.RunID++
	p.Settings.Input.DateOrder, p.Settings.Timezone = cell.DayFirst, "Asia/Tokyo"
	p.Run(0, 0).Expect(times, "s a 1.0 01-20 01", "s b 0.0 04-03 01", "s c 1.0 05-01 10", "s d 1.0 05-02 10", "s e 1.0 05-03 01").
		Expect("select run_id from source_files where path like '%zoned%'", "1")

	p.Settings.Input.Columns = map[string]map[string]string{"logs": {"student_id": "nubmer"}}
	p.Run(1, 0).ExpectNote("no file has such a column").Expect("select count(*) from logged_attempts", "5")
	p.Settings.Input.Columns["logs"]["student_id"] = "number"
	p.Run(0, 0).Expect("select student_id from logged_attempts where item_id = 'b'", "n1")
}

func TestAChangedSettingUndoesNoCorrection(t *testing.T) {
	p := ingesttest.New(t).Write("logs/a.csv", "student_id,item_id,topic,correct,position\ns,a,sums,0,1\n").Run(0, 0).
		Write("logs/b.csv", "student_id,item_id,correct,position\ns,a,1,1\n").Run(0, 0)
	p.Settings.Input.Columns = map[string]map[string]string{"logs": {"concept_id": "topic"}}
	p.Run(0, 0).Expect(ingesttest.Attempts, "s a sums 1")
}

func TestAPathKeepsItsOrderOfDayAndMonth(t *testing.T) {
	p := ingesttest.New(t)
	for _, date := range []string{"01/31/2026", "02/02/2026", "02/03/2026"} {
		p.Write("logs/today.csv", logHeader+"s,a,1,"+date+"\n").Run(0, 0)
	}
	p.Expect(times, "s a 1.0 01-31 00", "s a 1.0 02-02 00", "s a 1.0 02-03 00").
		Write("logs/other.csv", logHeader+"t,a,1,02/03/2026\n").Run(1, 0)
}

func TestAShrunkenRosterKeepsItsLastGoodContent(t *testing.T) {
	roster := func(students string) string { return "student_id\n" + strings.ReplaceAll(students, " ", "\n") + "\n" }
	const listed = "select string_agg(student_id, '' order by student_id) from roster"
	ingesttest.New(t).Write("students/r.csv", roster("a b c d e f")).Run(0, 0).
		Write("students/r.csv", roster("a b c d e")).Run(0, 0).Expect(listed, "abcde").
		Write("students/r.csv", "").Run(1, 0).ExpectNote("no usable rows, where it had 5").Expect(listed, "abcde").
		Write("students/r.csv", roster("a b")).Run(1, 0).Run(1, 0).ExpectNote("give it a new name").Expect(listed, "abcde").
		Write("students/more.csv", roster("c d e")).Run(0, 0).Expect(listed, "abcde").
		Remove("students").Write("students/spring.csv", roster("a")).Run(0, 0).Expect(listed, "a")
}

func TestAnItemsFileThatNewlyStopsInsideALineIsCut(t *testing.T) {
	const items = "item_id,concept_id\na,sums\nb,sums\nc,sums\nd,ratios\ne,sums\n"
	ingesttest.New(t).Write("items/i.csv", items).Run(0, 0).
		Write("items/i.csv", items[:strings.Index(items, "ios")]).Run(1, 0).Run(1, 0).ExpectNote("may be cut short").
		Write("items/i.csv", strings.TrimSuffix(items, "\n")).Run(0, 0).
		Write("items/i.csv", strings.TrimSuffix(items, "\ne,sums\n")).Run(0, 0)
}

// replacing swaps a file when ingest says that it is about to read, which is after it has hashed.
type replacing struct {
	jobtest.Silent
	replace func()
}

func (r *replacing) Advance(string, int, int) {
	r.replace()
	r.replace = func() {}
}

func TestAFileReplacedAfterItWasHashedIsReadWhole(t *testing.T) {
	const first, second = "s,a,1,2026-03-01 10:00:00\n", "s,b,1,2026-03-02 10:00:00\n"
	p := ingesttest.New(t).Write("logs/a.csv", logHeader+first+second)
	p.Progress = &replacing{replace: func() { p.Write("logs/a.csv", logHeader+first) }}
	p.Run(0, 0).Write("logs/a.csv", logHeader+first+second).Run(0, 0).Expect(ingesttest.Attempts, "s a 1", "s b 1")
}
