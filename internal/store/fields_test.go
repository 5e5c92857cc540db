package store

import (
	"math"
	"reflect"
	"strings"
	"testing"
)

func TestRowsBindByName(t *testing.T) {
	type key struct{ StudentID string }
	type row struct {
		FadedIn30Days, PCorrect float64
		key
		WeightedF1 *float32
		RunID      int `null:"zero"`
		IsQWKKnown bool
	}
	db, err := Open(t.Context(), "", 1)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	half := float32(0.5)
	rows := []row{{0.25, math.NaN(), key{"ann"}, nil, 0, false}, {0, 1, key{"bob"}, &half, 7, true}}
	if err = db.Exec(t.Context(), `create table t (run_id integer, other text default 'x', is_qwk_known boolean,
		weighted_f1 double, student_id text, p_correct float, faded_in_30_days double)`); err == nil {
		err = AppendRows(t.Context(), db, "t", rows)
	}
	got, _ := SelectOne[string](t.Context(), db, "select string_agg(row(*columns(*))::text, ' ') from t")
	if want := "(NULL, x, false, NULL, ann, NULL, 0.25) (7, x, true, 0.5, bob, 1.0, 0.0)"; err != nil || got != want {
		t.Errorf("stored %s: %v", got, err)
	}
	rows[0].PCorrect = 0
	if back, err := Select[row](t.Context(), db, "select * exclude (other) from t"); !reflect.DeepEqual(back, rows) {
		t.Errorf("read %v: %v", back, err)
	}
	if _, err := Select[row](t.Context(), db, "from t"); err == nil || !strings.Contains(err.Error(), "other") {
		t.Errorf("a column with no field gives %v", err)
	}
}
