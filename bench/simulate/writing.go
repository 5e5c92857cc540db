package main

import (
	"bufio"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

const (
	vocabulary = 1_000_000
	topics     = 500
	topicWords = 400
	aspects    = 3
	fullMarks  = 5
)

var (
	answers   = flag.Int("answers", 0, "how many written answers")
	questions = flag.Int("questions", 100, "how many questions they answer")
	rated     = flag.Float64("rated", 0.1, "the share of the answers that have a rating")
	corpusMB  = flag.Float64("corpus-mb", 0, "megabytes of course text")
)

func corpus(w *bufio.Writer) {
	random := rand.New(rand.NewPCG(0, 0))
	for size := 0; float64(size) < *corpusMB*1e6; {
		topic, paragraph := random.IntN(topics), ""
		for range 2 + random.IntN(6) {
			paragraph += sentence(prose(random, topic, 8+random.IntN(20)))
		}
		fmt.Fprint(w, paragraph, "\n\n")
		size += len(paragraph) + 2
	}
}

func script(w *bufio.Writer) {
	fmt.Fprintln(w, "question_id,kind,text,max_score")
	for question := range *questions {
		fmt.Fprintf(w, "w%d,question,%s,%d\n", question, sentence(point(question, aspects)), fullMarks)
		for aspect := range aspects {
			fmt.Fprintf(w, "w%d,aspect,%s,%d\n", question, sentence(point(question, aspect)), fullMarks)
		}
	}
}

// answerAll has each answer make some of its question's points, partly in its own words. A rating
// is near the share of the points made.
func answerAll(w *bufio.Writer, ratings *strings.Builder) {
	fmt.Fprintln(w, "answer_id,question_id,student_id,text")
	random := rand.New(rand.NewPCG(*seed, 1))
	for answer := range *answers {
		question, skill, made, text := answer%*questions, random.Float64(), 0.0, ""
		for aspect := range aspects {
			own := prose(random, question%topics, 4+random.IntN(12))
			if random.Float64() < skill {
				own, made = append(own[:random.IntN(4)], point(question, aspect)...), made+1
				for range 4 {
					own[random.IntN(len(own))] = prose(random, question%topics, 1)[0]
				}
			}
			text += sentence(own)
		}
		fmt.Fprintf(w, "a%d-%d,w%d,s%07d,%s\n", *seed, answer, question, answer / *questions, text)
		if random.Float64() < *rated {
			fmt.Fprintf(ratings, "a%d-%d,%.0f\n", *seed, answer,
				min(max(fullMarks*made/aspects+0.6*random.NormFloat64(), 0), fullMarks))
		}
	}
}

// point is the words of one of a question's aspects.
func point(question, aspect int) []string {
	return prose(rand.New(rand.NewPCG(uint64(question), uint64(aspect))), question%topics, 10)
}

// prose draws a third of its words from a topic's own, and the rest from the whole language.
func prose(random *rand.Rand, topic, length int) []string {
	words := make([]string, length)
	for i := range words {
		if random.IntN(3) == 0 {
			words[i] = spell(200 + (topic*7919+zipf(random, topicWords)*104729)%30_000)
		} else {
			words[i] = spell(zipf(random, vocabulary))
		}
	}
	return words
}

// zipf draws a rank from 1 to most, by a power law about as steep as that of English words.
func zipf(random *rand.Rand, most float64) int {
	const excess = 0.15 // of the exponent over 1
	return int(math.Pow(1-random.Float64()*(1-math.Pow(most, -excess)), -1/excess))
}

// spell gives commoner words fewer syllables.
func spell(rank int) string {
	const consonants, vowels = "bdfghklmnprtvz", "aiou"
	var word []byte
	for ; rank > 0; rank /= len(consonants) * len(vowels) {
		word = append(word, consonants[rank%len(consonants)], vowels[rank/len(consonants)%len(vowels)])
	}
	return string(append(word, 'k'))
}

func sentence(words []string) string { return strings.Join(words, " ") + ". " }
