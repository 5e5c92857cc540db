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

type maker struct {
	name string
	make func(*tracing.Catalog, uint64) tracing.Model
}

var makers = []maker{
	{"ckt-plus", func(catalog *tracing.Catalog, seed uint64) tracing.Model {
		return ckt.NewPlus(ckt.PlusShape, catalog, seed)
	}},
	{"ckt", variant(func(*ckt.Shape) {})},
	{"ckt-one", variant(func(s *ckt.Shape) { s.Blocks = 1 })},
	{"ckt-hrp", variant(func(s *ckt.Shape) { s.CPC = false })},
	{"ckt-cpc", variant(func(s *ckt.Shape) { s.HRP = false })},
	{"ckt-ilr", variant(func(s *ckt.Shape) { s.HRP, s.CPC = false, false })},
	{"ckt-ipk", variant(func(s *ckt.Shape) { s.Blocks = 0 })},
	{"dkt", func(catalog *tracing.Catalog, seed uint64) tracing.Model { return dkt.New(dkt.Width, catalog, seed) }},
	{"dkvmn", func(catalog *tracing.Catalog, seed uint64) tracing.Model {
		return dkvmn.New(dkvmn.Usual, catalog, seed)
	}},
	{"bkt", func(catalog *tracing.Catalog, _ uint64) tracing.Model { return bkt.New(catalog) }},
}

// variant is the paper's model with one change.
func variant(change func(*ckt.Shape)) func(*tracing.Catalog, uint64) tracing.Model {
	shape := ckt.Paper
	change(&shape)
	return func(catalog *tracing.Catalog, seed uint64) tracing.Model { return ckt.New(shape, catalog, seed) }
}

// Names lists the models.
func Names() (names []string) {
	for _, m := range makers {
		names = append(names, m.name)
	}
	return names
}

// New returns an untrained model.
func New(name string, catalog *tracing.Catalog, seed uint64) (tracing.Model, error) {
	i := slices.Index(Names(), name)
	if i < 0 {
		return nil, fmt.Errorf("there is no tracing model %q", name)
	}
	return makers[i].make(catalog, seed), nil
}

// Load returns a stored model, fitted to a catalog that may have grown since it was trained.
func Load(stored tracing.Stored, catalog *tracing.Catalog) (tracing.Model, error) {
	model, err := New(stored.Name, catalog, 0)
	if err != nil {
		return nil, err
	}
	if stored.Version == 1 && stored.Name == "ckt-plus" {
		stored.Tensors = ckt.MigratePlus(stored.Tensors)
	}
	return model, model.Weights().Import(stored.Tensors)
}
