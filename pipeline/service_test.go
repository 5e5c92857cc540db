package pipeline

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tracebook/ingest/schema"
	"tracebook/internal/config"
	"tracebook/internal/demo"
	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/pretrained"
	"tracebook/internal/query"
	"tracebook/internal/store"
	"tracebook/models/grading"
	"tracebook/models/tracing/mastery"
	"tracebook/pipeline/modelfile"
	"tracebook/sql"
)

// exported is the file of 'tracebook models export'.
func (p *project) exported(withAnswers bool) *bytes.Buffer {
	var file bytes.Buffer
	p.alter(func(db *store.DB) error {
		j := &job.Job{Root: p.root, Settings: p.settings, DB: db, Progress: jobtest.Silent{}}
		models, err := modelfile.Export(p.Context(), j, 0, withAnswers)
		return cmp.Or(err, modelfile.Write(&file, models))
	})
	return &file
}

// publishedRows runs a query over the publication, after any statements that prepare for it.
func publishedRows[T any](p *project, statement string, before ...string) []T {
	p.Helper()
	db, err := store.Open(p.Context(), "", 0)
	jobtest.Must(p, err)
	defer db.Close()
	snapshot := filepath.Join(p.root, config.CurrentLink, config.SnapshotFile)
	jobtest.Must(p, query.Confine(p.Context(), db, snapshot, p.TempDir()))
	for _, statements := range before {
		jobtest.Must(p, db.Exec(p.Context(), statements))
	}
	rows, err := store.Select[T](p.Context(), db, statement)
	jobtest.Must(p, err)
	return rows
}

// untidyWork is a student's attempts with all that the filter treats specially: part marks, several concepts or none,
// no item, retries, tests sat at one time, midnights and long gaps. Fresh ids end in a suffix.
func untidyWork(random *rand.Rand, attempts int, at time.Time, suffix string) (work []mastery.Attempt) {
	ability := random.NormFloat64()
	for n := range attempts {
		concept, item := fmt.Sprint("c", random.IntN(4)), random.IntN(6)
		a := mastery.Attempt{Item: fmt.Sprint(concept, "-", item), Concepts: []string{concept}}
		switch kind := random.IntN(12); {
		case kind == 0:
			a.Item, a.Concepts = fmt.Sprint("both-", item), []string{"c3", "c1"}
		case kind == 1:
			a.Item, a.Concepts = fmt.Sprint("untagged-", item), nil
		case kind == 2:
			a.Item, a.Concepts = []string{"listed", "assessed"}[item%2], nil
		case kind == 3:
			a.Item, a.Concepts = "", []string{"c4", concept}[:1+item%2]
		case kind == 4:
			a.Item, a.Concepts = fmt.Sprint("other-", item, suffix), []string{"other" + suffix}
		case kind <= 6 && n >= 5:
			a = work[n-1-random.IntN(5)]
		}
		if a.Credit = 1 / (1 + math.Exp(-ability-float64(n)/30)); item == 0 {
			a.Credit = math.Round(4*a.Credit*math.Sqrt(random.Float64())) / 4
		} else {
			a.Credit = math.Floor(a.Credit + random.Float64())
		}
		gaps := []time.Duration{0, time.Minute, time.Minute, time.Minute, time.Minute, 5 * time.Hour, 9 * 24 * time.Hour}
		if !at.IsZero() {
			at = at.Add(gaps[random.IntN(len(gaps))])
		}
		a.At = at
		work = append(work, a)
	}
	return work
}

