package language

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/pretrained"
)

// reference is what PyTorch gives, as bench/language/reference.py wrote it.
type reference struct {
	Texts      []string
	Pairs      [][2]int
	Vectors    [][]float32 // their first values
	Inferences []Inference
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func poolOf(t testing.TB, workers int) *parallel.Pool {
	pool := parallel.NewPool(workers)
	t.Cleanup(pool.Close)
	return pool
}

func holdToPyTorch(t *testing.T, m *Model, name string, vectorError, chanceError float64) {
	content, err := os.ReadFile("testdata/pytorch.json")
	must(t, err)
	var references map[string]reference
	must(t, json.Unmarshal(content, &references))
	want := references[name]
	vectors, err := m.Encode(t.Context(), want.Texts)
	must(t, err)
	for i, wanted := range want.Vectors {
		difference := slices.Clone(wanted)
		kernel.Axpy(difference, -1, vectors[i][:len(wanted)])
		if share := math.Sqrt(float64(kernel.Dot(difference, difference) / kernel.Dot(wanted, wanted))); !(share < vectorError) {
			t.Errorf("the vector of %.30q is off by %.3f of its length", want.Texts[i], share)
		}
		alone, err := m.Encode(t.Context(), want.Texts[i:i+1])
		if err != nil || !slices.Equal(alone[0], vectors[i]) {
			t.Errorf("%.30q has another vector by itself; error %v", want.Texts[i], err)
		}
	}
	var pairs []Pair
	for _, pair := range want.Pairs {
		pairs = append(pairs, Pair{want.Texts[pair[0]], want.Texts[pair[1]]})
	}
	inferences, err := m.Infer(t.Context(), pairs)
	must(t, err)
	for i, wanted := range want.Inferences {
		got := inferences[i]
		if !(math.Hypot(float64(got.Entailment-wanted.Entailment), float64(got.Contradiction-wanted.Contradiction)) < chanceError) {
			t.Errorf("pair %d has %+v, want %+v", i, got, wanted)
		}
	}
}

// smallFiles are those of a small model, with the weights that reference.py gives it.
func smallFiles(t *testing.T, modelType, prefix string) Files {
	tensors := map[string]safetensors.TensorView{}
	add := func(name string, shape ...uint64) {
		var content []byte
		for i := range shape[0] * append(shape, 1)[1] {
			value := 0.2 * math.Sin(float64(i)*float64(i)*0.37+float64(crc32.ChecksumIEEE([]byte(name))%1000))
			if strings.HasSuffix(name, "LayerNorm.weight") {
				value++
			}
			content = binary.LittleEndian.AppendUint32(content, math.Float32bits(float32(value)))
		}
		view, err := safetensors.NewTensorView(safetensors.F32, shape, content)
		must(t, err)
		tensors[name] = view
	}
	layer := func(name string, shape ...uint64) { add(name+".weight", shape...); add(name+".bias", shape[0]) }
	for name, rows := range map[string]uint64{"word": 32, "position": 260, "token_type": 1} {
		add(prefix+"embeddings."+name+"_embeddings.weight", rows, 64)
	}
	layer(prefix+"embeddings.LayerNorm", 64)
	for i := range 2 {
		for name, shape := range map[string][]uint64{
			"attention.self.query": {64, 64}, "attention.self.key": {64, 64}, "attention.self.value": {64, 64},
			"attention.output.dense": {64, 64}, "attention.output.LayerNorm": {64},
			"intermediate.dense": {128, 64}, "output.dense": {64, 128}, "output.LayerNorm": {64},
		} {
			layer(fmt.Sprintf("%sencoder.layer.%d.%s", prefix, i, name), shape...)
		}
	}
	layer("classifier.dense", 64, 64)
	layer("classifier.out_proj", 3, 64)
	weights, err := safetensors.Serialize(tensors, nil)
	must(t, err)

	vocabulary, special := map[string]int{}, []map[string]any{}
	for id, token := range strings.Fields("<s> <pad> </s> [UNK] [CLS] [SEP] a b c d e f g h i j k l m n o p q r s t u v w x y z") {
		if vocabulary[token] = id; len(token) > 1 {
			special = append(special, map[string]any{"id": id, "content": token, "special": true})
		}
	}
	tokenizer, err := json.Marshal(map[string]any{
		"added_tokens": special, "pre_tokenizer": map[string]string{"type": "BertPreTokenizer"},
		"model": map[string]any{"type": "WordPiece", "unk_token": "[UNK]", "vocab": vocabulary},
	})
	must(t, err)
	config, err := json.Marshal(config{
		modelType, 64, 128, 4, 2, 32, 260, 1, 1e-12, map[string]int{"contradiction": 0, "entailment": 1, "neutral": 2},
	})
	must(t, err)
	return Files{config, tokenizer, weights}
}

func TestSmallModelsAgreeWithPyTorchOnEveryPath(t *testing.T) {
	contents := map[string][]byte{}
	for folder, f := range map[string]Files{
		"encoder": smallFiles(t, "bert", ""), "entailment": smallFiles(t, "roberta", "roberta."),
	} {
		contents[folder+"/config.json"], contents[folder+"/tokenizer.json"] = f.Config, f.Tokenizer
		contents[folder+"/model.safetensors"] = f.Weights
	}
	kernel.EachPath(func(name string) {
		t.Run(name, func(t *testing.T) { holdToPyTorch(t, New(contents, poolOf(t, 2)), "Small", 0.04, 0.02) })
	})
}

func TestFilesThatAreNoModelAreRefused(t *testing.T) {
	good := smallFiles(t, "bert", "")
	for want, files := range map[string]Files{
		"configuration": {nil, good.Tokenizer, good.Weights},
		"tokenizer":     {good.Config, []byte("{"), good.Weights},
		"its weights:":  {good.Config, good.Tokenizer, good.Weights[:100]},
		"not a bert":    smallFiles(t, "roberta", "roberta."),
		"have no":       smallFiles(t, "bert", "other."),
	} {
		if _, err := LoadEncoder(files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func fetched(t testing.TB, workers int) *Model {
	contents, err := pretrained.Open("", pretrained.Auto)
	if must(t, err); contents == nil {
		t.Skip("needs 'tracebook models fetch'")
	}
	m := New(contents, poolOf(t, workers))
	must(t, m.Load())
	return m
}

// Rounding to 8 bits turns a vector by a few degrees, and that of a lone word by up to ten.
func TestPretrainedModelsAgreeWithPyTorch(t *testing.T) {
	holdToPyTorch(t, fetched(t, 2), "Pretrained", 0.2, 0.08)
}

// BenchmarkModels reads an answer from each line of the file that $TEXTS names.
func BenchmarkModels(b *testing.B) {
	m := fetched(b, 2)
	content, err := os.ReadFile(cmp.Or(os.Getenv("TEXTS"), "../../../README.md"))
	must(b, err)
	texts := strings.Split(strings.TrimSpace(string(content)), "\n")
	var pairs []Pair
	for i := range min(len(texts)-1, 1000) {
		pairs = append(pairs, Pair{texts[i+1], texts[i]})
	}
	b.Run("encoder", func(b *testing.B) {
		for b.Loop() {
			_, err = m.Encode(b.Context(), texts)
		}
		b.ReportMetric(float64(b.N*len(texts))/b.Elapsed().Seconds(), "answers/s")
	})
	b.Run("entailment", func(b *testing.B) {
		for b.Loop() {
			_, err = m.Infer(b.Context(), pairs)
		}
		b.ReportMetric(float64(b.N*len(pairs))/b.Elapsed().Seconds(), "pairs/s")
	})
	must(b, err)
}
