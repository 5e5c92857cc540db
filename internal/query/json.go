package query

import (
	"bufio"
	"encoding/json"

	"tracebook/internal/progress"
)

// jsonPrinter writes an array with an object on each line.
type jsonPrinter struct {
	out       *bufio.Writer
	keys      []string
	isLiteral []bool // by column: whether its text is JSON already
	separator string
}

func newJSONPrinter(out *bufio.Writer, columns []column) *jsonPrinter {
	p := &jsonPrinter{out: out, separator: "\n"}
	for _, c := range columns {
		p.keys = append(p.keys, jsonString(c.Name)+":")
		p.isLiteral = append(p.isLiteral, c.Type == "BOOLEAN" || numberType.MatchString(c.Type) ||
			nestedType.MatchString(c.Type))
	}
	out.WriteString("[")
	return p
}

func (p *jsonPrinter) row(cells []cell) error {
	p.out.WriteString(p.separator + "{")
	p.separator = ",\n"
	for i, c := range cells {
		if i > 0 {
			p.out.WriteString(",")
		}
		p.out.WriteString(p.keys[i])
		switch {
		case c.isNull:
			p.out.WriteString("null")
		case p.isLiteral[i]:
			// Marshal compacts the value, and refuses NaN and infinity, which JSON can hold only as text.
			if literal, err := json.Marshal(json.RawMessage(c.text)); err == nil {
				p.out.WriteString(progress.Printable(string(literal)))
				break
			}
			fallthrough
		default:
			p.out.WriteString(jsonString(c.text))
		}
	}
	p.out.WriteString("}")
	return nil
}

func (p *jsonPrinter) end() error {
	p.out.WriteString("\n]\n")
	return nil
}

func jsonString(text string) string {
	quoted, _ := json.Marshal(text) // a string always marshals
	return progress.Printable(string(quoted))
}
