package reports_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
	"tracebook/sql"
)

const classSize, districtSize = 24, 10 * classSize

// districtLog has students of differing ability make eight attempts on each of five concepts, and
// learn as they go. plant changes how many they make and the log odds of each.
func districtLog(date string, plant func(student int, concept, item string, try int, ability float64,
	logit *float64) (goesOn bool),
) string {
	random := rand.New(rand.NewPCG(8, 8))
	var log strings.Builder
	log.WriteString("student_id,concept_id,item_id,correct,answered_at\n")
	for student := range districtSize {
		ability := random.NormFloat64() * 0.8
		for _, concept := range []string{"angles", "counting", "fractions", "graphs", "ratios"} {
			for try, item := range random.Perm(16) {
				id, logit := fmt.Sprint(concept, item), ability+0.3*float64(try)-0.2
				if plant(student, concept, id, try, ability, &logit) {
					fmt.Fprintf(&log, "s%03d,%s,%s,%t,%s\n", student, concept, id,
						random.Float64() < 1/(1+math.Exp(-logit)), date)
				}
			}
		}
	}
	return log.String()
}

// districtRoster has two schools, each with classes A to E.
func districtRoster() string {
	roster := "student_id,school_id,class_id,lunch\n"
	for student := range districtSize {
		class := student / classSize
		roster += fmt.Sprintf("s%03d,%s,%c,%s\n", student, []string{"north", "south"}[class/5], 'A'+class%5,
			[]string{"free", "paid"}[student%2])
	}
	return roster
}

func plantedCauses(student int, concept, item string, try int, ability float64, logit *float64) bool {
	class, seat := student/classSize, student%classSize
	switch {
	case item == "angles3":
		*logit = -2 * ability // miskeyed
	case item == "angles4":
		*logit = ability - 2 // merely hard
	case concept == "counting": // known from the start, and drilled
		*logit = 3.5 + ability
		return true
	case concept == "graphs": // nobody learns
		*logit = 0.6 + ability
	case concept == "ratios": // the strong stop early, which hides what the rest learn
		*logit = 2*ability + 0.22*float64(try)
		return try < 2 || (ability < 0.2 && try < 8)
	case concept == "fractions" && class == 2 && seat >= 5: // north C has not met it yet
		return false
	case concept == "fractions" && (class == 0 || class == 2 || (class == 1 && seat < 8)):
		*logit = -5
	case concept == "fractions":
		*logit += 2
	}
	if concept == "angles" {
		return try < 12
	}
	return try < 8
}

func TestPlantedCausesAreFoundInClassesConceptsAndItems(t *testing.T) {
	d := runDistrict(t, map[string]string{
		"logs/log.csv":        districtLog(time.Now().UTC().Format(time.DateOnly), plantedCauses),
		"students/roster.csv": districtRoster(),
	})
	d.shows("select school_id, class_id, students, struggling_students >= 23, reteach_rank from "+
		"snapshot.class_concepts where should_reteach and concept_id = 'fractions'",
		"north A 24 true 1")
	d.shows("select students_with_evidence, struggling_students from snapshot.class_concepts where (school_id, "+
		"class_id, concept_id) = ('north', 'C', 'fractions')", "5 5")
	d.shows(`select class_id, any_value(group_size), count(*) from snapshot.study_groups
		where concept_id = 'fractions' and school_id = 'north' and class_id <= 'C' group by class_id, group_number order by all`, "B 4 4", "B 4 4", "C 5 5")
	d.shows("select min(student_id), max(student_id) from snapshot.study_groups where (school_id, class_id, "+
		"concept_id) = ('north', 'B', 'fractions')", "s024 s031")
	d.shows(`select count(*) from snapshot.study_groups as a join snapshot.study_groups as b using (school_id, class_id, concept_id)
		where a.group_size not between 2 and 6 or (a.group_number < b.group_number and a.mastery > b.mastery)`, "0")

	d.shows("select concept_id, curve from snapshot.concept_practice where concept_id <> 'fractions'", "angles rising",
		"counting already_known", "graphs flat", "ratios rising")
	d.shows("select concept_id from snapshot.concept_practice where is_overpractised and concept_id <> 'fractions'",
		"counting")
	d.shows(`select avg(correct_share) filter (opportunity >= 5) - avg(correct_share) filter (opportunity <= 2) < 0.05
		from snapshot.learning_curves where concept_id = 'ratios'`, "true") // so the raw curve would have misled
	d.shows("select item_id from snapshot.item_quality where is_suspect", "angles3")
	d.shows("select correct_share < 0.25 from snapshot.item_quality where item_id = 'angles4'", "true")

	d.shows("select attribute, subgroup, students from snapshot.group_comparison",
		"everyone everyone 240", "lunch free 120", "lunch paid 120", "school_id north 120", "school_id south 120")
	d.shows("select arg_min(subgroup, mean_mastery) from snapshot.group_comparison", "north")
	d.shows(`with north as (
			select is_correct, p_correct, rank() over (order by p_correct) as place from snapshot.predictions where student_id < 's120' and attempt_number > 1
		), exact as (
			select (avg(place) filter (is_correct) - (count_if(is_correct) + 1) / 2) / count_if(not is_correct) as auc,
				avg((is_correct = (p_correct >= 0.5))::integer) as accuracy, avg(p_correct - is_correct::integer) as gap
			from north
		)
		select abs(g.auc - exact.auc) < 0.002, abs(g.accuracy - exact.accuracy) < 0.001, abs(calibration_gap - gap) < 0.001
		from snapshot.group_comparison as g, exact where subgroup = 'north'`, "true true true")

	d.shows("select distinct status, is_trusted from snapshot.run_health", "ok true")
	checkHealthFaults(d)
}

