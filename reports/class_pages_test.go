package reports_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tracebook/internal/config"
	"tracebook/internal/job/jobtest"
	"tracebook/pipeline"
)

// twoSubjects has twelve students in one maths class, and six of them in each of two science classes. All fail cells,
// and the first three fail ratios. Two students of different science classes write the same long answer.
func twoSubjects() map[string]string {
	roster, log := "student_id,student_name,class_id,teacher,subject\n", "student_id,item_id,concept_id,correct,answered_at\n"
	for n := range 12 {
		roster += fmt.Sprintf("s%[1]d-,Pupil %[1]d.,../<m>,T1,Maths\ns%[1]d-,,../<m>,T2,\ns%[1]d-,,sci%[2]d,T3,Science\n", n, n/6)
		for i := range 12 {
			log += fmt.Sprintf("s%d-,r%d,ratios,%t,2026-03-02 09:%02d:01\n", n, i, n >= 3 && (n+i)%6 > 0, i) +
				fmt.Sprintf("s%d-,c%d,cells,%t,2026-03-03 09:%02d:01\n", n, i, (n+i)%6 == 0, i)
		}
	}
	const copied = "My uncle told me last summer that every tiny living thing keeps its own little kitchen going all day long"
	return map[string]string{
		"students/roster.csv": roster, "logs/term.csv": log,
		"concepts/all.csv":     "concept_id,parent_id,subject\nnumber,,maths\nratios,number,\ncells,,science\n",
		"assessments/test.csv": "assessment_id,concept_id\n" + strings.Repeat("ratio test,ratios\n", 5),
		"script/quiz.csv": "question_id,kind,text,concept_id,max_score\nq,question,What do mitochondria do?,cells,3\n" +
			"q,ideal,They release energy from food.,,\n",
		"answers/quiz.csv": "answer_id,question_id,student_id,text\n007,q,s0-," + copied + "\nother-a,q,s6-," + copied +
			"\n=1+1,q,s1-,They give the cell energy\nc,q,s3-,they give the cell energy!\n" +
			"d,q,s4-,Walls\n",
	}
}

func (p *project) pageOf(class string) string {
	path := p.rows(p.t, "select distinct page from classes where class_id = '"+class+"'")[0]
	return filepath.Join(p.root, config.CurrentLink, path)
}

func TestAClassHasItsOwnConceptsTeachersAndPage(t *testing.T) {
	p := newProject(t, twoSubjects())
	p.run(pipeline.Options{})
	p.expect(t, "select class_id, concept_id, should_reteach from class_concepts",
		"../<m> ratios false", "sci0 cells true", "sci1 cells true")
	p.expect(t, "select class_id, teacher_id, subject, students, regexp_replace(page, '[0-9a-f]{10}', '') from classes",
		"../<m> T1 Maths 12 classes/m-.html", "../<m> T2 Maths 12 classes/m-.html", "sci0 T3 Science 6 classes/sci0-.html",
		"sci1 T3 Science 6 classes/sci1-.html")
	for class, c := range map[string]struct{ has, lacks []string }{
		"sci0": {
			[]string{"Pupil 5.", "s0-", "kitchen", `"cells"`},
			[]string{"Pupil 6.", "Pupil 11.", "s6-", "other-a", "sci1", "ratio test"},
		},
		"../<m>": {[]string{"Pupil 11.", "ratio test"}, []string{"kitchen", `"cells"`, "<m>"}},
	} {
		page, err := os.ReadFile(p.pageOf(class))
		jobtest.Must(t, err)
		for _, text := range slices.Concat(c.has, c.lacks) {
			if want := slices.Contains(c.has, text); strings.Contains(string(page), text) != want {
				t.Errorf("whether the page of %s has %q should be %t", class, text, want)
			}
		}
	}
}

