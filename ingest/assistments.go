package ingest

import (
	"regexp"
	"slices"
	"strings"
)

var assistments = &platform{
	name: "ASSISTments", folders: "logs",
	hasHeader: func(header []string) bool { return assistmentsYear(header) != "" },
	fromTable: openAssistments,
}

// assistmentsYear names the release whose layout a header has, if any.
func assistmentsYear(header []string) string {
	has := func(names ...string) bool { return placeOf(header, names...) >= 0 }
	switch {
	case !has("correct"):
		return ""
	case namesAll(header, "user_id", "log_id", "sequence_id") && len(slices.DeleteFunc(each(header, fold), label.isMissing)) == 4:
		return "2015"
	case !has("problem_id") || !has("assistment_id", "original"):
		return ""
	case namesAll(header, "user_id", "order_id"):
		return "2009"
	case namesAll(header, "user_id", "problem_log_id"):
		return "2012"
	case has("studentId", "ITEST_id") && has("action_num", "actionId") && has("startTime"):
		return "2017"
	}
	return ""
}

// openAssistments leaves out the platform's "position", which is an assignment's place on a page.
func openAssistments(s source, table container) (container, error) {
	t, err := newTranslation(s, table)
	year := assistmentsYear(table.header())
	s.format += " " + year
	t.take("student_id", wholeID, "user_id", "studentId", "ITEST_id")
	t.take("item_id", wholeID, "problem_id")
	t.take("correct", nil, "correct")
	t.take("answered_at", nil, "start_time", "timestamp")
	t.take("position", nil, "order_id", "problem_log_id", "action_num", "actionId", "log_id")
	if year == "2015" { // each problem set practises one skill
		t.take("concept_id", wholeID, "sequence_id")
	} else {
		t.take("concept_id", splitSkills, "skill_id", "list_skill_ids", "skill", "skill_name")
	}
	return t, err
}

// wholeID undoes what a data frame does to a column of whole numbers that has gaps.
func wholeID(id string) string {
	if digits, found := strings.CutSuffix(id, ".0"); found && strings.Trim(digits, "0123456789") == "" {
		return digits
	}
	return id
}

var (
	skillList  = regexp.MustCompile(`^\d+([_;,]\d+)+$`)
	skillMarks = strings.NewReplacer("_", conceptSeparator, ";", conceptSeparator, ",", conceptSeparator)
)

func splitSkills(skills string) string {
	switch {
	case skills == "noskill":
		return ""
	case skillList.MatchString(skills):
		return skillMarks.Replace(skills)
	}
	return wholeID(skills)
}
