package reports_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"tracebook/internal/demo"
)

// markup would run, load something or reverse its neighbours, if it were taken for anything but text.
const markup = "</script><img src=x onerror=alert(1)>\"'\u2028\u202e<!--&amp;"

// twoClasses has twelve students in each of 7A and 7B. 7A fails fractions, and so does Bea of 7B,
// 24 times. One student, one concept, one answer and one bad row are named in markup.
func twoClasses() map[string]string {
	quoted := func(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }
	names := map[int]string{0: quoted(markup), 1: strings.Repeat("W", 200), 12: "Bea"}
	roster, log := "student_id,class_id,student_name\n", "student_id,concept_id,correct,answered_at\ns0,sums,"+
		quoted(markup)+",2026-03-01\n"
	for student := range 24 {
		name, isNamed := names[student]
		if !isNamed {
			name = fmt.Sprint("Pupil ", student)
		}
		roster += fmt.Sprintf("s%d,7%c,%s\n", student, 'A'+student/12, name)
		for try := range 24 {
			day := fmt.Sprintf("2026-03-%02d", 1+try)
			if try < 8 || student == 12 {
				log += fmt.Sprintf("s%d,fractions,%t,%s 09:00\n", student, student > 12, day)
			}
			log += fmt.Sprintf("s%d,%s,%t,%s 10:00\n", student, quoted(markup), (try+student)%5 > 0, day)
		}
	}
	return map[string]string{
		"students/roster.csv": roster + "s24,7B,Absent\n",
		"logs/term.csv":       log,
		"script/quiz.csv": "question_id,kind,text,aspect_id\nq1,question,Why does ice float?,\n" +
			"q1,aspect,Ice is less dense than water.,density\nq1,aspect,Molecules form an open lattice.,lattice\n",
		"answers/quiz.csv": "answer_id,question_id,student_id,text\na1,q1,s12,Ice is less dense than water.\na2,q1,s0," +
			quoted(markup) + "\n",
	}
}

func TestReportInABrowser(t *testing.T) {
	files := twoClasses()
	const undated = "student_id,concept_id,correct\nal,sums,1\nal,sums,0\nbo,sums,1\n"
	const untagged = "student_id,item_id,correct,answered_at\nal,a,1,2026-03-02 09:00:01\nal,b,0,2026-03-02 09:01:02\n"
	pages := sync.OnceValue(func() map[string]string {
		return map[string]string{
			"whole":       runDistrict(t, files).report(),
			"logs":        runDistrict(t, map[string]string{"logs/term.csv": undated}).report(demo.About),
			"no concepts": runDistrict(t, map[string]string{"logs/term.csv": untagged}).report(),
			"answers": runDistrict(t, map[string]string{
				"script/quiz.csv": files["script/quiz.csv"], "answers/quiz.csv": files["answers/quiz.csv"],
			}).report(),
			"crowd": crowdedReport(t, "", ""),
		}
	})
	inEachBrowser(t, func(t *testing.T, b browser) { testReport(t, b, pages()) })
}

