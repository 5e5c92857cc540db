package registry

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tracebook/internal/job/jobtest"
)

func TestLatestPromotedModelOfATaskIsInUse(t *testing.T) {
	db, ctx := jobtest.New(t).DB, t.Context()
	content := make([]byte, 700_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content)
	for _, model := range []Model{
		{Task: Tracing, Content: []byte("old")}, {Task: Tracing, Content: content}, {Task: Grading},
	} {
		id, err := Save(ctx, db, model)
		jobtest.Must(t, err)
		jobtest.Must(t, Decide(ctx, db, Decision{ModelID: id, Verdict: Promoted}))
	}
	id, got, err := Load(ctx, db, Tracing, func(b []byte) ([]byte, error) { return b, nil })
	jobtest.Must(t, err)
	if id != 2 || !slices.Equal(got, content) {
		t.Errorf("got model %d of %d bytes", id, len(got))
	}
}
