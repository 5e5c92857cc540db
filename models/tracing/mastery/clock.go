package mastery

import (
	"math"
	"time"
)

// The time and the day of work whose log gives none.
const NoTime, NoDay = math.MinInt64, math.MinInt32

// DayOf is the number of a time's date in a zone, since 1970.
func DayOf(moment time.Time, zone *time.Location) int32 {
	_, offset := moment.In(zone).Zone()
	return int32(math.Floor(float64(moment.Unix()+int64(offset)) / (24 * 60 * 60)))
}

// Clock numbers one student's attempts as an Observation wants them. Day starts at their first, or at NoDay.
type Clock struct {
	Attempt, Sitting, Day int32
	micros                int64
}

// Advance moves on to the next attempt. Its time is in microseconds since 1970. One with no time keeps the last day.
func (c *Clock) Advance(micros int64, day int32) {
	if c.Attempt++; c.Attempt == 1 || micros == NoTime || micros != c.micros {
		c.Sitting++
	}
	c.Day, c.micros = max(c.Day, day), micros
}
