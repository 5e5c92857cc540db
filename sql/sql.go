// Package sql embeds Tracebook's SQL.
//
// A file is either one SELECT, named for the table that it makes, or several short statements, each after a line
// "-- name: x". Go names the first kind "folder/file" and the second "folder/file:x". Values reach SQL as $named
// parameters, never as text.
package sql

import (
	"embed"
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

//go:embed */*.sql
var files embed.FS

// Text returns the SQL that has a name. Names are constants of the program, so a missing one is a bug and panics.
func Text(name string) string {
	file, section, isSection := strings.Cut(name, ":")
	content, err := files.ReadFile(file + ".sql")
	if err != nil {
		panic(err)
	}
	if !isSection {
		return string(content)
	}
	_, text, isFound := strings.Cut(string(content), "-- name: "+section+"\n")
	if !isFound {
		panic("no SQL is named " + name)
	}
	text, _, _ = strings.Cut(text, "-- name: ")
	return text
}

// Names lists a folder's files in lexical order.
func Names(folder string) []string {
	names, _ := fs.Glob(files, folder+"/*.sql") // fails only on a malformed pattern
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".sql")
	}
	return names
}

var (
	commentLine    = regexp.MustCompile(`(?m)^ *--.*`)
	endOfStatement = regexp.MustCompile(`(?m);$`)
)

// Statements is Text cut at each semicolon that ends a line, and without its lines of comment.
func Statements(name string) []string {
	statements := endOfStatement.Split(commentLine.ReplaceAllString(Text(name), ""), -1)
	return slices.DeleteFunc(statements, func(statement string) bool { return strings.TrimSpace(statement) == "" })
}
