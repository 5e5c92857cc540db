package attempts

import (
	"flag"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tracebook/internal/job/jobtest"
	"tracebook/internal/slicer"
	"tracebook/models/tracing"
)

func TestSlicesChangeNeitherEaseNorWindows(t *testing.T) {
	j := jobtest.New(t)
	jobtest.Must(t, j.DB.Exec(t.Context(), `
		insert into logged_attempts (attempt_id, student_id, item_id, concept_id, credit)
		select n, if(n < 300, 0, hash(n) % 30), hash(n, 1) % 9, hash(n, 1) % 3, hash(n, 2) % 3 > 0
		from range(900) as numbers(n)`))
	jobtest.Must(t, Build(t.Context(), j))
	read := func(sliceSize int, needsCounts bool, keys ...int32) (ease tracing.Ease, windows []*tracing.Window) {
		sequences, err := OpenSequences(t.Context(), j.DB)
		jobtest.Must(t, err)
		if sequences.SliceSize = sliceSize; needsCounts {
			ease, err = sequences.LearnEase(t.Context(), sequences.Everyone(), sequences.Folds(sequences.SplitNow()))
			jobtest.Must(t, err)
		}
		if keys == nil {
			keys = sequences.Everyone()
		}
		windows, err = sequences.AllWindows(t.Context(), keys)
		jobtest.Must(t, err)
		return ease, windows
	}
	for _, needsCounts := range []bool{true, false} { // none may take the rows of the one before for its own
		ease, whole := read(fullSlice, needsCounts)
		if len(whole) != 31 || (whole[0].Counts != nil) != needsCounts {
			t.Fatalf("%d windows, the first with %d counts", len(whole), len(whole[0].Counts))
		}
		if slicedEase, sliced := read(250, needsCounts); !reflect.DeepEqual(slicedEase, ease) ||
			!reflect.DeepEqual(sliced, whole) {
			t.Errorf("with counts %v, slices change the ease or the windows", needsCounts)
		}
		if _, alone := read(fullSlice, needsCounts, 7); !reflect.DeepEqual(alone, whole[8:9]) {
			t.Errorf("with counts %v, a student read alone has other windows", needsCounts)
		}
	}
}

func TestSlicesAndDrawsKeepToTheirSize(t *testing.T) {
	jobtest.Must(t, flag.Set("rapid.seed", "1"))
	rapid.Check(t, func(t *rapid.T) {
		const largest = 20
		s := population{SliceSize: rapid.IntRange(1, 60).Draw(t, "slice")}
		for i, size := range rapid.SliceOf(rapid.IntRange(1, largest)).Draw(t, "sizes") {
			s.members = append(s.members, member{Size: size, Code: int64(i * 7919 % 101)})
		}
		runs := s.Slices(s.Everyone())
		if !slices.Equal(slices.Concat(runs...), s.Everyone()) {
			t.Fatalf("the slices are %v", runs)
		}
		for _, run := range runs {
			if len(run) == 0 || slicer.Rows(run, s.sizeOf) >= s.SliceSize+largest {
				t.Fatalf("a slice has size %d", slicer.Rows(run, s.sizeOf))
			}
		}
		drawn := s.Draw(s.Everyone(), s.SliceSize)
		isShort := len(drawn) < len(s.members) && slicer.Rows(drawn, s.sizeOf)+largest <= s.SliceSize
		if isShort || !slices.IsSorted(drawn) || (len(drawn) > 1 && slicer.Rows(drawn, s.sizeOf) > s.SliceSize) {
			t.Fatalf("drew %v, of size %d", drawn, slicer.Rows(drawn, s.sizeOf))
		}
	})
}

func TestOneHugeStudentDoesNotEndADraw(t *testing.T) {
	for huge, want := range [][]int32{{1, 2, 3}, {0, 2, 3}} {
		var s population
		for code := range 6 {
			s.members = append(s.members, member{Size: 3, Code: int64(code)})
		}
		s.members[huge].Size = 100
		if drawn := s.Draw(s.Everyone(), 10); !slices.Equal(drawn, want) {
			t.Errorf("where student %d is huge, drew %v, want %v", huge, drawn, want)
		}
	}
}

func TestRarestContextsGoWhole(t *testing.T) {
	j := jobtest.New(t)
	jobtest.Must(t, j.DB.Exec(t.Context(), `
		create temp table ease_counts as
		from (values (1, 0, 9), (1, 1, 9), (2, 0, 1), (3, 0, 2), (3, 1, 2)) as counts(context, fold, attempts)`))
	jobtest.Must(t, j.DB.Run(t.Context(), "features/sequences:drop_rare_contexts", map[string]any{"ease_rows": 3}))
	if left := jobtest.Select[int](t, j, "select context from ease_counts"); !slices.Equal(left, []int{1, 1}) {
		t.Errorf("the contexts left are %v", left)
	}
}
