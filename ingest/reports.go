package ingest

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/merge"
	"tracebook/ingest/platform"
	"tracebook/ingest/schema"
	"tracebook/internal/store"
)

// A quiz report in data/logs or data/answers holds attempts, answers, marks and questions. Each of the other three
// folders borrows it, and so has a delivery of its own under the report's path.

func isLent(d merge.Delivery) bool {
	return d.IsPresent && d.Problem == "" && !d.IsBorrowed() && cell.IsListed("logs answers", d.Folder) &&
		platform.IsQuizReport(d.Format)
}

// borrowedReports lists the reports of other folders, but for those of which this folder was given a copy.
func (l *loader) borrowedReports() (reports []*input) {
	if !cell.IsListed(platform.QuizFolders, l.Folder.Name) {
		return nil
	}
	hasCopy, hasResponses := map[string]bool{}, false
	for _, d := range l.Deliveries {
		hasResponses = hasResponses || d.Format == platform.MoodleResponses
		if d.Folder == l.Folder.Name && !d.IsBorrowed() && (d.IsPresent || l.Folder.IsFacts) {
			hasCopy[d.Fingerprint] = true
		}
	}
	for _, d := range l.Deliveries {
		// The Grades report marks every question, and only Responses shows which are written.
		isOfUse := d.Format != platform.MoodleGrades || l.Folder == schema.Logs || hasResponses && l.Folder != schema.Answers
		if !isLent(d) || d.Folder == l.Folder.Name || hasCopy[d.Fingerprint] || !isOfUse {
			continue
		}
		in := &input{file: filepath.Join(l.Root, d.Path)}
		if info, err := os.Stat(in.file); err == nil {
			in.Path, in.Bytes, in.DateOrder, hasCopy[d.Fingerprint] = d.Path, info.Size(), d.DateOrder, true
			reports = append(reports, in)
		}
	}
	return reports
}

// lendBack loads again the folders that came before the reports which this run has read.
func lendBack(ctx context.Context, ledger *merge.Ledger, firstID int, isDry bool) error {
	hasNew := func(folders string) bool {
		return slices.ContainsFunc(ledger.Deliveries, func(d merge.Delivery) bool {
			return d.DeliveryID >= firstID && isLent(d) && cell.IsListed(folders, d.Folder)
		})
	}
	for _, back := range [][2]string{{"logs", "answers"}, {"script", "logs answers"}} {
		if hasNew(back[1]) {
			if err := loadFolder(ctx, ledger, schema.Named(back[0]), isDry); err != nil {
				return err
			}
		}
	}
	if !hasReports(ledger) {
		return nil
	}
	return ledger.DB.Transaction(ctx, func() error { return ledger.DB.Run(ctx, "staging/reports:add_questions") })
}

// readScript lets the headings of forms find their questions.
func (l *loader) readScript(ctx context.Context) error {
	if len(l.inputs) == 0 || !cell.IsListed("logs answers ratings script", l.Folder.Name) {
		return nil
	}
	names, err := store.Rows[struct{ Name, QuestionID string }](ctx, l.DB, "staging/reports:question_names")
	l.Script = format.Script{}
	for _, n := range names {
		l.Script.Add(n.Name, n.QuestionID)
	}
	l.scriptHash = fmt.Sprintf("%016x", xxh3.HashString(fmt.Sprint(names)))
	return err
}

// scriptRead is what a delivery records of the script, if its rows depend on that.
func (l *loader) scriptRead(formatName string) string {
	if l.Folder.IsFacts && l.Folder != schema.Logs && platform.UsesScript(formatName) {
		return l.scriptHash
	}
	return ""
}

// matchAnswers gives the staged answers of a report that has come again the ids and the questions that they had.
func (l *loader) matchAnswers(ctx context.Context, b *merge.Batch) error {
	switch {
	case !l.hasReports():
	case l.Folder == schema.Answers:
		return cmp.Or(b.Unstage(ctx), l.DB.Run(ctx, "staging/reports:match_answers"),
			l.DB.Run(ctx, "staging/reports:match_questions"))
	case l.Folder == schema.Ratings:
		return l.DB.Run(ctx, "staging/reports:match_ratings")
	}
	return nil
}

func (l *loader) hasReports() bool {
	return slices.ContainsFunc(l.inputs, func(in *input) bool { return platform.IsQuizReport(in.Format) }) ||
		hasReports(l.Ledger)
}

func hasReports(ledger *merge.Ledger) bool {
	return slices.ContainsFunc(ledger.Deliveries, func(d merge.Delivery) bool { return platform.IsQuizReport(d.Format) })
}

// belowFolder is a path without data/ and the input folder.
func belowFolder(path string) string {
	parts := strings.SplitN(path, "/", 3)
	return parts[len(parts)-1]
}
