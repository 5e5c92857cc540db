package format

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"tracebook/ingest/cell"
)

const (
	maxYAMLBytes    = 4 << 20
	maxYAMLMarks    = 200_000 // of punctuation, which bound the lexer's tokens and so its memory
	maxYAMLGaps     = 5000    // documents, tags and empty items
	maxYAMLBrackets = 20
	maxYAMLIndent   = 100
)

// node is a YAML value whose scalars stay as they were typed, so that 007 is not 7, nor no false.
// It is nil where nothing was written.
type node struct {
	line   int
	text   string
	items  []*node // of a list
	fields []field // of a mapping
}

type field struct {
	key   string
	line  int
	value *node
}

// readYAML returns a file's documents.
func readYAML(f *File) ([]*node, error) {
	text, err := f.Lines().all(maxYAMLBytes)
	if err != nil {
		return nil, err
	}
	marks := 0
	for _, mark := range []byte("-:,[]{}#&*!?'\"|>%.") {
		marks += bytes.Count(text, []byte{mark})
	}
	if marks > maxYAMLMarks {
		return nil, fmt.Errorf("it has more than %d punctuation marks; split it", maxYAMLMarks)
	}
	tokens := lexer.Tokenize(string(text))
	tokens = slices.DeleteFunc(tokens, func(t *token.Token) bool { return t.Type == token.CommentType })
	if err := checkTokens(tokens); err != nil {
		return nil, err
	}
	file, err := parser.Parse(tokens, 0)
	if located, ok := errors.AsType[yaml.Error](err); ok && located.GetToken() != nil {
		return nil, ErrorAt(located.GetToken().Position.Line, "this is not YAML (%.100s); "+
			"check the indentation, and put text with a colon in quotes", located.GetMessage())
	} else if err != nil {
		return nil, err
	}
	return anchors{}.nodes(cell.Map(file.Docs, func(document *ast.DocumentNode) ast.Node { return document.Body }))
}

// checkTokens comes before the parser, whose time and memory grow with the square of the nesting,
// of the number of different keys, and of the number of gaps.
func checkTokens(tokens token.Tokens) error {
	var brackets []token.Type
	gaps := 0
	for i, t := range tokens {
		line := t.Position.Line
		if isGap(tokens[:i+1], len(brackets) > 0 && brackets[len(brackets)-1] == token.MappingStartType) {
			if gaps++; gaps > maxYAMLGaps {
				return ErrorAt(line, "it has more than %d documents, tags and empty items", maxYAMLGaps)
			}
		}
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			if brackets = append(brackets, t.Type); len(brackets) > maxYAMLBrackets {
				return ErrorAt(line, "brackets are nested more than %d deep", maxYAMLBrackets)
			}
		case token.SequenceEndType, token.MappingEndType:
			brackets = brackets[:max(len(brackets)-1, 0)]
		case token.MappingKeyType:
			return ErrorAt(line, "text that begins with ? must be in quotes")
		case token.MappingValueType:
			if t.Prev != nil && findKey(t.Prev.Value, scriptKeys) < 0 {
				return ErrorAt(line, "%.40q is no key of a script; check its spelling and that the spaces "+
					"around it are plain ones, or put text with a colon in quotes", t.Prev.Value)
			}
			fallthrough
		case token.SequenceEntryType:
			if len(brackets) == 0 && t.Position.Column > maxYAMLIndent {
				return ErrorAt(line, "it is nested more than %d columns deep", maxYAMLIndent)
			}
		}
	}
	return nil
}

// isGap says whether the last token parts documents, is a tag, or shows that a value was left out.
func isGap(tokens token.Tokens, isInBraces bool) bool {
	back := func(n int) token.Type { return tokens[max(len(tokens)-1-n, 0)].Type }
	switch back(0) {
	case token.DocumentHeaderType, token.DocumentEndType, token.TagType:
		return true
	case token.SequenceEntryType:
		return back(1) == token.SequenceEntryType
	case token.CollectEntryType, token.MappingEndType:
		return isInBraces && (back(2) == token.CollectEntryType || back(2) == token.MappingStartType)
	}
	return false
}

// anchors holds the values named so far. An alias shares its anchor's node, and so costs nothing here.
type anchors map[string]*node

// nodes leaves out the values that hold nothing.
func (a anchors) nodes(values []ast.Node) (nodes []*node, err error) {
	for _, value := range values {
		if n, err := a.node(value); err != nil {
			return nil, err
		} else if n != nil {
			nodes = append(nodes, n)
		}
	}
	return nodes, nil
}

func (a anchors) node(value ast.Node) (n *node, err error) {
	if value == nil || value.Type() == ast.DirectiveType {
		return nil, nil
	}
	written := value.GetToken()
	n = &node{line: written.Position.Line}
	switch value := value.(type) {
	case *ast.TagNode:
		return a.node(value.Value)
	case *ast.AnchorNode:
		n, err = a.node(value.Value)
		a[value.Name.GetToken().Value] = n
		return n, err
	case *ast.AliasNode:
		name := value.Value.GetToken().Value
		if named, ok := a[name]; ok {
			return named, nil
		}
		return nil, ErrorAt(n.line, "no anchor above is named %.40q; put text that begins with * in quotes", name)
	case *ast.SequenceNode:
		n.items, err = a.nodes(value.Values)
	case ast.MapNode:
		for pairs := value.MapRange(); err == nil && pairs.Next(); {
			key := pairs.Key().GetToken()
			f := field{key: key.Value, line: key.Position.Line}
			f.value, err = a.node(pairs.Value())
			n.fields = append(n.fields, f)
		}
	case *ast.LiteralNode:
		n.text = cell.Tidy(value.Value.Value)
	case *ast.NullNode:
		if written.Type != token.ImplicitNullType && written.Value != "~" {
			n.text = written.Value // null may be the answer to a question
		}
	default:
		n.text = cell.Tidy(written.Value)
	}
	if n.text == "" && len(n.items)+len(n.fields) == 0 {
		return nil, err
	}
	return n, err
}

// list takes a lone value as a list of one.
func (n *node) list() []*node {
	switch {
	case n == nil:
		return nil
	case len(n.items) > 0:
		return n.items
	}
	return []*node{n}
}
