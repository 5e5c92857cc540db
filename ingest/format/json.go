package format

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"tracebook/ingest/cell"
	"tracebook/ingest/schema"
)

const maxJSONKeys = 2000

// jsonTable reads objects as rows. Its header is every key that any of them has.
type jsonTable struct {
	*File
	names  []string
	places map[string]int // in names, by key as written
	isUsed []bool         // by the folder's columns
	list   int            // the place of the column that may list concepts, or -1
}

func readJSON(f *File) (Table, error) {
	t := &jsonTable{File: f, places: map[string]int{}, list: -1}
	var firstFault error
	err := f.Objects(t.fitOf, func(object gjson.Result, line int, fault error) error {
		if fault != nil && firstFault == nil {
			firstFault = LineError{fault, line}
		}
		return eachField(object, t.learn)
	})
	switch {
	case err != nil:
		return Table{}, err
	case len(t.places) > maxJSONKeys:
		return Table{}, fmt.Errorf("its rows have over %d different keys; expected a list of objects, one for each row",
			maxJSONKeys)
	case t.names == nil:
		return Table{}, firstFault
	}
	t.findColumns()
	return Table{Header: t.names, Rows: t.rows}, nil
}

// JSONText is a value as it was written, so that the id 1.10 stays apart from 1.1.
func JSONText(value gjson.Result) string {
	if value.Type == gjson.String || value.Type == gjson.Null {
		return value.Str
	}
	return value.Raw
}

// JSONID names an entity, which may be written out or only referred to.
func JSONID(entity gjson.Result) string {
	if entity.IsObject() {
		entity = entity.Get("id")
	}
	return JSONText(entity)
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
	return t.Fit(keys)
}

// eachField visits an object's fields, each followed by those of the object that it holds: student, student.id.
func eachField(object gjson.Result, visit func(key string, value gjson.Result, isInner bool) error) (err error) {
	object.ForEach(func(key, value gjson.Result) bool {
		if err = visit(key.Str, value, false); err == nil && value.IsObject() {
			value.ForEach(func(inner, value gjson.Result) bool {
				err = visit(key.Str+"."+inner.Str, value, true)
				return err == nil
			})
		}
		return err == nil
	})
	return err
}

// learn gives a key its column. The keys of an inner object may be ids without end, so they get
// one only if the folder knows them, and are remembered only while there is ample room.
func (t *jsonTable) learn(key string, value gjson.Result, isInner bool) error {
	isFull := len(t.places) > maxJSONKeys || isInner && len(t.places) > maxJSONKeys/2
	if _, isKnown := t.places[key]; isKnown || isFull || !isInner && value.IsObject() {
		return nil
	}
	place, isColumn := -1, t.Fit([]string{key}) > 0
	if isColumn {
		place = cell.Find(t.names, key)
	}
	if key = strings.Clone(key); place < 0 && (isColumn || !isInner) {
		place, t.names = len(t.names), append(t.names, key)
	}
	t.places[key] = place
	return nil
}

// findColumns notes which keys the folder will use, and takes "concepts" or "skills" for its singular.
func (t *jsonTable) findColumns() {
	layout := t.Match(t.names)
	if cell.IsListed("logs items", t.Folder.Name) {
		if t.list = layout.Place("concept_id"); t.list < 0 {
			singular := cell.Map(t.names, func(name string) string { return strings.TrimSuffix(cell.Fold(name), "s") })
			if t.list = t.Folder.Match(singular, nil).Place("concept_id"); t.list >= 0 {
				t.names[t.list] = singular[t.list]
			}
		}
	}
	for i := range t.names {
		t.isUsed = append(t.isUsed, i == t.list || layout.Meaning(i) != "")
	}
}

func (t *jsonTable) rows(visit Visit) error {
	cells := make([]string, len(t.names))
	set := func(key string, value gjson.Result, _ bool) error {
		place, isKnown := t.places[key]
		text := JSONText(value)
		switch {
		case !isKnown || place < 0 || text == "":
			return nil
		case place == t.list && value.IsArray():
			text = strings.Join(cell.Map(value.Array(), JSONID), schema.ConceptSeparator)
		case t.isUsed[place] && value.Type == gjson.JSON:
			return fmt.Errorf("%q holds a list or an object; expected one value", key)
		}
		if t.isUsed[place] && cells[place] != "" && cells[place] != text {
			return fmt.Errorf("%q comes twice, with different values", key)
		}
		cells[place] = text
		return nil
	}
	return t.Objects(t.fitOf, func(object gjson.Result, line int, fault error) error {
		clear(cells)
		return visit(Row{cells, line, cmp.Or(fault, eachField(object, set))})
	})
}
