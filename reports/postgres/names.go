package postgres

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
)

// maxNameBytes is where PostgreSQL silently cuts a name.
const maxNameBytes = 63

// systemColumns are in every PostgreSQL table already.
var systemColumns = []string{"tableoid", "xmin", "cmin", "xmax", "cmax", "ctid"}

// CheckSchema refuses a name that PostgreSQL would alter or refuse, and a connection string given in its place.
func CheckSchema(name string) error {
	if name == "" || len(name) > maxNameBytes || !utf8.ValidString(name) || strings.ContainsAny(name, "\x00=@/") ||
		strings.HasPrefix(name, "pg_") || name == "information_schema" {
		return errors.New("expected a name of 1 to 63 bytes, without =, @ or /, that is not one of PostgreSQL's own")
	}
	return nil
}

// fitNames gives each name one that PostgreSQL keeps as it is. A name that already fits never changes.
func fitNames(names []string, reserved ...string) []string {
	fitted := slices.Clone(names)
	for i, name := range names {
		if shorten(withoutNUL(name)) != name || slices.Contains(reserved, name) {
			fitted[i] = freeName(withoutNUL(name), slices.Concat(fitted, reserved))
		}
	}
	return fitted
}

// freeName adds underscores to a name until it is not taken.
func freeName(name string, taken []string) string {
	for slices.Contains(taken, shorten(name)) {
		name += "_"
	}
	return shorten(name)
}

// shorten ends a long name with a hash of the whole, so that two that start alike stay apart, night after night.
func shorten(name string) string {
	if len(name) <= maxNameBytes {
		return name
	}
	hash := sha256.Sum256([]byte(name))
	suffix := fmt.Sprintf("_%x", hash[:4])
	return strings.ToValidUTF8(name[:maxNameBytes-len(suffix)], "") + suffix
}

// withoutNUL replaces the one character that PostgreSQL's text cannot hold.
func withoutNUL(text string) string { return strings.ReplaceAll(text, "\x00", "\uFFFD") }

func identifier(parts ...string) string { return pgx.Identifier(parts).Sanitize() }

var literalEscapes = strings.NewReplacer(`'`, `''`, `\`, `\\`)

// literal quotes text for COMMENT, which takes no parameter. This form holds whatever standard_conforming_strings is.
func literal(text string) string { return "E'" + literalEscapes.Replace(text) + "'" }
