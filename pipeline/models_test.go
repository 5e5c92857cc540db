package pipeline

import (
	"strings"
	"testing"

	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
)

func (p *project) alter(change func(*store.DB) error) {
	p.Helper()
	jobtest.Must(p, WithStore(p.Context(), p.root, p.settings, change))
}

func TestOnlyAModelThatIsNoWorseGoesLive(t *testing.T) {
	const last = "(from model_decisions where task = 'tracing' order by decision_id desc limit 1)"
	p := newProject(t)
	p.settings.Tracing.Model, p.settings.Tracing.MaxEpochs = "dkt", 1 // which, unlike ckt-plus, needs several epochs here
	p.write("logs/a.csv", logHeader+practice("s", 150, 30, 1)).run(Options{})

	p.settings.Tracing.MaxEpochs = 8
	p.run(Options{})
	p.expect("select (decision, previous_model_id, log_loss < previous_log_loss) from "+last, "(promoted, 1, true)")
	p.expect(`select bool_and(abs(value - if(m.model_id = 1, previous_log_loss, log_loss)) < 1e-5) and count(*) = 2
		from model_metrics m, `+last+" where split = 'validation' and metric = 'log_loss'", "true")

	p.settings.Tracing.MaxEpochs = 1
	p.write("logs/b.csv", logHeader+"s1,31,new,fresh,1\n").run(Options{})
	p.expect("select (model_id, decision, log_loss > previous_log_loss) from "+last, "(4, rejected, true)")
	p.expect("select list(distinct model_id) from predictions", "[3]")
	p.expect("select count(*) from mastery where concept_id = 'fresh'", "1")

	p.run(Options{}).expect("select count(*) from models", "5")

	p.settings.Tracing.Model = "bkt"
	p.settings.Keep.Models = 1
	p.run(Options{})
	p.expect("select (decision, reason, log_loss > previous_log_loss) from "+last,
		"(promoted, tracing.model changed from dkt to bkt, true)")
	p.expect("select count(*) from run_warnings where warning like '%rollback%'", "1")
	p.expect("select list(model_id) from models where task = 'tracing' and not is_pruned", "[3, 6]")

	// With the model in use gone, the same data and settings are trained on again.
	p.alter(func(db *store.DB) error { return db.Exec(t.Context(), "delete from models where model_id = 6") })
	p.run(Options{}).expect("select (model_id, reason) from "+last, "(7, no model was in use)")
}

// A model trained on held-out students alone is fitted to them, and would win on them unfairly.
func TestStudentsThatTheOldModelWasFittedToDoNotJudge(t *testing.T) {
	p := newProject(t)
	p.settings.Tracing.Model = "bkt"
	rows := practice("s", 150, 30, 1)
	heldOut := jobtest.Select[string](t, jobtest.New(t),
		"select 's' || i as id from range(150) t(i) where md5_number_lower(id) % 10 = 0")
	var first strings.Builder
	for row := range strings.Lines(rows) {
		if strings.HasPrefix(row, heldOut[0]+",") {
			first.WriteString(row)
		}
	}
	p.write("logs/a.csv", logHeader+first.String()).run(Options{})
	p.write("logs/b.csv", logHeader+rows).run(Options{})
	p.expect(`select (select count(*) from predictions where split = 'validation' and attempt_number > 1) - attempts
		from model_decisions where model_id = 3`, "29")
}

func TestDriftIsTheSameWithAndWithoutTraining(t *testing.T) {
	var losses []float64
	for _, options := range []Options{{NoTrain: true}, {}} {
		p := newProject(t).write("logs/a.csv", logHeader+practice("s", 30, 10, 1)).run(Options{})
		p.write("logs/b.csv", logHeader+practice("early", 5, 10, 2)).run(Options{NoTrain: true})
		// model_metrics rounds logits by that much
		p.expect(`select abs(log_loss - (select value from model_metrics where split = 'live' and metric = 'log_loss')) < 3.1e-5 from model_drift`, "true")
		p.write("logs/c.csv", logHeader+practice("late", 4, 10, 3)+"s1,11,i1-1,c1,1\n").run(options)
		p.expect("select list((run_id, model_id, attempts)) from model_drift", "[(2, 1, 45), (3, 1, 37)]")
		losses = append(losses, published[float64](p, "select log_loss from model_drift where run_id = 3"))
	}
	if gap := losses[0] - losses[1]; gap < -1e-5 || gap > 1e-5 {
		t.Errorf("log losses %v", losses)
	}
}
