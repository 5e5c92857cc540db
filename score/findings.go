package score

import (
	"context"
	"fmt"
	"strings"

	"tracebook/features/answers"
	"tracebook/internal/job"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/store"
	"tracebook/internal/text"
	"tracebook/internal/version"
	"tracebook/models/grading"
	"tracebook/models/grading/review"
)

// updateFindings renews answer_findings for each question whose texts have changed.
func updateFindings(ctx context.Context, j *job.Job) error {
	script, _, err := answers.Script(ctx, j.DB)
	if err != nil {
		return err
	}
	language := j.Settings.Grading.Language
	stored := store.Materialized{Name: "findings", Sources: "grading/findings:sources", Settings: language}
	return stored.Refresh(ctx, j.DB, func() error {
		stopWords, err := answers.StopWords(ctx, j)
		if err != nil {
			return err
		}
		params := store.Params{"analyzer": fmt.Sprint(version.Identity(), language, stopWords)}
		if err := j.DB.Run(ctx, "grading/findings:discard_stale", params); err != nil {
			return err
		}
		return addFindings(ctx, j, grading.ByQuestion(script), stopWords)
	})
}

type finding struct {
	AnswerID, Fingerprint           string
	WordingFlags, ResemblesAnswerID string `null:"zero"`
	ClusterNumber                   int32  `null:"zero"`
	IsTypical                       bool
}

// addFindings adds the flags and cluster of each answer that answer_findings lacks.
func addFindings(ctx context.Context, j *job.Job, script map[string][]grading.Item, stopWords review.StopWords) error {
	type written struct{ QuestionID, AnswerID, StudentID, Text, Fingerprint string }
	pending, err := store.Rows[written](ctx, j.DB, "grading/findings:pending")
	if err != nil {
		return err
	}
	var starts []int // of each question's answers, and then their end
	for i := range len(pending) + 1 {
		if i == 0 || i == len(pending) || pending[i].QuestionID != pending[i-1].QuestionID {
			starts = append(starts, i)
		}
	}
	rows, pool := make([]finding, len(pending)), parallel.NewPool(j.Settings.Threads)
	defer pool.Close()
	pool.Run(func(worker int) {
		analyzer := review.NewAnalyzer(j.Settings.Grading.Language, stopWords)
		for n := worker; n < len(starts)-1 && ctx.Err() == nil; n += pool.Workers() {
			own, items := pending[starts[n]:starts[n+1]], script[pending[starts[n]].QuestionID]
			question := analyzer.Question(grading.Texts(items, "question"), grading.References(items))
			found := make([]review.Answer, len(own))
			for i, a := range own {
				found[i] = analyzer.Analyze(question, text.Plain(a.Text))
				found[i].ID, found[i].StudentID = a.AnswerID, a.StudentID
			}
			review.MarkDuplicates(found)
			review.Cluster(found)
			for i, a := range found {
				rows[starts[n]+i] = finding{
					a.ID, own[i].Fingerprint, strings.Join(a.Flags, ","), a.Resembles, int32(a.Cluster), a.IsTypical,
				}
			}
		}
	})
	return store.AppendRows(ctx, j.DB, "answer_findings", rows)
}
