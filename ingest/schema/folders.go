// Package schema says which folders data/ has, what their columns are called, and what makes a row sound.
package schema

import (
	"slices"
	"strings"

	"tracebook/ingest/cell"
)

// Folder describes one folder of data/.
type Folder struct {
	Name         string
	Columns      []Column // those of staged_<Name>, after row_id
	Template     string   // the header that init writes; empty where files are not tables
	IsFacts      bool     // rows accumulate; otherwise the tables mirror the folder
	HasSubgroups bool     // unknown columns that put students in groups are staged too, as attribute and value

	needs     [][]string         // a file must have one column of each list
	isPrivate bool               // messages quote no cell
	newRule   func(*Parser) rule // called for each file
}

// Column is one of Tracebook's input columns.
type Column struct {
	Name       string
	Kind       cell.Kind
	IsUnstaged bool // only the folder's rule reads it, and only if it needs to

	names      []string // folded: its own, then its synonyms, the better ones first; nil if no file supplies it
	isRequired bool     // a row without it is rejected
}

// ConceptSeparator parts several concepts in one concept_id cell of logs or items.
const ConceptSeparator = "\x1f"

func column(name string, kind cell.Kind, synonyms string) Column {
	return Column{Name: name, Kind: kind, names: cell.Map(strings.Fields(name+" "+synonyms), cell.Fold)}
}

func id(name, synonyms string) Column { return column(name, cell.Identifier, synonyms) }
func (c Column) required() Column     { c.isRequired = true; return c }
func (c Column) unstaged() Column     { c.IsUnstaged, c.Kind = true, cell.Label; return c }

var (
	studentID = id("student_id", `student user_id anon_student_id learner_id learner pupil_id pupil user username
		student_email email_address email`)
	itemID     = id("item_id", "item problem_id question_id exercise_id problem question exercise problem_name")
	questionID = id("question_id", "question item_id problem_id prompt_id")
	classID    = id("class_id", "class section_id section classroom")
	subject    = id("subject", "subject_name")
	answerID   = id("answer_id", "response_id submission_id essay_id")
	conceptID  = column("concept_id", cell.Label, `concept skill_id skill kc_id kc knowledge_component skill_name
		standard_id standard_code standard standards`)
	answeredAt = column("answered_at", cell.Time, "timestamp submitted_at datetime created_at start_time date time")
	score      = column("score", cell.Number, "points marks mark grade rating")
	maxScore   = column("max_score", cell.Number, "max_points points_possible max_marks maximum_score max_grade out_of")
)

// Answers is the folder of written answers.
var Answers = &Folder{
	Name: "answers",
	Columns: []Column{
		answerID.required(), questionID.required(), studentID, answeredAt,
		column("text", cell.Prose, "answer_text answer response_text response student_answer essay"),
	},
	Template: "answer_id,question_id,student_id,answered_at,text",
	needs:    [][]string{{"answer_id"}, {"question_id"}, {"text"}},
	IsFacts:  true, isPrivate: true,
}

// Ratings is the folder of people's marks. Its student and question may be names or texts, unlike their ids.
var Ratings = &Folder{
	Name: "ratings",
	Columns: []Column{
		answerID.required(), id("rater_id", "rater grader_id grader marker teacher_id teacher"), score,
		id("student_id", "learner_id pupil_id"), id("question_id", ""),
		column("student", cell.Prose, "user_id learner pupil user username"),
		column("question", cell.Prose, "item_id problem_id prompt_id"),
		{Name: "out_of", Kind: cell.Number},
	},
	Template: "answer_id,score,rater_id",
	needs:    [][]string{{"answer_id"}, {"score"}},
	newRule:  newRatingRule,
	IsFacts:  true, isPrivate: true,
}

