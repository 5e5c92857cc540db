package reports

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/sql"
)

// cohort is a set of up to 64 students, a bit each.
type cohort uint64

func (c cohort) size() int { return bits.OnesCount64(uint64(c)) }

func (c cohort) isSmall() bool { return c != 0 && c.size() < 10 }

// meanMastery follows plantCohorts, which gives student i a mastery of i/64.
func (c cohort) meanMastery() (mean float64) {
	for i := range 64 {
		mean += float64(c>>i&1) * float64(i) / 64 / float64(c.size())
	}
	return mean
}

type comparisonRow struct {
	Attribute, Subgroup string
	IsSuppressed        bool
	Students            int
	MeanMastery         float64
}

// plantCohorts stores a roster of 64, of whom the active have practised, and returns group_comparison.
func plantCohorts(t *testing.T, j *job.Job, active cohort, attributes map[string]map[string]cohort) []comparisonRow {
	var groups []string
	for attribute, values := range attributes {
		for value, members := range values {
			groups = append(groups, fmt.Sprintf("('%s', '%s', %d::ubigint)", attribute, value, members))
		}
	}
	jobtest.Must(t, j.DB.Exec(t.Context(), fmt.Sprintf(`
		attach if not exists ':memory:' as snapshot;
		create or replace temp table planted as
			select i::text as student_id, attribute, value from range(64) t(i), (values %s) g(attribute, value, members) where members >> i::ubigint & 1 = 1;
		create or replace temp table roster as select student_id, value as school_id from planted where attribute = 'school_id';
		create or replace temp table roster_subgroups as from planted where attribute <> 'school_id';
		create or replace table snapshot.roster as select i::text as student_id from range(64) t(i);
		create or replace table snapshot.mastery as select i::text as student_id, i / 64 as mastery, 'learning' as level from range(64) t(i);
		create or replace table snapshot.predictions as
			select i::text as student_id, attempt_number, true as is_correct, 0.5 as p_correct
			from range(64) t(i), range(1, 3) a(attempt_number) where attempt_number = 1 or %d::ubigint >> i::ubigint & 1 = 1`,
		strings.Join(groups, ", "), active)))
	return jobtest.Select[comparisonRow](t, j,
		"select attribute, subgroup, is_suppressed, students, mean_mastery from ("+sql.Text("marts/group_comparison")+")")
}

func span(from, to int) cohort { return (1<<(to-from) - 1) << from }

