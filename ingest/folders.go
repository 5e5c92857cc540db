package ingest

import (
	"errors"
	"slices"
	"strings"
)

// folder describes one folder of data/: its columns, and how its rows reach the store.
type folder struct {
	name     string
	columns  []column   // those of staged_<name>, after row_id
	needs    [][]string // a file must have one column of each list
	template []string   // the header that init writes; nil where files are not tables

	// newRule makes, for each file, the function that checks and completes a row.
	newRule func(*reader) func(row []cell) error

	hasSubgroups bool // unknown columns are staged too, as attribute and value
	isPrivate    bool // messages quote no cell
	isFacts      bool // rows accumulate; otherwise the tables mirror the folder
	canRepeat    bool // staging/merged_<name> marks the duplicates
	canClash     bool // staging/clashing_<name> finds rows whose identity can't be told

	// subject is what reference rows describe. While a file stands set aside, the rows of subjects
	// that no other file has are kept, so that one typo cannot regrade a course.
	subject  string
	makeRoom string   // statements that run before the tables are filled
	tables   []string // each is filled by the query of its name in sql/staging
}

// column is one of Tracebook's input columns.
type column struct {
	name       string
	kind       kind
	synonyms   string // the better ones first
	isRequired bool   // a row without it is rejected
	isDerived  bool   // no file supplies it
	isUnstaged bool   // only the folder's rule reads it, and only if it needs to
}

// errSkip marks a row that holds nothing to load.
var errSkip = errors.New("nothing to load")

var (
	studentID  = column{name: "student_id", synonyms: "student user_id anon_student_id learner_id learner pupil_id pupil user username"}
	itemID     = column{name: "item_id", synonyms: "item problem_id question_id exercise_id problem question exercise problem_name"}
	conceptID  = column{name: "concept_id", kind: label, synonyms: "concept skill_id skill kc_id kc knowledge_component skill_name"}
	questionID = column{name: "question_id", synonyms: "question item_id problem_id prompt_id"}
	answerID   = column{name: "answer_id", synonyms: "response_id submission_id essay_id"}
	answeredAt = column{name: "answered_at", kind: moment, synonyms: "timestamp submitted_at datetime created_at start_time date time"}
	score      = column{name: "score", kind: number, synonyms: "points marks mark grade rating"}
	maxScore   = column{name: "max_score", kind: number, synonyms: "max_points points_possible max_marks maximum_score max_grade out_of"}
)

func (c column) required() column { c.isRequired = true; return c }
func (c column) unstaged() column { c.isUnstaged, c.kind = true, label; return c }

