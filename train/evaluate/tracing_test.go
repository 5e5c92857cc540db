package evaluate

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tracebook/features/attempts"
	"tracebook/internal/numeric/kernel"
)

func TestFoldsAreBalanced(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range [][2]int{{10, 2}, {10, 10}, {23, 5}, {200, 5}, {200, 11}} {
		students, e := make([]attempts.Student, size[0]), Tracing{Folds: size[1]}
		for i := range students {
			students[i].Lot = random.Int32N(1_000_000)
		}
		for round := range e.Folds {
			counts := map[int32]int{}
			for _, fold := range deal(drawQueue(students, nil), e.Folds, e.Folds).foldsOf(round, students) {
				counts[fold]++
			}
			tested := (len(students) + e.Folds - 1 - round) / e.Folds
			if counts[attempts.UnseenFold] != tested || counts[attempts.ValidationFold] != (len(students)-tested+9)/10 {
				t.Errorf("%v, round %d: %v", size, round, counts)
			}
		}
	}
}

func TestGivenValidationStudentsAreTheOnlyOnes(t *testing.T) {
	students := make([]attempts.Student, 4)
	d := division{drawQueue(students, nil), []int{trainPart, splitFold, trainPart, validationPart}, []int{splitFold}}
	if folds := d.foldsOf(0, students); !slices.Equal(folds, []int32{0, attempts.UnseenFold, 0, attempts.ValidationFold}) {
		t.Errorf("the folds are %v", folds)
	}
}

func TestAUCTellsCloseLogitsApartAndHalvesTies(t *testing.T) {
	r := ranking{right: []float32{2, 0.50001, 0}, wrong: []float32{0.5, 0}}
	if auc := r.auc(); auc != 4.5/6 {
		t.Errorf("the AUC is %v", auc)
	}
}

func TestRelevanceKeepsTheNearestAndThePlotted(t *testing.T) {
	r := relevance{concepts: make([]int32, 100), directions: kernel.NewMatrix(100, 1)}
	for i := range r.concepts {
		r.directions.Row(i)[0] = float32(i+1) / 100 // so every concept's nearest are the last
	}
	for concept, want := range map[int]int{0: nearestConcepts + plottedConcepts - 1, 50: nearestConcepts} {
		found := r.neighbours(concept)
		if len(found) != want {
			t.Fatalf("concept %d has %d neighbours, want %d", concept, len(found), want)
		}
		for i, n := range found[:nearestConcepts] {
			if n.index != 99-i || n.rank != int32(i+1) {
				t.Errorf("concept %d, neighbour %d: %+v", concept, i, n)
			}
		}
	}
}
