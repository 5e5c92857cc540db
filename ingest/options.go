package ingest

import (
	"fmt"
	"slices"
	"time"
	_ "time/tzdata" // zones must not depend on the machine

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"tracebook/internal/config"
)

// options are the settings that say how to read a file, checked and looked up.
type options struct {
	config.Input
	encoding encoding.Encoding
	zone     *time.Location
}

// CheckSettings reports a setting that ingest can't use.
func CheckSettings(settings config.Settings) error {
	_, err := newOptions(settings)
	return err
}

func newOptions(settings config.Settings) (o options, err error) {
	o.Input = settings.Input
	if o.zone, err = time.LoadLocation(settings.Timezone); err != nil || o.zone == time.Local { // DuckDB knows no "Local"
		return o, fmt.Errorf("timezone is %q; expected a name such as Europe/Paris", settings.Timezone)
	}
	if o.encoding, err = htmlindex.Get(o.Encoding); err != nil {
		return o, fmt.Errorf("input.encoding is %q; expected a name such as utf-8 or windows-1252", o.Encoding)
	}
	if o.encoding == unicode.UTF8 {
		o.encoding = encoding.Nop // its decoder would replace bad bytes, which must be reported
	}
	if o.DateOrder != "" && o.DateOrder != dayFirst && o.DateOrder != monthFirst {
		return o, fmt.Errorf("input.date_order is %q; expected %s or %s", o.DateOrder, dayFirst, monthFirst)
	}
	for name, mapped := range o.Columns {
		i := slices.IndexFunc(folders, func(f *folder) bool { return f.name == name && f.template != nil })
		if i < 0 {
			return o, fmt.Errorf("input.columns names %q, which is no folder of tables", name)
		}
		for own := range mapped {
			if folders[i].index(own) < 0 {
				return o, fmt.Errorf("input.columns.%s names %q, which is no column of that folder", name, own)
			}
		}
	}
	return o, nil
}
