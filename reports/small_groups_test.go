package reports

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
	"tracebook/sql"
)

type comparisonRow struct {
	Subgroup    string
	Students    int
	MeanMastery float64
}

// plant stores students 0, 1, 2 and so on. Their subgroup and mastery are SQL, of their number n.
func plant(t *testing.T, students int, meals, mastery string) *job.Job {
	j := jobtest.New(t)
	jobtest.Must(t, j.DB.Exec(t.Context(), fmt.Sprintf(`
		attach ':memory:' as snapshot;
		create temp table pupils as select range as n, range::text as student_id from range(%d);
		insert into roster by name select student_id, if(n < 6, 'tiny', 'big') as school_id from pupils;
		insert into roster_subgroups select student_id, 'meals', %s from pupils;
		create table snapshot.roster as from roster;
		create table snapshot.mastery as select student_id, (%s)::double as mastery, 'learning' as level from pupils;
		create table snapshot.predictions as
			select student_id, range as attempt_number, true as is_correct, 0.5 as p_correct from pupils, range(1, 3)`,
		students, meals, mastery)))
	jobtest.Must(t, j.DB.Run(t.Context(), "reports/remember:subgroup_secret"))
	return j
}

func comparison(t *testing.T, j *job.Job, attribute string) []comparisonRow {
	return jobtest.Select[comparisonRow](t, j, "select subgroup, students, mean_mastery from ("+
		sql.Text("marts/group_comparison")+") where attribute = '"+attribute+"' order by subgroup")
}

func TestSubgroupsAreWithheldUnlessTwoAreLarge(t *testing.T) {
	for _, c := range []struct {
		students    int
		meals, want string
	}{
		{24, "if(n % 2 = 0, 'free', 'paid')", "(withheld) false"},
		{200, "'free'", "(withheld) false"},
		{200, "if(n < 3, 'paid', 'free')", "(withheld) false"},
		{200, "student_id || '@example.org'", "(withheld) false"},
		{200, "if(n < 6, 'rare', if(n % 2 = 0, 'free', 'paid'))", "(others) false, free true, paid true"},
	} {
		j, got := plant(t, c.students, c.meals, "0.5"), []string{}
		for _, row := range comparison(t, j, "meals") {
			got = append(got, fmt.Sprint(row.Subgroup, " ", row.Students > 0))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%d students with %s: got %q, want %s", c.students, c.meals, got, c.want)
		}
		if schools := comparison(t, j, "school_id"); schools[1] != (comparisonRow{"tiny", 6, 0.5}) {
			t.Errorf("the heat map shows a school of six, and the comparison has %+v", schools)
		}
	}
}

func TestSubgroupFiguresEstimateTheTrueOnes(t *testing.T) {
	rows := comparison(t, plant(t, 4000, "if(n % 5 = 0, 'free', 'paid')", "if(n % 5 = 0, 0.4, 0.7)"), "meals")
	if math.Abs(rows[0].MeanMastery-0.4) > 0.021 || math.Abs(rows[1].MeanMastery-0.7) > 0.011 ||
		rows[0].Students < 740 || rows[0].Students > 860 {
		t.Errorf("800 students at 0.4 and 3,200 at 0.7 give %+v", rows)
	}
}

// The reader has the best luck there is: for each student, a night on which nobody else changed, and they changed so much
// that the group they are counted in shows. The reader must still be wrong about many.
func TestSubtractingPublicationsDoesNotTellAStudentsSubgroup(t *testing.T) {
	const students = 80
	j, wrong := plant(t, students, "if(n % 2 = 0, 'free', 'paid')", "0"), 0
	for n := range students {
		jobtest.Must(t, j.DB.Exec(t.Context(), "update snapshot.mastery set mastery = (student_id = $id)::integer",
			store.Params{"id": fmt.Sprint(n)}))
		rows := comparison(t, j, "meals")
		if seemsFree := rows[0].MeanMastery > rows[1].MeanMastery; seemsFree != (n%2 == 0) {
			wrong++
		}
	}
	if wrong < 6 || wrong > 24 { // one in six is expected
		t.Errorf("the reader is wrong about %d of %d students", wrong, students)
	}

	const drawn = "select value from randomized_subgroups where attribute = 'meals' order by student_id"
	before := jobtest.Select[string](t, j, drawn)
	jobtest.Must(t, j.DB.Exec(t.Context(), "insert into roster_subgroups values ('0', 'travel', 'bus')"))
	if !slices.Equal(before, jobtest.Select[string](t, j, drawn)) {
		t.Error("a change of the roster drew the subgroups anew, so the draws could be averaged")
	}
}
