package ingest

import (
	"cmp"
	"sync"
	"time"
)

// zonedClock joins local times to the zones that another column names.
type zonedClock struct {
	calendar
	zones map[string]*time.Location
}

func newZonedClock(s source, timeAt int) *zonedClock {
	findOrder := sync.OnceValue(func() (order string) {
		_ = s.reopen(func(table container) error { // whatever is wrong with the file, the main reading reports
			return visitRows(table, func(cells []string, _ int) { order = cmp.Or(order, orderShown(textAt(cells, timeAt))) })
		})
		return order
	})
	return &zonedClock{calendar{zone: time.UTC, order: s.DateOrder, findOrder: findOrder}, map[string]*time.Location{"": nil, "Local": nil}}
}

// write leaves as it is a time that can't be read, or whose zone is not in the tz database.
func (c *zonedClock) write(values []string) string {
	text, name := values[0], values[1]
	zone, isKnown := c.zones[name]
	if !isKnown {
		zone, _ = time.LoadLocation(name)
		c.zones[name] = zone
	}
	if zone == nil {
		return text
	}
	local := c.calendar
	local.zone = zone
	at, _, err := local.parseTime(text)
	if err != nil {
		return text
	}
	return at.Format(time.RFC3339Nano)
}