func TestSmallGroupsAreSuppressedAndTheRestShown(t *testing.T) {
	j := jobtest.New(t)
	const odd = 0xaaaaaaaaaaaaaaaa
	for name, test := range map[string]struct {
		attributes map[string]map[string]cohort
		want       string
	}{
		"exactly ten": {map[string]map[string]cohort{"a": {"x": span(0, 10), "y": span(10, 64)}}, "x=10 y=54"},
		"nine take another": {
			map[string]map[string]cohort{"a": {"x": span(0, 9), "y": span(9, 30), "z": span(30, 64)}},
			"(others)=30 (under ten)=0 y=0 z=34",
		},
		"small ones add up": {
			map[string]map[string]cohort{"a": {"w": span(0, 5), "x": span(5, 10), "y": span(10, 64)}},
			"(others)=10 (under ten)=0 y=54",
		},
		"one has no value": {
			map[string]map[string]cohort{"a": {"x": span(1, 30), "y": span(30, 64)}}, "(others)=30 (under ten)=0 x=0 y=34",
		},
		"in two schools": {map[string]map[string]cohort{"school_id": {"x": span(0, 31), "y": span(30, 64)}}, "x=31 y=33"},
		"nearly a school": {map[string]map[string]cohort{
			"a": {"p": span(0, 32), "q": span(32, 64)}, "b": {"r": odd, "s": ^cohort(odd)},
			"school_id": {"x": span(0, 30), "y": span(30, 64)},
		}, "p=0 q=0 r=32 s=32 x=30 y=34"},
	} {
		var got []string
		for _, row := range plantCohorts(t, j, span(0, 64), test.attributes)[1:] {
			got = append(got, fmt.Sprint(row.Subgroup, "=", row.Students))
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
	for _, row := range plantCohorts(t, j, span(0, 9), map[string]map[string]cohort{"a": {"x": span(0, 64)}}) {
		if !row.IsSuppressed || row.Students != 0 {
			t.Errorf("with nine students at work, %+v is shown", row)
		}
	}
}

// randomAttributes are runs of students cut at random, so that they often nest or nearly agree,
// with some students blank and some in two schools, and a column of e-mail addresses.
func randomAttributes(random *rand.Rand) map[string]map[string]cohort {
	attributes := map[string]map[string]cohort{"email": {}}
	for i := range 64 {
		attributes["email"][fmt.Sprint(i, "@example.org")] = 1 << i
	}
	for _, attribute := range []string{"a", "b", "school_id"} {
		values := map[string]cohort{}
		for from := random.IntN(2) * random.IntN(14); from < 64; {
			to := min(64, from+1+random.IntN(36))
			values[fmt.Sprint("v", from)] = span(from, to)
			if attribute == "school_id" {
				values[fmt.Sprint("v", from)] |= 1 << random.IntN(64)
			}
			from = to
		}
		attributes[attribute] = values
	}
	return attributes
}

// shownCohorts works out who is behind each row that has figures, and checks the figures by that.
func shownCohorts(t *testing.T, rows []comparisonRow, active cohort, attributes map[string]map[string]cohort,
) map[string][]cohort {
	shown := map[string][]cohort{}
	for _, row := range rows {
		values := attributes[row.Attribute]
		members, isValue := values[row.Subgroup]
		if !isValue {
			members = active
		}
		for value, others := range values {
			if row.Subgroup == "(no value)" || (isValue && value < row.Subgroup) {
				members &^= others
			}
		}
		if members &= active; isValue && members.size() < 10 {
			t.Errorf("%+v names a group of %d", row, members.size())
		}
		if row.IsSuppressed || row.Subgroup == "(others)" { // which is the rest, added below
			continue
		}
		if row.Subgroup == "(no value)" || isValue {
			shown[row.Attribute] = append(shown[row.Attribute], members)
		}
		if row.Students != members.size() || math.Abs(row.MeanMastery-members.meanMastery()) > 0.00051 {
			t.Errorf("%+v should be of %d students with a mean of %v", row, members.size(), members.meanMastery())
		}
	}
	for attribute, cohorts := range shown {
		rest := active
		for _, members := range cohorts {
			rest &^= members
		}
		if rest != 0 {
			shown[attribute] = append(cohorts, rest)
		}
	}
	return shown
}

func TestNoRowLessASumOfOthersLeavesUnderTenStudents(t *testing.T) {
	j, random, pairs := jobtest.New(t), rand.New(rand.NewPCG(9, 9)), 0
	for round := range 30 {
		active, attributes := span(0, 64)&^cohort(random.Uint64()&random.Uint64()&random.Uint64()&random.Uint64()),
			randomAttributes(random)
		if round%2 == 0 { // one that cuts across the others, and so can be shown beside them
			half := cohort(random.Uint64())
			attributes["c"] = map[string]cohort{"v0": half, "v1": ^half}
		}
		shown := shownCohorts(t, plantCohorts(t, j, active, attributes), active, attributes)
		pairs += len(shown) * (len(shown) - 1) / 2
		for attribute, cohorts := range shown {
			for other, terms := range shown {
				for chosen := range 1 << len(terms) {
					var sum cohort
					for i, term := range terms {
						sum |= term * cohort(chosen>>i&1)
					}
					if slices.ContainsFunc(cohorts, func(c cohort) bool { return (c ^ sum).isSmall() }) {
						t.Fatalf("round %d: %s against %s shows under ten students: %x", round, attribute, other, shown)
					}
				}
			}
		}
	}
	if pairs < 10 {
		t.Errorf("only %d pairs of attributes were shown, too few to have tested anything", pairs)
	}
}
