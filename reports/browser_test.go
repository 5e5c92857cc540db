package reports_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tracebook/internal/job/jobtest"
)

// WebDriver's codes for keys.
const tabKey, enterKey, downKey = "\ue004", "\ue007", "\ue015"

// tab is a page that is open as a file. Its test fails if the page throws or requests anything.
type tab struct {
	*testing.T
	browser
}

func openTab(t *testing.T, b browser, path string) tab {
	p := tab{t, b}
	p.do("/url", object{"url": "about:blank"}) // or the same page would keep its history's state
	p.do("/window/rect", object{"width": 1200, "height": 900})
	p.do("/url", object{"url": (&url.URL{Scheme: "file", Path: path}).String()})
	p.call(`() => addEventListener("error", event => window.thrown = event.message)`)
	t.Cleanup(func() {
		p.is("what was thrown and requested",
			p.call(`() => [window.thrown, performance.getEntriesByType("resource").length]`), ",0")
	})
	return p
}

func (p tab) do(command string, parameters object) {
	p.Helper()
	p.send(p.T, http.MethodPost, command, parameters, nil)
}

// call runs a JavaScript function on the arguments, and returns its result as text.
func (p tab) call(function string, arguments ...string) (result string) {
	p.Helper()
	p.send(p.T, http.MethodPost, "/execute/sync",
		object{"script": "return String((" + function + ")(...arguments))", "args": append([]string{}, arguments...)}, &result)
	return result
}

func (p tab) press(keys string) {
	p.Helper()
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	p.do("/actions", object{"actions": []object{{"type": "key", "id": "keyboard", "actions": actions}}})
}

// typeIn gives a control the focus, and presses keys.
func (p tab) typeIn(selector, keys string) {
	p.Helper()
	p.call(`selector => { const control = document.querySelector(selector); control.focus(); control.select?.(); }`, selector)
	p.press(keys)
}

func (p tab) use(selector string) {
	p.Helper()
	p.typeIn(selector, enterKey)
}

func (p tab) click(selector string) {
	p.Helper()
	p.call(`selector => document.querySelector(selector).scrollIntoView({block: "center"})`, selector)
	var element map[string]string
	p.send(p.T, http.MethodPost, "/element", object{"using": "css selector", "value": selector}, &element)
	for _, id := range element { // under a key of the protocol's own
		p.do("/element/"+id+"/click", object{})
	}
}

func (p tab) hasFocus(selector string) bool {
	return p.call(`selector => document.activeElement.matches(selector)`, selector) == "true"
}

// downloaded waits for a saved file, and takes it away.
func (p tab) downloaded(pattern string) (name, content string) {
	var bytes []byte
	await(p.T, pattern, func() bool {
		if files, _ := filepath.Glob(filepath.Join(p.downloads, pattern)); len(files) == 1 {
			name = files[0]
			bytes, _ = os.ReadFile(name)
		}
		return len(bytes) > 0
	})
	jobtest.Must(p, os.Remove(name))
	return filepath.Base(name), string(bytes)
}

// visible is the text of the elements that match and can be seen, with a bar between each two.
func (p tab) visible(selector string) string {
	p.Helper()
	return p.call(`selector => [...document.querySelectorAll(selector)].filter(e => e.checkVisibility()).map(e => e.textContent).join("|")`, selector)
}

func (p tab) is(what, got, want string) {
	p.Helper()
	if got != want {
		p.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func (p tab) shows(selector, want string) {
	p.Helper()
	p.is(selector, p.visible(selector), want)
}

func (p tab) says(selector string, phrases ...string) {
	p.Helper()
	text := p.visible(selector)
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			p.Errorf("%s lacks %q: %.600q", selector, phrase, text)
		}
	}
}

func (p tab) pick(picker, label string) {
	p.Helper()
	p.call(`(id, label) => {
		const picker = document.getElementById(id);
		picker.value = [...picker.options].find(option => option.textContent === label).value;
		picker.dispatchEvent(new Event("change"));
	}`, "pick-"+picker, label)
}

// fitsAPhone narrows the window to 500 pixels, the least that the browsers allow, and the page to 375.
func (p tab) fitsAPhone() {
	p.Helper()
	p.do("/window/rect", object{"width": 500, "height": 700})
	p.is("whether the page fits", p.call(`() => {
		document.documentElement.style.width = "375px";
		for (const details of document.querySelectorAll("details")) details.open = true;
		return document.body.scrollWidth <= 375 || document.body.scrollWidth;
	}`), "true")
}

// print applies the styles for paper.
func (p tab) print() {
	p.Helper()
	p.call(`() => [...document.styleSheets].flatMap(sheet => [...sheet.cssRules]).filter(rule => rule.media)
		.forEach(({ media }) => media.mediaText = media.mediaText === "print" ? "all" : "not all")`)
}

// seen is all the text that can be seen.
func (p tab) seen() string { return p.call(`() => document.body.innerText`) }

func (p tab) lacks(what, text string, phrases ...string) {
	p.Helper()
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) {
			p.Errorf("%s has %q: %.600q", what, phrase, text)
		}
	}
}
