package format

import (
	"fmt"
	"strings"

	"tracebook/ingest/schema"
	"tracebook/internal/store"
)

// parquetColumn is a column as DuckDB describes it.
type parquetColumn struct{ Name, Type string }

// int96 stands for the type of a time as Spark and Hive write it: an instant in UTC, though nothing marks it so.
const int96 = "INT96"

func (c parquetColumn) isNested() bool {
	return strings.HasSuffix(c.Type, "]") || strings.HasPrefix(c.Type, "STRUCT") || strings.HasPrefix(c.Type, "MAP")
}

func (c parquetColumn) element() parquetColumn {
	return parquetColumn{"element", strings.TrimSuffix(c.Type, "[]")}
}

// asText is the SQL that writes the column as a CSV file would hold it.
func (c parquetColumn) asText() string {
	template := "%s::text"
	switch {
	case c.isNested():
	case c.Type == "DOUBLE", c.Type == "FLOAT": // pandas turns whole numbers into these once one is missing
		template = "case when %[1]s = trunc(%[1]s) and abs(%[1]s) < 1e18 then %[1]s::bigint::text " +
			"when not isnan(%[1]s) then %[1]s::text end"
	case strings.HasPrefix(c.Type, "DECIMAL"):
		template = "if(%[1]s = trunc(%[1]s), trunc(%[1]s)::text, %[1]s::text)"
	case c.Type == "TIMESTAMP WITH TIME ZONE":
		template = "if(isfinite(%[1]s), replace(make_timestamp(epoch_us(%[1]s))::text, ' ', 'T') || 'Z', 'infinity')"
	case c.Type == int96:
		template = "replace(%s::text, ' ', 'T') || 'Z'"
	case c.Type == "BLOB": // older writers leave text unmarked
		template = "coalesce(try(decode(%[1]s)), %[1]s::text)"
	}
	return fmt.Sprintf(template, store.Identifier(c.Name))
}

// asTime is asText for a column of times. An instant from 2002 to 2096 comes as microseconds
// since 1970, which are far cheaper to write.
func (c parquetColumn) asTime() string {
	if c.Type != "TIMESTAMP WITH TIME ZONE" {
		return c.asText()
	}
	return fmt.Sprintf("if(%[1]s between timestamptz '2002-01-01' and timestamptz '2096-01-01', "+
		"epoch_us(%[1]s)::text, %[2]s)", store.Identifier(c.Name), c.asText())
}

// asConcepts is asText for a list of concepts.
func (c parquetColumn) asConcepts() string {
	return fmt.Sprintf("array_to_string(list_transform(%s, lambda element: %s), %s)",
		store.Identifier(c.Name), c.element().asText(), store.Literal(schema.ConceptSeparator))
}
