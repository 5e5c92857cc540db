package ingest

import (
	"bytes"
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
	// The HTML is only read for its text, so the file's own tags may pass through.
	markdownToHTML = goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough), goldmark.WithRendererOptions(html.WithUnsafe()))
	frontMatter    = regexp.MustCompile(`^---\n\w+:(?s:.*?)\n---\n`)
)

// markdown reads the paragraphs of a Markdown file, without markup. A list or a table is one
// paragraph, and a heading opens the paragraph under it.
type markdown struct {
	tokens    *markup.Tokenizer
	subcorpus string
	count     int // stands in for the line, which rendering loses
}

func openMarkdown(s source) (container, error) {
	text, err := newLines(s).all(maxMarkdownBytes)
	if err != nil {
		return nil, err
	}
	var rendered bytes.Buffer
	err = markdownToHTML.Convert(text[len(frontMatter.Find(text)):], &rendered)
	return &markdown{tokens: markup.NewTokenizer(&rendered), subcorpus: s.subfolder}, err
}

func (m *markdown) header() []string { return paragraphHeader }

func (m *markdown) next() ([]string, int, error) {
	var text strings.Builder
	for isCode := false; ; {
		kind := m.tokens.Next()
		token := m.tokens.Token()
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
		if !isEnd {
			continue
		}
		if words := strings.Fields(text.String()); len(words) > 0 {
			m.count++
			return []string{m.subcorpus, strings.Join(words, " ")}, m.count, nil
		}
		if kind == markup.ErrorToken {
			return nil, 0, m.tokens.Err()
		}
		text.Reset()
	}
}
