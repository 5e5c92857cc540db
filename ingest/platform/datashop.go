package platform

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

var (
	kcColumn    = regexp.MustCompile(`(?i)^\s*KC\s*[(（](.*)[)）]\s*$`)
	levelColumn = regexp.MustCompile(`(?i)^\s*Level\s*[(（](.*)[)）]\s*$`)
)

func isDataShopHeader(header []string) bool {
	return cell.HasAll(header, "Anon Student Id", "Problem Name") &&
		(cell.HasAll(header, "Time", "Outcome") || isStudentSteps(header))
}

func isStudentSteps(header []string) bool {
	return cell.Find(header, "First Attempt", "Correct First Attempt") >= 0
}

// readDataShop gives each student's first try at each step of each view of a problem.
func readDataShop(f *format.File, table format.Table) (format.Table, error) {
	f.IsUnquoted, f.HasWholeConcepts = true, true
	p, header := newProjection(f, table), table.Header
	kcs, err := kcPlaces(header, f.KCModel)
	if err != nil {
		return table, err
	}
	p.take("student_id", nil, "Anon Student Id")
	p.derive("item_id", stepItem, cell.Find(header, "Problem Name"), cell.Find(header, "Step Name"))
	p.derive("concept_id", func(lists []string) string {
		return strings.ReplaceAll(strings.Join(lists, schema.ConceptSeparator), "~~", schema.ConceptSeparator)
	}, kcs...)
	if isStudentSteps(header) {
		p.take("correct", dataShopOutcome, "First Attempt", "Correct First Attempt")
		f.Format += " student steps"
		projectSteps(p)
	} else {
		p.take("correct", transactionOutcome, "Outcome")
		f.Format += " transactions"
		err = projectTransactions(p)
	}
	return p.result(), err
}

// bracketed gives, for each column, the name that a pattern finds in its brackets, or "".
func bracketed(header []string, pattern *regexp.Regexp) []string {
	return cell.Map(header, func(name string) string { return cell.At(pattern.FindStringSubmatch(name), 1) })
}

// kcPlaces finds the columns of a KC model. With none wanted it takes Default, or else the first
// that is not one of the two that DataShop makes by itself.
func kcPlaces(header []string, wanted string) (places []int, err error) {
	names, models := bracketed(header, kcColumn), []string(nil)
	for _, name := range names {
		if name != "" && !slices.Contains(models, name) {
			models = append(models, name)
		}
	}
	at := slices.Index(models, wanted)
	if at < 0 {
		at = cell.Find(models, cmp.Or(wanted, "Default"))
	}
	switch {
	case len(models) == 0:
		return nil, nil
	case at < 0 && wanted != "":
		return nil, fmt.Errorf("input.kc_model is %q, which this export lacks; its KC models are %s", wanted,
			strings.Join(cell.Map(models, strconv.Quote), ", "))
	case at < 0:
		isOwn := func(name string) bool { return !cell.IsListed("singlekc uniquestep", cell.Fold(name)) }
		at = max(0, slices.IndexFunc(models, isOwn))
	}
	for i, name := range names {
		if name == models[at] {
			places = append(places, i)
		}
	}
	return places, nil
}

func stepItem(names []string) string {
	if cell.Label.IsMissing(names[1]) {
		return names[0]
	}
	return names[0] + " / " + names[1]
}

// dataShopOutcome counts asking for a hint as wrong, as DataShop's learning curves do.
func dataShopOutcome(outcome string) string {
	switch outcome := strings.ToLower(outcome); {
	case outcome == "ok":
		return "1"
	case outcome == "error", outcome == "bug", strings.Contains(outcome, "hint"), strings.Contains(outcome, "help"):
		return "0"
	case outcome == "study", outcome == "unknown":
		return ""
	}
	return outcome
}

// transactionOutcome is empty for a word of the tutor's own, such as JIT, which DataShop too counts as no attempt.
func transactionOutcome(written string) string {
	outcome := dataShopOutcome(written)
	if _, isKnown := cell.ParseOutcome(outcome); !isKnown && !cell.HasDigit(outcome) {
		return ""
	}
	return outcome
}

