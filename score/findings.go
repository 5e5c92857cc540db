package score

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/zeebo/xxh3"

	"tracebook/internal/job"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/store"
	"tracebook/internal/version"
	"tracebook/models/grading/review"
	"tracebook/sql"
)

// updateFindings renews answer_findings for each question whose texts have changed.
func updateFindings(ctx context.Context, j *job.Job) error {
	hasGrades, err := store.SelectOne[bool](ctx, j.DB, "select count(*) > 0 from graded_answers")
	if err != nil {
		return err
	}
	leading, err := LeadingQuestions(ctx, j.DB)
	if err != nil {
		return err
	}
	tables := store.Materialized{Name: "findings", Sources: "features/text_sources", Settings: []any{j.Settings.Grading.Language, hasGrades, xxh3.HashString(fmt.Sprintf("%q", leading))}}
	return tables.Refresh(ctx, j.DB, func() error {
		if !hasGrades {
			return j.DB.Exec(ctx, "delete from answer_findings")
		}
		grammar, err := learnGrammar(ctx, j)
		if err != nil {
			return err
		}
		reader := fmt.Sprint(version.Identity(), j.Settings.Grading.Language, grammar)
		if err := j.DB.BuildTemporary(ctx, "scores/finding_inputs", store.Params{"reader": reader}); err != nil {
			return err
		}
		if err := j.DB.Exec(ctx, "delete from answer_findings where fingerprint not in (select fingerprint from finding_inputs)"); err != nil {
			return err
		}
		return findInAnswers(ctx, j, grammar)
	})
}

// findInAnswers adds the flags and cluster of each answer that answer_findings lacks.
func findInAnswers(ctx context.Context, j *job.Job, grammar review.Grammar) error {
	pool := parallel.NewPool(j.Settings.Threads)
	defer pool.Close()
	byQuestion, sources, err := readAnswers(ctx, j, pool, grammar)
	if err != nil {
		return err
	}
	pool.Run(func(worker int) {
		for i := worker; i < len(byQuestion) && ctx.Err() == nil; i += pool.Workers() {
			review.MarkDuplicates(byQuestion[i])
			review.Cluster(byQuestion[i])
		}
	})
	var ids, flags, resembles, fingerprints []string
	var clusters []int32
	var isClustered, isTypical []bool
	for i, answers := range byQuestion {
		fingerprints = append(fingerprints, slices.Repeat(sources[i:i+1], len(answers))...)
		for _, a := range answers {
			ids, flags, resembles = append(ids, a.ID), append(flags, strings.Join(a.Flags, ",")), append(resembles, a.Resembles)
			clusters, isClustered, isTypical = append(clusters, int32(a.Cluster)), append(isClustered, a.Cluster > 0), append(isTypical, a.IsTypical)
		}
	}
	return j.DB.AppendInOrder(ctx, "answer_findings", ids, nullIfEmpty(flags), nullIfEmpty(resembles), store.Nullable{Values: clusters, Valid: isClustered}, isTypical, fingerprints)
}

// readAnswers keeps what review needs of each answer, and none of its text.
func readAnswers(ctx context.Context, j *job.Job, pool *parallel.Pool, grammar review.Grammar) (byQuestion [][]review.Answer, fingerprints []string, err error) {
	readers := make([]*review.Reader, pool.Workers())
	for i := range readers {
		readers[i] = review.NewReader(j.Settings.Grading.Language, grammar)
	}
	script, err := store.Select[struct {
		ID                string
		Asked, References []string
	}](ctx, j.DB, sql.Text("scores/question_texts"))
	if err != nil {
		return nil, nil, err
	}
	questions := map[string]review.Question{}
	for _, q := range script {
		questions[q.ID] = readers[0].Question(q.Asked, q.References)
	}

	var current string
	const query = `
		select question_id, answer_id, coalesce(student_id, ''), text, fingerprint
		from answers inner join finding_inputs using (question_id) anti join answer_findings using (fingerprint)
		order by question_id, answer_id`
	err = j.DB.Stream(ctx, query, func(batch arrow.RecordBatch) error {
		cell := func(column, row int) string { return batch.Column(column).(*array.String).Value(row) }
		answers := make([]review.Answer, batch.NumRows())
		pool.Run(func(worker int) {
			for i := worker; i < len(answers); i += pool.Workers() {
				answers[i] = readers[worker].Read(questions[cell(0, i)], cell(3, i))
			}
		})
		for i, a := range answers {
			if byQuestion == nil || cell(0, i) != current {
				byQuestion, current = append(byQuestion, nil), strings.Clone(cell(0, i))
				fingerprints = append(fingerprints, strings.Clone(cell(4, i)))
			}
			a.ID, a.StudentID = strings.Clone(cell(1, i)), strings.Clone(cell(2, i))
			byQuestion[len(byQuestion)-1] = append(byQuestion[len(byQuestion)-1], a)
		}
		return nil
	})
	return byQuestion, fingerprints, err
}

func learnGrammar(ctx context.Context, j *job.Job) (review.Grammar, error) {
	const enoughWords = 50_000
	census := review.NewCensus(j.Settings.Grading.Language)
	err := j.DB.Stream(ctx, sql.Text("scores/prose_sample"), func(batch arrow.RecordBatch) error {
		for i := 0; i < int(batch.NumRows()) && census.Words < enoughWords; i++ {
			census.Add(batch.Column(0).(*array.String).Value(i))
		}
		return nil
	})
	return census.Grammar(), err
}
