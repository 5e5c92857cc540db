package html

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"tracebook/internal/job"
)

//go:embed *.html page
var templates embed.FS

// bundle joins the embedded files that match a pattern, in lexical order.
func bundle(pattern string) string {
	var text strings.Builder
	names, _ := fs.Glob(templates, pattern) // neither call fails on embedded files
	for _, name := range names {
		content, _ := templates.ReadFile(name)
		text.Write(content)
	}
	return text.String()
}

// render writes a page from the template of the same file name.
func render(j *job.Job, path string, content any) error {
	zone, err := time.LoadLocation(j.Settings.Timezone)
	if err != nil {
		return err
	}
	// This is the only script that the pages' Content-Security-Policy lets run.
	script := "\"use strict\";\n" + bundle("page/*.js") + "start();\n"
	hash := sha256.Sum256([]byte(script))
	report, err := template.New(filepath.Base(path)).Funcs(template.FuncMap{
		"script":     func() template.JS { return template.JS(script) },
		"scriptHash": func() string { return base64.StdEncoding.EncodeToString(hash[:]) },
		"style":      func() template.CSS { return template.CSS(bundle("page/*.css")) },
		"count":      humanize.Comma,
		"percent":    percent,
		"decimal":    func(digits int, x float64) string { return fmt.Sprintf("%.*f", digits, x) },
		"time":       func(t time.Time) string { return t.In(zone).Format("2 January 2006, 15:04 MST") },
	}).ParseFS(templates, "*.html")
	if err != nil {
		return err
	}
	var html bytes.Buffer
	if err := report.Execute(&html, content); err != nil {
		return err
	}
	return os.WriteFile(path, html.Bytes(), 0o600)
}

func percent(share float64) string {
	return fmt.Sprintf("%.0f%%", 100*share)
}
