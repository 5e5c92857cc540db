package tracing

// Counts is what SQL counts for one attempt and concept. sql/features/attempt_counts.sql has a
// column of the same name for each, and says what it means.
type Counts struct {
	Known [KnownCount]float32 // before the answer
	Item  int32               // in Catalog.Items, or -1
	// Surprise is the answer less the item's ease.
	Surprise float32
	// Partial is the credit of an answer that was not right, and otherwise 0.
	Partial float32
}

// KnownNames are the columns behind Counts.Known.
var KnownNames = [KnownCount]string{
	"item_edge", "item_evidence", "sequel_edge", "sequel_evidence", "retry_edge",
	"item_right", "item_wrong", "item_surprise", "item_last", "item_second_last", "item_third_last", "item_gap",
	"concept_ease",
	"concept_right", "concept_wrong", "concept_surprise", "concept_last", "concept_second_last", "concept_third_last",
	"concept_gap",
	"student_right", "student_wrong", "student_surprise", "student_last", "student_second_last", "student_third_last",
	"concept_rest", "student_rest", "last_duration",
	"concept_partial", "concept_last_partial", "student_partial",
	"student_first_tries", "student_lately", "student_ease", "path_edge",
}

// Places in Counts.Known; a test holds them to KnownNames.
const (
	ItemEdge        = 0
	AboutItem       = 12 // those before this place depend on which item was asked
	ConceptEase     = 12
	ConceptSurprise = 15
	StudentSurprise = 22
	ConceptPartial  = 29
	KnownCount      = 36
)

// Ease is how often answers were right in each context, such as an item, among the students
// whom a model learned from. It is part of the model, and has a row for each context and fold of students.
type Ease struct {
	Contexts                 []int64
	Folds, Attempts, Correct []int32
}
