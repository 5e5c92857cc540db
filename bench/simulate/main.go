// Simulate writes a project of synthetic practice logs and written answers in a given shape, for timing.
//
//	go run ./bench/simulate -students 1000000 -attempts 100 -files 100 big
//	go run ./bench/simulate -students 0 -answers 200000 -questions 5 -corpus-mb 100 written
package main

import (
	"bufio"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	sessionAttempts = 5 // in a row on one concept
	classSize       = 25
	schoolSize      = 500
)

var (
	students = flag.Int("students", 10_000, "how many students")
	attempts = flag.Int("attempts", 100, "attempts by each student")
	concepts = flag.Int("concepts", 200, "how many concepts")
	items    = flag.Int("items", 50, "items of each concept")
	files    = flag.Int("files", 1, "how many log files, in order of time")
	seed     = flag.Uint64("seed", 1, "another seed gives other answers, a year later")
)

func main() {
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("usage: simulate [flags] DIR")
	}
	if *corpusMB > 0 {
		write("corpus/course.txt", corpus)
	}
	if *answers > 0 {
		var ratings strings.Builder
		write("script/script.csv", script)
		write(fmt.Sprintf("answers/%d.csv", *seed), func(w *bufio.Writer) { answerAll(w, &ratings) })
		write(fmt.Sprintf("ratings/%d.csv", *seed), func(w *bufio.Writer) { fmt.Fprint(w, "answer_id,score\n", &ratings) })
	}
	if *students > 0 {
		writePractice()
	}
}

func writePractice() {
	write("students/roster.csv", roster)
	random, sessions := rand.New(rand.NewPCG(*seed, 0)), *students**attempts/sessionAttempts
	for file := range *files {
		write(fmt.Sprintf("logs/%d-%05d.csv", *seed, file), func(w *bufio.Writer) {
			fmt.Fprintln(w, "student_id,item_id,concept_id,correct,answered_at")
			for session := file * sessions / *files; session < (file+1)*sessions / *files; session++ {
				practise(w, random, session%*students, session / *students)
			}
		})
	}
}

func roster(w *bufio.Writer) {
	fmt.Fprintln(w, "student_id,class_id,school_id,year")
	for student := range *students {
		fmt.Fprintf(w, "s%07d,class-%d,school-%d,%d\n", student, student/classSize, student/schoolSize,
			7+student/classSize%4)
	}
}

// practise writes a student's session of one day. A class moves on to a new concept every other day.
func practise(w *bufio.Writer, random *rand.Rand, student, day int) {
	track := student / classSize
	if *concepts > *students {
		track = student // or most would go untried
	}
	concept := (track*7 + day/2) % *concepts
	skill := trait(student, -1) + 0.7*trait(student, concept) - 0.5*trait(-1, concept)
	at := time.Date(2019+int(*seed), time.September, 1+day, 8, student%480, 0, 0, time.UTC)
	for try := range sessionAttempts {
		item, correct := random.IntN(*items), 0
		practice := float64(day%2*sessionAttempts + try)
		if random.Float64() < 1/(1+math.Exp(0.8*trait(-2-item, concept)-skill-0.15*practice)) {
			correct = 1
		}
		at = at.Add(time.Duration(20+random.IntN(100)) * time.Second)
		fmt.Fprintf(w, "s%07d,q%d-%d,c%d,%d,%s\n", student, concept, item, concept, correct, at.Format(time.DateTime))
	}
}

// trait is a number with mean 0 and variance 1 that depends on its arguments alone.
func trait(a, b int) float64 {
	var source rand.PCG
	source.Seed(uint64(a), uint64(b))
	return (float64(source.Uint64())+float64(source.Uint64())+float64(source.Uint64()))/(1<<63) - 3
}

// write makes a file under the project's data folder, or ends the program.
func write(name string, content func(*bufio.Writer)) {
	path := filepath.Join(flag.Arg(0), "data", name)
	noFolder := os.MkdirAll(filepath.Dir(path), 0o700)
	file, err := os.Create(path)
	if err == nil {
		w := bufio.NewWriterSize(file, 1<<20)
		content(w)
		err = errors.Join(w.Flush(), file.Close())
	}
	if err != nil {
		log.Fatal(cmp.Or(noFolder, err))
	}
}
