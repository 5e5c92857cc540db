package schema

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"tracebook/ingest/cell"
)

// A roster's further columns are kept only if they put students in groups. A subgroup's value is published once ten
// students share it, as they may a password, so a column's name counts as well as its values.

// The patterns of names are for SnakeCase.
var (
	credentialName = regexp.MustCompile(`pass_?(w|code|phrase|key)|kennwort|contrase|mot_de_passe|wachtwoord|credential|` +
		`(^|_)(pw|pwd|pin|secret|token|hash|salt|otp|senha|clave|mdp)\d*(_|$)|^((temp|initial|default|user)_?)?pass$|` +
		`(access|login|security|activation|recovery|join|qr)_?(code|key|answer|question)|api_?key`)
	personalName = regexp.MustCompile(`e_?mail|phone|t[eé]l[eé]fon|addr|adress|direcci|post_?code|postal|zip_?code|` +
		`user_?name|log_?[io]n|birth_?da|date_?of_?birth|geburtsdatum|naissance|nacimiento|social_?security|passport|` +
		`(middle|nick|preferred|legal|maiden|first|last|given|family|sur|fore|full)_?name|` +
		`(^|_)(mail|tel|mobile|cell|sms|fax|street|zip|dob|ssn|contacts?|emergency|photo|url|notes?|comments?|remarks?|` +
		`memo|bemerkung(en)?|commentaires?|observaciones)\d*(_|$)|^(description|details|observations?)$|` +
		`(parent|guardian|carer|mother|father|kin)s?_?\d*(_?(name|id)s?)?$`)

	contactDetail = regexp.MustCompile(`\S@\S+\.\S|://|^\+?(?:[ ().-]*\d){9,}$`)
	wordBreak     = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	noWord        = regexp.MustCompile(`[^\pL\pN\pM]+`)
)

// SnakeCase writes a column's name as lower-case words joined by _.
func SnakeCase(name string) string {
	name = wordBreak.ReplaceAllString(cell.Tidy(name), "${1}_$2")
	return strings.Trim(noWord.ReplaceAllString(strings.ToLower(name), "_"), "_")
}

// IsCredential knows the names of columns that hold passwords and the like.
func IsCredential(name string) bool { return credentialName.MatchString(SnakeCase(name)) }

const (
	sentenceWords  = 4
	fewestDistinct = 10
)

// holders are the students who have each value of a column, by its first holder and whether there are more.
type holders struct {
	first    map[string]string
	isShared map[string]bool
	students map[string]bool
}

func (h holders) add(student, value string) {
	if first, isSeen := h.first[value]; !isSeen {
		h.first[value] = student
	} else if first != student {
		h.isShared[value] = true
	}
	h.students[student] = true
}

// areFlags reports whether the column holds only yes and no, which give away no contact or remark.
func (h holders) areFlags() bool {
	for value := range h.first {
		if !cell.IsListed("yes no y n true false 1 0", strings.ToLower(value)) {
			return false
		}
	}
	return len(h.first) > 0
}

// arePersonal reports whether nearly every student has a value of their own, or most values are contact details or one
// student's sentence.
func (h holders) arePersonal() bool {
	personal := 0
	for value := range h.first {
		if contactDetail.MatchString(value) || !h.isShared[value] && len(strings.Fields(value)) >= sentenceWords {
			personal++
		}
	}
	return 2*personal > len(h.first) || len(h.first) >= fewestDistinct && 4*len(h.first) > 3*len(h.students)
}

func (p *Parser) findSubgroups() (places []int) {
	columns := map[int]holders{}
	for at, name := range p.header {
		if cell.Tidy(name) != "" && p.Meaning(at) == "" && !IsCredential(name) {
			places, columns[at] = append(places, at), holders{map[string]string{}, map[string]bool{}, map[string]bool{}}
		}
	}
	p.anyRow(func(cells []string) bool {
		for _, at := range places {
			if value := cell.At(cells, at); value != "" && value != p.names[at] && !p.isNoStudent(cells) {
				columns[at].add(p.text(cells, 0), value)
			}
		}
		return len(places) == 0
	})
	return slices.DeleteFunc(places, func(at int) bool {
		return !columns[at].areFlags() && (personalName.MatchString(SnakeCase(p.header[at])) || columns[at].arePersonal())
	})
}

func rolePlaces(folded []string) (places []int) {
	for at, name := range folded {
		if cell.IsListed("role roles rolename userrole type usertype accounttype persontype enrollmenttype", name) {
			places = append(places, at)
		}
	}
	return places
}

var adultRole = regexp.MustCompile(`^((co|lead|head|editing|nonediting|substitute)?teacher|instructor|faculty|staff|` +
	`ta|teachingassistant|aide|proctor|principal|counsell?or|(site|district|system|school)?admin(istrator)?|manager|` +
	`designer|observer|parent|guardian|parentguardian|carer|relative)(enrollment)?$`)

// isNoStudent reports whether a roster's row is a teacher's, a guardian's or another adult's.
func (p *Parser) isNoStudent(cells []string) bool {
	return slices.ContainsFunc(p.roles, func(at int) bool { return adultRole.MatchString(cell.Fold(cell.At(cells, at))) })
}

var adultsName = regexp.MustCompile(`^(teacher|staff|guardian|parent)s?(_(id|list|export|\d+))?$`)

// CheckPeople finds a list of teachers or guardians that would pass for a roster, since they too have an e-mail address
// or a user name. The file's name or its first column shows it.
func (p *Parser) CheckPeople(file string) error {
	if !p.folder.HasSubgroups || p.Origins != nil || p.IsMapped() || p.roles != nil {
		return nil
	}
	id, stem := p.folded[p.sources[0]], strings.TrimSuffix(path.Base(file), path.Ext(file))
	isOfAdults := adultsName.MatchString(SnakeCase(stem)) ||
		adultsName.MatchString(SnakeCase(p.header[0])) && p.Place("class_id") < 0
	if isOfAdults && (strings.HasPrefix(id, "email") || strings.HasPrefix(id, "user")) {
		return fmt.Errorf("it seems to list teachers or guardians, and not students; remove it or, if %q is the "+
			"student's, rename that column student_id", p.origin(0))
	}
	return nil
}
