package ingest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/merge"
	"tracebook/ingest/schema"
	"tracebook/internal/config"
)

// unreadPlaces gives a warning for each folder or file directly under data/ that is no input folder. It may be an
// archive, so it is no problem.
func unreadPlaces(root string) (warnings []string) {
	entries, _ := os.ReadDir(filepath.Join(root, config.DataDir)) // the folders' own listing reports a fault
	known := strings.Join(cell.Map(schema.Folders, func(f *schema.Folder) string { return f.Name }), ", ")
	looseFiles := 0
	for _, entry := range entries {
		name := entry.Name()
		info, err := os.Stat(filepath.Join(root, config.DataDir, name))
		switch {
		case err != nil, schema.Named(name) != nil, format.IsIgnored(name), strings.HasPrefix(name, "_"):
		case info.IsDir():
			warnings = append(warnings, fmt.Sprintf("%s is not read, since the input folders are %s. Move its files to one "+
				"of those or, to keep them here unread, begin its name with _.",
				merge.Place(config.DataDir+"/"+strings.ToValidUTF8(name, "\uFFFD"), 0), known))
		case !strings.HasPrefix(strings.ToLower(name), "readme"):
			looseFiles++ // and not named, since a file's name may be a student's
		}
	}
	if looseFiles > 0 {
		warnings = append(warnings, fmt.Sprintf("%d file(s) lie directly in %s/, and are not read. Move each to one of "+
			"its folders: %s.", looseFiles, config.DataDir, known))
	}
	return warnings
}
