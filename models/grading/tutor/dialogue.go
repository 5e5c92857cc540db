package tutor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tracebook/internal/text"
	"tracebook/models/grading"
	"tracebook/models/grading/lsa"
)

const maxReplyBytes = 10_000

// Tutor judges replies in one semantic space. It serves one goroutine.
type Tutor struct {
	threshold float64
	grader    grading.Grader
	model     grading.LanguageModel
}

// New returns a tutor who takes a cosine above threshold for a match with a student's question. The language model
// is nil, or loaded.
func New(space *lsa.Space, threshold float64, model grading.LanguageModel) *Tutor {
	return &Tutor{threshold, grading.NewGrader(space), model}
}

// Dialogue is the conversation about one question.
type Dialogue struct {
	IsOver  bool
	HasQuit bool // the student wants no further question

	*Tutor
	items, general   []Item // general ones belong to no aspect
	aspects          []*aspect
	studentQuestions []*studentQuestion
	question         *grading.Question
	points, subjects []target // of the aspects, and of the student's questions

	cues    []string // those left for the whole question
	mayPump bool
	pending string   // what the tutor last asked
	focus   int      // the aspect that it asked about, or -1
	said    []string // the student's answers so far, but for the wrong ones
}

// Begin opens the dialogue on one question's items, and returns what the tutor says first.
func (t *Tutor) Begin(items []Item) (*Dialogue, []string) {
	d := &Dialogue{Tutor: t, items: items, mayPump: true, pending: paragraph(items, "question"), focus: -1}
	d.aspects, d.general = aspectsOf(items)
	d.cues, d.studentQuestions = grading.Texts(d.general, "hint", "prompt"), studentQuestionsOf(items)
	for _, a := range d.aspects {
		d.points = append(d.points, t.newTarget(a.wordings))
	}
	d.question = t.grader.Question(items)
	for _, q := range d.studentQuestions {
		d.subjects = append(d.subjects, t.newTarget(q.subjects))
	}
	return d, append(grading.Texts(items, "information"), d.pending)
}

// Reply takes the student's turn, and returns the tutor's.
func (d *Dialogue) Reply(reply string) []string {
	if len(reply) > maxReplyBytes {
		return []string{sayTooLong}
	}
	reply = text.Notation(reply)
	switch {
	case reply == "":
		return []string{Instructions}
	case d.isScripted(reply): // even if it is "exit" or "next"
	case quitting.MatchString(reply):
		d.IsOver, d.HasQuit = true, true
		return nil
	case skipping.MatchString(reply):
		d.IsOver = true
		return nil
	case unsure.MatchString(reply):
		return append([]string{sayUnsure}, d.move()...)
	case d.isAmong(reply, d.pending, paragraph(d.items, "question")):
		return []string{sayEcho, d.pending}
	}
	if answer := d.answer(reply); answer != "" {
		return []string{answer, d.pending}
	}
	return append([]string{d.feedback(reply)}, d.move()...)
}

// isScripted is true of a right answer, or an aspect, in the script's own words.
func (d *Dialogue) isScripted(reply string) bool {
	return d.isAmong(reply, grading.Texts(d.items, "aspect", "ideal", "good")...)
}

func (d *Dialogue) isAmong(reply string, others ...string) bool {
	terms := d.terms(reply)
	isSame := func(other string) bool { return slices.Equal(d.terms(other), terms) }
	return len(terms) > 0 && slices.ContainsFunc(others, isSame)
}

// answer is empty unless the reply is a question. "One path?" is only a hesitant answer.
func (d *Dialogue) answer(reply string) string {
	isAsking := asking.MatchString(reply)
	if !isAsking && strings.TrimRight(reply, "?？؟") == reply {
		return ""
	}
	similarities := d.similarities(frame.ReplaceAllString(reply, ""), d.subjects...)
	nearest, asAnswer := highest(similarities), highest(d.similarities(reply, d.points...))
	_, completesCue := d.followCue(reply)
	switch {
	case nearest > d.threshold && (isAsking || nearest > asAnswer && !completesCue):
		return strings.Join(d.studentQuestions[slices.Index(similarities, nearest)].answer, "\n")
	case isAsking:
		return sayNoAnswer
	}
	return ""
}

// move draws out the first aspect that is missing, tells it when its cues run out, and sums up
// when none is left.
func (d *Dialogue) move() (lines []string) {
	for i, a := range d.aspects {
		if !a.isOpen() {
			continue
		}
		switch d.focus = -1; {
		case len(a.cues) > 0:
			d.pending, a.cues, d.focus, d.mayPump = a.cues[0], a.cues[1:], i, false
		case len(d.cues) > 0:
			d.pending, d.cues, d.mayPump = d.cues[0], d.cues[1:], false
		case d.mayPump:
			if d.pending, d.mayPump = sayPump, false; d.met() == 0 {
				d.pending = sayTry
			}
		default:
			a.isTold, lines = true, append(lines, a.elaboration)
			continue
		}
		return append(lines, d.pending)
	}
	return append(lines, d.sumUp()...)
}

func (d *Dialogue) sumUp() (lines []string) {
	d.IsOver = true
	summary := paragraph(d.items, "summary")
	if d.met() < len(d.aspects) {
		lines = grading.Texts(d.general, "elaboration")
	} else if ideals := grading.Texts(d.items, "ideal"); len(ideals) > 0 {
		summary = cmp.Or(summary, ideals[0])
	}
	if summary != "" {
		lines = append(lines, "To sum up: "+summary)
	}
	if len(d.aspects) > 1 {
		lines = append(lines, fmt.Sprintf("You made %d of the %d points yourself.", d.met(), len(d.aspects)))
	}
	return lines
}

func (d *Dialogue) met() (count int) {
	for _, a := range d.aspects {
		if a.isMet {
			count++
		}
	}
	return count
}

func highest(values []float64) float64 { return slices.Max(append([]float64{0}, values...)) }
