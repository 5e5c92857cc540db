package reports_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tracebook/features/attempts"
	"tracebook/internal/config"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
	"tracebook/pipeline"
	"tracebook/reports/marts"
	"tracebook/sql"
)

// largeProject has had a first night, and counts as large until the test ends.
func largeProject(t *testing.T) *project {
	large, sliced, full := attempts.LargeLog, marts.MostSlicedRows, marts.FullRowGroup
	t.Cleanup(func() { attempts.LargeLog, marts.MostSlicedRows, marts.FullRowGroup = large, sliced, full })
	attempts.LargeLog, marts.MostSlicedRows, marts.FullRowGroup = 1000, 2500, 0
	var log termLog
	for student := range 60 {
		for i, concept := range []string{"sums", "ratios", "angles"} {
			log.add(fmt.Sprint("m", student), concept, termDay(10*i+student%5), fmt.Sprintf("%020b", (student+i+1)*104729%1e6))
		}
	}
	p := newProject(t, map[string]string{
		"logs/term.csv":        termLogHeader + log.String(),
		"students/roster.csv":  "student_id,class_id\nm1,7a\nm2,7a\nm3,7b\n",
		"concepts/all.csv":     "concept_id,parent_id\nnumber,\nsums,number\nratios,number\n",
		"assessments/test.csv": "assessment_id,item_id,concept_id,class_id\nfinal,f1,sums,7a\nfinal,f2,ratios,7a\n",
		"script/quiz.csv": "question_id,kind,text,max_score,concept_id\nice,question,Why does ice float?,2,sums\n" +
			"ice,ideal,Ice is less dense than water.,,\n",
		"answers/quiz.csv": "answer_id,question_id,student_id,text\na1,ice,m1,Ice is less dense.\na2,ice,m2,Cold rises.\n",
	})
	p.settings.Tracing.MaxEpochs = 1
	p.run(pipeline.Options{})
	return p
}

func (p *project) copy() *project {
	twin := &project{p.t, filepath.Join(p.t.TempDir(), "twin"), p.settings}
	jobtest.Must(p.t, exec.Command("cp", "-a", p.root, twin.root).Run())
	return twin
}

// forgetWhatWasDerived leaves the facts and the models.
func (p *project) forgetWhatWasDerived() {
	db, err := store.Open(p.t.Context(), filepath.Join(p.root, config.StoreFile), 1)
	jobtest.Must(p.t, err)
	defer db.Close()
	jobtest.Must(p.t, db.Exec(p.t.Context(), "delete from built_from where product = 'attempts'; truncate scored_students"))
	jobtest.Must(p.t, os.Remove(filepath.Join(p.root, config.CurrentLink, config.BasisFile)))
}

// notes are those of a night.
type notes struct {
	jobtest.Silent
	text *string
}

func (n notes) Note(format string, args ...any) { *n.text += fmt.Sprintf(format+"\n", args...) }

func (p *project) notesOf(options pipeline.Options) (text string) {
	p.settings.Threads = 1 // so that notes come one at a time
	_, err := pipeline.Run(p.t.Context(), p.root, p.settings, pipeline.Nightly(options), notes{text: &text})
	jobtest.Must(p.t, err)
	return text
}

// expectSameTables allows for rounding, which depends on whom a student is scored with.
func expectSameTables(t rapid.TB, got, want *project) {
	gotDB, wantDB := got.open(""), want.open("")
	defer gotDB.Close()
	defer wantDB.Close()
	sameFigures := func(a, b string) bool {
		return slices.EqualFunc(strings.Fields(a), strings.Fields(b), func(a, b string) bool {
			x, notX := strconv.ParseFloat(a, 64)
			y, notY := strconv.ParseFloat(b, 64)
			return a == b || notX == nil && notY == nil && math.Abs(x-y) < 1e-4
		})
	}
	for _, mart := range sql.Marts() {
		if mart.Is(sql.Ledger) || slices.Contains([]string{"grade_history", "model_decisions"}, mart.Name) { // by the clock
			continue
		}
		file := store.Literal(store.WithoutGlob(got.root) + "/published/current/parquet/" + mart.Name + ".parquet")
		wanted := district{got.t, wantDB}.rows("from published." + mart.Name + " order by all")
		for _, source := range []string{"published." + mart.Name, "read_parquet(" + file + ")"} {
			rows := district{got.t, gotDB}.rows("from " + source + " order by all")
			for i := range max(len(rows), len(wanted)) {
				if i >= min(len(rows), len(wanted)) || !sameFigures(rows[i], wanted[i]) {
					t.Fatalf("%s, from row %d:\n got %.200q\nwant %.200q", source, i, fmt.Sprint(rows[i:]), fmt.Sprint(wanted[i:]))
				}
			}
		}
	}
}

