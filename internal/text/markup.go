package text

import (
	"html"
	"regexp"
	"strings"
)

// An HTML parser would also swallow "vector<int>" and "a<b and c>d", which students type into
// plain boxes. So a tag is markup only if editors write its name and its attributes have values.
const attributes = `(?:\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))*\s*/?>`

var (
	hiddenMarkup = regexp.MustCompile(`<(?is:!--.*?-->|style\b[^<>]*>.*?</style>|` +
		`script\b[^<>]*>.*?</script>|!doctype[^<>]*>)`)
	blockTag = regexp.MustCompile(`</?(?i:p|div|br|hr|li|ul|ol|dl|dt|dd|h[1-6]|table|thead|tbody|` +
		`tfoot|tr|td|th|col|colgroup|caption|pre|blockquote|figure|figcaption|section|article|center|img|` +
		`html|head|body|meta|o:p)` + attributes)
	inlineTag = regexp.MustCompile(`</?(?i:a|b|i|u|s|em|strong|span|font|code|kbd|tt|sub|sup|` +
		`mark|small|big|strike|del|ins|wbr)` + attributes)
	entity = regexp.MustCompile(`&#?\w+;`)
)

// Plain is text without the HTML of a rich-text box. Blocks become lines.
func Plain(text string) string {
	if strings.Contains(text, "<") {
		text = hiddenMarkup.ReplaceAllLiteralString(text, "")
		text = blockTag.ReplaceAllLiteralString(text, "\n")
		text = inlineTag.ReplaceAllLiteralString(text, "")
	}
	if strings.Contains(text, "&") {
		text = entity.ReplaceAllStringFunc(text, html.UnescapeString)
	}
	return strings.TrimSpace(text)
}