// untidyClass runs a night that trains and one that does not, and returns each student's work.
func untidyClass(p *project, start time.Time) map[string][]mastery.Attempt {
	p.write("items/items.csv", "item_id,concept_id\nlisted,c0\nlisted,c2\nunset,c1\nunset,unmet\n")
	p.write("assessments/test.csv", "assessment_id,item_id,concept_id\ntest,assessed,c2\n")
	p.write("script/script.csv", "question_id,kind,text,concept_id,max_score\nc0-1,ideal,The sea is warm.,c2,4\n")
	random, class := rand.New(rand.NewPCG(1, 1)), map[string][]mastery.Attempt{}
	written := "answer_id,question_id,student_id,answered_at,text\n"
	marks := "answer_id,rater_id,score\n"
	for night, suffix := range []string{"", "-new"} {
		log := "student_id,position,item_id,concept_id,score,max_score,answered_at\n"
		for n := range 20 {
			id := fmt.Sprint("s", n, suffix)
			work := untidyWork(random, 2+3*n, start, suffix)
			for position, a := range work {
				log += fmt.Sprintf("%s,%d,%s,%s,%g,4,%s\n", id, position+1, a.Item,
					strings.Join(a.Concepts, schema.ConceptSeparator), 4*a.Credit,
					strings.TrimPrefix(a.At.Format(time.RFC3339), "0001-01-01T00:00:00Z"))
			}
			if at := work[len(work)-1].At.Add(time.Hour); !start.IsZero() && n%2 == 0 {
				work = append(work, mastery.Attempt{Item: "c0-1", Credit: float64(n%5) / 4, At: at, IsWritten: true})
				written += fmt.Sprintf("%s,c0-1,%[1]s,%s,It is warm.\n", id, at.Format(time.RFC3339))
				marks += fmt.Sprintf("%s,t,%d\n", id, n%5)
			}
			class[id] = work
		}
		p.write("answers/a.csv", written).write("ratings/a.csv", marks)
		p.write(fmt.Sprintf("logs/%d.csv", night), log).run(Options{NoTrain: night > 0})
	}
	return class
}

func TestAServiceGivesTheNightlyMastery(t *testing.T) {
	for name, start := range map[string]time.Time{"dated": time.Date(2026, 2, 20, 6, 0, 1, 0, time.UTC), "undated": {}} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			p.settings.Tracing.Model, p.settings.Timezone, p.settings.Mastery.MasteredFrom = "bkt", "America/Denver", 0.7
			class := untidyClass(p, start)
			tracker, err := mastery.Load(p.exported(false))
			jobtest.Must(t, err)
			var asOf time.Time
			if !start.IsZero() {
				day := published[string](p, "select max(as_of)::text from mastery")
				asOf, err = time.ParseInLocation(time.DateOnly, day, tracker.Zone())
				jobtest.Must(t, err)
			}
			students := replay(p, tracker, class)
			holdToMastery(p, students, asOf)
			students["nobody"] = tracker.NewStudent()
			holdToPredict(p, students, asOf)
		})
	}
}

// replay follows all the students at once, and holds their changes to mastery_history.
func replay(p *project, tracker *mastery.Tracker, class map[string][]mastery.Attempt) map[string]*mastery.Student {
	type row struct {
		StudentID string
		mastery.Change
	}
	history := map[string][]mastery.Change{}
	for _, r := range publishedRows[row](p, `select student_id, concept_id as concept, opportunity,
		mastery_before as before, mastery as after
		from mastery_history order by student_id, attempt_number nulls last, concept_id`) {
		history[r.StudentID] = append(history[r.StudentID], r.Change)
	}
	students := map[string]*mastery.Student{}
	var group sync.WaitGroup
	for id, work := range class {
		student := tracker.NewStudent()
		students[id] = student
		group.Go(func() {
			var all []mastery.Change
			for _, a := range work {
				changes, err := student.Update(a)
				if all = append(all, changes...); err != nil {
					p.Error(err)
				}
				student.Masteries(a.At) // a look must change nothing
			}
			if !slices.Equal(all, history[id]) {
				p.Errorf("the history of %s\n got %v\nwant %v", id, all, history[id])
			}
		})
	}
	group.Wait()
	return students
}

func holdToMastery(p *project, students map[string]*mastery.Student, asOf time.Time) {
	type row struct {
		StudentID string
		mastery.Standing
	}
	rows := publishedRows[row](p, `select student_id, concept_id as concept, mastery, mastery_low as low,
		mastery_high as high, faded_by, attempts + marked_answers as attempts, level from mastery`)
	standings, levels, mostFaded := 0, map[string]bool{}, 0.0
	for _, student := range students {
		standings += len(student.Masteries(asOf))
	}
	for _, want := range rows {
		got, _ := students[want.StudentID].Mastery(want.Concept, asOf)
		gap := max(math.Abs(got.Mastery-want.Mastery), math.Abs(got.Low-want.Low), math.Abs(got.High-want.High),
			math.Abs(got.FadedBy-want.FadedBy))
		if !(gap < 1e-12) || got.Level != want.Level || got.Attempts != want.Attempts {
			p.Errorf("\n got %+v\nwant %+v", got, want)
		}
		levels[want.Level], mostFaded = true, max(mostFaded, want.FadedBy)
	}
	if standings != len(rows) || len(levels) != 4 || (mostFaded > 0.001) == asOf.IsZero() {
		p.Errorf("%d standings for %d rows, with levels %v and fading up to %g", standings, len(rows), levels, mostFaded)
	}
}

