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

// renderer writes pages, which all have the same script and style.
type renderer struct{ templates *template.Template }

func newRenderer(j *job.Job) (*renderer, error) {
	zone, err := time.LoadLocation(j.Settings.Timezone)
	if err != nil {
		return nil, err
	}
	// This is the only script that the pages' Content-Security-Policy lets run.
	script := "\"use strict\";\n" + bundle("page/*.js") + "start();\n"
	hash, style := sha256.Sum256([]byte(script)), bundle("page/*.css")
	parsed, err := template.New("").Funcs(template.FuncMap{
		"script":     func() template.JS { return template.JS(script) },
		"scriptHash": func() string { return base64.StdEncoding.EncodeToString(hash[:]) },
		"style":      func() template.CSS { return template.CSS(style) },
		"count":      humanize.Comma,
		"percent":    percent,
		"decimal":    func(digits int, x float64) string { return fmt.Sprintf("%.*f", digits, x) },
		"time":       func(t time.Time) string { return t.In(zone).Format("2 January 2006, 15:04 MST") },
	}).ParseFS(templates, "*.html")
	return &renderer{parsed}, err
}

func (r *renderer) render(name, path string, content any) error {
	var html bytes.Buffer
	if err := r.templates.ExecuteTemplate(&html, name, content); err != nil {
		return err
	}
	return os.WriteFile(path, html.Bytes(), 0o600)
}

func percent(share float64) string {
	return fmt.Sprintf("%.0f%%", 100*share)
}
