package demo

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"time"
)

const (
	schools          = 3
	classesPerSchool = 4
	studentsPerClass = 25
	itemsPerConcept  = 15

	guessChance   = 0.1
	slipChance    = 0.03
	absenceChance = 0.05
)

var termStart = time.Date(2026, time.September, 7, 9, 0, 0, 0, time.UTC)

// concepts are taught in this order, two lessons a week. Difficulty is in logits.
var concepts = []struct {
	id, name   string
	difficulty float64
}{
	{"current", "Electric current", -0.6},
	{"series-circuits", "Series circuits", 0},
	{"resistance", "Resistance", 0.9},
	{"temperature", "Temperature", -1.1},
	{"conduction", "Conduction of heat", 0.2},
	{"speed", "Speed", -0.8},
	{"acceleration", "Acceleration", 0.7},
	{"balanced-forces", "Balanced forces", 1.3},
	{"density", "Density", 0.5},
	{"particles", "The particle model", -0.4},
	{"changes-of-state", "Changes of state", -0.2},
	{"energy-transfers", "Energy transfers", 0.6},
}

type item struct {
	id         string
	concepts   []int
	difficulty float64
}

type student struct {
	id           string
	skill        []float64 // by concept, in logits
	learningRate float64   // the gain in skill from one attempt
}

type simulation struct {
	*rand.Rand
	items              [][]item // by the concept that they are filed under
	itemFile, practice strings.Builder
}

// simulate returns the roster, the items and the practice log of a term.
func simulate() map[string]string {
	s := &simulation{Rand: rand.New(rand.NewPCG(1, 1))}
	s.writeItems()
	s.practice.WriteString("student_id,item_id,correct,answered_at\n")
	var roster strings.Builder
	roster.WriteString("student_id,class_id,school_id\n")
	for class := range schools * classesPerSchool {
		school := class/classesPerSchool + 1
		teaching := s.normals(len(concepts), 0.4) // each class has its strong and weak topics
		for seat := range studentsPerClass {
			pupil := s.newStudent(class*studentsPerClass+seat+1, teaching)
			fmt.Fprintf(&roster, "%s,%d%c,school-%d\n", pupil.id, school, 'A'+class%classesPerSchool, school)
			s.attendTerm(pupil, termStart.Add(time.Duration(class%classesPerSchool)*time.Hour))
		}
	}
	return map[string]string{
		"data/students/roster.csv": roster.String(),
		"data/items/items.csv":     s.itemFile.String(),
		"data/logs/practice.csv":   s.practice.String(),
	}
}

func (s *simulation) writeItems() {
	s.itemFile.WriteString("item_id,concept_id,concept_name\n")
	s.items = make([][]item, len(concepts))
	for c, concept := range concepts {
		for n, offset := range s.normals(itemsPerConcept, 0.5) {
			it := item{fmt.Sprintf("%s-%02d", concept.id, n+1), []int{c}, concept.difficulty + offset}
			if c > 0 && n%5 == 4 { // every fifth item also needs the previous lesson
				it.concepts = append(it.concepts, c-1)
			}
			s.items[c] = append(s.items[c], it)
			for _, needed := range it.concepts {
				fmt.Fprintf(&s.itemFile, "%s,%s,%s\n", it.id, concepts[needed].id, concepts[needed].name)
			}
		}
	}
}

func (s *simulation) newStudent(number int, teaching []float64) student {
	pupil := student{fmt.Sprintf("S%03d", number), s.normals(len(concepts), 0.8), 0.18 * math.Exp(0.5*s.NormFloat64())}
	priorKnowledge := s.NormFloat64() - 0.5
	for c := range pupil.skill {
		pupil.skill[c] += priorKnowledge + teaching[c]
	}
	return pupil
}

// attendTerm gives each concept a lesson: some of its items, then a few from earlier lessons.
func (s *simulation) attendTerm(pupil student, firstLesson time.Time) {
	for lesson := range concepts {
		if s.Float64() < absenceChance {
			continue
		}
		now, fresh := firstLesson.AddDate(0, 0, lesson/2*7+lesson%2*3), 4+s.IntN(6)
		for i, n := range s.Perm(itemsPerConcept)[:fresh+2] {
			concept := lesson
			if i >= fresh {
				concept = s.IntN(lesson + 1)
			}
			now = now.Add(time.Duration(30+s.IntN(150)) * time.Second)
			s.attempt(pupil, s.items[concept][n], now)
		}
	}
}

func (s *simulation) attempt(pupil student, it item, at time.Time) {
	skill := 0.0
	for _, c := range it.concepts {
		skill += pupil.skill[c] / float64(len(it.concepts))
		pupil.skill[c] += pupil.learningRate
	}
	correct := 0
	if s.Float64() < guessChance+(1-guessChance-slipChance)/(1+math.Exp(it.difficulty-skill)) {
		correct = 1
	}
	fmt.Fprintf(&s.practice, "%s,%s,%d,%s\n", pupil.id, it.id, correct, at.Format(time.DateTime))
}

func (s *simulation) normals(count int, deviation float64) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = deviation * s.NormFloat64()
	}
	return values
}