func holdToPredict(p *project, students map[string]*mastery.Student, asOf time.Time) {
	const pairs = `insert into pairs
		select row_number() over (), student_id, item_id, concept_id
		from (select student_id from tracebook.student_abilities union select 'nobody'),
			(select item_id from tracebook.item_parameters union values ('other-1-new'), ('c1'), (null)),
			(values (null), ('c1'), ('other-new'), ('unmet')) as given (concept_id)`
	rows := publishedRows[struct {
		StudentID, ItemID, Given, Basis string
		PCorrect                        float64
	}](p, `select student_id, coalesce(item_id, '') as item_id, coalesce(given, '') as given, basis, p_correct
		from (`+sql.Text("commands/predict:chances")+`)
		positional join (select concept_id as given from pairs order by place)`,
		sql.Text("commands/predict:begin"), sql.Text("macros/chances"), pairs)
	bases := map[string]bool{}
	for _, want := range rows {
		got := students[want.StudentID].Predict(want.ItemID, want.Given, asOf)
		if bases[want.Basis] = true; !(math.Abs(got-want.PCorrect) < 1e-6) { // the command rounds to six places
			p.Fatalf("got %g, want %+v", got, want)
		}
	}
	if len(bases) != 4 {
		p.Errorf("the pairs rest only on %v", bases)
	}
}

const answerHeader = "answer_id,question_id,student_id,text\n"

// writingClass is the demo's written course, with answers and questions that earn each kind of flag.
func writingClass(t *testing.T, isRated bool, languageModel string) *project {
	p := newProject(t)
	p.settings.Grading.LanguageModel = languageModel
	nights, err := demo.Nights(time.Now())
	jobtest.Must(t, err)
	for path, content := range nights[0].Files {
		if folder := filepath.Base(filepath.Dir(path)); slices.Contains([]string{"answers", "script", "corpus"}, folder) ||
			folder == "ratings" && isRated {
			p.write(strings.TrimPrefix(path, "data/"), content)
		}
	}
	p.write("script/more.csv", "question_id,kind,text,max_score\nunscaled,ideal,Metals conduct heat well.,\n"+
		"unanswered,question,Why does ice float?,2\nunanswered,ideal,Ice is less dense than water.,\n")
	p.write("answers/odd.csv", answerHeader+"secret-1,Q1,secret,\nsecret-2,Q1,secret-b,circuit current loop bulb series\n"+
		"secret-3,Q1,secret-c,loop loop loop loop loop loop loop loop\nsecret-4,Q1,secret-d,essay.pdf\n"+
		"secret-5,Q1,secret-e,zzyzx qwop\nsecret-6,lost,secret,Because of gravity.\n"+
		"secret-7,unscaled,secret,Metals do not conduct heat.\nsecret-8,unscaled,secret-b,Heat moves through metal.\n")
	if isRated {
		p.write("ratings/odd.csv", "answer_id,rater_id,score\nsecret-8,t,3\n")
	}
	return p.run(Options{})
}

type publishedGrade struct {
	QuestionID, Text, Flags, NextHint, Aspects                            string
	Score, MaxScore, Confidence, Completeness, Compatibility, Good, Wrong float64
	NeedsReview                                                           bool
}

func gradesWhere(p *project, condition string) []publishedGrade {
	return publishedRows[publishedGrade](p, `select question_id, coalesce(text, '') as text, coalesce(flags, '') as flags,
			coalesce(next_hint, '') as next_hint, coalesce(aspects, '') as aspects,
			coalesce(predicted_score, -9) as score, max_score, coalesce(confidence, -9) as confidence,
			coalesce(completeness, -9) as completeness, coalesce(compatibility, -9) as compatibility,
			coalesce(goodness, -9) as good, coalesce(badness, -9) as wrong, needs_review
		from grades
		left join (
			select answer_id, string_agg(concat_ws(' ', aspect_id, is_matched, is_covered, is_contradicted), ', '
				order by aspect_id) as aspects
			from grade_aspects group by all
		) using (answer_id)
		where resembles_answer_id is null and `+condition)
}

