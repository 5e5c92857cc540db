package grading

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

const magnets = "question||What do two north poles do?; aspect|a|They repel each other.; " +
	"aspect|b|The force grows as they come near.; hint|a|Try it.; hint|b|Move them.; bad||They swap their charge."

func TestAspectsThatShareWordsAreToldApart(t *testing.T) {
	const script = "question||Who does what?; aspect|a|Worker bees carry pollen home.; aspect|b|Worker ants carry leaves home."
	for answer, covered := range map[string]float64{
		"Worker bees carry pollen home.":                                1,
		"Worker bees carry leaves home. Worker ants carry pollen home.": 0,
	} {
		g := gradesOf(t, datasetOf(t, script, answer))[0]
		if indicator(g.Findings[0].IsCovered)+indicator(g.Findings[1].IsCovered) != covered || g.Share > covered/2+0.25 {
			t.Errorf("%q has %.2f and %+v", answer, g.Share, g.Findings)
		}
	}
}

func TestAGradeFollowsWhatIsSaidAndItsAspectsAgree(t *testing.T) {
	for answer, want := range map[string]struct {
		from, to      float64
		aspects, hint string // + for covered, - for contradicted
	}{
		"They repel, and the force grows as they come near.":         {0.9, 1, "++", ""},
		"thay repell, the forse grows as they come neer":             {0.9, 1, "++", ""},
		"They repel each other.":                                     {0.3, 0.7, "+ ", "Move them."},
		"They attract each other. The force grows as they come near": {0.3, 0.5, "-+", "Try it."},
		"They do not repel.":                                         {0, 0.2, "- ", "Try it."},
		"they swap charge":                                           {0, 0, "  ", "Try it."},
	} {
		g, aspects := gradesOf(t, datasetOf(t, magnets, answer))[0], ""
		for _, f := range g.Findings {
			aspects += map[[2]bool]string{{}: " ", {true, false}: "+", {false, true}: "-"}[[2]bool{f.IsCovered, f.IsContradicted}]
			if (f.Passage != "") != (f.IsCovered || f.IsContradicted) {
				t.Errorf("%q has %+v", answer, f)
			}
		}
		if g.Share < want.from || g.Share > want.to || aspects != want.aspects || g.NextHint != want.hint {
			t.Errorf("%q has %.2f, %q and %q; want %v", answer, g.Share, aspects, g.NextHint, want)
		}
	}
}

func TestABadAnswerPullsDownOnlyThoseLikeIt(t *testing.T) {
	const script = "ideal||Plants take carbon from the air."
	answers := []string{"plants take their carbon from the soil", "plants take their carbon from the air"}
	before := gradesOf(t, datasetOf(t, script, answers...))
	after := gradesOf(t, datasetOf(t, script+"; bad||Plants take carbon from soil.", answers...))
	if before[0].Share < 0.5 || !before[0].NeedsReview || after[0].Share > 0.1 || after[1].Share < 0.95 {
		t.Errorf("the shares went from %+v to %+v", before, after)
	}
}

func TestAnAttachmentHasNoScore(t *testing.T) {
	for answer, isAttachment := range map[string]bool{
		"Attachments: repel.docx (12.1 KB)": true, `<p><img src="a.png" alt="repel"></p>`: true, "my work.PDF": true,
		"see https://example.org/repel": true, "They repel.": false, "Answer: they repel": false,
		"They repel each other, as my drawing shows. Attachments: a.png (1 KB)": false,
	} {
		g := gradesOf(t, datasetOf(t, magnets, answer))[0]
		if math.IsNaN(g.Share) != isAttachment || isAttachment && (!g.NeedsReview || !slices.Equal(g.Flags, []string{Attachment})) {
			t.Errorf("%q has %+v", answer, g)
		}
	}
}

func TestMarksOnWrongAnswersLeaveTheRightOnesAlone(t *testing.T) {
	var answers []string
	for _, wrong := range strings.Fields("melt glow spin rust sing sink hum stick burn bend") {
		answers = append(answers, "the force makes them "+wrong)
	}
	for i := range 10 {
		answers = append(answers, fmt.Sprintf("They repel and the force grows when near, %c.", 'p'+i))
	}
	data := datasetOf(t, magnets, answers...)
	before := gradesOf(t, data)
	for i := range 10 {
		data.Answers[i].Rating = 0
	}
	for i, g := range gradesOf(t, data)[10:] {
		if was := before[10+i].Share; was < 0.8 || g.Share < was-0.05 {
			t.Errorf("a right answer went from %v to %v", was, g.Share)
		}
	}
}
