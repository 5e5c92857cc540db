package pipeline

import "testing"

// BenchmarkStages times each stage of a first night on 200,000 attempts, with one epoch of training.
func BenchmarkStages(b *testing.B) {
	log, seconds := logHeader+practice("s", 2500, 80, 1), map[string]float64{}
	for b.Loop() {
		p := newProject(b).write("logs/a.csv", log)
		p.settings.Tracing.MaxEpochs = 1
		p.run(Options{})
		for _, stage := range Stages {
			seconds[stage] += published[float64](p, "select seconds from run_stages where stage = '"+stage+"'")
		}
	}
	for stage, sum := range seconds {
		b.ReportMetric(sum/float64(b.N), stage+"-s")
	}
}