func testReport(t *testing.T, browser browser, pages map[string]string) {
	whole := pages["whole"]
	const students = "#classes .drawn > :not(details) tbody th"

	t.Run("health, then the heat map", func(t *testing.T) {
		p := openTab(t, browser, whole)
		p.says("main > :first-child", "Check this run before you rely on it", "1 row could not be used")
		p.shows("#synthetic", "")
		p.shows("#classes .findings", "Reteach fractions to 7A: 12 of 12 students struggling")
		p.shows("#classes tbody tr:first-child td:nth-child(2) :is(small, b)", "▼|reteach")
		p.says("#curves figcaption", "fractions")
		p.says("#more", "Absent")
	})
	t.Run("picking", func(t *testing.T) {
		p := openTab(t, browser, whole)
		p.pick("class", "7A")
		p.says(".reteach-list", "fractions")
		p.is("7A's options", p.call(`() => document.getElementById("pick-student").length`), "13")
		if text := p.visible("main section"); strings.Contains(text, "Bea") {
			t.Errorf("7A's page names Bea of 7B: %s", text)
		}
		p.pick("class", "7B")
		p.says(students, "Absent|Bea|Pupil 13|")
		p.use("#stuck tbody a")
		p.shows("#student h3:focus", "Bea")
		p.says("#student figure:first-child", "fractions", "1 Mar 2026", "24 Mar 2026", "after 24 attempts")
		p.is("Bea's wrong answers", p.call(`() => document.querySelectorAll("#student figure:first-child .cross").length`),
			"24")
		p.shows(".aspects li", "✓ CoveredIce is less dense than water.|– MissedMolecules form an open lattice.")
	})
	t.Run("keyboard and sorting", func(t *testing.T) {
		p := openTab(t, browser, whole)
		tabTo := func(selector string) {
			for range 40 {
				if p.press(tabKey); p.hasFocus(selector) {
					p.is("the outline of "+selector, p.call(`() => getComputedStyle(document.activeElement).outlineWidth`),
						"3px")
					return
				}
			}
			t.Fatalf("Tab does not reach %s", selector)
		}
		tabTo("#pick-class")
		p.press(downKey + downKey)
		p.shows("#selection", "Showing 7B: all students")
		p.says("#pick-class:focus", "7B")
		tabTo("#classes th:nth-child(2) button")
		order := `() => {
			const values = [...document.querySelectorAll("#classes td:nth-child(2):not(.untried)")].map(cell => parseInt(cell.textContent));
			const steps = values.slice(1).map((value, i) => Math.sign(value - values[i])).filter(Boolean);
			return [document.querySelector("#classes [aria-sort]").ariaSort, ...new Set(steps)];
		}`
		for _, want := range []string{"ascending,1", "descending,-1"} {
			p.press(enterKey)
			p.is("the order", p.call(order), want)
			p.shows("#classes tbody tr:last-child th", "Absent")
		}
	})
	t.Run("markup stays text", func(t *testing.T) {
		p := openTab(t, browser, whole)
		p.says(students, markup)
		p.pick("student", markup)
		p.shows("#student h3", markup)
		p.shows("blockquote", markup)
		p.is("images and scripts", p.call(`() => [document.images.length, document.scripts.length]`), "0,2")
	})
	t.Run("phone", func(t *testing.T) {
		p := openTab(t, browser, whole)
		p.fitsAPhone()
		p.pick("class", "7A")
		p.pick("student", strings.Repeat("W", 80))
		p.fitsAPhone()
	})
	t.Run("print", func(t *testing.T) {
		p := openTab(t, browser, whole)
		p.pick("class", "7B")
		p.print()
		p.shows(".picker, nav", "")
		p.says(students, "Pupil 13")
		p.pick("student", "Bea")
		p.says("#student", "Bea", "Needs help with", "To practise next", "Progress")
		p.lacks("Bea's page", p.seen(), "Pupil", "Check this run", "Practice attempts", "Who is stuck", "Print")
	})
	t.Run("back and reload", func(t *testing.T) {
		p := openTab(t, browser, whole)
		agreesOn := func(choice string) {
			t.Helper()
			await(t, choice, func() bool { return p.visible("#selection") == "Showing "+choice })
			p.is("the pickers", strings.ToLower(p.call(
				`() => [...document.querySelectorAll("select")].map(picker => picker.selectedOptions[0].text).join(": ")`,
			)), strings.ToLower(choice))
		}
		p.pick("class", "7B")
		p.pick("student", "Bea")
		p.use(`nav [href="#stuck"]`)
		p.do("/refresh", object{})
		agreesOn("7B: Bea")
		p.do("/url", object{"url": "file://" + pages["logs"]})
		p.do("/back", object{})
		agreesOn("7B: Bea")
		p.call(`() => history.go(-2)`)
		agreesOn("7B: all students")
	})

	t.Run("a demo of logs alone", func(t *testing.T) {
		p := openTab(t, browser, pages["logs"])
		p.says("#synthetic", "synthetic")
		p.says("#classes", "data/students", "sums")
		p.says("#student", "answered_at", "attempt 1")
		p.says("#review", "data/answers")
		p.says("#more", "data/students", "answered_at")
	})
	t.Run("dated logs without concepts", func(t *testing.T) {
		p := openTab(t, browser, pages["no concepts"])
		for _, section := range []string{"#classes", "#curves", "#student", "#stuck"} {
			p.says(section, "The logs name no concepts")
		}
		p.shows("#more .supply code", "data/students|data/students|school_id")
	})
	t.Run("answers alone", func(t *testing.T) {
		p := openTab(t, browser, pages["answers"])
		p.says("#classes", "data/logs")
		p.shows("nav + section h2", "Written answers to mark")
		p.pick("student", "s12")
		p.shows("blockquote", "Ice is less dense than water.")
	})
	t.Run("100,000 students", func(t *testing.T) {
		p := openTab(t, browser, pages["crowd"])
		p.says("#omitted", "of the 100,000 students", "student_knowledge")
		p.says("#classes .left-out", "of 5,000", "class_concepts")
		p.says("#stuck .left-out", "of 100,000", "stuck_students")
		p.says("#review .left-out", "of 200,000", "review_queue")
		p.pick("class", "c4999")
		p.is("the neediest class's students", fmt.Sprint(len(strings.Split(p.visible(students), "|"))), "20")
		p.pick("class", "c4000")
		p.says("#classes .left-out", "room for 0 of the class’s 20 students")
	})
}