// Folders are in the order of their loading: the roster tells the logs' students apart, and ratings must fit the
// script and the answers.
var Folders = []*Folder{
	{
		Name: "students",
		Columns: []Column{
			studentID.required(), classID, id("school_id", "school"),
			id("student_name", "full_name pupil_name learner_name display_name name"),
			id("first_name", "given_name forename student_first_name"),
			id("last_name", "family_name surname student_last_name"),
			id("teacher_id", "teacher teacher_name instructor_id instructor"), subject,
			{Name: "attribute"}, {Name: "value"},
		},
		Template:     "student_id,class_id,school_id,student_name,teacher_id,subject",
		needs:        [][]string{{"student_id"}},
		newRule:      newRosterRule,
		HasSubgroups: true,
	},
	{
		Name: "script",
		Columns: []Column{
			questionID.required(), id("kind", "type").required(), column("text", cell.Prose, "content"),
			id("aspect_id", "aspect"), id("topic", ""), id("difficulty", ""), conceptID, maxScore,
			{Name: "place", Kind: cell.Number}, // in its file, since one line of YAML may hold several rows
		},
		Template: "question_id,kind,text,aspect_id,topic,difficulty,concept_id,max_score",
		needs:    [][]string{{"question_id"}, {"kind"}, {"text"}},
		newRule:  newScriptRule,
	},
	Logs,
	Answers,
	Ratings,
	{Name: "corpus", Columns: []Column{id("subcorpus", ""), column("text", cell.Prose, "")}},
	{
		Name:     "items",
		Columns:  []Column{itemID.required(), conceptID, id("concept_name", "skill_name kc_name")},
		Template: "item_id,concept_id,concept_name",
		needs:    [][]string{{"item_id"}, {"concept_id"}},
		newRule:  newItemRule,
	},
	{
		Name: "concepts",
		Columns: []Column{
			conceptID.required(), id("concept_name", "skill_name kc_name name title"),
			column("parent_id", cell.Label, "parent domain_id domain"),
			column("prerequisite_id", cell.Label, "prerequisite prerequisites requires"), subject,
		},
		Template: "concept_id,concept_name,parent_id,prerequisite_id,subject",
		needs:    [][]string{{"concept_id"}},
	},
	{
		Name: "assessments",
		Columns: []Column{
			id("assessment_id", "assessment test_id test exam_id exam quiz_id quiz").required(), itemID, conceptID,
			column("max_score", cell.Number, "max_points points_possible max_marks out_of marks points"),
			column("pass_share", cell.Number, "pass_percent pass_percentage"), classID, id("school_id", "school"),
			column("held_at", cell.Time, "date test_date due_at due_date"),
		},
		Template: "assessment_id,item_id,concept_id,max_score,pass_share,class_id,held_at",
		needs:    [][]string{{"assessment_id"}, {"item_id", "concept_id"}},
		newRule:  newAssessmentRule,
	},
	Tables,
}

// Named gives the folder of a name, or nil.
func Named(name string) *Folder {
	if i := slices.IndexFunc(Folders, func(f *Folder) bool { return f.Name == name }); i >= 0 {
		return Folders[i]
	}
	return nil
}

// HoldsTables reports whether the folder's files have rows under a header.
func (f *Folder) HoldsTables() bool { return f.Template != "" || f == Tables }

// Index is the place of a column that files may supply, or -1.
func (f *Folder) Index(name string) int {
	return slices.IndexFunc(f.Columns, func(c Column) bool { return c.Name == name && c.names != nil })
}

// IsStudentColumn reports whether a name is student_id or one of its synonyms.
func IsStudentColumn(name string) bool { return slices.Contains(studentID.names, cell.Fold(name)) }

// Pairs is the file that the command predict reads. It is no folder of data/.
var Pairs = &Folder{
	Name:     "pairs",
	Columns:  []Column{studentID.required(), itemID, conceptID},
	Template: "student_id,item_id,concept_id",
	needs:    [][]string{{"student_id"}, {"item_id", "concept_id"}},
}
