package demo

// The causes that the simulation plants, for the pipeline to find. ABOUT-THIS-DEMO.txt tells the
// user of them. Skill is in logits.
const (
	neglectedConcept = "temperature" // never comes back after its lesson
	drilledConcept   = "speed"       // opens every later lesson
	flatConcept      = "resistance"  // its exercises teach nothing

	drillLength = 3 // attempts a lesson
	stuckRetry  = 8 // further attempts of a stuck student, each time the concept comes up

	lostSkill        = -3.0 // of those who are stuck or have misunderstood; practice does not raise it
	badTeachingSkill = -3.0
	noInternetSkill  = -1.0

	// The last week's items run from very easy to very hard. The first night's model has never
	// met them, so the second night's beats it by more than luck, and replaces it.
	lastWeekItemSpread = 1.8
)

// badlyTaught is the concept that a class was taught so badly that practice does not mend it.
var badlyTaught = map[string]string{"2B": "acceleration"}

// misunderstood is the concept that a few classmates got wrong from the start. Unlike the stuck, they make no extra
// attempts.
var misunderstood = map[string]string{
	"S003": "conduction", "S006": "conduction", "S011": "conduction", "S017": "conduction",
	"S150": "particles", "S154": "particles", "S159": "particles", "S163": "particles",
}

// stuckOn is the concept that a student tries again and again, and never learns.
var stuckOn = map[string]string{"S020": "series-circuits", "S058": "balanced-forces", "S131": "current", "S190": "density"}

// attemptLimit cuts short the term of students who never came, or left on the first day.
var attemptLimit = map[string]int{"S023": 0, "S088": 0, "S201": 0, "S024": 2, "S140": 2}

// isMiskeyed marks the items whose key names a wrong option.
var isMiskeyed = map[string]bool{"current-07": true, "density-03": true}

// travelOf is a subgroup that makes no difference to learning. Six students come by taxi: too few to publish.
func travelOf(number int) string {
	if number%36 == 0 {
		return "taxi"
	}
	return []string{"walk", "bus", "walk", "bus", "bicycle"}[number%5]
}
