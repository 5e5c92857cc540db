package terms

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"tracebook/internal/job"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/store"
	"tracebook/internal/text"
)

// tokenShare is one worker's tokeniser, and its part of a batch of texts.
type tokenShare struct {
	tokenizer *text.Tokenizer
	common    []int32 // for each of the tokeniser's stems, its number among all workers'
	// Each text's stems, once, and how often it has them.
	stems, occurrences []int32
	ends               []int // of each text in those
	found              []int32
	places             []int // by stem: one more than its latest place in stems
}

// count adds a text.
func (s *tokenShare) count(plain string) {
	start := len(s.stems)
	s.found = s.tokenizer.AppendNumbers(s.found[:0], plain)
	s.places = append(s.places, make([]int, len(s.tokenizer.Stems.Words)-len(s.places))...)
	for _, stem := range s.found {
		if s.places[stem] <= start {
			s.stems, s.occurrences = append(s.stems, stem), append(s.occurrences, 0)
			s.places[stem] = len(s.stems)
		}
		s.occurrences[s.places[stem]-1]++
	}
	s.ends = append(s.ends, len(s.stems))
}

// tokenize fills a table of counts, and stems, and returns the number of texts that have a word. Stems are
// numbered in order of first appearance, whatever the number of threads.
func tokenize(ctx context.Context, j *job.Job, counts, query string, params store.Params) (texts int, err error) {
	reader, err := j.DB.Connect()
	if err != nil {
		return 0, err
	}
	defer reader.Close()
	pool := parallel.NewPool(j.Settings.Threads)
	defer pool.Close()
	shares := make([]tokenShare, pool.Workers())
	for i := range shares {
		shares[i].tokenizer = text.NewTokenizer(j.Settings.Grading.Language)
	}

	var stems text.Vocabulary
	var appending errgroup.Group // one batch, while the next is read
	var textNumbers, stemNumbers, occurrences, priorities []int32
	err = reader.Batches(ctx, query, func(batch arrow.RecordBatch) error {
		column := batch.Column(0).(*array.String)
		pool.Run(func(worker int) {
			share := &shares[worker]
			share.stems, share.occurrences, share.ends = share.stems[:0], share.occurrences[:0], share.ends[:0]
			clear(share.places)
			for i, to := pool.Share(worker, column.Len()); i < to; i++ {
				share.count(text.Plain(column.Value(i)))
			}
		})
		if err := appending.Wait(); err != nil {
			return err
		}
		textNumbers, stemNumbers, occurrences = textNumbers[:0], stemNumbers[:0], occurrences[:0]
		textPriorities := store.Column[int32](batch, "priority")
		for i := range shares {
			share, start := &shares[i], 0
			for _, stem := range share.tokenizer.Stems.Words[len(share.common):] {
				share.common = append(share.common, stems.Add(stem))
			}
			priorities = append(priorities, make([]int32, len(stems.Words)-len(priorities))...)
			for n, end := range share.ends {
				for _, stem := range share.stems[start:end] {
					textNumbers, stemNumbers = append(textNumbers, int32(texts)), append(stemNumbers, share.common[stem])
					priorities[share.common[stem]] = max(priorities[share.common[stem]], textPriorities[n])
				}
				if end > start {
					texts, start = texts+1, end
				}
			}
			textPriorities, occurrences = textPriorities[len(share.ends):], append(occurrences, share.occurrences...)
		}
		columns := store.Columns{"text_number": textNumbers, "stem_number": stemNumbers, "occurrences": occurrences}
		appending.Go(func() error { return j.DB.Append(ctx, counts, columns) })
		return nil
	}, params)
	if err := cmp.Or(appending.Wait(), err); err != nil {
		return 0, err
	}
	stemNumbers = stemNumbers[:0]
	for number := range stems.Words {
		stemNumbers = append(stemNumbers, int32(number))
	}
	columns := store.Columns{"stem_number": stemNumbers, "stem": stems.Words, "priority": priorities}
	return texts, j.DB.Append(ctx, "stems", columns)
}
