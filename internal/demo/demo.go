// Package demo makes a sample project: a simulated term of practice, and a small written course.
package demo

import (
	"embed"
	"io/fs"
	"strings"
)

// About is the file that says what the sample is, and marks a folder as a demo.
const About = "ABOUT-THIS-DEMO.txt"

//go:embed sample
var sample embed.FS

// Files returns the sample project's files by path. They are the same on every call.
func Files() (map[string]string, error) {
	files := simulate()
	err := fs.WalkDir(sample, "sample", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := sample.ReadFile(path)
		files[strings.TrimPrefix(path, "sample/")] = string(content)
		return err
	})
	return files, err
}
