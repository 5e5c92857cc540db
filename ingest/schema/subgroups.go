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
	personalName = regexp.MustCompile(`e_?mail|phone|t[eé]l[eé]fon|addr|ad+res|direcci|post_?code|postal|zip_?code|` +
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

// subgroup is a further column of a roster.
type subgroup struct {
	at       int
	name     string            // as it is stored
	first    map[string]string // by value, the first student who has it
	isShared map[string]bool   // by value
	students map[string]string // the value of each
}

func (g *subgroup) add(student, value string) {
	if first, isSeen := g.first[value]; !isSeen {
		g.first[value] = student
	} else if first != student {
		g.isShared[value] = true
	}
	g.students[student] = value
}

// isPersonal knows a contact detail, and a sentence about one student.
func (g *subgroup) isPersonal(value string) bool {
	return contactDetail.MatchString(value) || !g.isShared[value] && len(strings.Fields(value)) >= sentenceWords
}

// holdsFlags reports whether the column holds only yes and no, which give away no contact or remark.
func (g *subgroup) holdsFlags() bool {
	for value := range g.first {
		if !cell.IsListed("yes no y n true false 1 0", strings.ToLower(value)) {
			return false
		}
	}
	return len(g.first) > 0
}

// groupsNobody reports whether nearly every student has a value of their own, or most have a personal one.
func (g *subgroup) groupsNobody() bool {
	personal := 0
	for _, value := range g.students {
		if g.isPersonal(value) {
			personal++
		}
	}
	return 2*personal > len(g.students) || len(g.first) >= fewestDistinct && 4*len(g.first) > 3*len(g.students)
}

func (p *Parser) findSubgroups() (groups []*subgroup) {
	for at, name := range cell.Map(p.header, cell.Tidy) {
		if name != "" && p.Meaning(at) == "" && !IsCredential(name) {
			groups = append(groups, &subgroup{
				at: at, name: strings.ToLower(strings.Join(strings.Fields(name), "_")),
				first: map[string]string{}, isShared: map[string]bool{}, students: map[string]string{},
			})
		}
	}
	p.anyRow(func(cells []string) bool {
		if p.isNoStudent(cells) {
			return false
		}
		for _, g := range groups {
			if value := cell.Tidy(cell.At(cells, g.at)); value != "" && value != p.names[g.at] {
				g.add(p.text(cells, 0), value)
			}
		}
		return len(groups) == 0
	})
	return slices.DeleteFunc(groups, func(g *subgroup) bool {
		return !g.holdsFlags() && (personalName.MatchString(SnakeCase(p.header[g.at])) || g.groupsNobody())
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
