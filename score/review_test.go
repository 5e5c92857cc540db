package score

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/numeric/metrics"
	"tracebook/sql"
)

// mart is a published table as a subquery.
func mart(name string) string {
	query := sql.Text("marts/" + name)
	for _, read := range regexp.MustCompile(`snapshot\.(\w+)`).FindAllStringSubmatch(query, -1) {
		query = strings.ReplaceAll(query, read[0], mart(read[1]))
	}
	return "(" + query + ")"
}

// plantGrades stores grades out of 5 for one question, each rated twice by a student of its own.
func plantGrades(t *testing.T, j *job.Job, question string, predicted, first, second []float64) {
	for i := range predicted {
		jobtest.Must(t, j.DB.Exec(t.Context(), fmt.Sprintf(`
			insert into answers (answer_id, question_id, student_id, text) values ('%[1]s%[2]d', '%[1]s', '%[2]d', '');
			insert into ratings (answer_id, rater_id, score) values ('%[1]s%[2]d', 'b', %[5]v), ('%[1]s%[2]d', 'a', %[4]v);
			insert into standing_grades by name select '%[1]s%[2]d' answer_id, '%[1]s' question_id, '%[2]d' student_id,
				%[3]v::double predicted_score, (%[4]v + %[5]v) / 2 human_score,
					false needs_review, '' answer_hash, '' settings_hash`,
			question, i, predicted[i], first[i], second[i])))
	}
}

// kappa is one minus the mean squared difference of two graders' scores, over that of all pairings of them.
func kappa(a, b []float64) float64 {
	var observed, byChance float64
	for i := range a {
		observed += (a[i] - b[i]) * (a[i] - b[i])
		for j := range b {
			byChance += (a[i] - b[j]) * (a[i] - b[j]) / float64(len(b))
		}
	}
	return 1 - observed/byChance
}

func TestQuadraticKappaWorksOnTheScale(t *testing.T) {
	j := jobtest.New(t)
	for scores, want := range map[string]string{
		// Level 2 is unused. Squared differences average 5/4, and 60/16 over all pairings.
		"(0, 0), (1, 0), (3, 1), (3, 3)":           "0.666667",
		"(0, 0), (0.5, 0), (1.5, 0.5), (1.5, 1.5)": "0.666667",
		"(0.1, 0.1), (0.1, 0.1), (0.1, 0.1)":       "",
		"(null, null)":                             "",
	} {
		query := "select quadratic_kappa(a::double, b::double)::text from (values " + scores + ") as scores(a, b)"
		if got := jobtest.Select[string](t, j, query)[0]; got != want {
			t.Errorf("the kappa of %s is %q, want %q", scores, got, want)
		}
	}
}

func TestQuestionQuality(t *testing.T) {
	const n = 40
	j, random := jobtest.New(t), rand.New(rand.NewPCG(1, 1))
	var truth, other, human, near, loose, high, noise, flat [n]float64
	for i := range n {
		truth[i] = float64(i % 5)
		other[i] = truth[i] + float64(random.IntN(3)-1)/2
		human[i] = (truth[i] + other[i]) / 2
		near[i], loose[i], high[i], noise[i] = human[i]+random.NormFloat64()/10,
			human[i]+float64(i%2*2-1), human[i]+0.4, 4*random.Float64()
	}
	for question, predicted := range map[string][]float64{
		"near": near[:], "loose": loose[:], "high": high[:], "noise": noise[:], "few": near[:19],
	} {
		plantGrades(t, j, question, predicted, truth[:], other[:])
	}
	plantGrades(t, j, "flat", noise[:20], flat[:], flat[:])
	jobtest.Must(t, j.DB.Exec(t.Context(),
		"insert into roster (student_id, school_id) select i, if(i < 19, 'small', 'large') from range(40) t(i)"))
	jobtest.Must(t, j.DB.Insert(t.Context(), "rater_agreement", "grading/rater_agreement"))

	verdicts := jobtest.Select[string](t, j,
		"select concat_ws(': ', question_id, verdict, reason[:22]) from "+mart("question_quality"))
	if want := []string{
		"few: too few ratings: A verdict needs 20 rat", "flat: ratings do not vary: Every rated answer has",
		"high: do not trust: Scores run higher than", "loose: do not trust: The raters agree with ",
		"near: trust: The predicted scores m", "noise: do not trust: Agreement with the rat",
	}; !reflect.DeepEqual(verdicts, want) {
		t.Errorf("verdicts are %q", verdicts)
	}
	for table, from := range map[string]int{"question_quality": 0, "subgroup_quality": 19} {
		got := jobtest.Select[[]float64](t, j, `select [r, qwk, raters_r, raters_qwk]
			from `+mart(table)+" where question_id = 'loose' and verdict <> 'too few ratings'")
		if len(got) != 1 {
			t.Fatalf("%s has %d rows for one question", table, len(got))
		}
		for i, want := range []float64{
			metrics.Pearson(loose[from:], human[from:]), kappa(loose[from:], human[from:]),
			metrics.Pearson(truth[from:], other[from:]), kappa(truth[from:], other[from:]),
		} {
			if math.Abs(got[0][i]-want) > map[string]float64{"question_quality": 1e-6, "subgroup_quality": 0.005}[table] {
				t.Errorf("figure %d of %s is %v, want %v", i, table, got[0][i], want)
			}
		}
	}
}

func TestSubgroupQualityIsOfLargeGroupsAndGivesNoCounts(t *testing.T) {
	j := jobtest.New(t)
	var scores [100]float64
	for i := range scores {
		scores[i] = float64(i % 5)
	}
	plantGrades(t, j, "q", scores[:], scores[:], scores[:])
	jobtest.Must(t, j.DB.Exec(t.Context(), `
		insert into roster (student_id) from range(100);
		insert into roster_subgroups select i, 'all but one', 'yes' from range(1, 100) t(i);
		insert into roster_subgroups select i, 'lunch', if(i % 2 = 0, 'free', 'paid') from range(100) t(i)`))
	jobtest.Must(t, j.DB.Insert(t.Context(), "rater_agreement", "grading/rater_agreement"))

	got := jobtest.Select[string](t, j, `select concat_ws(' ', attribute, subgroup, raters_r)
		from rater_agreement where attribute is not null order by all`)
	want := []string{"lunch free 1.0", "lunch paid 1.0"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	counts := jobtest.Select[string](t, j,
		"select column_name from (describe "+mart("subgroup_quality")+") where column_type like '%INT%'")
	if len(counts) > 0 {
		t.Errorf("the counts %v would show who skipped a question", counts)
	}
}
