package grading

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"tracebook/models/exported"
	"tracebook/models/grading/language"
	"tracebook/models/grading/lsa"
	"tracebook/models/grading/review"
)

// Course is what a Scorer needs of a project besides its space. It has the answers in place of a Model, which
// serves one build and is of no use without them.
type Course struct {
	Threshold     float64
	Script        []Item
	Answers       []Answer // with no ids
	Leading       []string
	Scales        []Scale // of the questions that have answers
	Language      string
	StopWords     review.StopWords
	LanguageModel map[string]string // each file's SHA-256, by path; nil if the project grades without one
}

// Scale is a question's full marks.
type Scale struct {
	QuestionID string
	MaxScore   float64
	IsGuessed  bool
}

// Encode returns the bytes that Load reads.
func (c Course) Encode() []byte {
	var content bytes.Buffer
	_ = gob.NewEncoder(&content).Encode(c) // these types cannot fail
	return content.Bytes()
}

// Folder is where 'tracebook models fetch' put the language model. An *os.Root is one.
type Folder interface {
	ReadFile(path string) ([]byte, error)
}

// ErrNoLanguageModel is the error of a Load with no folder, of a file whose project grades with the language model.
var ErrNoLanguageModel = errors.New("the project grades with the language model, so Load needs the folder of " +
	"'tracebook models fetch'")

// Load reads the grading model from a file that 'tracebook models export --with-answers' wrote, and learns from its
// ratings on every core. The folder may be nil if the project grades without the language model.
func Load(ctx context.Context, file io.Reader, languageModel Folder) (*Scorer, error) {
	content, encoded, err := exported.Find(file, "grading")
	if err != nil {
		return nil, err
	}
	if encoded == nil {
		return nil, errors.New("the model file lacks the script and the answers; export it with --with-answers")
	}
	space, err := lsa.Decode(content)
	if err != nil {
		return nil, err
	}
	var course Course
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&course); err != nil {
		return nil, fmt.Errorf("the model file is damaged: %w", err)
	}
	model, err := course.openLanguageModel(languageModel)
	if err != nil {
		return nil, err
	}
	return newScorer(ctx, space, course, model)
}

// openLanguageModel refuses any files but the project's, since others would give other grades.
func (c Course) openLanguageModel(folder Folder) (LanguageModel, error) {
	if c.LanguageModel == nil {
		return nil, nil
	}
	if folder == nil {
		return nil, ErrNoLanguageModel
	}
	contents := map[string][]byte{}
	for _, path := range slices.Sorted(maps.Keys(c.LanguageModel)) {
		content, err := folder.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf("reading the language model: %w", err)
		}
		if contents[path] = content; fmt.Sprintf("%x", sha256.Sum256(content)) != c.LanguageModel[path] {
			return nil, fmt.Errorf("the language model's %s is not the project's; run 'tracebook models fetch'", path)
		}
	}
	model := language.New(contents, nil)
	return model, model.Load()
}
