package platform_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"tracebook/ingest"
	"tracebook/ingest/ingesttest"
	"tracebook/internal/job/jobtest"
)

const totals = "select count(*), count(distinct item_id), count(distinct student_id) from logged_attempts"

func TestGradebookLayouts(t *testing.T) {
	p := ingesttest.New(t)
	layouts := map[string]string{
		"in the heading": "Student ID,Name,Q1 (4 pts),Q2 /2,Total /6,%\n" +
			"a,Ann,3,2,5,83\nb,Bo,absent,1,1,17\n,Class average,3,1.5,,\n",
		"in brackets":    "Name;Q1 [4];Q2 (2);Grade;Comments\na;3;2;B;good\nb;EX;1,0;E;\n",
		"in a row":       "Unit 1,,\nPupil,Q1,Q2\nPoints Possible,4,2\na,3,2\nb,,1\nMean,3,1.5\nMax,3,2\nMin,3,1\n",
		"above":          "Name,Unit 1\nOut of,4,2\nStudent,Q1,Q2\na,3,2\nb,-,1\n",
		"called Max":     "Student,Q1,Q2\nMax,4,2\na,3,2\nb,-,1\n",
		"in the cell":    "Email,Q1,Q2,Score\na,3.00 / 4,2/2,5/6\nb,excused,1 of 2,1/6\n",
		"percentages":    "Student,Q1,Q2\na,75%,100%\nb,,50%\n",
		"a blank corner": ",Q1,Q2\nOut of,4,2\na,3,2\nb,,1\n",
		"a subtotal":     "Student,Q1 /4,Q2 /2,Section A /6\na,3,2,5\nb,,1,1\n",
		"six of names": "Last name,First name,ID,Email,Gender,Group,Total /6,Q1 /4,Q2 /2\n" +
			"L,A,a,,f,1,5,3,2\nR,B,b,,m,1,1,,1\n",
	}
	student := regexp.MustCompile(`\b[ab]\b`) // each layout has its own
	for name, content := range layouts {
		p.Write("logs/"+name+".csv", student.ReplaceAllString(content, "$0 of "+name))
	}
	p.Run(0, 0)
	for name := range layouts {
		p.Expect("select student_id[1], question_of(item_id), credit from logged_attempts "+
			"where ends_with(student_id, ' of "+name+"') order by 1, 2", "a Q1 0.75", "a Q2 1.0", "b Q2 0.5")
	}
	p.Expect("select count(*) from logged_attempts", fmt.Sprint(3*len(layouts)))
}

func TestGradebookSaysWhatToAdd(t *testing.T) {
	p := ingesttest.New(t)
	p.Write("logs/quiz.csv", "Student,Q1,Q2,Merits\nann,1,2,9\nMax,3,1,4\nann,1,1,0\ncy,x,1,2\n").Run(1, 0).
		ExpectNote(`quiz.csv, line 1: nothing says what "Q1" is out of; add a row "Out of"`)
	p.Settings.Input.MaxScores = map[string]float64{"quiz": 4, "quiz / Q2": 2, "quiz / Merits": 0}
	p.Run(0, 2).ExpectNote("line 4: line 2 has this student too").ExpectNote(`line 5: "Q1" is "x"`).
		Expect(ingesttest.Attempts, "Max quiz / Q1 0.75", "Max quiz / Q2 0.5",
			"ann quiz / Q1 0.25", "ann quiz / Q2 1", "cy quiz / Q2 0.5")
}

// markSheet has 20 students and 5 questions out of 4.
func markSheet(seed uint64) string {
	random, sheet := rand.New(rand.NewPCG(seed, 1)), "Student,Q1 /4,Q2 /4,Q3 /4,Q4 /4,Q5 /4\n"
	for student := range 20 {
		sheet += fmt.Sprintf("s%d,%d", student, student%5)
		for range 4 {
			sheet += fmt.Sprint(",", random.IntN(5))
		}
		sheet += "\n"
	}
	return sheet
}

func TestGradebookCorrectsAndNeverDoubles(t *testing.T) {
	const first = "select credit from logged_attempts where student_id = 's0' and item_id like '%Q1'"
	sheet := markSheet(1)
	p := ingesttest.New(t).Write("logs/forces.csv", sheet).Run(0, 0)
	edit := func(path, old, changed string) *ingesttest.Project {
		sheet = strings.ReplaceAll(sheet, old, changed)
		return p.Write("logs/"+path, sheet).Run(0, 0)
	}
	edit("forces.csv", "s0,0", "s0,4").Expect(totals, "100 5 20").Expect(first, "1.0")
	edit("forces.csv", "s0,4", "s0,absent").Expect(totals, "99 5 20")
	edit("forces (1).csv", "s0,absent", "s0,1").Expect(totals, "100 5 20").Expect(first, "0.25")
	edit("forces.csv", "Q2 /4,Q3", "Mass /4,Weight").Expect(totals, "100 5 20")
	edit("forces.csv", "\ns1", "\npupil1").Expect(totals, "100 5 20")
	edit("forces.csv", "Q5 /4\n", "Q5 /4\nDate,2026-03-02,2026-03-02,2026-03-02,2026-03-02,2026-03-02\n").
		Expect("select count(*), count(answered_at) from logged_attempts", "100 100")
	edit("unit test.csv", "s0,1", "s0,2").Expect(totals, "100 5 20").Expect(first, "0.5")
	edit("unit test.csv", "s0,2", "s0,3").Expect(totals, "100 5 20").Expect(first, "0.75")
}