// gradeAgain grades the answers all at once, and gives the grades in the same form.
func gradeAgain(t *testing.T, scorer *grading.Scorer, answers []publishedGrade) []publishedGrade {
	orNull := func(figure float64) float64 {
		if math.IsNaN(figure) {
			return -9
		}
		return figure
	}
	grades := make([]publishedGrade, len(answers))
	var group sync.WaitGroup
	for i, a := range answers {
		group.Go(func() {
			r, err := scorer.Grade(t.Context(), a.QuestionID, a.Text)
			if err != nil {
				t.Error(err)
			}
			var aspects []string
			for _, it := range r.Aspects {
				aspects = append(aspects, fmt.Sprint(it.ID+" ", it.IsMatched, it.IsCovered, it.IsContradicted))
			}
			slices.Sort(aspects)
			grades[i] = publishedGrade{
				a.QuestionID, a.Text, strings.Join(r.Flags, ","), r.NextHint, strings.Join(aspects, ", "),
				orNull(r.Score), r.MaxScore, orNull(r.Confidence), orNull(r.Completeness), orNull(r.Compatibility),
				orNull(r.Goodness), orNull(r.Badness), r.NeedsReview,
			}
		})
	}
	group.Wait()
	return grades
}

func TestAServiceGivesTheNightlyGrades(t *testing.T) {
	for _, languageModel := range []string{pretrained.None, pretrained.Auto} {
		for _, isRated := range []bool{false, true} {
			t.Run(fmt.Sprint("language model ", languageModel, ", rated ", isRated), func(t *testing.T) {
				folder := languageModelFolder(t, languageModel)
				p := writingClass(t, isRated, languageModel)
				file := p.exported(true)
				_, err := grading.Load(t.Context(), bytes.NewReader(file.Bytes()), nil)
				if (folder != nil) != errors.Is(err, grading.ErrNoLanguageModel) {
					t.Errorf("with no folder: %v", err)
				}
				scorer, err := grading.Load(t.Context(), file, folder)
				jobtest.Must(t, err)
				holdToGrades(t, p, scorer, isRated)
			})
		}
	}
}

func languageModelFolder(t *testing.T, setting string) grading.Folder {
	if setting == pretrained.None {
		return nil
	}
	path, _ := pretrained.CacheFolder()
	folder, err := os.OpenRoot(path)
	if err != nil {
		t.Skip("the language model is not fetched")
	}
	t.Cleanup(func() { folder.Close() })
	return folder
}

func holdToGrades(t *testing.T, p *project, scorer *grading.Scorer, isRated bool) {
	known, flags := gradesWhere(p, "human_score is null"), ""
	for i, got := range gradeAgain(t, scorer, known) {
		if flags += got.Flags; got != known[i] {
			t.Errorf("\n got %+v\nwant %+v", got, known[i])
		}
	}
	for _, flag := range strings.Fields("blank keyword_list padding attachment unknown_question negation_differs") {
		if !strings.Contains(flags, flag) {
			t.Errorf("no answer is flagged %s", flag)
		}
	}

	// These come after the export. The night fits again with them as peers, which moves only what ratings taught.
	p.write("answers/later.csv", answerHeader+"new-1,Q1,x,There is just one path so the currant cannot flow to any bulb.\n"+
		"new-2,Q2,x,It stays the same since nothing is used up.\nnew-3,Q3,x,The particles move faster and spread out.\n"+
		"new-4,unanswered,x,Frozen water has a lower density.\nnew-5,unheard of,x,Who knows?\n").run(Options{NoTrain: true})
	later := gradesWhere(p, "answer_id like 'new-%'")
	for i, got := range gradeAgain(t, scorer, later) {
		want := later[i]
		gap := max(math.Abs(got.Score-want.Score)/want.MaxScore, math.Abs(got.Confidence-want.Confidence))
		if isRated && gap < 0.02 {
			got.Score, got.Confidence = want.Score, want.Confidence
		}
		if got != want || len(later) != 5 {
			t.Errorf("\n got %+v\nwant %+v", got, want)
		}
	}
}

func TestAFileHoldsAnswersOnlyWhenAskedAndNeverTheirIDs(t *testing.T) {
	p := writingClass(t, true, pretrained.None)
	for _, withAnswers := range []bool{false, true} {
		file := p.exported(withAnswers)
		for text, isThere := range map[string]bool{
			"secret": false, "Heat moves through metal": withAnswers, "Metals conduct heat well": withAnswers,
		} {
			if bytes.Contains(file.Bytes(), []byte(text)) != isThere {
				t.Errorf("with answers %t, %q should be there: %t", withAnswers, text, isThere)
			}
		}
		if _, err := grading.Load(t.Context(), file, nil); (err == nil) != withAnswers {
			t.Errorf("with answers %t: %v", withAnswers, err)
		}
	}
}
