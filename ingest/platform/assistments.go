package platform

import (
	"regexp"
	"slices"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

// assistmentsYear names the release whose layout a header has, if any.
func assistmentsYear(header []string) string {
	has := func(names ...string) bool { return cell.Find(header, names...) >= 0 }
	switch {
	case !has("correct"):
		return ""
	case cell.HasAll(header, "user_id", "log_id", "sequence_id") &&
		len(slices.DeleteFunc(cell.Map(header, cell.Fold), cell.Label.IsMissing)) == 4:
		return "2015"
	case !has("problem_id") || !has("assistment_id", "original"):
		return ""
	case cell.HasAll(header, "user_id", "order_id"):
		return "2009"
	case cell.HasAll(header, "user_id", "problem_log_id"):
		return "2012"
	case has("studentId", "ITEST_id") && has("action_num", "actionId") && has("startTime"):
		return "2017"
	}
	return ""
}

// readAssistments leaves out the platform's "position", which is an assignment's place on a page.
func readAssistments(f *format.File, table format.Table) (format.Table, error) {
	p, year := newProjection(f, table), assistmentsYear(table.Header)
	f.Format += " " + year
	p.take("student_id", wholeID, "user_id", "studentId", "ITEST_id")
	p.take("item_id", wholeID, "problem_id")
	p.take("correct", nil, "correct")
	p.take("answered_at", nil, "start_time", "timestamp")
	p.take("position", nil, "order_id", "problem_log_id", "action_num", "actionId", "log_id")
	if year == "2015" { // each problem set practises one skill
		p.take("concept_id", wholeID, "sequence_id")
	} else {
		p.take("concept_id", splitSkills, "skill_id", "list_skill_ids", "skill", "skill_name")
	}
	return p.result(), nil
}

var (
	skillList  = regexp.MustCompile(`^\d+([_;,]\d+)+$`)
	skillMarks = regexp.MustCompile(`[_;,]`)
)

func splitSkills(skills string) string {
	switch {
	case skills == "noskill":
		return ""
	case skillList.MatchString(skills):
		return skillMarks.ReplaceAllString(skills, schema.ConceptSeparator)
	}
	return wholeID(skills)
}