func TestGradebooksOfOtherQuizzes(t *testing.T) {
	ingesttest.New(t).Write("logs/log.csv", "student_id,item_id,correct,answered_at\ns0,i,1,2026-03-02 10:00:00\n").
		Write("logs/quiz1.csv", markSheet(1)).Run(0, 0).
		Write("logs/quiz2.csv", markSheet(1)).Write("logs/waves.csv", markSheet(2)).Run(0, 0).Expect(totals, "301 16 20").
		Write("logs/waves.csv", markSheet(3)).Run(1, 0).ExpectNote("give the file a name of its own").
		Write("logs/waves.csv", markSheet(2)).Write("logs/light.csv", markSheet(3)).Run(0, 0).Expect(totals, "401 21 20")
}

func TestNameSaysThatAGradebookIsRemarked(t *testing.T) {
	ingesttest.New(t).Write("logs/forces.csv", markSheet(1)).Write("logs/forces test.csv", markSheet(2)).Run(0, 0).
		Write("logs/forces re-marked.csv", strings.ReplaceAll(markSheet(1), ",0", ",1")).Run(0, 0).Expect(totals, "200 10 20")
}

func TestRenamedGradebookKeepsItsMarksWhenTheFirstIsTakenBack(t *testing.T) {
	p := ingesttest.New(t).Write("logs/a.csv", markSheet(1)).Run(0, 0).
		Write("logs/b.csv", markSheet(1)+"late,1,1,1,1,1\n").Run(0, 0)
	_, err := ingest.TakeBack(t.Context(), p.Job, "logs", 1, []int{2})
	jobtest.Must(t, err)
	p.Expect(totals, "105 5 21")
}

func TestWorkbookHasAQuizOnEachSheet(t *testing.T) {
	book := excelize.NewFile()
	for name, rows := range map[string][][]any{
		"Sheet1": {{"Notes"}},
		"Forces": {{"Student", "Q1", "Q2"}, {"Standard", "mass", "weight"}, {"Out of", 2, 4}, {"a", 1, 4}},
		"Waves":  {{"Term 1"}, {}, {"Student", "Q1 /5"}, {"a", 1}},
	} {
		_, err := book.NewSheet(name)
		jobtest.Must(t, err)
		for i, row := range rows {
			jobtest.Must(t, book.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
		}
	}
	content, err := book.WriteToBuffer()
	jobtest.Must(t, err)
	ingesttest.New(t).Write("logs/7B.xlsx", content.String()).Run(0, 0).
		Expect("select item_id, concept_id, credit from logged_attempts order by 1",
			"7B / Forces / Q1 mass 0.5", "7B / Forces / Q2 weight 1.0", "7B / Waves / Q1 0.2")
}

func TestCanvasGradebook(t *testing.T) {
	const export = `Student,ID,SIS Login ID,Section,Lab (31),Survey (32),Labs Current Score,Current Score
,,,,Manual Posting,,,
    Points Possible,,,,8.00,0.00,(read only),(read only)
"Lee, Ann",7,ann,9A,6.00,0,75,75
"Roy, Bo",8,bo,9A,2.00,,25,25
"Student, Test",9,f3a1,9A,8.00,,,
`
	later := strings.NewReplacer("Lab (", "First lab (", "6.00", "8.00", "2.00", "EX").Replace(export)
	ingesttest.New(t).Write("logs/2026-03-02T0900_Grades-SCI.csv", export).Write("students/a.csv", export).Run(0, 0).
		Expect(ingesttest.Attempts, "7 Lab (31) 0.75", "8 Lab (31) 0.25").
		Expect("select student_id, class_id, student_name from roster order by 1", "7 9A Lee, Ann", "8 9A Roy, Bo").
		Expect("from roster_subgroups").
		Write("logs/2026-03-09T0900_Grades-SCI.csv", later).Run(0, 0).Expect(ingesttest.Attempts, "7 Lab (31) 1")
}

func TestMoodleGradebook(t *testing.T) {
	const export = `First name,Last name,ID number,Email address,Quiz: Ice (Real),Assignment: Lab (Real),` +
		`Assignment: Lab (Percentage),Assignment: Lab (Feedback),Course total (Real),Last downloaded from this course
Ann,Lee,,ann@example.org,8.00,5.00,50.00 %,Good,13.00,1772442000
Bo,Roy,,bo@example.org,4.00,-,-,,4.00,1772442000
`
	ingesttest.New(t).Write("logs/SCI Grades-20260302_0900-comma_separated.csv", export).Run(0, 0).
		Write("logs/SCI Grades-20260309_0900-comma_separated.csv", strings.Replace(export, "4.00", "6.00", 1)).Run(0, 0).
		Expect(ingesttest.Attempts, "ann@example.org SCI / Quiz: Ice 1", "ann@example.org SCI / Assignment: Lab 0.5",
			"bo@example.org SCI / Quiz: Ice 0.75")
}