var folders = []*folder{
	logs,
	{
		name: "answers",
		columns: []column{
			answerID.required(), questionID.required(), studentID, answeredAt,
			{name: "text", kind: prose, synonyms: "answer_text answer response_text response student_answer essay"},
		},
		needs:     [][]string{{"answer_id"}, {"question_id"}, {"text"}},
		template:  []string{"answer_id", "question_id", "student_id", "answered_at", "text"},
		isPrivate: true, isFacts: true, canRepeat: true, canClash: true,
		makeRoom: keepCorrected("answers") + "delete from answers where answer_id in (select answer_id from staged_answers)",
		tables:   []string{"answers"},
	},
	{
		name:      "ratings",
		columns:   []column{answerID.required(), {name: "rater_id", synonyms: "rater grader_id grader marker teacher_id teacher"}, score},
		needs:     [][]string{{"answer_id"}, {"score"}},
		template:  []string{"answer_id", "score", "rater_id"},
		newRule:   newRatingRule,
		isPrivate: true, isFacts: true, canRepeat: true, canClash: true,
		makeRoom: keepCorrected("ratings") + "delete from ratings where answer_id in (select answer_id from staged_ratings)",
		tables:   []string{"ratings"},
	},
	{
		name: "script",
		columns: []column{
			questionID.required(), {name: "kind", synonyms: "type", isRequired: true}, {name: "text", kind: prose, synonyms: "content"},
			{name: "aspect_id", synonyms: "aspect"}, {name: "topic"}, {name: "difficulty"}, conceptID, maxScore,
			{name: "place", kind: number, isDerived: true}, // in its file, since one line of YAML may hold several rows
		},
		needs:     [][]string{{"question_id"}, {"kind"}, {"text"}},
		template:  []string{"question_id", "kind", "text", "aspect_id", "topic", "difficulty", "concept_id", "max_score"},
		newRule:   newScriptRule,
		canRepeat: true,
		subject:   "question_id",
		tables:    []string{"script_items"},
	},
	{
		name:    "corpus",
		columns: []column{{name: "subcorpus"}, {name: "text", kind: prose}},
		tables:  []string{"corpus_paragraphs"},
	},
	{
		name:      "items",
		columns:   []column{itemID.required(), conceptID, {name: "concept_name", synonyms: "skill_name kc_name"}},
		needs:     [][]string{{"item_id"}, {"concept_id"}},
		template:  []string{"item_id", "concept_id", "concept_name"},
		newRule:   skipWithout("concept_id"),
		canRepeat: true,
		subject:   "item_id",
		tables:    []string{"item_concepts"},
	},
	{
		name: "students",
		columns: []column{
			studentID.required(), {name: "class_id", synonyms: "class section_id section classroom"}, {name: "school_id", synonyms: "school"},
			{name: "student_name", synonyms: "full_name pupil_name learner_name display_name name"},
			{name: "first_name", synonyms: "given_name forename student_first_name"},
			{name: "last_name", synonyms: "family_name surname student_last_name"},
			{name: "attribute", isDerived: true}, {name: "value", isDerived: true},
		},
		needs:        [][]string{{"student_id"}},
		template:     []string{"student_id", "class_id", "school_id", "student_name"},
		newRule:      newRosterRule,
		hasSubgroups: true, canRepeat: true,
		subject: "student_id",
		tables:  []string{"roster", "roster_subgroups"},
	},
}

// index is the place of a column that files may supply, or -1.
func (f *folder) index(name string) int {
	return slices.IndexFunc(f.columns, func(c column) bool { return c.name == name && !c.isDerived })
}

func skipWithout(name string) func(*reader) func([]cell) error {
	return func(r *reader) func([]cell) error {
		needed := r.folder.index(name)
		return func(row []cell) error {
			if !row[needed].isSet {
				return errSkip
			}
			return nil
		}
	}
}

func newRatingRule(r *reader) func([]cell) error {
	unlessUnscored := skipWithout("score")(r)
	return func(row []cell) error {
		if id := row[0].text; isTotal(id) || isListed("sum mean count", fold(id)) {
			return errSkip
		}
		return unlessUnscored(row)
	}
}

func newRosterRule(*reader) func([]cell) error {
	return func(row []cell) error {
		if isTotal(row[0].text) {
			return errSkip
		}
		return nil
	}
}

var scriptKinds = []string{
	"question", "information", "ideal", "aspect", "hint", "prompt", "elaboration",
	"good", "bad", "student_question", "student_answer", "summary",
}

func newScriptRule(r *reader) func([]cell) error {
	kind, maximum := r.folder.index("kind"), r.folder.index("max_score")
	place := cell{isSet: true}
	return func(row []cell) error {
		written := fold(row[kind].text)
		i := slices.IndexFunc(scriptKinds, func(known string) bool { return fold(known) == written })
		if i < 0 {
			return r.unexpected(kind, row[kind].text, "one of "+strings.Join(scriptKinds, ", "))
		}
		if row[maximum].number < 0 {
			return r.unexpected(maximum, row[maximum].text, "0 or more")
		}
		place.number++
		row[kind].text, row[len(row)-1] = scriptKinds[i], place
		return nil
	}
}
