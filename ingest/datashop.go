package ingest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

var dataShop = &platform{
	name: "DataShop", folders: "logs",
	hasHeader: func(header []string) bool {
		return namesAll(header, "Anon Student Id", "Problem Name") &&
			(namesAll(header, "Time", "Outcome") || placeOf(header, "First Attempt", "Correct First Attempt") >= 0)
	},
	fromTable: openDataShop,
}

var (
	kcColumn    = regexp.MustCompile(`(?i)^\s*KC\s*\((.*)\)\s*$`)
	levelColumn = regexp.MustCompile(`(?i)^\s*Level\s*\((.*)\)\s*$`)
)

// openDataShop gives each student's first try at each step of each view of a problem.
func openDataShop(s source, table container) (container, error) {
	t, err := newTranslation(s, table)
	if err != nil {
		return nil, err
	}
	header := table.header()
	kcs, err := kcPlaces(header, s.KCModel)
	if err != nil {
		return nil, err
	}
	t.take("student_id", nil, "Anon Student Id")
	t.derive("item_id", stepItem, placeOf(header, "Problem Name"), placeOf(header, "Step Name"))
	t.derive("concept_id", func(lists []string) string {
		return strings.ReplaceAll(strings.Join(lists, conceptSeparator), "~~", conceptSeparator)
	}, kcs...)
	t.take("correct", dataShopOutcome, "First Attempt", "Correct First Attempt", "Outcome")
	if placeOf(header, "First Attempt", "Correct First Attempt") >= 0 {
		s.format += " student steps"
		translateSteps(t)
		return t, nil
	}
	s.format += " transactions"
	return t, translateTransactions(t)
}

// bracketed gives, for each column, the name that a pattern finds in its brackets, or "".
func bracketed(header []string, pattern *regexp.Regexp) []string {
	return each(header, func(name string) string { return textAt(pattern.FindStringSubmatch(name), 1) })
}

// kcPlaces finds the columns of a KC model. With none wanted it takes Default, or else the first
// that is not one of the two that DataShop makes by itself.
func kcPlaces(header []string, wanted string) (places []int, err error) {
	names := bracketed(header, kcColumn)
	var models []string
	for _, name := range names {
		if name != "" && !slices.Contains(models, name) {
			models = append(models, name)
		}
	}
	at := slices.Index(models, wanted)
	if at < 0 {
		at = placeOf(models, cmp.Or(wanted, "Default"))
	}
	switch {
	case len(models) == 0:
		return nil, nil
	case at < 0 && wanted != "":
		return nil, fmt.Errorf("input.kc_model is %q, which this export lacks; its KC models are %s", wanted,
			strings.Join(each(models, func(name string) string { return fmt.Sprintf("%q", name) }), ", "))
	case at < 0:
		at = max(0, slices.IndexFunc(models, func(name string) bool { return !isListed("singlekc uniquestep", fold(name)) }))
	}
	for i, name := range names {
		if name == models[at] {
			places = append(places, i)
		}
	}
	return places, nil
}

func stepItem(names []string) string {
	if label.isMissing(names[1]) {
		return names[0]
	}
	return names[0] + " / " + names[1]
}

// dataShopOutcome counts asking for a hint as wrong, as DataShop's learning curves do.
func dataShopOutcome(outcome string) string {
	switch outcome := strings.ToLower(outcome); {
	case outcome == "ok":
		return "1"
	case outcome == "error", outcome == "bug", strings.Contains(outcome, "hint"):
		return "0"
	case outcome == "study", outcome == "unknown":
		return ""
	}
	return outcome
}

// viewID tells apart a student's meetings with a problem, and is the same in both kinds of export.
func viewID(hierarchy, view string) string {
	if number.isMissing(view) {
		view = "1"
	}
	return strings.TrimSpace(hierarchy + " #" + wholeID(view))
}

func translateSteps(t *translation) {
	places := func(names ...string) []int {
		return each(names, func(name string) int { return placeOf(t.table.header(), name) })
	}
	t.derive("answered_at", func(times []string) string {
		return textAt(times, slices.IndexFunc(times, func(text string) bool { return !moment.isMissing(text) }))
	}, places("First Transaction Time", "Step Start Time", "Step End Time")...)

	if placeOf(t.table.header(), "Problem View", "First Transaction Time") < 0 {
		return
	}
	// A step that comes again within a view, at another time, is an attempt of its own.
	firstTimes := map[uint64]uint64{}
	t.derive("event_id", func(values []string) string {
		id, at := viewID(values[0], values[1]), xxh3.HashString(values[2])
		step := xxh3.HashString(id + "\x00" + strings.Join(values[3:], "\x00"))
		if first, isSeen := firstTimes[step]; isSeen && first != at {
			return id + " at " + values[2]
		}
		firstTimes[step] = at
		return id
	}, places("Problem Hierarchy", "Problem View", "First Transaction Time", "Anon Student Id", "Problem Name", "Step Name")...)
}

// translateTransactions finds in a first pass the earliest graded row of each step.
func translateTransactions(t *translation) error {
	header := t.table.header()
	timeAt, stepAt, tryAt := placeOf(header, "Time"), placeOf(header, "Step Name"), placeOf(header, "Attempt At Step")
	places, levels := []int{placeOf(header, "Problem View"), placeOf(header, "Problem Name")}, []string{}
	for i, level := range bracketed(header, levelColumn) {
		if level != "" {
			places, levels = append(places, i), append(levels, level)
		}
	}
	t.derive("event_id", func(values []string) string {
		var hierarchy []string
		for i, name := range values[2:] {
			if name != "" {
				hierarchy = append(hierarchy, levels[i]+" "+name)
			}
		}
		return viewID(strings.Join(hierarchy, ", "), values[0])
	}, places...)
	clock := newZonedClock(t.source, timeAt)
	t.derive("answered_at", clock.write, timeAt, placeOf(header, "Time Zone"))

	type try struct {
		micros int64
		line   int
	}
	firsts, hasSteps := map[xxh3.Uint128]try{}, false
	stepOf := func(cells []string) xxh3.Uint128 {
		return xxh3.HashString128(t.value(cells, "student_id") + "\x00" + t.value(cells, "item_id") + "\x00" + t.value(cells, "event_id"))
	}
	// A later try stays one even if the export begins after the first.
	mayBeFirst := func(cells []string) bool {
		return atoi(textAt(cells, tryAt)) <= 1 && !number.isMissing(t.value(cells, "correct"))
	}
	t.keep = func(cells []string, line int) bool {
		if !mayBeFirst(cells) || hasSteps && label.isMissing(textAt(cells, stepAt)) {
			return false
		}
		return firsts[stepOf(cells)].line == line
	}
	return t.source.reopen(func(table container) error {
		return visitRows(table, func(cells []string, line int) {
			if !mayBeFirst(cells) {
				return
			}
			hasSteps = hasSteps || !label.isMissing(textAt(cells, stepAt))
			at, _, _ := clock.parseTime(t.value(cells, "answered_at")) // a bad time comes first, and so is reported
			step := stepOf(cells)
			if first, isSeen := firsts[step]; !isSeen || at.UnixMicro() < first.micros {
				firsts[step] = try{at.UnixMicro(), line}
			}
		})
	})
}
