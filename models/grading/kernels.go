package grading

import (
	"slices"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/ridge"
)

// Landmarks are the rated answers that every answer is compared with. These are the most in each kernel.
const questionLandmarks, pooledLandmarks = 1536, 768

// questionKernel compares answers to one question: by their vectors, words and characters in equal parts, and by
// their features. The constant lets a question's mean move; the cube favours near copies.
type questionKernel struct {
	*questionModel
	vectors           kernel.Matrix // dimensions × landmarks
	words, characters *ridge.Cosines
}

// newQuestionKernel takes the peers, of which the first so many are rated. They need only be tokenized.
func (g Grader) newQuestionKernel(q *questionModel, peers []example, rated int) *questionKernel {
	landmarks := evenlySpaced(rated, questionLandmarks)
	vectors := kernel.NewMatrix(len(landmarks), max(g.Dimensions(), 1))
	for j, i := range landmarks {
		copy(vectors.Row(j), g.Fold(peers[i].terms))
	}
	words := ridge.NewCosines(len(peers), featuresOf(peers, wordGrams), landmarks)
	characters := ridge.NewCosines(len(peers), featuresOf(peers, characterGrams), landmarks)
	return &questionKernel{q, ridge.Transposed(vectors), words, characters}
}

// rows is examples × landmarks.
func (k *questionKernel) rows(examples []example) kernel.Matrix {
	const constant, cubic, linear, quadratic = 0.3, 0.3, 0.1, 0.2
	vectors := kernel.NewMatrix(len(examples), k.vectors.Rows)
	for i := range examples {
		copy(vectors.Row(i), examples[i].vector)
	}
	rows := ridge.Product(vectors, k.vectors)
	k.words.AddTo(rows, featuresOf(examples, wordGrams))
	k.characters.AddTo(rows, featuresOf(examples, characterGrams))
	for i := range rows.Rows {
		row := rows.Row(i)
		for j, sum := range row {
			mean := sum * (1.0 / 3)
			row[j] = constant + mean + cubic*mean*mean*mean
		}
	}
	ridge.AddRationalQuadratic(rows, k.Scaler.transform(examples), k.Landmarks, linear, quadratic)
	return rows
}

// pooledKernel compares answers to any questions that have references: by their features, and by the
// words that they add to the reference or leave out of it, such as "not".
type pooledKernel struct {
	Differences *ridge.Cosines
	Landmarks   kernel.Matrix // their features
}

func newPooledKernel(rated []example, landmarks []int) *pooledKernel {
	cosines := ridge.NewCosines(len(rated), featuresOf(rated, differences), landmarks)
	return &pooledKernel{cosines, centred(picked(rated, landmarks))}
}

// rows is examples × landmarks.
func (k *pooledKernel) rows(examples []example) kernel.Matrix {
	const part = 0.3 // of the words, a constant, and each kernel on the features
	rows := kernel.NewMatrix(len(examples), k.Landmarks.Rows)
	k.Differences.AddTo(rows, featuresOf(examples, differences))
	kernel.Blend(rows, part, rows, part, kernel.Repeat(slices.Repeat([]float32{1}, rows.Cols), rows.Rows))
	ridge.AddRationalQuadratic(rows, centred(examples), k.Landmarks, part, part)
	return rows
}

func centred(examples []example) kernel.Matrix {
	return featureMatrix(examples, func(_ int, feature float64) float64 { return feature - 0.5 })
}
