package format

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tracebook/ingest/cell"
)

// A YAML script may give this much, with its aliases written out.
const (
	maxScriptRows  = 100_000
	maxScriptBytes = 32 << 20
)

// The keys of a question, of an aspect and of a student's question. A key that is no detail and
// holds no further keys is the kind of its rows.
var (
	detailKeys   = []string{"topic", "difficulty", "concept", "max_score"}
	questionKeys = slices.Concat([]string{"id"}, detailKeys, []string{
		"information", "question", "ideal", "aspects", "hint", "prompt", "elaboration", "good", "bad",
		"student_questions", "summary",
	})
	aspectKeys = []string{"id", "text", "hint", "prompt", "elaboration"}
	askedKeys  = []string{"question", "answer"}
	scriptKeys = slices.Concat([]string{"questions"}, questionKeys, aspectKeys, askedKeys)
)

// findKey matches as column names do, in the singular or plural, and with or without _id.
func findKey(written string, keys []string) int {
	bare := func(key string) string { return strings.TrimSuffix(cell.Fold(key), "s") }
	switch written = bare(written); written {
	case "questionid", "aspectid":
		written = "id"
	case "conceptid":
		written = "concept"
	}
	return slices.IndexFunc(keys, func(key string) bool { return bare(key) == written })
}

// yamlScript is a curriculum script in YAML, as the rows that it would have in CSV, in the order written.
type yamlScript struct {
	rows      []Row
	bytes     int
	questions map[string]int // the line of each id
}

func readYAMLScript(f *File) (Table, error) {
	documents, err := readYAML(f)
	if err != nil {
		return Table{}, err
	}
	script := &yamlScript{questions: map[string]int{}}
	for _, document := range documents {
		if len(document.fields) == 1 && cell.Fold(document.fields[0].key) == "questions" {
			document = document.fields[0].value
		}
		for _, question := range document.list() {
			if err := script.addQuestion(question); err != nil {
				return Table{}, err
			}
		}
	}
	return tableOf(strings.Split(f.Folder.Template, ","), script.rows...), nil
}

func (s *yamlScript) addQuestion(question *node) error {
	fields, values, err := question.mapping("a question", questionKeys, "id", "question")
	if err != nil {
		return err
	}
	id := values["id"].text
	if line, isTaken := s.questions[id]; isTaken {
		return ErrorAt(values["id"].line, "the question on line %d already has the id %.40q", line, id)
	}
	s.questions[id] = question.line
	details := make([]string, len(detailKeys))
	for i, key := range detailKeys {
		if values[key] != nil {
			details[i] = values[key].text
		}
	}
	if maximum := values["max_score"]; maximum != nil {
		if n, ok := cell.ParseNumber(maximum.text); !ok || n < 0 {
			return ErrorAt(maximum.line, `"max_score" is %.40q; expected a number, 0 or more`, maximum.text)
		}
	}
	for _, f := range fields {
		switch f.key {
		case "question":
			err = s.add(id, f.key, f.value, "", details...)
		case "aspects":
			err = s.addAspects(id, f.value.list())
		case "student_questions":
			err = s.addAsked(id, f.value.list())
		default:
			err = s.add(id, f.key, f.value, "")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addAspects gives an aspect with no id its place in the list, so that its hints can name it.
func (s *yamlScript) addAspects(questionID string, aspects []*node) error {
	lines := map[string]int{}
	for i, aspect := range aspects {
		if aspect.text != "" {
			aspect = &node{line: aspect.line, fields: []field{{"text", aspect.line, aspect}}}
		}
		fields, values, err := aspect.mapping("an aspect", aspectKeys, "text")
		if err != nil {
			return err
		}
		id := strconv.Itoa(i + 1)
		if values["id"] != nil {
			id = values["id"].text
		}
		if line, isTaken := lines[id]; isTaken {
			return ErrorAt(aspect.line, "the aspect on line %d already has the id %.40q; give each its own", line, id)
		}
		lines[id] = aspect.line
		for _, f := range fields {
			if f.key == "text" {
				f.key = "aspect"
			}
			if err := s.add(questionID, f.key, f.value, id); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *yamlScript) addAsked(questionID string, asked []*node) error {
	for _, pair := range asked {
		_, values, err := pair.mapping("a student's question", askedKeys, askedKeys...)
		if err := cmp.Or(err, s.add(questionID, "student_question", values["question"], ""),
			s.add(questionID, "student_answer", values["answer"], "")); err != nil {
			return err
		}
	}
	return nil
}

// add makes a row of each text.
func (s *yamlScript) add(questionID, kind string, texts *node, aspectID string, details ...string) error {
	for _, text := range texts.list() {
		if text.text == "" {
			return ErrorAt(text.line, "expected text or a list of texts for %q; "+
				"put text with a colon or brackets in quotes", kind)
		}
		row := Row{Cells: append([]string{questionID, kind, text.text, aspectID}, details...), Line: text.line}
		for _, written := range row.Cells {
			s.bytes += len(written)
		}
		if s.rows = append(s.rows, row); len(s.rows) > maxScriptRows || s.bytes > maxScriptBytes {
			return ErrorAt(text.line, "with its aliases written out, it passes %d rows or %d MB",
				maxScriptRows, maxScriptBytes>>20)
		}
	}
	return nil
}

// mapping checks a node's keys, and spells them as in keys. It returns every value by key, and in
// written order the fields that make rows: all but the id and the details.
func (n *node) mapping(what string, keys []string, required ...string) ([]field, map[string]*node, error) {
	if len(n.fields) == 0 {
		return nil, nil, ErrorAt(n.line, `expected %s, with the keys "%s"`, what, strings.Join(required, `" and "`))
	}
	var fields []field
	values := map[string]*node{}
	for _, f := range n.fields {
		i := findKey(f.key, keys)
		if i < 0 {
			return nil, nil, ErrorAt(f.line, "%.40q is no key of %s; expected one of: %s",
				f.key, what, strings.Join(keys, ", "))
		}
		f.key = keys[i]
		switch _, isRepeated := values[f.key]; {
		case isRepeated:
			return nil, nil, ErrorAt(f.line, "%q comes twice in %s", f.key, what)
		case f.key != "id" && !slices.Contains(detailKeys, f.key):
			fields = append(fields, f)
		case f.value != nil && (f.value.text == "" || strings.Contains(f.value.text, "\n")):
			return nil, nil, ErrorAt(f.line, "expected one value for %q", f.key)
		}
		values[f.key] = f.value
	}
	for _, key := range required {
		if values[key] == nil {
			return nil, nil, ErrorAt(n.line, "%s has no %q", what, key)
		}
	}
	return fields, values, nil
}
