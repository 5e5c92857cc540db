package ingest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"sync"
	"time"
	_ "time/tzdata" // zones must not depend on the machine

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/merge"
	"tracebook/ingest/platform"
	"tracebook/ingest/schema"
	"tracebook/internal/config"
)

// options are the settings that say how to read a file, checked and looked up.
type options struct {
	format.Options
	zone *time.Location
}

// CheckSettings reports a setting that ingest can't use.
func CheckSettings(settings config.Settings) error {
	_, err := newOptions(settings)
	return err
}

// reading is the settings that bear on one folder.
type reading struct {
	Encoding, DateOrder, KCModel, Timezone string
	Columns                                map[string]string
	MaxScores                              map[string]float64 `json:",omitempty"`
}

// configure sets how the loader reads.
func (l *loader) configure(f *schema.Folder, s config.Settings) (err error) {
	l.options, err = newOptions(s)
	l.Folder, l.Fit = f, func(cells []string) int { return platform.Fit(&l.Options, cells) }
	r := reading{s.Input.Encoding, s.Input.DateOrder, s.Input.KCModel, s.Timezone, s.Input.Columns[f.Name], nil}
	if cell.IsListed(platform.QuizFolders, f.Name) {
		r.MaxScores = s.Input.MaxScores
	}
	text, ofJSON := json.Marshal(r)
	l.settings = string(text)
	return cmp.Or(err, ofJSON)
}

// asItRead gives a loader with the settings by which a delivery was read. Its times may since have moved to another zone.
func (l *loader) asItRead(d merge.Delivery) (*loader, error) {
	var r reading
	err := json.Unmarshal([]byte(d.Settings), &r)
	earlier := &loader{Ledger: l.Ledger, inputs: l.inputs}
	earlier.allColumnNames = sync.OnceValue(earlier.findColumnNames)
	err = cmp.Or(err, earlier.configure(l.Folder, config.Settings{
		Timezone: cmp.Or(d.Timezone, r.Timezone),
		Input: config.Input{
			Encoding: r.Encoding, DateOrder: r.DateOrder, KCModel: r.KCModel, MaxScores: r.MaxScores,
			Columns: map[string]map[string]string{l.Folder.Name: r.Columns},
		},
	}))
	earlier.Script = l.Script
	return earlier, err
}

func newOptions(settings config.Settings) (o options, err error) {
	o.Input = settings.Input
	if o.zone, err = time.LoadLocation(settings.Timezone); err != nil || o.zone == time.Local { // unknown to DuckDB
		return o, fmt.Errorf("timezone is %q; expected a name such as Europe/Paris", settings.Timezone)
	}
	if o.Charset, err = htmlindex.Get(o.Encoding); err != nil {
		return o, fmt.Errorf("input.encoding is %q; expected a name such as utf-8 or windows-1252", o.Encoding)
	}
	if o.Charset == unicode.UTF8 {
		o.Charset = encoding.Nop // its decoder would replace bad bytes, which must be reported
	}
	if o.DateOrder != "" && o.DateOrder != cell.DayFirst && o.DateOrder != cell.MonthFirst {
		return o, fmt.Errorf("input.date_order is %q; expected %s or %s", o.DateOrder, cell.DayFirst, cell.MonthFirst)
	}
	for name, maximum := range o.MaxScores {
		if !(maximum >= 0) {
			return o, fmt.Errorf("input.max_scores gives %q a maximum of %v; expected 0 or more", name, maximum)
		}
	}
	for name, mapped := range o.Columns {
		f := schema.Named(name)
		if f == nil || !f.HoldsTables() {
			return o, fmt.Errorf("input.columns names %q, which is no folder of tables", name)
		}
		for own := range mapped {
			if f.Index(own) < 0 {
				return o, fmt.Errorf("input.columns.%s names %q, which is no column of that folder", name, own)
			}
		}
	}
	return o, nil
}
