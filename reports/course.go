package reports

import (
	"context"
	"encoding/gob"
	"errors"
	"os"
	"path/filepath"

	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/models/grading/tutor"
)

// writeCourse publishes what the tutor needs, so that it never opens the working database. It is
// one file, so that a tutor who starts during a run can't mix two publications.
func writeCourse(ctx context.Context, j *job.Job, folder string) (err error) {
	var course tutor.Course
	course.Script, err = store.Rows[tutor.Item](ctx, j.DB, "reports/course")
	if err == nil && len(course.Script) > 0 {
		_, course.Model, err = registry.Load(ctx, j.DB, registry.Grading, func(b []byte) ([]byte, error) { return b, nil })
	}
	if err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(folder, config.CourseFile))
	if err != nil {
		return err
	}
	return errors.Join(gob.NewEncoder(file).Encode(course), file.Close())
}
