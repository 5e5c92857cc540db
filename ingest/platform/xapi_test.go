package platform_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tracebook/ingest/ingesttest"
)

const annAgent = `{"mbox": "mailto:Ann@example.org"}`

func statement(id, actor, verb, item, rest string) string {
	return fmt.Sprintf(`{"id": %q, "actor": %s, "verb": {"id": "http://adlnet.gov/expapi/verbs/%s"}, `+
		`"object": {"id": %q}, %s}`, id, actor, verb, item, rest)
}

func TestXAPIKnowsEveryActorAndMark(t *testing.T) {
	all := []string{
		statement("1", annAgent, "answered", "q", `"result": {"success": false, "score": {"scaled": 1}}`),
		statement("2", `{"account": {"name": "7", "homePage": "https://a.example/"}}`, "answered", "q",
			`"result": {"score": {"raw": 2, "max": 2}}`),
		statement("3", `{"account": {"name": "7", "homePage": "https://b.example"}}`, "answered", "q",
			`"result": {"score": {"scaled": 0.5}}`),
		statement("4", `{"mbox_sha1sum": "EBD3"}`, "answered", "q",
			`"result": {"score": {"scaled": 1.0}}, "stored": "2026-03-01T10:00:00Z"`),
		statement("5", `{"openid": "https://id.example/cy"}`, "answered", "q", `"result": {"success": true}`),
		statement("6", annAgent, "answered", "essay", `"result": {"response": "Because."}`),
		statement("7", annAgent, "completed", "quiz", `"result": {"success": true}`),
		statement("8", `{"objectType": "Group", "member": []}`, "answered", "q", `"result": {"success": true}`),
	}
	ingesttest.New(t).Write("logs/a.txt", `{"more": "", "statements": [`+strings.Join(all, ",")+`]}`).
		Write("logs/b.json", pretty(all[0])).Run(0, 1).
		Expect(ingesttest.Attempts, "7@a.example q 1", "7@b.example q 0.5", "ann@example.org q 1", "ebd3 q 1",
			"https://id.example/cy q 1").
		Expect(ingesttest.Counts, "8 5 0 2 1", "1 0 1 0 0")
}

func TestXAPILeavesOutWholesAndVoidedStatements(t *testing.T) {
	const right = `"result": {"success": true}`
	ingesttest.New(t).Write("logs/a.jsonl", strings.Join([]string{
		statement("a", annAgent, "evaluated", "whole", right),
		statement("b", annAgent, "evaluated", "part",
			right+`, "context": {"statement": {"id": "a"}, "contextActivities": {"parent": {"id": "whole"}}}`),
		statement("c", annAgent, "answered", "slip", right),
		statement("d", annAgent, "voided", "C", `"version": "1.0.3"`),
	}, "\n")).Run(0, 0).Expect(ingesttest.Attempts, "ann@example.org part 1").Expect(ingesttest.Counts, "4 2 0 2 0")
}

func TestXAPIIsKnownInAWrapperLongerThanTheStart(t *testing.T) {
	answer := statement("a", annAgent, "answered", "q", `"result": {"success": true}`)
	ingesttest.New(t).Write("logs/a.json", `{"statements": [`+strings.Repeat(answer+",", 999)+answer+`]}`).Run(0, 0).
		Expect(ingesttest.Counts, "1000 1 999 0 0")
}

func pretty(text string) string { return gjson.Get(text, "@pretty").Raw }
