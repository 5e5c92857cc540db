package merge_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tracebook/ingest/ingesttest"
	"tracebook/internal/job/jobtest"
)

// layout is a kind of file: its header, and its row for a fact's number and mark. Each ends in a field that is still
// legal when it is cut short.
type layout struct {
	folder, header string
	row            func(fact, mark int) string
}

var layouts = []layout{
	{"logs", "answered_at,item_id,concept_id,correct,student_id", func(fact, mark int) string {
		return fmt.Sprintf("2026-03-01 10:%02d:30,q%d,sums,%d,%d", fact, fact%3, mark%2, []int{12, 123, 1234}[fact%3])
	}},
	{"logs", "student_id,item_id,correct,answered_at,event_id", func(fact, mark int) string {
		return fmt.Sprintf("s%d,q%d,%d,2026-03-01 10:%02d:30,e%[4]d0", fact%2, fact%3, mark%2, fact)
	}},
	{"logs", "student_id,item_id,date,max_score,score,concept_id", func(fact, mark int) string {
		return fmt.Sprintf("s%d,q%d,2026-03-21,20,%d,fractions", fact%2, fact, 10+mark)
	}},
	{"answers", "answer_id,question_id,student_id,text", func(fact, mark int) string {
		return fmt.Sprintf("b%d,q,s%[1]d,\"Draft %d, in short\"", fact, mark)
	}},
	{"ratings", "answer_id,score", func(fact, mark int) string { return fmt.Sprintf("a%d,%d", fact, 10+mark) }},
}

const mostFacts = 30

func facts(p *ingesttest.Project) []string {
	return slices.Concat(p.Rows("select * exclude (attempt_id) from logged_attempts order by all"),
		p.Rows("select * exclude (row_id) from answers order by all"),
		p.Rows("select * exclude (row_id) from ratings order by all"))
}

func emptied(t *testing.T, p *ingesttest.Project) *ingesttest.Project {
	for table := range strings.FieldsSeq(`deliveries rejections logged_attempts attempt_rows withdrawn_attempts answers
		answer_rows ratings rating_rows`) {
		jobtest.Must(t, p.DB.Exec(t.Context(), "truncate "+table))
	}
	return p.Remove(".")
}

// Each step is a night. A file keeps the marks that it was last given, whatever other files have corrected since.
func TestAnyDeliveriesGiveTheFactsOfOneCleanLoad(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		jobtest.Must(t, flag.Set("rapid.seed", "1"))
		jobtest.Must(t, flag.Set("rapid.checks", "12"))
	}
	nightly, clean := ingesttest.New(t), ingesttest.New(t)
	rapid.Check(t, func(r *rapid.T) {
		l := rapid.SampledFrom(layouts).Draw(r, "layout")
		for _, p := range []*ingesttest.Project{emptied(t, nightly), emptied(t, clean)} {
			if answers := "answer_id,question_id,text\n"; l.folder == "ratings" {
				for fact := range mostFacts {
					answers += fmt.Sprintf("a%d,q,So.\n", fact)
				}
				p.Write("answers/a.csv", answers)
			}
		}
		text := func(marks map[int]int) string {
			content := l.header + "\n"
			for _, fact := range slices.Sorted(maps.Keys(marks)) {
				content += l.row(fact, marks[fact]) + "\n"
			}
			return content
		}
		night := func(name, content string) {
			r.Logf("%s:\n%s", name, content)
			nightly.Write(l.folder+"/"+name, content).Load()
		}
		truth, files, names := map[int]int{}, map[string]map[int]int{"first.csv": {}}, 0
		newName := func() string { names++; return fmt.Sprintf("file%d.csv", names) }

		for _, step := range rapid.SliceOfN(rapid.SampledFrom(
			[]string{"append", "append and cut", "cut", "append apart", "repeat", "rename", "correct", "correct apart"},
		), 3, 7).Draw(r, "steps") {
			name := rapid.SampledFrom(slices.Sorted(maps.Keys(files))).Draw(r, "file")
			if len(files[name]) == 0 && !strings.HasPrefix(step, "append") {
				step = "append"
			}
			switch file := files[name]; step {
			case "append", "append and cut", "append apart":
				if step == "append apart" { // a growing export with a new name each night
					name, file = newName(), maps.Clone(file)
					files[name] = file
				}
				for range rapid.IntRange(1, 3).Draw(r, "rows") {
					file[len(truth)], truth[len(truth)] = 0, 0
				}
			case "repeat":
				name = newName()
				files[name] = maps.Clone(file)
			case "rename":
				nightly.Remove(l.folder + "/" + name)
				delete(files, name)
				name = newName()
				files[name] = file
			case "correct", "correct apart":
				fact := rapid.SampledFrom(slices.Sorted(maps.Keys(file))).Draw(r, "fact")
				if truth[fact] = file[fact] + 1; step == "correct apart" {
					// With a new row, or the file might be a copy.
					name, file = newName(), map[int]int{len(truth): 0}
					files[name], truth[len(truth)] = file, 0
				}
				file[fact] = truth[fact]
			}
			content := text(files[name])
			if strings.HasSuffix(step, "cut") {
				night(name, content[:len(content)-rapid.IntRange(1, len(content)).Draw(r, "bytes cut")])
			}
			night(name, content)
		}
		nightly.Run(0, 0)
		if got, want := facts(nightly), facts(clean.Write(l.folder+"/truth.csv", text(truth)).Run(0, 0)); !slices.Equal(got, want) {
			r.Fatalf(" got %q\nwant %q", got, want)
		}
	})
}
