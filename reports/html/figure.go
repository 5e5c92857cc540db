package html

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"tracebook/internal/registry"
)

// trustedAgreement is the correlation or kappa with raters from which automatic grades are
// commonly thought fit for use.
const trustedAgreement = 0.7

// figure is one metric of a model in use.
type figure struct {
	Task          registry.Task
	Split, Metric string
	Value         *float64
	Reason        string
}

// Text is the value as shown: a count whole, any other figure to three decimals.
func (f figure) Text() string {
	switch {
	case f.Value == nil:
		return ""
	case f.Metric == "attempts":
		return humanize.Comma(int64(*f.Value))
	}
	return fmt.Sprintf("%.3f", *f.Value)
}

// Meaning says what the figure means to someone who has never met the metric.
func (f figure) Meaning() string {
	if f.Value == nil {
		return "Not measured: " + f.Reason + "."
	}
	switch f.Metric {
	case "attempts":
		return "How many attempts these figures rest on. Each student's first is left out."
	case "calibration_error":
		return fmt.Sprintf("Its stated chances were on average %.1f points in 100 away from how often students were right.",
			100**f.Value)
	case "auc":
		return fmt.Sprintf("Given one right and one wrong attempt, it expected more of the right one %s of the "+
			"time. A coin would manage 50%%.", percent(*f.Value))
	case "accuracy":
		return fmt.Sprintf("It called %s of attempts correctly, as right or wrong.", percent(*f.Value))
	case "log_loss":
		return "How surprised it was by the outcomes. Lower is better; a coin scores 0.693."
	case "r2":
		return "How much of the difference between right and wrong attempts it explains, where 1 is all of it."
	case "r", "qwk":
		if *f.Value < trustedAgreement {
			return fmt.Sprintf("Agreement with the ratings, where 1 is perfect. Below %g, treat the grades as suggestions.",
				trustedAgreement)
		}
		return fmt.Sprintf("Agreement with the ratings, where 1 is perfect. From %g it is usually thought good.",
			trustedAgreement)
	}
	return ""
}

// Basis names what the figure was measured on.
func (f figure) Basis() string {
	switch {
	case f.Task == registry.Grading:
		return "Grading, on rated answers"
	case f.Split == "validation":
		return "Predicting, on held-out students"
	}
	return "Predicting, on attempts since training"
}
