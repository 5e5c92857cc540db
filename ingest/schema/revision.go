package schema

import (
	"fmt"
	"time"
)

// ErrRevision marks a row that is no attempt, and only revises one. It counts as loaded.
var ErrRevision = fmt.Errorf("a revision, so %w", ErrSkip)

// The kinds of revision, with the fields that each has.
const (
	Void    = "void"    // EventID never happened
	Rescore = "rescore" // at RevisedMicros, StudentID's Try at ItemID in the course Scope got Credit
	Grade   = "grade"   // StudentID's EventID grades Try of the attempt Scope, as later events may again
	Whole   = "whole"   // StudentID has marks for the parts of ItemID, or of the attempt Scope
	Zone    = "zone"    // StudentID's DataShop times are in the zone Scope
)

// Revision is what an event says of attempts that may be in any file, earlier or later.
type Revision struct {
	DeliveryID                             int
	Kind                                   string
	StudentID, ItemID, EventID, Scope, Try string `null:"zero"`
	Credit                                 float64
	RevisedMicros                          int64
}

// NewRescore is a Rescore, with its credit held to the range of an attempt's.
func NewRescore(student, item, course, try string, credit float64, at time.Time) Revision {
	return Revision{
		Kind: Rescore, StudentID: student, ItemID: item, Scope: course, Try: try,
		Credit: boundCredit(credit), RevisedMicros: at.UnixMicro(),
	}
}
