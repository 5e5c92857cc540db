package ingest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

const maxJSONKeys = 2000

// jsonTable reads objects as rows. Its header is every key that any of them has.
type jsonTable struct {
	source
	objects *objects
	names   []string
	places  map[string]int // in names, by key as written
	isUsed  []bool         // by the folder's columns
	list    int            // the place of the column that may list concepts, or -1
	cells   []string
}

func openJSON(s source) (container, error) {
	t := &jsonTable{source: s, places: map[string]int{}, list: -1}
	var ofRow error
	err := s.reread(func(s source) (err error) {
		err, ofRow = newObjects(s, t.fitOf).each(t.learnKeys)
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case len(t.places) > maxJSONKeys:
		return nil, fmt.Errorf("its rows have over %d different keys; expected a list of objects, one for each row", maxJSONKeys)
	case t.names == nil && ofRow != nil:
		return nil, ofRow
	}
	t.findColumns()
	t.objects, t.cells = newObjects(s, t.fitOf), make([]string, len(t.names))
	return t, nil
}

// jsonText is a value as it was written, so that the id 1.10 stays apart from 1.1.
func jsonText(value gjson.Result) string {
	if value.Type == gjson.String || value.Type == gjson.Null {
		return value.Str
	}
	return value.Raw
}

func (t *jsonTable) fitOf(object gjson.Result) int {
	var keys []string
	object.ForEach(func(key, value gjson.Result) bool {
		if value.IsObject() {
			key.Str += ".id"
		}
		if !value.IsArray() || !value.Get("0").IsObject() {
			keys = append(keys, key.Str)
		}
		return len(keys) < maxJSONKeys
	})
	return t.fit(keys)
}

func (t *jsonTable) learnKeys(row gjson.Result) {
	row.ForEach(func(key, value gjson.Result) bool {
		if !value.IsObject() {
			t.learn(key.Str, false)
			return true
		}
		value.ForEach(func(inner, _ gjson.Result) bool {
			t.learn(key.Str+"."+inner.Str, true)
			return true
		})
		return true
	})
}

// learn gives a key its column. The keys of an inner object may be ids without end, so they get
// one only if the folder knows them, and are remembered only while there is ample room.
func (t *jsonTable) learn(key string, isInner bool) {
	if _, isKnown := t.places[key]; isKnown || len(t.places) > maxJSONKeys || isInner && len(t.places) > maxJSONKeys/2 {
		return
	}
	place, isColumn := -1, t.fit([]string{key}) > 0
	if isColumn {
		place = slices.IndexFunc(t.names, func(name string) bool { return fold(name) == fold(key) })
	}
	if key = strings.Clone(key); place < 0 && (isColumn || !isInner) {
		place, t.names = len(t.names), append(t.names, key)
	}
	t.places[key] = place
}

// findColumns notes which keys the folder will use, and takes "concepts" or "skills" for its singular.
func (t *jsonTable) findColumns() {
	f := folders[slices.IndexFunc(folders, func(f *folder) bool { return f.name == t.folder })]
	l := newLayout(f, t.names, t.Columns[f.name])
	if isListed("logs items", f.name) {
		if t.list = l.sources[l.concept]; t.list < 0 {
			singular := each(t.names, func(name string) string { return strings.TrimSuffix(fold(name), "s") })
			if t.list = newLayout(f, singular, nil).sources[l.concept]; t.list >= 0 {
				t.names[t.list] = singular[t.list]
			}
		}
	}
	for i := range t.names {
		t.isUsed = append(t.isUsed, i == t.list || slices.Contains(l.sources, i))
	}
}

func (t *jsonTable) header() []string { return t.names }

func (t *jsonTable) next() ([]string, int, error) {
	row, line, err := t.objects.next()
	if err != nil {
		return nil, line, err
	}
	clear(t.cells)
	row.ForEach(func(key, value gjson.Result) bool {
		if err = t.set(key.Str, value); err == nil && value.IsObject() {
			value.ForEach(func(inner, value gjson.Result) bool {
				err = t.set(key.Str+"."+inner.Str, value)
				return err == nil
			})
		}
		return err == nil
	})
	return t.cells, line, err
}

func (t *jsonTable) set(key string, value gjson.Result) error {
	place, isKnown := t.places[key]
	if !isKnown || place < 0 {
		return nil
	}
	text := jsonText(value)
	switch {
	case text == "":
		return nil
	case place == t.list && value.IsArray():
		text = strings.Join(each(value.Array(), iri), conceptSeparator)
	case t.isUsed[place] && value.Type == gjson.JSON:
		return badRow(fmt.Sprintf("%q holds a list or an object; expected one value", key))
	}
	if t.isUsed[place] && t.cells[place] != "" && t.cells[place] != text {
		return badRow(fmt.Sprintf("%q comes twice, with different values", key))
	}
	t.cells[place] = text
	return nil
}
