package demo

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
)

const (
	schools          = 3
	classesPerSchool = 3
	studentsPerClass = 24

	reviewsPerLesson = 3

	guessChance = 0.1
	slipChance  = 0.03
	// A wrong answer to a miskeyed item is mostly the tempting option that the key names.
	wrongKeyChance = 0.8
)

type student struct {
	id           string
	skill        []float64 // by concept, in logits
	learningRate []float64 // by concept, the gain in skill from one attempt
	attempts     int
	practised    []int // the concepts, from the one longest ago to the latest
	clock        time.Time
}

type simulation struct {
	*rand.Rand
	laterMarks *rand.Rand // an item's marks after the first, so that their number changes nothing else
	items      [][]item   // by the concept that they are filed under
}

// simulate returns the roster, the items and the practice log of a term, and apart from them
// the log of its last week.
func simulate() (files map[string]string, lastWeek string) {
	s := &simulation{Rand: rand.New(rand.NewPCG(1, 1)), laterMarks: rand.New(rand.NewPCG(1, 2))}
	var itemFile string
	s.items, itemFile = newItems(s.Rand)
	var roster, early, late strings.Builder
	roster.WriteString("student_id,class_id,school_id,teacher_id,home_internet,travel\n")
	for _, log := range []*strings.Builder{&early, &late} {
		log.WriteString("student_id,item_id,score,max_score,answered_at\n")
	}
	for n := range schools * classesPerSchool * studentsPerClass {
		school, period := n/studentsPerClass/classesPerSchool+1, n/studentsPerClass%classesPerSchool
		class, internet := fmt.Sprintf("%d%c", school, 'A'+period), "yes"
		if s.IntN(4) == 0 {
			internet = "no"
		}
		pupil := s.newStudent(fmt.Sprintf("S%03d", n+1), class, internet == "yes")
		fmt.Fprintf(&roster, "%s,%s,school-%d,T%d%d,%s,%s\n", pupil.id, class, school, school, 1+period/2, internet, travelOf(n+1))
		for lesson := range concepts {
			log := &early
			if isInLastWeek(lesson) {
				log = &late
			}
			pupil.clock = lessonDay(lesson).Add(time.Duration(period) * time.Hour)
			s.attend(pupil, lesson, log)
		}
	}
	return map[string]string{
		"data/students/roster.csv": roster.String(),
		"data/items/items.csv":     itemFile,
		termLog:                    early.String(),
	}, late.String()
}

func (s *simulation) newStudent(id, class string, hasInternet bool) *student {
	pupil := &student{id: id}
	priorKnowledge := 0.4 + 1.2*s.NormFloat64()
	if !hasInternet {
		priorKnowledge += noInternetSkill
	}
	for _, concept := range concepts {
		skill, rate := priorKnowledge+1.2*s.NormFloat64(), 0.2*math.Exp(0.6*s.NormFloat64())
		switch concept.id {
		case stuckOn[id], misunderstood[id]:
			skill, rate = lostSkill, 0
		case badlyTaught[class]:
			skill, rate = skill+badTeachingSkill, 0
		case flatConcept:
			rate = 0
		}
		pupil.skill, pupil.learningRate = append(pupil.skill, skill), append(pupil.learningRate, rate)
	}
	return pupil
}

// attend gives a lesson: the drill, items on the day's concept, then one on each of the concepts
// that the student has left longest.
func (s *simulation) attend(pupil *student, lesson int, log *strings.Builder) {
	var reviews []int
	for _, c := range slices.Clone(pupil.practised) {
		switch id := concepts[c].id; {
		case id == drilledConcept:
			s.practise(pupil, c, drillLength, log)
		case id != neglectedConcept && len(reviews) < reviewsPerLesson:
			reviews = append(reviews, c)
		}
	}
	s.practise(pupil, lesson, 5+s.IntN(4), log)
	for _, c := range reviews {
		s.practise(pupil, c, 1, log)
	}
}

func (s *simulation) practise(pupil *student, concept, count int, log *strings.Builder) {
	if stuckOn[pupil.id] == concepts[concept].id {
		count += stuckRetry
	}
	order := s.Perm(itemsPerConcept)
	for i := range count {
		if limit, leaves := attemptLimit[pupil.id]; leaves && pupil.attempts == limit {
			return
		}
		pupil.attempts++
		pupil.clock = pupil.clock.Add(time.Duration(30+s.IntN(150)) * time.Second)
		it := s.items[concept][order[i%itemsPerConcept]]
		fmt.Fprintf(log, "%s,%s,%d,%d,%s\n", pupil.id, it.id, s.score(pupil, it), it.marks,
			pupil.clock.Format(time.DateTime))
	}
	pupil.practised = append(slices.DeleteFunc(pupil.practised, func(c int) bool { return c == concept }), concept)
}

// score has the student answer an item, and learn from it.
func (s *simulation) score(pupil *student, it item) (marks int) {
	skill := 0.0
	for _, c := range it.concepts {
		skill += pupil.skill[c] / float64(len(it.concepts))
		pupil.skill[c] += pupil.learningRate[c]
	}
	for mark, random := 0, s.Rand; mark < it.marks; mark, random = mark+1, s.laterMarks {
		isRight := random.Float64() < guessChance+(1-guessChance-slipChance)/(1+math.Exp(it.difficulty-skill))
		if isMiskeyed[it.id] {
			isRight = !isRight && s.Float64() < wrongKeyChance
		}
		if isRight {
			marks++
		}
	}
	return marks
}