// checkHealthFaults spoils a sound run in each way in turn, and expects just that check to say so.
func checkHealthFaults(d district) {
	jobtest.Must(d, d.db.Exec(d.Context(), `
		insert into runs (run_id, status, started_at) values (3, 'running', now());
		create temp table runs as from runs;
		create temp table run_warnings as from run_warnings`))
	const drift = "insert into snapshot.model_drift by name select 3 run_id, 1 model_id, 5000 attempts, "
	const grader = "insert into snapshot.question_quality by name select "
	for fault, want := range map[string]string{
		"update deliveries set rows_rejected = 1":                             "inputs problem false",
		"update deliveries set problem = 'Unreadable.'":                       "inputs problem false",
		"update logged_attempts set credit = 0":                               "marks problem false",
		"insert into run_warnings values (3, 'Odd.')":                         "warnings warning true",
		"insert into run_warnings values (1, 'Odd, but long ago.')":           "",
		"insert into runs by name select 2 run_id, 'failed' status":           "failed_runs warning true",
		"update snapshot.model_metrics set value = 0.5 where metric = 'auc'":  "model_quality warning true",
		"delete from snapshot.model_metrics":                                  "model_quality warning true",
		"update snapshot.model_metrics set value = 0.3 where metric ^@ 'cal'": "calibration warning true",
		drift + "0.3 auc, 0.4 calibration_error":                              "drift warning true",
		drift + "0.9 auc, 0.2 calibration_error":                              "drift warning true",
		drift + "0.9 auc, 0.02 calibration_error":                             "",
		"update runs set started_at = started_at + interval 30 days":          "freshness warning true",
		"update runs set started_at = started_at - interval 30 days":          "freshness warning true",
		grader + "'do not trust' verdict":                                     "grading warning true",
		grader + "'trust' verdict":                                            "",
		"update snapshot.roster set class_id = null":                          "roster warning true",
		"delete from snapshot.roster where student_id = 's000'":               "roster warning true",
	} {
		jobtest.Must(d, d.db.Exec(d.Context(), "begin;"+fault))
		d.shows("/* "+fault+" */ select check_name, status, is_trusted from ("+sql.Text("marts/run_health")+
			") where status <> 'ok' and check_name <> 'overall'", want)
		jobtest.Must(d, d.db.Exec(d.Context(), "rollback"))
	}
}

