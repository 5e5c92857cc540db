package platform_test

import (
	"strings"
	"testing"

	"tracebook/ingest/ingesttest"
)

func tabbed(lines ...string) string {
	return strings.ReplaceAll(strings.Join(lines, "\n")+"\n", "|", "\t")
}

const (
	transactionHeader = "Anon Student Id|Time|Time Zone|Level (Unit)|Problem Name|Problem View|Step Name|Attempt At " +
		"Step|Outcome|Feedback Text|" +
		"KC (Single-KC)|KC (Fine)|KC Category (Fine)|KC (Fine)"
	stepHeader = "Anon Student Id|Problem Hierarchy|Problem Name|Problem View|Step Name|First Transaction Time|First " +
		"Attempt|KC (Coarse)|KC (Default)"
)

var transactions = tabbed(transactionHeader,
	"s|2026-03-02 09:00:30|Europe/Paris|u1|P|1|x|1|CORRECT||all|add|c|carry",
	"s|2026-03-02 09:00:10|Europe/Paris|u1|P||x|1|HINT|it\xe2s|all|add|c|carry",
	"s|2026-03-02 09:00:40|Europe/Paris|u1|P|1|||||all|||",
	"s|2026-03-02 08:01:00|UTC|u1|P|2|x|1|CORRECT||all|add|c|",
	"s|2026-03-02 08:02:00|UTC|u1|P|2|y|1|INCORRECT||all|.||")

func TestDataShopTransactionsGiveFirstTries(t *testing.T) {
	want := []string{"s P / x add+carry 0", "s P / x add 1", "s P / y 0"}
	p := ingesttest.New(t).Write("logs/a.txt", transactions).Run(0, 0).Expect(ingesttest.Attempts, want...).
		Expect(ingesttest.Counts, "5 3 0 2 0")

	// An export that begins in mid-step, and the same work as student steps, add nothing.
	p.Write("logs/b.txt", tabbed(transactionHeader, "s|2026-03-02 08:03:00|UTC|u1|P|2|y|2|CORRECT||all|||")).Run(0, 0).
		Expect(ingesttest.Attempts, want...)
	p.Write("logs/c.txt", tabbed(stepHeader, "s|Unit u1|P|2|y|2026-03-02 08:02:00|incorrect||")).Run(0, 0).
		Expect(ingesttest.Attempts, want...)
}

func TestDataShopStepsAreEachAnAttempt(t *testing.T) {
	ingesttest.New(t).Write("logs/a.txt", tabbed(stepHeader,
		"s|Unit 1|P|1|x|10/14/05 14:51|correct|sums|add~~carry",
		"s|Unit 2|P|1|x|10/14/05 14:51|hint|sums|add",
		"s|Unit 2|P|1|x|10/14/05 14:55|correct|sums|",
		"s|Unit 2|P|1|y|10/14/05 14:56",
		stepHeader)).
		Write("logs/kdd.csv", tabbed("Anon Student Id|Problem Name|Problem View|Step Name|Correct First "+
			"Attempt|KC(SubSkills)", "t|Q|1|z|1|a~~b", "t|Q|2|z||a")).
		Run(0, 1).Expect(ingesttest.Attempts, "s P / x add+carry 1", "s P / x add 0", "s P / x 1", "t Q / z a+b 1").
		Expect(ingesttest.Counts, "5 3 0 1 1", "2 1 0 1 0")
}

func TestDataShopKCModelIsASetting(t *testing.T) {
	p := ingesttest.New(t).Write("logs/a.txt", transactions)
	p.Settings.Input.KCModel = "Coarse"
	p.Run(1, 0).ExpectNote(`its KC models are "Single-KC", "Fine"`)
	p.Settings.Input.KCModel = "single-kc"
	p.Run(0, 0).Expect("select distinct concept_id from logged_attempts", "all")
}

func TestDataShopNamesMustBeText(t *testing.T) {
	ingesttest.New(t).Write("logs/a.txt", strings.Replace(transactions, "\ty\t", "\tcaf\xe9\t", 1)).Run(1, 0).
		ExpectNote("input.encoding")
	ingesttest.New(t).Write("logs/a.txt", tabbed(stepHeader, "s|Unit 1|P|1|caf\ufffd|2026-03-02|correct||")).Run(0, 0).
		Expect(ingesttest.Attempts, "s P / caf\ufffd 1")
}
