package reports_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
	"tracebook/reports/html"
)

// report renders the snapshot as it now stands, in a folder with the given empty files, and returns the page's path.
func (d district) report(files ...string) string {
	folder := d.TempDir()
	for _, name := range files {
		jobtest.Must(d, os.WriteFile(filepath.Join(folder, name), nil, 0o600))
	}
	j := &job.Job{Root: folder, Settings: config.Defaults(), DB: d.db, RunID: 1, Progress: jobtest.Silent{}}
	jobtest.Must(d, html.Write(d.Context(), j, folder))
	return filepath.Join(folder, config.ReportFile)
}

// crowd fills an empty snapshot with 100,000 students in 5,000 classes, of which the last is the
// neediest, on 50,000 concepts. Every name ends in $name, and the texts that may be shown in $text.
const crowd = `
create temp table pupils as
select range as n, 's' || range as student_id, 'c' || range // 20 as class_id, 'k' || range // 2 as concept_id from range(100000);
create temp table sample as from pupils where n >= 97000;
insert into snapshot.roster by name select student_id, class_id || $name as class_id, student_id || $name as student_name from pupils;
insert into snapshot.class_members by name select student_id, class_id from snapshot.roster;
insert into snapshot.classes by name select distinct class_id, 'classes/' || md5(class_id) || '.html' as page from snapshot.roster;
insert into snapshot.student_knowledge by name
select student_id, 'k' || (n // 2 + 50000 - range) % 50000 as concept_id, 'k' || (n // 2 + 50000 - range) % 50000 || $name as concept_name,
	0.4 as mastery, 'struggling' as level, 8 as attempts, 2 as correct_attempts
from pupils, range(12) where range = 0 or n >= 95000;
insert into snapshot.mastery by name select student_id, concept_id, attempts, 0 as marked_answers from snapshot.student_knowledge;
insert into snapshot.mastery_history by name
select student_id, concept_id, range + 1 as opportunity, 0 as credit, false as is_correct, 0.4 as mastery from snapshot.student_knowledge, range(8);
insert into snapshot.predictions by name select student_id, 2 as attempt_number, false as is_correct, 0.4 as p_correct, 'live' as split from pupils;
insert into snapshot.class_concepts by name
select class_id || $name as class_id, concept_id, 100000 as students_with_evidence, n as struggling_students, 0.4 as mean_mastery, false as should_reteach
from pupils where n % 2 = 0;
insert into snapshot.study_groups by name select class_id || $name as class_id, concept_id, n // 2 as group_number, student_id,
	true as is_first_need from pupils;
insert into snapshot.stuck_students by name select student_id, concept_id, 20 as attempts, 0.4 as mastery from pupils;
insert into snapshot.stale_skills by name select student_id, concept_id, 40 as days_idle from pupils where n % 9 = 0;
insert into snapshot.mastery_changes by name select student_id, concept_id, 'new_work' as cause from pupils where n % 7 = 0;
insert into snapshot.roster_evidence by name select student_id, 'too_little' as evidence from pupils where n % 5 = 0;
insert into snapshot.item_quality by name select 'i' || n || $name as item_id, true as is_suspect from sample;
insert into snapshot.group_comparison by name select 'a' || n || $name as attribute, 'g' || n || $name as subgroup from sample;
insert into snapshot.rejected_rows by name select n || $text as path, 1 as line, $text as reason from sample limit 100;
insert into answers by name select 'a' || n as answer_id, 'q' as question_id, n || $text as text from sample;
insert into snapshot.grades by name
select if(range = 0, 'a', 'b') || n as answer_id, 'q' as question_id, student_id, 1 as max_score, range = 0 and n >= 97000 as needs_review from pupils, range(2);
insert into snapshot.grade_aspects by name
select 'a' || n as answer_id, range::text as aspect_id, range || $text as aspect_text, true as is_matched from sample, range(60) where n < 97010`

func crowdedReport(t *testing.T, name, text string) string {
	d := runDistrict(t, nil)
	jobtest.Must(t, d.db.Exec(t.Context(), crowd, store.Params{"name": name, "text": text}))
	return d.report()
}

func TestReportStaysUnderTenMegabytes(t *testing.T) {
	const costly = "<" // six bytes in JSON
	info, err := os.Stat(crowdedReport(t, strings.Repeat(costly, 100), strings.Repeat(costly, 2000)))
	jobtest.Must(t, err)
	if size := info.Size(); size >= 10_000_000 || size < 7_000_000 {
		t.Errorf("the report has %d bytes; want its budgets nearly spent, and under 10 MB", size)
	}
	t.Log(info.Size(), "bytes")
}
