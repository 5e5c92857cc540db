package pipeline

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tracebook/internal/config"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/query"
	"tracebook/internal/store"
)

// project is a folder that a test fills, runs and queries, as a user would.
type project struct {
	testing.TB
	root     string
	settings config.Settings
}

func newProject(t testing.TB) *project {
	settings := jobtest.Settings()
	settings.Threads = 2
	return &project{t, t.TempDir(), settings}
}

func (p *project) write(name, content string) *project {
	path := filepath.Join(p.root, "data", name)
	jobtest.Must(p, os.MkdirAll(filepath.Dir(path), 0o700))
	jobtest.Must(p, os.WriteFile(path, []byte(content), 0o600))
	return p
}

func (p *project) run(options Options) *project {
	p.Helper()
	return p.carryOut(Nightly(options))
}

func (p *project) carryOut(plan Plan) *project {
	p.Helper()
	outcome, err := Run(p.Context(), p.root, p.settings, plan, jobtest.Silent{})
	if err != nil || outcome.FilesSetAside+outcome.RowsRejected > 0 {
		p.Fatalf("%+v, %v", outcome, err)
	}
	return p
}

func published[T any](p *project, statement string) T {
	p.Helper()
	db, err := store.Open(p.Context(), "", 0)
	jobtest.Must(p, err)
	defer db.Close()
	jobtest.Must(p, query.Confine(p.Context(), db, filepath.Join(p.root, config.CurrentLink, config.SnapshotFile),
		p.TempDir()))
	row, err := store.SelectOne[T](p.Context(), db, statement)
	jobtest.Must(p, err)
	return row
}

// expect fails unless a query's one value, as text, is want.
func (p *project) expect(query, want string) {
	p.Helper()
	if got := published[string](p, "select ("+query+")::text"); got != want {
		p.Errorf("%s\n got %s\nwant %s", query, got, want)
	}
}

const logHeader = "student_id,position,item_id,concept_id,correct\n"

// practice is the log rows of students who differ in ability and learn as they go, on 5 concepts
// of 8 items that differ in difficulty.
func practice(prefix string, students, attempts int, seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var rows strings.Builder
	for student := range students {
		ability, tries := random.NormFloat64(), [5]float64{}
		for position := 1; position <= attempts; position++ {
			concept, item := random.IntN(5), random.IntN(8)
			logit := ability + 0.5*math.Log1p(tries[concept]) + 0.4*float64(concept-2) + 0.25*float64(item-4)
			tries[concept]++
			fmt.Fprintf(&rows, "%s%d,%d,i%d-%d,c%d,%t\n", prefix, student, position, concept, item, concept,
				random.Float64() < 1/(1+math.Exp(-logit)))
		}
	}
	return rows.String()
}
