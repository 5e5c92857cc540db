package pipeline

import (
	"slices"
	"strings"
	"testing"

	"tracebook/train/evaluate"
)

func evaluated(t *testing.T, rows string, experiment evaluate.Tracing) *project {
	p := newProject(t).write("logs/a.csv", logHeader+rows)
	p.settings.Tracing.Model, p.settings.Tracing.MaxEpochs = "ckt-plus", 2
	return p.carryOut(Evaluation(experiment.Run))
}

func TestEvaluationTestsEveryStudentOnce(t *testing.T) {
	p := evaluated(t, practice("s", 60, 20, 1)+practice("once", 5, 1, 2),
		evaluate.Tracing{Models: []string{"ckt-plus", "ckt"}, Folds: 3, Rounds: 3})
	p.expect("select students from evaluations", "60")
	p.expect("select list(value::integer) from tracing_evaluation where metric = 'attempts'", "[1140, 1140]")
	p.expect("select count(*) from tracing_evaluation where low < value and value < high and metric <> 'calibration_error'",
		"9")
	p.expect(`select abs(sum(if(model = 'ckt' or metric <> 'auc', -value, value))) < 1e-12 from tracing_evaluation where metric like 'auc%'`, "true")
	p.expect("select count(*) from evaluation_mastery where model = 'ckt' and mastery between 0 and 1", "20")
	p.expect(`select count(*) from concept_relevance a join concept_relevance b
		on (a.concept_id, a.related_concept_id, a.relevance) = (b.related_concept_id, b.concept_id, b.relevance)`, "20")
}

// Whatever the other tested students answer, the models come out the same, and so does the ease
// that one of them is shown.
func TestTestedStudentsReachNeitherTrainingNorEase(t *testing.T) {
	rows := practice("s", 40, 15, 1)
	experiment := evaluate.Tracing{Models: []string{"ckt-plus", "ckt"}, Folds: 2, Rounds: 1}
	p := evaluated(t, rows, experiment)
	experiment.Student = published[string](p, "select student_id from evaluation_mastery")
	tested := published[[]string](p, `select list(student_id) from (
		from (select distinct student_id from predictions)
		qualify row_number() over (order by md5_number_lower(student_id) // 10 % 1000000 // 5) % 2 = 1)`)

	learned := func(p *project) string {
		return published[string](p,
			"select (select list(mastery)::text from evaluation_mastery) || list(relevance)::text from concept_relevance")
	}
	learnedAfterFlipping := func(areTested bool) string {
		var flipped strings.Builder
		for row := range strings.Lines(rows) {
			if student, _, _ := strings.Cut(row, ","); student != experiment.Student &&
				slices.Contains(tested, student) == areTested {
				row = strings.NewReplacer("true", "false", "false", "true").Replace(row)
			}
			flipped.WriteString(row)
		}
		return learned(evaluated(t, flipped.String(), experiment))
	}
	if learnedAfterFlipping(true) != learned(p) {
		t.Error("the tested students' answers changed what was learned")
	}
	if learnedAfterFlipping(false) == learned(p) {
		t.Error("the other students' answers changed nothing")
	}
}

func TestUndefinedFiguresHaveAReason(t *testing.T) {
	rows := strings.ReplaceAll(practice("s", 10, 4, 1), "false", "true")
	p := evaluated(t, rows, evaluate.Tracing{Models: []string{"ckt", "ckt-ipk"}, Folds: 10, Rounds: 1})
	p.expect("select list(distinct reason) from tracing_evaluation where metric like 'auc%' and value is null",
		"[every answer in this split is right]")
	p.expect("select count(*) from tracing_evaluation where metric = 'log_loss' and value > 0 and low is null and "+
		"reason like 'too few%'", "2")
}
