package platform_test

import (
	"fmt"
	"strings"
	"testing"

	"tracebook/ingest"
	"tracebook/ingest/ingesttest"
	"tracebook/internal/job/jobtest"
)

const moodleGrades = `Last name,First name,Email address,State,Started on,Completed,Time taken,` +
	`Grade/4.00,Q. 1 /1.00,Q. 2 /3.00
Lee,Ann,ann@example.org,Finished,3 March 2026  9:00 AM,3 March 2026  9:00 AM,20 secs,2.00,0.00,2.00
Lee,Ann,ann@example.org,Finished,3 March 2026  9:00 AM,3 March 2026  9:01 AM,31 secs,Not yet graded,1.00,Requires grading
Roy,Bo,bo@example.org,In progress,3 March 2026  9:05 AM,-,-,-,-,-
Overall average,,,,,,,2.00,0.50,2.00
`

func TestMoodleGradesCountOnceUnderAnyName(t *testing.T) {
	longer := strings.Replace(moodleGrades, "In progress,3 March 2026  9:05 AM,-,-,-,-,-",
		"Finished,3 March 2026  9:05 AM,3 March 2026  9:09 AM,4 mins,1.00,1.00,-", 1)
	for _, names := range [][2]string{{"PHY-Ice-grades.csv", "PHY-Ice-grades (1).csv"}, {"a.csv", "b.csv"}} {
		ingesttest.New(t).Write("logs/"+names[0], moodleGrades).Run(0, 0).
			Write("logs/"+names[1], longer).Run(0, 0).
			Expect("select count(*), count(distinct item_id), count_if(credit = 1) from logged_attempts", "5 2 2").
			Write("logs/other.csv", strings.ReplaceAll(moodleGrades, "March", "April")).Run(0, 0).
			Expect("select count(*), count(distinct item_id) from logged_attempts", "8 4")
	}
}

// moodleReport has one sitting of one question for each student from first to last.
func moodleReport(first, last int) string {
	report := "Last name,First name,Email address,State,Started on,Completed,Time taken,Grade/1.00,Q. 1 /1.00\n"
	for i := first; i <= last; i++ {
		report += fmt.Sprintf("L,F,s%d@example.org,Finished,3 March 2026 9:%02[1]d AM,3 March 2026 10:00 AM,5 "+
			"mins,1.00,1.00\n", i)
	}
	return report
}

func TestMoodleSittingsNeverCountTwice(t *testing.T) {
	const totals = "select count(*), count(distinct item_id) from logged_attempts"
	t.Run("renamed or filtered, on later nights", func(t *testing.T) {
		ingesttest.New(t).Write("logs/PHY-Ice-grades.csv", moodleReport(1, 4)).Run(0, 0).
			Write("logs/later.csv", moodleReport(1, 6)).Run(0, 0).
			Write("logs/PHY-Water-grades.csv", moodleReport(5, 7)).Run(0, 0).
			Expect("select item_id, count(*) from logged_attempts group by all", "PHY-Ice / Q1 7")
	})
	t.Run("a chain in one night", func(t *testing.T) {
		ingesttest.New(t).Write("logs/a.csv", moodleReport(1, 2)).Write("logs/b.csv", moodleReport(2, 3)).
			Write("logs/c.csv", moodleReport(3, 4)).Run(0, 0).Expect(totals, "4 1")
	})
	t.Run("two groups, then the whole", func(t *testing.T) {
		ingesttest.New(t).Write("logs/a.csv", moodleReport(1, 2)).Write("logs/b.csv", moodleReport(3, 4)).Run(0, 0).
			Write("logs/c.csv", moodleReport(1, 5)).Run(0, 0).Expect("select count(*) from logged_attempts", "5")
	})
	t.Run("in doubt", func(t *testing.T) {
		ingesttest.New(t).Write("logs/a.csv", moodleReport(1, 4)).Write("logs/b.csv", moodleReport(4, 8)).Run(1, 0).
			ExpectNote("b.csv, line 2: this sitting came before").Expect(totals, "4 1")
	})
	t.Run("two quizzes alike by chance", func(t *testing.T) {
		ingesttest.New(t).Write("logs/PHY-Ice-grades.csv", moodleReport(1, 12)).
			Write("logs/PHY-Air-grades.csv", moodleReport(12, 23)).
			Run(0, 0).Expect(totals, "24 2")
	})
}

func TestMoodleTriesInGerman(t *testing.T) {
	ingesttest.New(t).Write("logs/MA-Test-Antworten.csv",
		`Nachname,Vorname,E-Mail-Adresse,Status,Begonnen,Beendet,Dauer,"Bewertung/2,00",Antwort 1,Antwort 2
Lee,Ann,ann@example.org,,3. März 2026  14:28,3. März 2026  14:29,1 Minute,,Seed: 1; a: 2 [score]; p: # = 1 | p-1-T; q: !,-
Lee,Ann,,Beendet,3. März 2026  14:28,3. März 2026  14:29,1 Minute,"1,00",`+
			`Seed: 1; a: 2 [score]; p: # = 1 | p-1-T; q: # = 1 | q-1-T,-
`).Run(0, 0).Expect(ingesttest.Attempts, "ann@example.org MA-Test / Q1 0.5", "ann@example.org MA-Test / Q1 1")
}

// Taking back the first report keeps what the second repeats, if that is staged as it was stored.
func TestMoodleReportIsRestagedUnderItsStoredName(t *testing.T) {
	p := ingesttest.New(t).Write("logs/PHY-Ice-grades.csv", moodleReport(1, 2)).Run(0, 0).
		Write("logs/later.csv", moodleReport(1, 3)).Run(0, 0)
	_, err := ingest.TakeBack(t.Context(), p.Job, "logs", 1, []int{2})
	jobtest.Must(t, err)
	p.Expect("select item_id, count(*) from logged_attempts group by all", "PHY-Ice / Q1 3")
}
