// Package demo makes a sample project: a simulated term of practice, and a small written course.
package demo

import (
	"embed"
	"io/fs"
	"strings"
)

// About is the file that says what the sample is, and marks a folder as a demo.
const About = "ABOUT-THIS-DEMO.txt"

const (
	termLog     = "data/logs/practice.csv"
	lastWeekLog = "data/logs/practice-last-week.csv"
)

//go:embed sample
var sample embed.FS

// Night is what arrives in the sample project before one run.
type Night struct {
	Title string
	Log   string            // the path of the night's practice log
	Files map[string]string // by path
}

// Nights returns the sample project's deliveries, in order. They are the same on every call.
func Nights() ([]Night, error) {
	files, lastWeek := simulate()
	err := fs.WalkDir(sample, "sample", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := sample.ReadFile(path)
		files[strings.TrimPrefix(path, "sample/")] = string(content)
		return err
	})
	return []Night{
		{"the term so far", termLog, files},
		{"the last week's log arrives", lastWeekLog, map[string]string{lastWeekLog: lastWeek}},
	}, err
}
