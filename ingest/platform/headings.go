package platform

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
)

// The folded headings of the columns that say whose row it is, the better ones first.
const (
	idHeadings = "studentid userid learnerid pupilid studentnumber studentno studentidnumber pupilnumber idnumber sid " +
		"sisid sisuserid candidatenumber admissionnumber admissionno admno rollnumber rollno upn id"
	loginHeadings = "emailaddress email studentemail username user login nomdutilisateur emailadresse adresseemail " +
		"nutzername nombredeusuario direccióndecorreoelectrónico"
	nameHeadings = "student pupil learner studentname pupilname learnername fullname name students pupils names " +
		"yourname yourfullname whatisyourname candidate schüler élève nom nombre alumno"
	firstHeadings = "firstname givenname forename first studentfirstname vorname prénom"
	lastHeadings  = "lastname surname familyname last studentlastname nachname"
	classHeadings = "classid class section sectionid classroom klasse classe"
	dateHeadings  = "answeredat date timestamp submitted submittedat datetaken testdate quizdate datum completiontime"

	// otherHeadings are of what else a school notes beside a student.
	otherHeadings = "no nr number row index n group set form period year yeargroup gradelevel age dob dateofbirth gender " +
		"sex school schoolid teacher subject course term house seat room phone sen send eal ell iep pp fsm " +
		"attendance absences absent late status attempt version time timetaken duration minutes target targetgrade " +
		"effort behaviour behavior bonus extracredit weighted sections submissionid submissiontime viewcount latenesshms"
)

// person is where a header has the columns that name a student; -1 is nowhere.
type person struct{ id, first, last int }

// findPerson takes the column that the settings name, or else an id, a login or a name.
func findPerson(o *format.Options, header []string) person {
	folded := cell.Map(header, cell.Fold)
	p := person{findHeading(folded, cell.Fold(o.Columns[o.Folder.Name]["student_id"])+" "+idHeadings+" "+loginHeadings),
		findHeading(folded, firstHeadings), findHeading(folded, lastHeadings)}
	if p.id < 0 && min(p.first, p.last) < 0 {
		p.id = findHeading(folded, nameHeadings+" "+firstHeadings+" "+lastHeadings)
	}
	return p
}

func (p person) isFound() bool { return p.id >= 0 || min(p.first, p.last) >= 0 }

// of gives the student that some cells name, or the headings that do.
func (p person) of(cells []string) string {
	if p.id >= 0 {
		return cell.At(cells, p.id)
	}
	return strings.TrimSpace(cell.At(cells, p.first) + " " + cell.At(cells, p.last))
}

func findHeading(folded []string, names string) int {
	for name := range strings.FieldsSeq(names) {
		if at := slices.Index(folded, name); at >= 0 {
			return at
		}
	}
	return -1
}

var aboutStudent = strings.Fields(strings.Join([]string{
	idHeadings, loginHeadings, nameHeadings, firstHeadings, lastHeadings, classHeadings, dateHeadings, otherHeadings,
}, " "))

func isAboutStudent(heading string) bool { return slices.Contains(aboutStudent, cell.Fold(heading)) }

const (
	aMark     = `(\d+(?:[.,]\d+)?)`
	markUnit  = `(?:pts?|points?|marks?|mks?|punkte?|puntos?|p|m)\.?`
	outOf     = `(?:/|out of|max(?:imum)?(?: points| marks| score)?[.:=]?)`
	aQuestion = `(?:q|qn|qu|question|item|task|problem|ex|exercise|frage|aufgabe|#)[ ._#-]*\d+`
)

