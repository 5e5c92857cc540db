package reports_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tracebook/internal/config"
	"tracebook/internal/job/jobtest"
	"tracebook/pipeline"
	"tracebook/reports/marts"
	"tracebook/sql"
)

// The second night moves some students' scores out of key order, and brings a slice of newcomers.
// Those who only write sort before, between and after those who practise.
func TestSlicesGiveTheSameTablesAsOneQuery(t *testing.T) {
	twoNights := func() *project {
		files := plantedTerm()
		files["answers/more.csv"] = "answer_id,question_id,student_id,text\nb1,ice,aa,Ice is " +
			"light.\nb2,ice,learner3x,Ice is light.\nb3,ice,zz,Ice is light.\n"
		files["concepts/all.csv"] = "concept_id,parent_id\nnumber,\nsums,number\n"
		files["assessments/test.csv"] = "assessment_id,concept_id\nfinal,sums\nfinal,sums\n"
		files["logs/club.csv"] = "student_id,class_id,concept_id,correct,answered_at\n" +
			"learner1,club,sums,1,2026-01-05 09:00:01\nzoe3,club,sums,0,2026-01-05 09:00:01\n"
		p := newProject(t, files)
		p.settings.Tracing.Model = "bkt"
		p.run(pipeline.Options{})
		var log termLog
		log.add("learner1", "sums", termDay(61), "10")
		log.add("learner70", "sums", termDay(61), "0")
		for _, student := range []string{"zoe1", "zoe2", "zoe3"} {
			log.add(student, "sums", termDay(61), strings.Repeat("01", 250))
		}
		p.write("logs/tonight.csv", termLogHeader+log.String())
		jobtest.Must(t, os.RemoveAll(filepath.Join(p.root, config.CurrentLink, config.BasisFile))) // so that all is written
		p.run(pipeline.Options{NoTrain: true})
		return p
	}
	whole := twoNights()
	defer func(rows uint64) { marts.MostSlicedRows = rows }(marts.MostSlicedRows)
	marts.MostSlicedRows = 1000
	sliced := twoNights()

	for _, mart := range sql.Marts(sql.ByStudent) {
		want := whole.rows(t, "from "+mart.Name)
		if len(want) == 0 {
			t.Errorf("%s is empty, so nothing is compared", mart.Name)
		}
		sliced.expect(t, "from "+mart.Name, want...)
	}
	if pageDataOf(t, sliced) != pageDataOf(t, whole) {
		t.Error("the report's data differ")
	}
}

func pageDataOf(t *testing.T, p *project) string {
	page, err := os.ReadFile(filepath.Join(p.root, config.CurrentLink, "report.html"))
	jobtest.Must(t, err)
	_, data, _ := strings.Cut(string(page), `id="data">`)
	if data, _, _ = strings.Cut(data, "</script>"); !strings.Contains(data, "zoe3") {
		t.Error("the report's data lack a student")
	}
	return data
}
