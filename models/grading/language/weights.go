package language

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/gomlx/go-huggingface/tokenizers/hftokenizer"
	"github.com/nlpodyssey/safetensors"

	"tracebook/internal/numeric/kernel"
)

// Files are the contents of a model's config.json, tokenizer.json and model.safetensors, as Hugging Face
// publishes them. A loaded model goes on reading its embeddings from Weights.
type Files struct{ Config, Tokenizer, Weights []byte }

type config struct {
	Type      string         `json:"model_type"`
	Hidden    int            `json:"hidden_size"`
	Inner     int            `json:"intermediate_size"`
	Heads     int            `json:"num_attention_heads"`
	Layers    int            `json:"num_hidden_layers"`
	Words     int            `json:"vocab_size"`
	Positions int            `json:"max_position_embeddings"`
	Segments  int            `json:"type_vocab_size"`
	Epsilon   float32        `json:"layer_norm_eps"`
	Labels    map[string]int `json:"label2id"`
}

// checkpoint reads tensors by name. It keeps its first error, and gives zeros from then on.
type checkpoint struct {
	config
	tensors safetensors.SafeTensors
	err     error
}

func (c *checkpoint) matrix(name string, rows, cols int) kernel.Matrix {
	view, _ := c.tensors.Tensor(name)
	data := view.Data()
	if view.DType() != safetensors.F32 || len(data) != 4*rows*cols {
		if c.err == nil {
			c.err = fmt.Errorf("its weights have no %s of %d by %d 32-bit numbers", name, rows, cols)
		}
		return kernel.NewMatrix(rows, cols)
	}
	values := unsafe.Slice((*float32)(unsafe.Pointer(&data[0])), rows*cols)
	return kernel.Matrix{Data: values, Rows: rows, Cols: cols, Stride: cols}
}

func (c *checkpoint) vector(name string, size int) []float32 { return c.matrix(name, 1, size).Row(0) }

func (c *checkpoint) norm(name string) norm {
	return norm{c.vector(name+".LayerNorm.weight", c.Hidden), c.vector(name+".LayerNorm.bias", c.Hidden), c.Epsilon}
}

func (c *checkpoint) linear(name string, outputs, inputs int) *kernel.Linear8 {
	return kernel.NewLinear8(c.matrix(name+".weight", outputs, inputs), c.vector(name+".bias", outputs))
}

// attention makes one layer of the three that give queries, keys and values. The queries take the scores' scale.
func (c *checkpoint) attention(name string) *kernel.Linear8 {
	size := c.Hidden
	weights, bias := kernel.NewMatrix(3*size, size), make([]float32, 3*size)
	for i, part := range []string{"query", "key", "value"} {
		scale, own := float32(1), c.matrix(name+part+".weight", size, size)
		if i == 0 {
			scale = float32(math.Sqrt(float64(c.Heads) / float64(size)))
		}
		kernel.Blend(weights.Slice(i*size, (i+1)*size), scale, own, 0, own)
		kernel.Axpy(bias[i*size:], scale, c.vector(name+part+".bias", size))
	}
	return kernel.NewLinear8(weights, bias)
}

// load reads a model of the given type, and leaves the checkpoint open for its head.
func load(files Files, modelType, prefix string) (*transformer, *checkpoint, error) {
	c := &checkpoint{}
	if err := json.Unmarshal(files.Config, &c.config); err != nil {
		return nil, nil, fmt.Errorf("its configuration: %w", err)
	}
	isOdd := func(size int) bool { return size <= 0 || size%kernel.PanelCols != 0 }
	if c.Type != modelType || isOdd(c.Hidden) || isOdd(c.Inner) || c.Positions < mostTokens+2 ||
		slices.Min([]int{c.Heads, c.Words, c.Segments}) <= 0 {
		return nil, nil, fmt.Errorf("it is not a %s model of a size that can be run", modelType)
	}
	tokenizer, err := hftokenizer.NewFromContent(nil, files.Tokenizer)
	if err != nil {
		return nil, nil, fmt.Errorf("its tokenizer: %w", err)
	}
	if c.tensors, err = safetensors.Deserialize(files.Weights); err != nil {
		return nil, nil, fmt.Errorf("its weights: %w", err)
	}
	t := &transformer{
		tokenizer: tokenizer, heads: c.Heads, norm: c.norm(prefix + "embeddings"),
		words:     c.matrix(prefix+"embeddings.word_embeddings.weight", c.Words, c.Hidden),
		positions: c.matrix(prefix+"embeddings.position_embeddings.weight", c.Positions, c.Hidden),
		segment:   c.matrix(prefix+"embeddings.token_type_embeddings.weight", c.Segments, c.Hidden).Row(0),
	}
	for i := range c.Layers {
		name := fmt.Sprintf("%sencoder.layer.%d.", prefix, i)
		t.layers = append(t.layers, layer{
			attention: c.attention(name + "attention.self."),
			mix:       c.linear(name+"attention.output.dense", c.Hidden, c.Hidden),
			expand:    c.linear(name+"intermediate.dense", c.Inner, c.Hidden),
			contract:  c.linear(name+"output.dense", c.Hidden, c.Inner),
			norms:     [2]norm{c.norm(name + "attention.output"), c.norm(name + "output")},
		})
	}
	return t, c, tokenizer.With(withoutSpecialTokens)
}
