package query

import (
	"bufio"
	"encoding/json"

	"tracebook/internal/progress"
)

// printJSON writes an array with an object on each line.
func (r result) printJSON(out *bufio.Writer) error {
	var keys []string
	var isLiteral []bool // by column: whether its text is JSON already
	for _, c := range r.columns {
		keys = append(keys, ","+jsonString(c.Name)+":")
		isNumber, isNested := numberType.MatchString(c.Type), nestedType.MatchString(c.Type)
		isLiteral = append(isLiteral, c.Type == "BOOLEAN" || isNumber || isNested)
	}
	keys[0] = "{" + keys[0][1:]
	out.WriteString("[")
	separator := "\n"
	err := r.eachRow(func(cells []cell) error {
		out.WriteString(separator)
		separator = ",\n"
		for i, c := range cells {
			out.WriteString(keys[i])
			out.WriteString(jsonValue(c, isLiteral[i]))
		}
		return out.WriteByte('}')
	})
	out.WriteString("\n]\n") // after an error, it is never flushed
	return err
}

func jsonValue(c cell, isLiteral bool) string {
	if c.isNull {
		return "null"
	} else if isLiteral {
		// Marshal compacts the value, and refuses NaN and infinity, which JSON can hold only as text.
		if literal, err := json.Marshal(json.RawMessage(c.text)); err == nil {
			return progress.Printable(string(literal))
		}
	}
	return jsonString(c.text)
}

func jsonString(text string) string {
	quoted, _ := json.Marshal(text) // a string always marshals
	return progress.Printable(string(quoted))
}