// arrivals are the files that may come in a night, for a student.
var arrivals = []func(student string, night int) (name, content string){
	work("ratios", 24), work("ratios", 3), work("sums", 70), work("fractions", 24),
	func(s string, n int) (string, string) { // sent again each night, with the other mark
		return "logs/marks.csv", fmt.Sprintf("student_id,item_id,concept_id,correct,answered_at\n%[1]s,f1,sums,%[2]d,"+
			"2026-01-20 08:00:01\n%[1]s,f2,ratios,1,2026-01-20 08:00:02\n", s, n%2)
	},
	func(s string, n int) (string, string) {
		return fmt.Sprint("logs/club", n, ".csv"), "student_id,class_id,concept_id,correct\n" + s + ",7a,sums,1\n"
	},
	func(s string, _ int) (string, string) {
		return "students/roster.csv", "student_id,class_id\nm1,7b\n" + s + ",7a\n"
	},
	func(s string, n int) (string, string) {
		return fmt.Sprint("answers/", n, ".csv"), fmt.Sprintf("answer_id,question_id,student_id,text\nb%d,ice,%s,It is light.\n", n, s)
	},
	func(_ string, n int) (string, string) {
		return "ratings/quiz.csv", fmt.Sprintf("answer_id,score\na1,%d\n", n%3)
	},
	func(s string, _ int) (string, string) {
		return "concepts/all.csv", "concept_id,concept_name\nsums,Sums " + s + "\n"
	},
	func(s string, _ int) (string, string) {
		return "items/bank.csv", "item_id,concept_id\nnew-" + s + ",angles\n"
	},
}

func work(concept string, day int) func(string, int) (string, string) {
	return func(student string, night int) (string, string) {
		var log termLog
		log.add(student, concept, termDay(day).Add(time.Duration(6+night)*10*time.Minute), "1011")
		return fmt.Sprint("logs/", concept, day, "-", night, ".csv"), termLogHeader + log.String()
	}
}

func TestAnyNightsPublishWhatARunFromNothingWould(t *testing.T) {
	first := largeProject(t)
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		jobtest.Must(t, flag.Set("rapid.seed", "1"))
		jobtest.Must(t, flag.Set("rapid.checks", "1"))
	}
	rapid.Check(t, func(r *rapid.T) {
		p := first.copy()
		for night, some := range slices.Collect(slices.Chunk(rapid.Permutation(arrivals).Draw(r, "arrivals"), 2)) {
			for _, arrive := range some {
				p.write(arrive(rapid.SampledFrom([]string{"a", "m2", "m25x", "m40", "z"}).Draw(r, "student"), night))
			}
			twin := p.copy()
			twin.forgetWhatWasDerived()
			twin.run(pipeline.Options{NoTrain: true})
			if notes := p.notesOf(pipeline.Options{NoTrain: true}); strings.Contains(notes, "could not be updated") ||
				!strings.Contains(notes, "updating the previous publication") {
				r.Fatal(notes)
			}
			expectSameTables(r, p, twin)
		}
	})
}

func TestALargeLogIsTrainedOnAgainOnlyOnceItHasMoved(t *testing.T) {
	p := largeProject(t)
	p.write(work("ratios", 24)("a", 0))
	if notes := p.notesOf(pipeline.Options{}); strings.Count(notes, "little of the log has changed") != 2 {
		t.Errorf("after four attempts, the notes are\n%s", notes)
	}
	// The newcomer sorts first, and was added last.
	p.expect(t, "select student_id from predictions order by rowid desc limit 1", "a")

	p.write("items/bank.csv", "item_id,concept_id\nice,writing\n")
	p.write("ratings/quiz.csv", "answer_id,score\na1,2\n")
	p.run(pipeline.Options{})
	p.expect(t, "select count(*) from concept_parameters where concept_id = 'writing'", "1")

	var log termLog
	for student := range 15 {
		log.add(fmt.Sprint("m", student), "sums", termDay(40), strings.Repeat("01", 8))
	}
	p.write("logs/more.csv", termLogHeader+log.String())
	if notes := p.notesOf(pipeline.Options{}); !strings.Contains(notes, "continuing from model 1") {
		t.Errorf("after 240 attempts, the notes are\n%s", notes)
	}
	p.expect(t, "select student_id from predictions order by rowid limit 1", "a")
}

