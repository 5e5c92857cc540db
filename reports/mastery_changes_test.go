package reports_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/pipeline"
	"tracebook/pipeline/forget"
)

func TestChangesNameTheirCause(t *testing.T) {
	var log termLog
	log.addLearners(20)
	for _, student := range []string{"busy", "corrected", "late"} {
		log.add(student, "sums", termDay(10), "0100")
	}
	p := newProject(t, map[string]string{
		"logs/1.csv":      termLogHeader + log.String(),
		"logs/items.csv":  "student_id,item_id,correct\nmoved,i1,1\n",
		"items/items.csv": "item_id,concept_id\ni1,sums\n",
	})
	p.settings.Tracing.MaxEpochs = 3
	night := func(file string, options pipeline.Options) {
		p.write(file, termLogHeader+log.String())
		p.run(options)
	}
	const unsummed = "from mastery_changes where abs(change - change_from_work - change_from_model - " +
		"change_from_revisions - change_from_fading) > 1e-9"
	p.run(pipeline.Options{})
	p.expect(t, "from mastery_changes")

	log.Reset()
	log.add("busy", "sums", termDay(11), "111")
	log.add("busy", "ratios", termDay(12), "1")
	log.add("corrected", "sums", termDay(10), "1111")
	log.add("late", "sums", termDay(5), "11")
	p.write("items/items.csv", "item_id,concept_id\ni1,ratios\n")
	night("logs/2.csv", pipeline.Options{NoTrain: true})
	p.expect(t, "select student_id, concept_id, new_attempts, cause from mastery_changes",
		"busy ratios 1 new_work", "busy sums 3 new_work", "corrected sums 0 revised_data", "late sums 2 revised_data",
		"moved ratios 1 revised_data", "moved sums -1 revised_data")
	p.expect(t, "select student_id from mastery_changes where change > 0 and abs(change_from_work - change) < 1e-5", "busy")
	p.expect(t, "select student_id from mastery_changes where change > 0 and change_from_revisions = change", "corrected")
	p.expect(t, unsummed)

	p.run(pipeline.Options{NoTrain: true})
	p.expect(t, "from mastery_changes")

	p.settings.Mastery.MinAttempts = 1
	p.run(pipeline.Options{NoTrain: true})
	p.expect(t, "select student_id, previous_level, change, cause from mastery_changes",
		"busy too_little_evidence 0.0 new_thresholds", "moved too_little_evidence 0.0 new_thresholds")

	log.Reset()
	log.add("busy", "sums", termDay(13), "000")
	p.settings.Tracing.Model = "bkt"
	night("logs/3.csv", pipeline.Options{})
	p.expect(t, "select cause, count(*) > 30, bool_and(change_from_model = change) from mastery_changes group by "+
		"all order by all",
		"new_model true true", "new_work_and_model false false")
	p.expect(t, `select change_from_work < 0, change_from_model <> 0, abs(change_from_work - moved) < 1e-9
		from mastery_changes, (select sum(if(opportunity = 7, -mastery, mastery)) as moved from mastery_history
			where student_id = 'busy' and concept_id = 'sums' and opportunity in (7, 10))
		where cause = 'new_work_and_model'`, "true true true")
	p.expect(t, unsummed)
}

func TestChangesAreEmptyAfterAForgetOrADamagedPublication(t *testing.T) {
	p, day := newProject(t, nil), 0
	p.settings.Tracing.Model = "bkt"
	night := func() {
		var log termLog
		day++
		log.add("al", "sums", termDay(day), "01")
		log.add("bo", "sums", termDay(day), "10")
		p.write(filepath.Join("logs", termDay(day).Format("0102")+".csv"), termLogHeader+log.String())
		p.run(pipeline.Options{NoTrain: day > 1})
	}
	forgetting := func(remove func(context.Context, *job.Job) error) {
		p.carryOut(pipeline.Forgetting(nil, remove))
	}
	night()

	previous := filepath.Join(p.root, config.CurrentLink, config.ParquetDir, "mastery.parquet")
	content, err := os.ReadFile(previous)
	jobtest.Must(t, err)
	clear(content[4:64]) // the first page, so that the file still opens
	jobtest.Must(t, os.Chmod(previous, 0o600))
	jobtest.Must(t, os.WriteFile(previous, content, 0o600))
	night()
	p.expect(t, "from mastery_changes")

	jobtest.Must(t, os.Remove(previous))
	night()
	p.expect(t, "from mastery_changes")

	forgetting(func(ctx context.Context, j *job.Job) error {
		_, err := forget.File(ctx, j, forget.Version{Path: "data/logs/0302.csv"})
		return err
	})
	p.expect(t, "from mastery_changes")
	forgetting(func(ctx context.Context, j *job.Job) error {
		_, err := forget.Student(ctx, j, "bo")
		return err
	})
	p.expect(t, "from mastery_changes")

	night()
	p.expect(t, "select student_id, new_attempts, cause from mastery_changes", "al 2 new_work")
}
