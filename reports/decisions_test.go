package reports_test

import (
	"fmt"
	"testing"

	"tracebook/internal/job/jobtest"
	"tracebook/pipeline"
)

// threeTopics has ten students who try sums, products and powers. s0 fails all three, s1 only powers, and the rest
// get most right. Each concept's item 0 is the easiest, and 7 the hardest.
func threeTopics() map[string]string {
	log := "student_id,item_id,concept_id,correct,answered_at\n"
	for n := range 10 {
		for c, concept := range []string{"sums", "products", "powers"} {
			for i := range 8 {
				isRight := i < 5+n%4
				if n == 0 || n == 1 && concept == "powers" {
					isRight = i < 2-c
				}
				log += fmt.Sprintf("s%d,%s%d,%s,%t,2026-03-0%d 09:0%d:01\n", n, concept, i, concept, isRight, c+1, (5*i+n)%8)
			}
		}
	}
	return map[string]string{
		"logs/term.csv": log,
		"concepts/all.csv": "concept_id,concept_name,parent_id,prerequisite_id\nmaths,,,\nnumber,Number,maths,\n" +
			"sums,,number,\nproducts,Times tables,number,sums\npowers,,maths,products\nroots,,maths,powers\n",
		"assessments/final.csv": "assessment_id,item_id,concept_id,max_score,pass_share,held_at\n" +
			"final,f1,sums,1,50%,2026-03-20\nfinal,f2,powers,4,,\nfinal,f3,roots,,,\nfinal,sums0,,,,\n",
	}
}

func TestDecisions(t *testing.T) {
	p := newProject(t, threeTopics())
	p.run(pipeline.Options{})

	t.Run("next practice", func(t *testing.T) {
		p.expect(t, "select concept_id, need, reason from next_practice where student_id = 's0'",
			"sums prerequisite A prerequisite first: it is needed for powers.",
			"products prerequisite A prerequisite first: it is needed for powers.",
			"powers weak Weak: they are struggling with it.")
		p.expect(t, "select concept_id, need from next_practice where student_id = 's1' and rank = 1", "powers weak")
		p.expect(t, "select count(*) from next_practice where item_id = 'sums0' or not starts_with(item_id, concept_id)", "0")
		p.expect(t, "select bool_and(item_id[-1] < '5') from next_practice where student_id = 's0'", "true")
	})
	t.Run("domains", func(t *testing.T) {
		p.expect(t, `select concept_id, concept_name, level, concepts, concepts_with_evidence,
				abs(mastery - (select avg(mastery) from mastery
					where student_id = 's0' and (domain_mastery.concept_id = 'maths' or concept_id <> 'powers'))) < 1e-6
			from domain_mastery where student_id = 's0'`,
			"maths struggling 4 3 true", "number Number struggling 2 2 true")
	})
	t.Run("forecasts", func(t *testing.T) {
		p.expect(t, `select student_id, pass_share, p_pass < 0.3, p_pass > 0.9, if(p_pass < 0.5, best_concept_id, null)
			from forecasts where student_id in ('s0', 's3')`, "s0 0.5 true false powers", "s3 0.5 false true")
		p.expect(t, "select concept_id, marks from forecast_concepts where student_id = 's0'",
			"powers 4.0", "roots 1.0", "sums 2.0")
	})
	t.Run("once the test is sat", func(t *testing.T) {
		const figures = "select student_id, expected_share, p_pass from %s where student_id in ('s0', 's3')"
		forecast := p.rows(t, fmt.Sprintf(figures, "forecasts"))
		log := "student_id,item_id,concept_id,score,max_score,answered_at\n"
		for n, day := range map[int]int{0: 20, 3: 21, 4: 10} { // s4 only practises, before the day
			for _, mark := range []string{"f1,sums,1,1", fmt.Sprintf("f2,powers,%d,4", n), "f3,roots,0,1"} {
				log += fmt.Sprintf("s%d,%s,2026-03-%d 09:00:01\n", n, mark, day)
			}
		}
		p.write("logs/final.csv", log)
		for range 2 { // and a later night changes nothing
			p.run(pipeline.Options{})
			p.expect(t, fmt.Sprintf(figures, "forecast_results"), forecast...)
			p.expect(t, "select student_id, share, has_passed from forecast_results", "s0 0.166667 false", "s3 0.666667 true")
			p.expect(t, "select students, pass_rate from forecast_accuracy", "2 0.5")
			p.expect(t, "select count(*) from forecasts", "8")
		}
	})
}

func TestABrokenHierarchyIsSetAsideAndTheLastGoodOneStays(t *testing.T) {
	p := newProject(t, threeTopics())
	p.run(pipeline.Options{})
	for rows, want := range map[string]string{
		"a,b,\nb,c,\nc,a,\n": `2 "a" is its own parent, directly or through others; remove one link of the cycle`,
		"a,,\nb,,b\n":        `3 "b" is its own prerequisite, directly or through others; remove one link of the cycle`,
		"a,,\nb,A,\n":        `3 parent_id "A" is no concept_id in data/concepts; add a row for it`,
	} {
		p.write("concepts/all.csv", "concept_id,parent_id,prerequisite_id\n"+rows)
		outcome, err := pipeline.Run(t.Context(), p.root, p.settings, pipeline.Nightly(pipeline.Options{}), jobtest.Silent{})
		if err != nil || outcome.FilesSetAside != 1 {
			t.Fatalf("%+v, %v", outcome, err)
		}
		p.expect(t, "select line, reason from rejected_rows", want)
		p.expect(t, "select count(*) from domain_mastery", "20")
	}
}

func TestATestIsMarkedInAGradebookOverTwoEvenings(t *testing.T) {
	files := threeTopics()
	files["students/roster.csv"] = "student_id,class_id,school_id\ns0,7B,north\ns1,7B,north\ns2,7B,south\n"
	files["assessments/final.csv"] = "assessment_id,item_id,concept_id,max_score,class_id,school_id\n" +
		"final,Q1,sums,4,7B,north\nfinal,Q2,sums,4,,\nfinal,Q3,sums,4,,\nmock,,Sums,1,7b,\n"
	p := newProject(t, files)
	p.run(pipeline.Options{})
	p.expect(t, "select regexp_extract(warning, '^.*?, which') from run_warnings",
		`The test "mock" has the class_id "7b", which`, `The test "mock" has the concept_id "Sums", which`)
	forecast := p.rows(t, "select student_id, expected_share from forecasts")
	for _, rows := range []string{"s0,4,,\ns1,4,4,excused\n", "s0,4,1,1\ns1,4,4,excused\n"} {
		p.write("logs/final.csv", "Student,Q1 /4,Q2 /4,Q3 /4\n"+rows)
		p.run(pipeline.Options{})
	}
	p.expect(t, "select student_id, expected_share from forecast_results", forecast...)
	p.expect(t, "select student_id, questions_marked, share from forecast_results", "s0 3 0.5", "s1 2 1.0")
	p.expect(t, "select attempts from mastery where student_id = 's0' and concept_id = 'sums'", "11")
}

func TestATestForEveryoneNeedsNoClasses(t *testing.T) {
	runDistrict(t, map[string]string{
		"logs/a.csv": "student_id,concept_id,correct\nal,sums,1\n", "assessments/a.csv": "assessment_id,concept_id\nfinal,sums\n",
	}).shows("from snapshot.run_warnings")
}