func TestNothingIsFoundWhereNothingWasPlantedAndNoRosterLeavesTablesEmpty(t *testing.T) {
	d := runDistrict(t, map[string]string{
		"logs/log.csv": districtLog("", func(_ int, _, _ string, try int, _ float64, _ *float64) bool { return try < 8 }),
	})
	d.shows("select count(*), count_if(is_suspect) from snapshot.item_quality", "80 0")
	d.shows("select count(*), count_if(is_flat or is_overpractised) from snapshot.concept_practice", "5 0")
	for _, table := range []string{"class_concepts", "study_groups", "group_comparison"} {
		d.shows("select count(*) from snapshot."+table, "0")
	}
	d.shows(`select check_name, is_trusted, regexp_extract(message, '^Yes|data/\w+') from snapshot.run_health where status <> 'ok'`,
		"overall true Yes", "dates true data/logs", "roster true data/students")

	jobtest.Must(t, d.db.Exec(t.Context(), `insert into snapshot.class_members by name
		select format('s{:03}', range) student_id, range // $size class_id from range($students);
		insert into snapshot.class_knowledge `+sql.Text("marts/class_knowledge"),
		store.Params{"size": classSize, "students": districtSize}))
	d.shows("select count(*), count_if(should_reteach) from ("+sql.Text("marts/class_concepts")+")", "50 0")

	// With no practice at all, a class's written answers decide.
	jobtest.Must(t, d.db.Exec(t.Context(),
		`update snapshot.student_knowledge set mastery = null, standing = 0.25, level = 'struggling';
		create or replace table snapshot.class_knowledge as `+sql.Text("marts/class_knowledge")))
	d.shows("select count_if(should_reteach), max(mean_mastery) from ("+sql.Text("marts/class_concepts")+")", "50 0.25")
	jobtest.Must(t, d.db.Exec(t.Context(), "truncate snapshot.mastery; truncate snapshot.roster"))
	d.shows("select status from ("+strings.NewReplacer("$run_id", "1", "$timezone",
		"'UTC'").Replace(sql.Text("marts/run_health"))+") where check_name = 'concepts'", "warning")
}

func TestChanceMakesNoSuspectAmongThousandsOfItemsThatTellNothing(t *testing.T) {
	d := district{t, jobtest.New(t).DB}
	jobtest.Must(t, d.db.Exec(t.Context(), `
		attach ':memory:' as snapshot;
		create table snapshot.predictions as
		select student_id, item_id, item_id as attempt_number, (md5_number_lower(student_id || ' ' || item_id) % 10 <= item_id % 9)::double as credit
		from range(60) s(student_id), range(5000) i(item_id)`))
	d.shows("select count_if(is_suspect), count_if(discrimination < -0.25) > 50 from ("+sql.Text("marts/item_quality")+")",
		"0 true")
}

func TestLearningCurvesStopAtTwentyAndSampleLargeConcepts(t *testing.T) {
	d := district{t, jobtest.New(t).DB}
	jobtest.Must(t, d.db.Exec(t.Context(), `
		attach ':memory:' as snapshot;
		create table snapshot.mastery as select range::text as student_id, 'c' as concept_id from range(6000);
		create table snapshot.mastery_history as
		select student_id, concept_id, 1 + range as opportunity, (range > 0)::double as credit, 0.5 as mastery from snapshot.mastery, range(22)`))
	d.shows("select opportunity, students between 1800 and 2200, correct_share, starting_share from ("+
		sql.Text("marts/learning_curves")+") where opportunity not between 3 and 19",
		"1 true 0.0 0.0", "2 true 1.0 0.5", "20 true 1.0 0.5")
}

func TestABotHidesNoMiskeyedItem(t *testing.T) {
	for bot, credit := range map[string]string{
		"guessing": "md5_number_lower(try || ' ' || item) % 4 = 0", "always right": "true", "always wrong": "false",
	} {
		d := district{t, jobtest.New(t).DB}
		jobtest.Must(t, d.db.Exec(t.Context(), `
			attach ':memory:' as snapshot;
			create table snapshot.predictions as
			select student as student_id, item as item_id, item as attempt_number, (
				md5_number_lower(student || ' ' || item) % 100 < if(item = 0, 110 - 3 * student, 35 + student)
			)::double as credit
			from range(40) as students(student), range(60) as items(item)
			union all
			select 99, item, try * 60 + item, (`+credit+`)::double from range(500) as tries(try), range(60) as items(item)`))
		d.shows("/* "+bot+" */ select item_id from ("+sql.Text("marts/item_quality")+") where is_suspect", "0")
	}
}