var (
	// Each gives a question's name and its maximum.
	maximumPatterns = cell.Map([]string{
		`(.*?)\s*[(\[]\s*` + outOf + `\s*` + aMark + `\s*(?:` + markUnit + `)?\s*[)\]]`,
		`(.*?)\s*[(\[]\s*` + aMark + `\s*` + markUnit + `(?: possible)?\s*[)\]]`,
		`(.*?)[\s,:-]+` + outOf + `\s*` + aMark + `\s*(?:` + markUnit + `)?`,
		`(.*?)[\s,:-]+` + aMark + `\s*(?:pts?|points?|marks?)\.?`,
		`(.*\D|` + aQuestion + `)/\s*` + aMark, // but "Quiz 3/14" may be of 14 March
	}, func(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i)^` + pattern + `$`) })
	bracketedNumber = regexp.MustCompile(`^(.+?)\s*[(\[](\d{1,3}(?:[.,]\d+)?)[)\]]$`)

	numberedHeading = regexp.MustCompile(`(?i)^(?:` + aQuestion + `|\d{1,3}(?:[a-z.)]|\b))`)
	seriesHeading   = regexp.MustCompile(`^\pL{1,12}[ ._#-]*\d{1,3}(?:\D|$)`)
	totalHeading    = regexp.MustCompile(`(?i)(?:^|\PL)(?:(?:sub)?totals?|overall|gesamt|summe)(?:\PL|$)`)
	remarkHeading   = regexp.MustCompile(`(?i)(?:^|\PL)(?:comments?|feedback|remarks?)$|^notes?$`)
	summaryHeading  = regexp.MustCompile(`(?i)%|(?:^|\PL)(?:percent(?:age)?|pct|average|avg|mean|median|sum|grade|rank|` +
		`level|band|score|marks?|points|results?|correct|possible|max|out of|moyenne|promedio)$`)
)

// splitHeading parts a question's name from the maximum that its heading states, if it does.
func splitHeading(heading string) (name, maximum string) {
	heading = oneLine(cell.Narrow(heading))
	for _, pattern := range maximumPatterns {
		if parts := pattern.FindStringSubmatch(heading); parts != nil && cell.Fold(parts[1]) != "" {
			return strings.TrimSpace(parts[1]), markText(parts[2])
		}
	}
	return heading, ""
}

// statesMaximum takes a bare number in brackets for one too.
func statesMaximum(heading string) bool {
	_, maximum := splitHeading(heading)
	return maximum != "" || bracketedNumber.MatchString(heading)
}

// looksLikeQuestion knows the headings that number a question or state its marks.
func looksLikeQuestion(heading string) bool {
	heading = cell.Narrow(heading)
	return numberedHeading.MatchString(heading) || seriesHeading.MatchString(heading) || statesMaximum(heading)
}

// isSummary knows the names of totals, percentages and the like. "Q3 mean" and "Quiz 2 score" are questions.
func isSummary(name string) bool {
	name = strings.TrimRight(name, " .:)]")
	isNumbered := (numberedHeading.MatchString(name) || seriesHeading.MatchString(name)) && !strings.HasSuffix(name, "%")
	hasAverage := strings.HasSuffix(cell.Fold(name), "average") && !numberedHeading.MatchString(name)
	return totalHeading.MatchString(name) && (!numberedHeading.MatchString(name) || len(strings.Fields(name)) <= 3) ||
		hasAverage || !isNumbered && summaryHeading.MatchString(name)
}

// rowKind is what a row of a gradebook holds.
type rowKind int

const (
	studentRow rowKind = iota
	maximumRow
	conceptRow
	dateRow
	otherRow // an average, say, or an answer key
)

var rowLabels = map[rowKind][]string{
	maximumRow: strings.Fields(`outof pointspossible possiblepoints possible maxpoints maxmarks maxmark maxscore maxpts
		maximumpoints maximummarks maximummark maximumscore maximum marksavailable availablemarks pointsavailable marks
		points pts pointvalue worth fullmarks markspossible possiblemarks totalpossible totalpointspossible marksoutof
		maxpossible maxpunkte punkte barème`),
	conceptRow: strings.Fields(`standard standards concept concepts conceptid skill skills topic topics objective
		objectives learningobjective learningtarget outcome strand ccss teks thema`),
	dateRow: strings.Fields(dateHeadings + " dates duedate due"),
	otherRow: strings.Fields(`mean classmean classavg classtotal classmedian sum count mode range stdev stddev sd
		standarddeviation highest lowest high low highestscore lowestscore minimum correct percentcorrect percent
		percentage facility difficulty key answerkey answer correctanswer weight weighting type questiontype category
		question questiontext description averagescore averagemark meanscore meanmark questionaverage itemaverage
		groupaverage totalmarks totalpoints totalcorrect numbercorrect durchschnitt`),
}

// kindOfRow knows a row by the label that it has in place of a student.
func kindOfRow(label string) rowKind {
	if strings.Contains(label, "%") {
		return otherRow
	}
	folded := cell.Fold(label)
	for kind, labels := range rowLabels {
		if slices.Contains(labels, folded) {
			return kind
		}
	}
	if cell.IsTotal(label) || statisticLabel.MatchString(label) {
		return otherRow
	}
	return studentRow
}

var statisticLabel = regexp.MustCompile(
	`(?i)(?:^|\s)(?:average|avg|median|total)(?:[\s:.(]|$)|\smean$|^mean\s*\(|^(?:number|no\.|#) \pL`)

var absences = strings.Fields(`absent abs ab absence excused exc ex exempt exempted missing miss m na ns nhi ill sick away
	incomplete inc notsubmitted nottaken notgraded ungraded notmarked pending tbd dns didnotsit left null nan none
	needsgrading requiresgrading fehlt krank entschuldigt ausente`)

// isUnmarked knows the cells that hold no mark, which is not a mark of 0.
func isUnmarked(text string) bool {
	return strings.Trim(text, "-–—.'") == "" || cell.Number.IsMissing(text) || slices.Contains(absences, cell.Fold(text))
}

// readMark reads a cell of a gradebook. The maximum is 0 unless the cell states one, as 3/4, 75% and a tick do.
func readMark(text string) (points, maximum float64, ok bool) {
	if text == "" {
		return 0, 0, false
	}
	if points, ok = parseMark(text); ok {
		return points, 0, true
	}
	if points, maximum, ok = cell.ParseFraction(text); ok {
		return points, maximum, true
	}
	share, ok := cell.ParseOutcome(text)
	return share, 1, ok && !cell.IsListed("f t", strings.ToLower(text)) // which may be a grade, or the answer given
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// quoted shortens a heading for a message.
func quoted(heading string) string {
	const most = 60
	if runes := []rune(heading); len(runes) > most {
		heading = string(runes[:most]) + "…"
	}
	return `"` + cmp.Or(oneLine(heading), "the unnamed column") + `"`
}
