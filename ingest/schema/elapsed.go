package schema

import (
	"math"
	"strings"
	"time"

	"tracebook/ingest/cell"
)

const sampledTimes = 1000

// elapsedTimes makes positions of times that are counted from a start which the log does not give.
type elapsedTimes struct {
	last map[string]placedAttempt // by student
}

type placedAttempt struct {
	elapsed, position, credit float64
	item                      string
}

// findElapsedTimes looks at a log's first times. They are elapsed if all are numbers, and a third are no date of this
// century: the rest would pass for one only by chance. Unless the column is a timestamp, each student's must also rise,
// as the time that an answer took does not. So must they if one could be misread, like 43.200.
func (p *Parser) findElapsedTimes() *elapsedTimes {
	if p.sources[logTime] < 0 || p.Clock >= 0 || p.Origins != nil {
		return nil
	}
	calendar, latest, noDates := cell.NewCalendar(time.UTC, cell.DayFirst, nil), map[string]float64{}, map[float64]bool{}
	count, unlikely, isRising, isDated, isInDoubt := 0, 0, true, false, false
	p.anyRow(func(cells []string) bool {
		text, student := p.text(cells, logTime), p.text(cells, logStudent)
		n, isNumber := cell.ParseNumber(text)
		if isInDoubt = isInDoubt || cell.IsAmbiguous(text); !cell.HasDigit(text) || !isNumber && cell.IsAmbiguous(text) {
			return false
		}
		at, _, err := calendar.ParseTime(text)
		isLikely := err == nil && at.Year() >= 2000
		if err != nil {
			noDates[n] = true
		}
		if count++; !isLikely {
			unlikely++
		}
		isRising, latest[strings.Clone(student)] = isRising && n >= latest[student], n
		isDated = !isNumber || n < 0 || count == 1 && isLikely && n >= 1e9 // which spares ordinary logs the rest
		return isDated || count == sampledTimes
	})
	isMany := len(noDates) > 1 && 3*unlikely >= count || len(noDates) > 0 && unlikely == count && count > 1
	if isDated || !isMany || !isRising && (isInDoubt || p.folded[p.sources[logTime]] != "timestamp") {
		return nil
	}
	return &elapsedTimes{map[string]placedAttempt{}}
}

// place turns a row's time into its position, unless it has one. Questions that share a time keep their order.
func (e *elapsedTimes) place(row []cell.Value) {
	written := row[logTime]
	if row[logTime] = (cell.Value{}); !written.IsSet || row[logPosition].IsSet {
		return
	}
	now := placedAttempt{written.Number, written.Number, row[logCredit].Number, row[logItem].Text}
	if last, isKnown := e.last[row[logStudent].Text]; isKnown && last.elapsed == now.elapsed {
		if now.position = last.position; now != last {
			now.position = max(math.Nextafter(last.position, math.Inf(1)), last.position+1e-9)
		}
	}
	e.last[row[logStudent].Text], row[logPosition] = now, cell.Value{IsSet: true, Number: now.position}
}