// viewID tells apart a student's meetings with a problem, and is the same in both kinds of export.
func viewID(hierarchy, view string) string {
	if cell.Number.IsMissing(view) {
		view = "1"
	}
	return strings.TrimSpace(hierarchy + " #" + wholeID(view))
}

func projectSteps(p *projection) {
	places := func(names ...string) []int {
		return cell.Map(names, func(name string) int { return cell.Find(p.table.Header, name) })
	}
	p.derive("answered_at", func(times []string) string {
		return cell.At(times, slices.IndexFunc(times, func(text string) bool { return !cell.Time.IsMissing(text) }))
	}, places("First Transaction Time", "Step Start Time", "Step End Time")...)

	if cell.Find(p.table.Header, "Problem View", "First Transaction Time") < 0 {
		return
	}
	// A step that comes again within a view, at another time, is an attempt of its own.
	firstTimes := map[uint64]uint64{}
	p.derive("event_id", func(values []string) string {
		id, at := viewID(values[0], values[1]), xxh3.HashString(values[2])
		step := xxh3.HashString(id + "\x00" + strings.Join(values[3:], "\x00"))
		if first, isSeen := firstTimes[step]; isSeen && first != at {
			return id + " at " + values[2]
		}
		firstTimes[step] = at
		return id
	}, places("Problem Hierarchy", "Problem View", "First Transaction Time",
		"Anon Student Id", "Problem Name", "Step Name")...)
}

// projectTransactions finds in a first pass the earliest graded row of each step.
func projectTransactions(p *projection) error {
	header := p.table.Header
	timeAt, stepAt, tryAt := cell.Find(header, "Time"), cell.Find(header, "Step Name"), cell.Find(header, "Attempt At Step")
	places, levels := []int{cell.Find(header, "Problem View"), cell.Find(header, "Problem Name")}, []string{}
	for i, level := range bracketed(header, levelColumn) {
		if level != "" {
			places, levels = append(places, i), append(levels, level)
		}
	}
	p.derive("event_id", func(values []string) string {
		var hierarchy []string
		for i, name := range values[2:] {
			if name != "" {
				hierarchy = append(hierarchy, levels[i]+" "+name)
			}
		}
		return viewID(strings.Join(hierarchy, ", "), values[0])
	}, places...)
	calendar := cell.NewCalendar(time.UTC, p.file.DateOrder, func(test func(string) bool) bool {
		return p.table.Any(func(cells []string) bool { return test(cell.At(cells, timeAt)) })
	})
	calendar.ShownOrder = &p.file.ShownOrder
	zones, zoneAt := dataShopZones{}, cell.Find(header, "Time Zone")
	p.derive("answered_at", zones.join(*calendar), timeAt, zoneAt)

	type try struct {
		micros int64
		line   int
	}
	firsts, hasSteps := map[xxh3.Uint128]try{}, false
	stepOf := func(cells []string) xxh3.Uint128 {
		return xxh3.HashString128(p.value(cells, "student_id") + "\x00" + p.value(cells, "item_id") + "\x00" +
			p.value(cells, "event_id"))
	}
	// A later try stays one even if the export begins after the first.
	mayBeFirst := func(cells []string) bool {
		return cell.Atoi(cell.At(cells, tryAt)) <= 1 && !cell.Number.IsMissing(p.value(cells, "correct"))
	}
	p.keep = func(cells []string, line int) bool {
		lacksStep := hasSteps && cell.Label.IsMissing(cell.At(cells, stepAt))
		return mayBeFirst(cells) && !lacksStep && firsts[stepOf(cells)].line == line
	}
	return p.table.Each(func(cells []string, line int) {
		if !mayBeFirst(cells) {
			return
		}
		if zone := zones.named(cell.At(cells, zoneAt)); zone != nil && zone.String() != "" {
			p.file.Revise(schema.Revision{Kind: schema.Zone, StudentID: p.value(cells, "student_id"), Scope: zone.String()})
		}
		hasSteps = hasSteps || !cell.Label.IsMissing(cell.At(cells, stepAt))
		at, _, _ := calendar.ParseTime(p.value(cells, "answered_at")) // a bad time comes first, and so is reported
		step := stepOf(cells)
		if first, isSeen := firsts[step]; !isSeen || at.UnixMicro() < first.micros {
			firsts[step] = try{at.UnixMicro(), line}
		}
	})
}