func TestADamagedPublicationIsNotCarriedOn(t *testing.T) {
	p := largeProject(t)
	const totals = "select count(*), round(sum(p_correct + expected_credit), 3) from "
	want, parquet := p.rows(t, totals+"predictions"), "parquet/predictions.parquet"
	for _, name := range []string{config.SnapshotFile, parquet, config.BasisFile} {
		file := filepath.Join(p.root, config.CurrentLink, name)
		content, err := os.ReadFile(file)
		jobtest.Must(t, err)
		if clear(content[len(content)/2:][:512]); name == config.BasisFile {
			content = content[:100]
		}
		content[len(content)/2] = 0xff
		jobtest.Must(t, errors.Join(os.Chmod(file, 0o600), os.WriteFile(file, content, 0o600)))
		if notes := p.notesOf(pipeline.Options{}); strings.Contains(notes, "updating the previous") {
			t.Errorf("a damaged %s was updated", name)
		}
		p.expect(t, totals+"predictions", want...)
		p.expect(t, totals+store.Literal(store.WithoutGlob(p.root)+"/published/current/"+parquet), want...)
	}
}

func TestWhatIsNoLongerPublishedLeavesNoBytesBehind(t *testing.T) {
	p := largeProject(t)
	own := filepath.Join(p.root, config.SQLDir)
	jobtest.Must(t, errors.Join(os.Mkdir(own, 0o700),
		os.WriteFile(filepath.Join(own, "notes.sql"), []byte("select 'CONFIDENTIAL' as note"), 0o600)))
	p.write("students/roster.csv", "student_id,class_id,student_name\nm1,7a,XERXES\nm2,7a,\nm3,7b,\n")
	p.run(pipeline.Options{})
	for _, step := range []struct {
		text   string
		remove func()
	}{
		{"XERXES", func() { p.write("students/roster.csv", "student_id,class_id\nm1,7a\nm2,7a\nm3,7b\n") }},
		{"CONFIDENTIAL", func() { jobtest.Must(t, os.RemoveAll(own)) }},
	} {
		isInFile := func() bool {
			content, err := os.ReadFile(filepath.Join(p.root, config.CurrentLink, config.SnapshotFile))
			jobtest.Must(t, err)
			return strings.Contains(string(content), step.text)
		}
		wasInFile := isInFile()
		step.remove()
		if p.run(pipeline.Options{}); !wasInFile || isInFile() {
			t.Errorf("%s is in the file: %t before, and %t after", step.text, wasInFile, isInFile())
		}
	}
}

func TestTheBasisNamesEveryTableThatAStudentsRowsAreMadeFrom(t *testing.T) {
	d := runDistrict(t, oddButLegal)
	definitions := map[string]string{}
	for _, row := range d.rows(`select view_name, sql from duckdb_views() where not internal
		union all select function_name, macro_definition from duckdb_functions() where not internal
		union all select table_name, '' from duckdb_tables() where database_name = current_database()`) {
		name, definition, _ := strings.Cut(row, " ")
		definitions[name] = definition
	}
	named := regexp.MustCompile(`\w+`).FindAllString(sql.Text("reports/basis"), -1)
	source := regexp.MustCompile(`(?i)(?:from|join) (\w+)\b[^.]|'(\w+)'[,)]|(\w+)\(|snapshot\.(\w+)`)
	isSeen := map[string]bool{"sliced_students": true}
	var follow func(reader, text string)
	follow = func(reader, text string) {
		for _, match := range source.FindAllStringSubmatch(regexp.MustCompile(`--.*`).ReplaceAllString(text, ""), -1) {
			name := match[1] + match[2] + match[3]
			definition, isDefined := definitions[name]
			switch {
			case match[4] != "" && !isSeen[match[0]]:
				isSeen[match[0]] = true
				follow(match[4], sql.Text("marts/"+match[4]))
			case !isDefined || isSeen[name] || slices.Contains(named, name):
			case definition == "":
				t.Errorf("%s reads %s, which sql/reports/basis.sql does not name", reader, name)
			default:
				isSeen[name] = true
				follow(name, definition)
			}
		}
	}
	for _, mart := range sql.Marts(sql.ByStudent) {
		follow(mart.Name, sql.Text(mart.Query))
	}
}
