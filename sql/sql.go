// Package sql embeds Tracebook's queries.
//
// Outside migrations/, a file is one SELECT, named for the table that it makes, and its
// opening comment states the grain. Values reach it as $named parameters, never as text.
package sql

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed */*.sql
var files embed.FS

// Text returns the query with a name such as "features/steps". Names are constants of the
// program, so a missing one is a bug and panics.
func Text(name string) string {
	text, err := files.ReadFile(name + ".sql")
	if err != nil {
		panic(err)
	}
	return string(text)
}

// Names lists a folder's queries in lexical order.
func Names(folder string) []string {
	names, _ := fs.Glob(files, folder+"/*.sql") // fails only on a malformed pattern
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".sql")
	}
	return names
}
