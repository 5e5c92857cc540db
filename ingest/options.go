package ingest

import (
	"fmt"
	"time"
	_ "time/tzdata" // zones must not depend on the machine

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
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
	for name, mapped := range o.Columns {
		f := schema.Named(name)
		if f == nil || f.Template == "" {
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
