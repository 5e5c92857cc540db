// Package demo makes a sample project: a simulated term of practice, and a small written course.
package demo

import (
	"embed"
	"io/fs"
	"regexp"
	"strings"
	"time"
)

// About is the file that says what the sample is, and marks a folder as a demo.
const About = "ABOUT-THIS-DEMO.txt"

const (
	termLog     = "data/logs/practice.csv"
	answers     = "data/answers/answers.csv"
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

// Nights returns the sample project's deliveries, in order. They are the same on every call, but
// for their dates: the last lesson is on the day that it is now in UTC.
func Nights(now time.Time) ([]Night, error) {
	files, lastWeek := simulate()
	err := fs.WalkDir(sample, "sample", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := sample.ReadFile(path)
		files[strings.TrimPrefix(path, "sample/")] = string(content)
		return err
	})
	days := int(now.Sub(lessonDay(len(concepts)-1).Truncate(24*time.Hour)).Hours() / 24)
	for _, path := range []string{termLog, answers} {
		files[path] = postpone(files[path], days)
	}
	return []Night{
		{"the term so far", termLog, files},
		{"the last week's log arrives", lastWeekLog, map[string]string{lastWeekLog: postpone(lastWeek, days)}},
	}, err
}

var date = regexp.MustCompile(`\d{4}-\d\d-\d\d`)

// postpone moves every date in a file.
func postpone(file string, days int) string {
	return date.ReplaceAllStringFunc(file, func(written string) string {
		day, _ := time.Parse(time.DateOnly, written) // the sample's dates are all real
		return day.AddDate(0, 0, days).Format(time.DateOnly)
	})
}
