package grading

import (
	"math"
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
	dimensions        int           // of the space
	centre            []float32     // nil without a language model
	vectors           kernel.Matrix // dimensions × landmarks
	words, characters *ridge.Cosines
}

// newQuestionKernel takes the peers, of which the first so many are rated. They need only be tokenized.
func (g Grader) newQuestionKernel(q *questionModel, peers []example, rated int) *questionKernel {
	landmarks := evenlySpaced(rated, questionLandmarks)
	chosen := picked(peers, landmarks)
	for j := range chosen {
		chosen[j].vector = g.Fold(chosen[j].terms)
	}
	k := &questionKernel{questionModel: q, dimensions: max(g.Dimensions(), 1)}
	if peers[0].reading != nil {
		k.centre = make([]float32, len(peers[0].reading.Vector))
		for _, e := range peers {
			kernel.Axpy(k.centre, 1/float32(len(peers)), e.reading.vector())
		}
	}
	k.vectors = ridge.Transposed(k.vectorsOf(chosen))
	k.words = ridge.NewCosines(len(peers), featuresOf(peers, wordGrams), landmarks)
	k.characters = ridge.NewCosines(len(peers), featuresOf(peers, characterGrams), landmarks)
	return k
}

// vectorsOf has a row for each answer: its vector in the space and, beside it, how the language model's departs
// from the peers' mean.
func (k *questionKernel) vectorsOf(examples []example) kernel.Matrix {
	const modelWeight, spaceWeight = 1.5, 0.5
	vectors := kernel.NewMatrix(len(examples), k.dimensions+len(k.centre))
	for i, e := range examples {
		if k.centre == nil {
			copy(vectors.Row(i), e.vector)
			continue
		}
		own := e.reading.vector()
		kernel.Axpy(own, -1, k.centre)
		kernel.Axpy(vectors.Row(i)[k.dimensions:], float32(math.Sqrt(modelWeight/(float64(kernel.Dot(own, own))+1e-6))), own)
		kernel.Axpy(vectors.Row(i), float32(math.Sqrt(spaceWeight)), e.vector)
	}
	return vectors
}

// rows is examples × landmarks.
func (k *questionKernel) rows(examples []example) kernel.Matrix {
	const cubic = 0.3
	var constant, linear, quadratic float32 = 0.3, 0.1, 0.2
	if examples[0].question.hasReference() { // then the pooled model has heeded the features
		constant, linear, quadratic = constant/2, linear/4, quadratic/4
	}
	rows := ridge.Product(k.vectorsOf(examples), k.vectors)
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
	const part, nearPart = 0.3, 0.5 // of the words, a constant and the features; and of near features
	rows := kernel.NewMatrix(len(examples), k.Landmarks.Rows)
	k.Differences.AddTo(rows, featuresOf(examples, differences))
	kernel.Blend(rows, part, rows, part, kernel.Repeat(slices.Repeat([]float32{1}, rows.Cols), rows.Rows))
	ridge.AddRationalQuadratic(rows, centred(examples), k.Landmarks, part, nearPart)
	return rows
}

func centred(examples []example) kernel.Matrix {
	return featureMatrix(examples, func(_ int, feature float64) float64 { return feature - 0.5 })
}
