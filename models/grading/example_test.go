package grading_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"tracebook/models/grading"
)

func ExampleScorer_Grade() {
	ctx := context.Background()
	file, err := os.Open("../exported/testdata/school.models") // from 'tracebook models export --with-answers'
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	scorer, err := grading.Load(ctx, file, nil) // this project uses no language model
	if err != nil {
		log.Fatal(err)
	}
	for _, answer := range []string{
		"Water expands as it freezes, so the ice is less dense than the water.",
		"Ice is less dense than water.",
		"Ice is not less dense than water.",
	} {
		result, err := scorer.Grade(ctx, "ice", answer)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%.1f of %g %v %q\n", result.Score, result.MaxScore, result.Flags, result.NextHint)
	}
	// Output:
	// 2.0 of 2 [] ""
	// 1.0 of 2 [] "What happens to a full bottle in the freezer?"
	// 0.0 of 2 [negation_differs] "What happens to a full bottle in the freezer?"
}
