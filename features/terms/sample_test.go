package terms

import (
	"slices"
	"strings"
	"testing"

	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
	"tracebook/sql"
)

func TestSamplesAreNestedBalancedAndSeeded(t *testing.T) {
	j := jobtest.New(t)
	jobtest.Must(t, j.DB.Exec(t.Context(), `
		insert into corpus_paragraphs select n, if(n < 30, 'a', 'b') as folder, folder || n from range(90) as numbers(n)`))
	draw := func(seed, thirds int) []string {
		texts, err := store.Select[string](t.Context(), j.DB, "select text from ("+sql.Text("terms/sampled_texts")+")",
			store.Params{"seed": seed, "specific": "a", "specific_thirds": thirds, "general_thirds": thirds})
		jobtest.Must(t, err)
		return texts
	}
	for thirds := 1; thirds <= 3; thirds++ {
		texts := draw(1, thirds)
		if all := strings.Join(texts, ""); strings.Count(all, "a") != 10*thirds || strings.Count(all, "b") != 20*thirds {
			t.Errorf("%d thirds are %v", thirds, texts)
		}
		for _, text := range draw(1, thirds-1) {
			if !slices.Contains(texts, text) {
				t.Errorf("%d thirds lack %s, which fewer have", thirds, text)
			}
		}
	}
	if slices.Equal(draw(1, 1), draw(2, 1)) {
		t.Error("the seed changes nothing")
	}
}