func TestTheLogSaysWhichClassAnAttemptBelongsTo(t *testing.T) {
	const header = "student_id,class_id,concept_id,correct,answered_at\n"
	const query = "select class_id, student_id, concept_id from class_knowledge"
	p := newProject(t, map[string]string{
		"logs/term.csv": header + "al,art,paint,1,2026-03-02 09:00:01\nal,pe,running,0,2026-03-02 10:00:01\n",
	})
	p.run(pipeline.Options{})
	p.expect(t, query, "art al paint", "pe al running")
	p.write("logs/term.csv", header+"al,art,paint,1,2026-03-02 09:00:01\nal,games,running,0,2026-03-02 10:00:01\n")
	p.run(pipeline.Options{NoTrain: true})
	p.expect(t, query, "art al paint", "games al running")
	p.write("students/roster.csv", "student_id,class_id\nal,art\n")
	p.run(pipeline.Options{NoTrain: true})
	p.expect(t, query, "art al paint")
}

func TestClassPagesInABrowser(t *testing.T) {
	inEachBrowser(t, func(t *testing.T, b browser) {
		school := newProject(t, twoSubjects())
		school.run(pipeline.Options{})

		t.Run("tomorrow's lesson", func(t *testing.T) {
			p := openTab(t, b, school.pageOf("../<m>"))
			p.says("h1, h2", "../<m>, Maths|Tomorrow’s lesson|Who is at risk in a coming test|One student|Who is stuck")
			p.says(".lesson .cards", "ratios", "Pupil 0.", "Pupil 2.")
			p.says(".to-see", "Pupil 1.", "Stuck on ratios", "chance of passing ratio test")
			p.is("the students at risk", p.call(`() => document.querySelectorAll("#tests tbody tr").length`), "3")
			p.fitsAPhone()
		})
		t.Run("pages for parents", func(t *testing.T) {
			p := openTab(t, b, school.pageOf("sci0"))
			p.call(`() => window.print = () => {}`)
			p.click("#student button")
			p.print()
			p.is("the sheets", p.visible("h1, h2, h3"), "Pupil 0.|Pupil 1.|Pupil 2.|Pupil 3.|Pupil 4.|Pupil 5.")
			p.do("/refresh", object{})
			p.pick("student", "Pupil 0.")
			p.click("#student .actions button:last-child")
			_, saved := p.downloaded("Pupil*.html")
			p.lacks("the saved page", saved, "Pupil 1.", "s1-", "<script", "This run")
			if !strings.Contains(saved, "Needs help with") {
				t.Errorf("the saved page is %s", saved)
			}
		})
		t.Run("marking", func(t *testing.T) { testMarking(t, openTab(t, b, school.pageOf("sci0")), school) })
	})
}

func testMarking(t *testing.T, p tab, school *project) {
	card := func(id string) string {
		return "#review article:nth-child(" + p.call(`id => 1 + [...document.querySelectorAll("#review .byline .soft bdi")]
			.findIndex(shown => shown.textContent === id)`, id) + ") "
	}
	const status = "#review [role=status]"
	p.typeIn(card("007")+"input", "9") // Enter would open the browser's own message, which can take the keys
	p.shows(status, "No mark given yet.")
	if p.typeIn(card("007")+"input", "0.5"+enterKey); p.hasFocus(card("007") + "input") {
		t.Error("Enter does not move on")
	}
	p.use(card("d") + "input")
	p.typeIn(card("c")+"input", "2")
	p.click(card("c") + "summary")
	await(t, "the similar answers", func() bool { return p.visible(card("c")+"details li") != "" })
	p.click(card("c") + "details button")
	p.do("/refresh", object{})
	p.shows(status, "4 marks given, 4 not yet saved.")
	p.click("#review .saving button")
	p.shows(status, "4 marks given, all saved.")

	suggested := school.rows(t, "select round(score, 1) from grades where answer_id = 'd'")[0]
	name, marks := p.downloaded("marks-sci0-*.json")
	school.write("ratings/"+name, marks)
	school.run(pipeline.Options{NoTrain: true})
	school.expect(t, "select answer_id, human_score from grades order by 1",
		"007 0.5", "=1+1 2.0", "c 2.0", "d "+suggested, "other-a")
}
