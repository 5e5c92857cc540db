package ingest

import (
	"fmt"
	"strings"
	"testing"
)

const annAgent = `{"mbox": "mailto:Ann@example.org"}`

func statement(id, actor, verb, item, rest string) string {
	return fmt.Sprintf(`{"id": %q, "actor": %s, "verb": {"id": "http://adlnet.gov/expapi/verbs/%s"}, "object": {"id": %q}, %s}`, id, actor, verb, item, rest)
}

func TestXAPIKnowsEveryActorAndMark(t *testing.T) {
	all := []string{
		statement("1", annAgent, "answered", "q", `"result": {"success": false, "score": {"scaled": 1}}`),
		statement("2", `{"account": {"name": "7", "homePage": "https://a.example/"}}`, "answered", "q", `"result": {"score": {"raw": 2, "max": 2}}`),
		statement("3", `{"account": {"name": "7", "homePage": "https://b.example"}}`, "answered", "q", `"result": {"score": {"scaled": 0.5}}`),
		statement("4", `{"mbox_sha1sum": "EBD3"}`, "answered", "q", `"result": {"score": {"scaled": 1.0}}, "stored": "2026-03-01T10:00:00Z"`),
		statement("5", `{"openid": "https://id.example/cy"}`, "answered", "q", `"result": {"success": true}`),
		statement("6", annAgent, "answered", "essay", `"result": {"response": "Because."}`),
		statement("7", annAgent, "completed", "quiz", `"result": {"success": true}`),
		statement("8", `{"objectType": "Group", "member": []}`, "answered", "q", `"result": {"success": true}`),
	}
	newProject(t).write("logs/a.txt", `{"more": "", "statements": [`+strings.Join(all, ",")+`]}`).write("logs/b.json", pretty(all[0])).run(0, 1).
		expect(attempts, "7@a.example q 1", "7@b.example q 0.5", "ann@example.org q 1", "ebd3 q 1", "https://id.example/cy q 1").
		expect(counts, "8 5 0 2 1", "1 0 1 0 0")
}

func TestXAPILeavesOutWholesAndVoidedStatements(t *testing.T) {
	const right = `"result": {"success": true}`
	newProject(t).write("logs/a.jsonl", strings.Join([]string{
		statement("a", annAgent, "evaluated", "whole", right),
		statement("b", annAgent, "evaluated", "part", right+`, "context": {"statement": {"id": "a"}, "contextActivities": {"parent": {"id": "whole"}}}`),
		statement("c", annAgent, "answered", "slip", right),
		statement("d", annAgent, "voided", "C", `"version": "1.0.3"`),
	}, "\n")).run(0, 0).expect(attempts, "ann@example.org part 1").expect(counts, "4 1 0 3 0")
}

func TestXAPIIsKnownInAWrapperLongerThanTheStart(t *testing.T) {
	answer := statement("a", annAgent, "answered", "q", `"result": {"success": true}`)
	newProject(t).write("logs/a.json", `{"statements": [`+strings.Repeat(answer+",", 999)+answer+`]}`).run(0, 0).expect(counts, "1000 1 999 0 0")
}
