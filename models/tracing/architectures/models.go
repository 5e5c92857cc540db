// Package architectures knows every tracing model by its name in the settings.
package architectures

import (
	"fmt"
	"slices"

	"tracebook/models/tracing"
	"tracebook/models/tracing/bkt"
	"tracebook/models/tracing/ckt"
	"tracebook/models/tracing/dkt"
	"tracebook/models/tracing/dkvmn"
)

type maker = func(catalog *tracing.Catalog, seed uint64) tracing.Model

var makers = []struct {
	name string
	make maker
}{
	{"ckt-plus", sized(ckt.NewPlus, ckt.PlusShape)},
	{"ckt", variant(func(*ckt.Shape) {})},
	{"ckt-one", variant(func(s *ckt.Shape) { s.Blocks = 1 })},
	{"ckt-hrp", variant(func(s *ckt.Shape) { s.CPC = false })},
	{"ckt-cpc", variant(func(s *ckt.Shape) { s.HRP = false })},
	{"ckt-ilr", variant(func(s *ckt.Shape) { s.HRP, s.CPC = false, false })},
	{"ckt-ipk", variant(func(s *ckt.Shape) { s.Blocks = 0 })},
	{"dkt", sized(dkt.New, dkt.Width)},
	{"dkvmn", sized(dkvmn.New, dkvmn.Usual)},
	{"bkt", func(catalog *tracing.Catalog, _ uint64) tracing.Model { return bkt.New(catalog) }},
}

// variant is the paper's model with one change.
func variant(change func(*ckt.Shape)) maker {
	shape := ckt.Paper
	change(&shape)
	return sized(ckt.New, shape)
}

func sized[Shape any](build func(Shape, *tracing.Catalog, uint64) tracing.Model, shape Shape) maker {
	return func(catalog *tracing.Catalog, seed uint64) tracing.Model { return build(shape, catalog, seed) }
}

// Names lists the models.
func Names() (names []string) {
	for _, m := range makers {
		names = append(names, m.name)
	}
	return names
}

// New returns an untrained model.
func New(name string, catalog *tracing.Catalog, seed uint64) (model tracing.Model, err error) {
	i := slices.Index(Names(), name)
	if i < 0 {
		return model, fmt.Errorf("there is no tracing model %q", name)
	}
	model = makers[i].make(catalog, seed)
	model.Name = name
	return model, nil
}

// Load returns a stored model, fitted to a catalog that may have grown since it was trained.
func Load(stored tracing.Stored, catalog *tracing.Catalog) (tracing.Model, error) {
	model, err := New(stored.Name, catalog, 0)
	if err != nil {
		return model, err
	}
	if stored.Name == "ckt-plus" {
		stored.Tensors = ckt.MigratePlus(stored.Version, stored.Tensors)
	}
	return model, model.Weights.Import(stored.Tensors)
}
