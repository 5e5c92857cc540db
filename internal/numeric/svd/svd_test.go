package svd

import (
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/parallel"
)

// textLike draws distinct rows whose columns follow Zipf's law, and repeats them to fill the matrix.
func textLike(seed uint64, rows, cols, distinct, words int) Sparse {
	var cells Cells
	for i := range rows {
		random := rand.New(rand.NewPCG(seed, uint64(i%distinct)))
		columns := make([]int32, words)
		for n := range columns {
			columns[n] = int32(math.Pow(float64(cols+1), random.Float64())) - 1
		}
		slices.Sort(columns)
		for _, column := range slices.Compact(columns) {
			cells.Rows, cells.Cols = append(cells.Rows, int32(i)), append(cells.Cols, column)
			cells.Values = append(cells.Values, float32(math.Log(float64(column)+1.2)/8)*(0.5+random.Float32()))
		}
	}
	return NewSparse(rows, cols, cells)
}

func dense(a Sparse) *mat.Dense {
	m := mat.NewDense(a.Rows, a.Cols, nil)
	for i := range a.Rows {
		for entry := a.Starts[i]; entry < a.Starts[i+1]; entry++ {
			m.Set(i, int(a.Columns[entry]), float64(a.Values[entry]))
		}
	}
	return m
}

func truncated(t testing.TB, a Sparse, k, workers int) ([]float32, kernel.Matrix) {
	pool := parallel.NewPool(workers)
	defer pool.Close()
	values, vectors, err := Truncated(t.Context(), pool, a, k)
	if err != nil {
		t.Fatal(err)
	}
	return values, vectors
}

// checkAgainstExact wants orthonormal vectors with positive largest entries, on which a has the
// values returned, and which capture all but a share of what the exact vectors do.
func checkAgainstExact(t *testing.T, a Sparse, k int, share float64) {
	t.Helper()
	var exact mat.SVD
	exact.Factorize(dense(a), mat.SVDNone)
	want := exact.Values(nil)
	values, vectors := truncated(t, a, k, 1+a.Rows%3)
	if len(values) > min(k, exact.Rank(5e-4)) || len(values) < min(k, exact.Rank(2e-3)) {
		t.Fatalf("%d×%d: %d values, with k = %d and rank %d", a.Rows, a.Cols, len(values), k, exact.Rank(1e-3))
	}
	v := mat.NewDense(a.Cols, len(values), nil)
	v.Apply(func(i, j int, _ float64) float64 { return float64(vectors.Row(i)[j]) }, v)
	var image, overlap, energy mat.Dense
	image.Mul(dense(a), v)
	overlap.Mul(v.T(), v)
	energy.Mul(image.T(), &image)
	var captured, best float64
	for j, value := range values {
		overlap.Set(j, j, overlap.At(j, j)-1)
		energy.Set(j, j, energy.At(j, j)-float64(value*value))
		captured, best = captured+float64(value*value), best+want[j]*want[j]
		if column := v.ColView(j); mat.Max(column) < -mat.Min(column) {
			t.Errorf("vector %d has its largest entry negative", j)
		}
	}
	if off := max(mat.Max(&overlap), -mat.Min(&overlap),
		max(mat.Max(&energy), -mat.Min(&energy))/want[0]/want[0]); !(off < 1e-4) {
		t.Errorf("%d×%d: the vectors are off by %g", a.Rows, a.Cols, off)
	}
	if !(math.Abs(captured/best-1) < share) || !slices.IsSortedFunc(values, func(x, y float32) int {
		return int(math.Copysign(1, float64(y-x)+1e-30))
	}) {
		t.Errorf("%d×%d: captured %g of %g, with values %v", a.Rows, a.Cols, captured, best, values)
	}
}

func TestExactWhenTheRankFits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for seed := range uint64(300) {
		rows, cols := 1+random.IntN(70), 1+random.IntN(70)
		checkAgainstExact(t, textLike(seed, rows, cols, 1+random.IntN(rows), 1+random.IntN(20)), 200, 1e-4)
	}
	checkAgainstExact(t, textLike(1, 400, 200, 30, 20), 40, 1e-4)
	checkAgainstExact(t, textLike(2, 400, 200, 48, 20), 32, 1e-4)
}

func TestCloseToExactWhenTruncated(t *testing.T) {
	checkAgainstExact(t, textLike(1, 400, 250, 400, 20), 48, 0.01)
	checkAgainstExact(t, textLike(2, 150, 500, 150, 30), 20, 0.01)
}

func TestOneDominantRowLeavesTheRestAccurate(t *testing.T) {
	a := textLike(1, 300, 200, 300, 20)
	for entry := range a.Starts[1] {
		a.Values[entry] *= 300 // as 90,000 copies of one answer would
	}
	var exact mat.SVD
	exact.Factorize(dense(a), mat.SVDNone)
	values, _ := truncated(t, a, 32, 2)
	for i, want := range exact.Values(nil)[:32] {
		if math.Abs(float64(values[i])/want-1) > 0.03 {
			t.Errorf("value %d is %v, want %v", i, values[i], want)
		}
	}
}

func TestEqualSingularValues(t *testing.T) {
	var cells Cells
	for i := range int32(100) {
		cells.Rows, cells.Cols, cells.Values = append(cells.Rows, i), append(cells.Cols, 2*i), append(cells.Values, 1)
	}
	checkAgainstExact(t, NewSparse(100, 200, cells), 20, 1e-4)
}

func TestNothingToDecompose(t *testing.T) {
	for _, a := range []Sparse{NewSparse(0, 0, Cells{}), NewSparse(3, 2, Cells{[]int32{1}, []int32{1}, []float32{0}})} {
		if values, vectors := truncated(t, a, 5, 2); len(values) != 0 || vectors.Rows != a.Cols || vectors.Cols != 0 {
			t.Errorf("got %v and %+v", values, vectors)
		}
	}
}

func TestRepeatableAndNeverDense(t *testing.T) {
	a := textLike(1, 20_000, 20_000, 20_000, 5)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, first := truncated(t, a, 8, 2)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 32<<20 {
		t.Errorf("allocated %d bytes; dense, the matrix has 1.6 GB", used)
	}
	if _, second := truncated(t, a, 8, 2); !reflect.DeepEqual(first, second) {
		t.Error("two runs differ")
	}
}

func BenchmarkTruncated(b *testing.B) {
	a := textLike(1, 10_000, 6_000, 10_000, 55)
	for b.Loop() {
		truncated(b, a, 300, runtime.GOMAXPROCS(0))
	}
}

func BenchmarkEigen(b *testing.B) {
	const n = 320
	var symmetric mat.SymDense
	symmetric.SymOuterK(1, dense(textLike(1, n, 2000, n, 55)))
	b.Run("kernels", func(b *testing.B) {
		a := kernel.NewMatrix(n, n)
		for b.Loop() {
			for i := range n * n {
				a.Row(i / n)[i%n] = float32(symmetric.At(i/n, i%n))
			}
			eigen(a)
		}
	})
	b.Run("gonum", func(b *testing.B) {
		for b.Loop() {
			new(mat.EigenSym).Factorize(&symmetric, true)
		}
	})
}

func TestRowsInSeveralBandsAllCount(t *testing.T) {
	checkAgainstExact(t, textLike(1, 2*bandRows+100, 40, 3*bandRows, 5), 8, 0.01)
}
