package postgres

import (
	"fmt"
	"slices"
	"strings"
)

// change is what an export does to one table.
type change struct {
	name       string
	old        *relation // nil if the table is new
	new        *table    // nil if it has left the publication
	statements []string  // that give it its new shape
	comments   []string
	warnings   []string
}

func (c change) isDrop() bool { return c.new == nil && len(c.statements) > 0 }

// blocksReaders tells whether the change needs the table to itself.
func (c change) blocksReaders() bool { return c.old != nil && len(c.statements) > 0 }

// plan compares the publication with what the schema holds. It refuses to touch what is not ours.
func plan(schema string, tables []table, held []relation) (changes []change, _ error) {
	for _, t := range tables {
		c := change{name: t.Name, new: &t}
		if i := slices.IndexFunc(held, func(r relation) bool { return r.Name == t.Name }); i >= 0 {
			c.old = &held[i]
		}
		changes = append(changes, c)
	}
	for _, r := range held {
		if r.isOurs && !slices.ContainsFunc(tables, func(t table) bool { return t.Name == r.Name }) {
			changes = append(changes, change{name: r.Name, old: &r})
		}
	}
	var taken []string
	for i := range changes {
		c := &changes[i]
		path := identifier(schema, c.name)
		switch {
		case c.old == nil:
			definitions := strings.Join(each(c.new.columns, column.definition), ", ")
			c.statements = []string{"create table " + path + " (" + definitions + ")"}
			c.describe(path, "", nil)
		case !c.old.isOurs:
			taken = append(taken, path)
		case len(c.old.CascadesTo) > 0:
			return nil, fmt.Errorf("replacing the rows of %s would change %s, through a foreign key; drop that key",
				path, strings.Join(c.old.CascadesTo, ", "))
		case c.new != nil:
			c.describe(path, c.old.Comment, c.reshape(path))
		case len(c.old.Dependents) > 0:
			c.warn(c.old.Dependents, "%s is no longer published; it stays, empty", path)
		default:
			c.statements = []string{"drop table " + path}
		}
	}
	if len(taken) > 0 {
		return nil, fmt.Errorf("no export made %s, so it is not replaced; rename it, or use another schema",
			strings.Join(taken, ", "))
	}
	return changes, nil
}

// reshape alters the table in place, which keeps its grants and views, and returns the columns that stay as they are.
// A column of another type is dropped and added again: ALTER TYPE rewrites the table, which an older snapshot then
// sees as empty.
func (c *change) reshape(path string) (kept []heldColumn) {
	alter := func(action string) { c.statements = append(c.statements, "alter table "+path+" "+action) }
	taken := slices.Concat(c.new.columnNames(), each(c.old.columns, func(held heldColumn) string { return held.Name }))
	for _, held := range c.old.columns {
		i := slices.Index(c.new.columnNames(), held.Name)
		name := identifier(held.Name)
		switch {
		case i >= 0 && c.new.columns[i].Type == held.Type:
			kept = append(kept, held)
		case len(held.Dependents) == 0:
			alter("drop column " + name)
		case i < 0:
			c.warn(held.Dependents, "the column %s of %s is no longer published; it stays, all null", name, path)
		default:
			aside := identifier(freeName(held.Name+"_old", taken))
			alter("rename column " + name + " to " + aside)
			c.warn(held.Dependents, "the column %s of %s is now %s; the old one stays as %s, all null",
				name, path, c.new.columns[i].Type, aside)
		}
	}
	for _, wanted := range c.new.columns {
		if !slices.ContainsFunc(kept, func(held heldColumn) bool { return held.Name == wanted.Name }) {
			alter("add column " + wanted.definition())
		}
	}
	return kept
}

// describe sets the comments that differ from those of the table and its kept columns.
func (c *change) describe(path, comment string, kept []heldColumn) {
	if c.new.Comment != comment {
		c.comments = append(c.comments, "comment on table "+path+" is "+literal(c.new.Comment))
	}
	for _, wanted := range c.new.columns {
		isSame := func(held heldColumn) bool { return held.Name == wanted.Name && held.Comment == wanted.Comment }
		if !slices.ContainsFunc(kept, isSame) {
			name := path + "." + identifier(wanted.Name)
			c.comments = append(c.comments, "comment on column "+name+" is "+literal(wanted.Comment))
		}
	}
}

func (c *change) warn(dependents []string, format string, args ...any) {
	remedy := ", until you change or drop " + strings.Join(dependents, ", ")
	c.warnings = append(c.warnings, fmt.Sprintf(format, args...)+remedy)
}
