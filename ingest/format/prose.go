package format

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	markup "golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxMarkdownBytes limits a Markdown file, which is parsed whole.
const maxMarkdownBytes = 32 << 20

var (
	paragraphHeader = []string{"subcorpus", "text"}
	frontMatter     = regexp.MustCompile(`^---\n\w+:(?s:.*?)\n---\n`)

	// The HTML is only read for its text, so the file's own tags may pass through.
	markdownToHTML = goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Strikethrough), goldmark.WithRendererOptions(html.WithUnsafe()))
)

// readPlainText gives the paragraphs of a text file, which blank lines part.
func readPlainText(f *File) (Table, error) {
	return Table{Header: paragraphHeader, Rows: func(visit Visit) error {
		lines, taken, size, first := f.Lines(), []string(nil), 0, 0
		take := func(line string) (err error) {
			if line = strings.TrimSpace(line); line != "" {
				taken, size, first = append(taken, line), size+len(line), cmp.Or(first, lines.Number)
			} else if size > 0 {
				err = visit(Row{Cells: []string{f.subfolder(), strings.Join(taken, " ")}, Line: first})
				taken, size, first = taken[:0], 0, 0
			}
			if size > MaxRowBytes {
				return ErrorAt(first, "the paragraph is longer than %d MB; part paragraphs with blank lines",
					MaxRowBytes>>20)
			}
			return err
		}
		if err := lines.each(take); err != nil {
			return err
		}
		return take("")
	}}, nil
}

// readMarkdown numbers the paragraphs in place of lines, which rendering loses.
func readMarkdown(f *File) (Table, error) {
	paragraphs, err := markdownParagraphs(f)
	rows := make([]Row, len(paragraphs))
	for i, paragraph := range paragraphs {
		rows[i] = Row{Cells: []string{f.subfolder(), paragraph}, Line: i + 1}
	}
	return tableOf(paragraphHeader, rows...), err
}

// markdownParagraphs drops the markup. A list or a table is one paragraph, and a heading opens the one under it.
func markdownParagraphs(f *File) (paragraphs []string, err error) {
	source, err := f.Lines().all(maxMarkdownBytes)
	if err != nil {
		return nil, err
	}
	var rendered, text bytes.Buffer
	err = markdownToHTML.Convert(source[len(frontMatter.Find(source)):], &rendered)
	for tokens, isCode := markup.NewTokenizer(&rendered), false; ; {
		kind, token := tokens.Next(), tokens.Token()
		isEnd := kind == markup.ErrorToken
		switch token.DataAtom {
		case atom.Script, atom.Style:
			isCode = kind == markup.StartTagToken
		case atom.P, atom.Ul, atom.Ol, atom.Table, atom.Pre, atom.Div:
			isEnd = kind == markup.EndTagToken
		case atom.Br, atom.Td, atom.Th, atom.Li:
			text.WriteByte(' ')
		}
		if kind == markup.TextToken && !isCode {
			text.WriteString(token.Data)
		}
		if isEnd {
			if words := strings.Fields(text.String()); len(words) > 0 {
				paragraphs, isCode = append(paragraphs, strings.Join(words, " ")), false
			}
			text.Reset()
		}
		if kind == markup.ErrorToken {
			return paragraphs, err
		}
	}
}
