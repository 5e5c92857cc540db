package mastery_test

import (
	"fmt"
	"log"
	"os"
	"time"

	"tracebook/models/tracing/mastery"
)

// load reads a file that 'tracebook models export' wrote.
func load() *mastery.Tracker {
	file, err := os.Open("../../exported/testdata/school.models")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	tracker, err := mastery.Load(file)
	if err != nil {
		log.Fatal(err)
	}
	return tracker
}

var lesson = time.Date(2026, 9, 21, 9, 0, 0, 0, time.UTC)

func ExampleStudent_Update() {
	student := load().NewStudent()
	for _, attempt := range []mastery.Attempt{
		{Item: "q1", Credit: 1, At: lesson},
		{Item: "q4", Credit: 0.75, At: lesson.Add(2 * time.Minute)},
		{Item: "new", Concepts: []string{"fractions", "ratios"}, Credit: 0, At: lesson.Add(5 * time.Minute)},
	} {
		changes, err := student.Update(attempt)
		if err != nil {
			log.Fatal(err)
		}
		for _, change := range changes {
			fmt.Printf("%s: %s from %.2f to %.2f\n", attempt.Item, change.Concept, change.Before, change.After)
		}
	}
	// Output:
	// q1: fractions from 0.61 to 0.69
	// q4: fractions from 0.70 to 0.70
	// new: fractions from 0.71 to 0.64
	// new: ratios from 0.64 to 0.50
}

func ExampleStudent_Mastery() {
	student := load().NewStudent()
	for i, item := range []string{"q1", "q2", "q3", "q4"} {
		if _, err := student.Update(mastery.Attempt{Item: item, Credit: 1, At: lesson.AddDate(0, 0, i)}); err != nil {
			log.Fatal(err)
		}
	}
	for _, day := range []time.Time{lesson.AddDate(0, 0, 3), lesson.AddDate(1, 0, 0)} {
		s, _ := student.Mastery("fractions", day)
		fmt.Printf("%s: %.2f (%.2f to %.2f), %s\n", day.Format(time.DateOnly), s.Mastery, s.Low, s.High, s.Level)
	}
	// Output:
	// 2026-09-24: 0.85 (0.69 to 0.96), mastered
	// 2027-09-21: 0.82 (0.64 to 0.95), mastered
}

func ExampleStudent_Predict() {
	student := load().NewStudent()
	if _, err := student.Update(mastery.Attempt{Item: "q1", Credit: 1, At: lesson}); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("q2: %.2f\n", student.Predict("q2", "", lesson))
	fmt.Printf("a new item on decimals: %.2f\n", student.Predict("", "decimals", lesson))
	// Output:
	// q2: 0.64
	// a new item on decimals: 0.69
}
