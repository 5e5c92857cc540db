package tutor

import "regexp"

// What the tutor says of its own.
const (
	Instructions = `Answer in your own words, or ask a question. You can also type "hint", "skip" or "quit".`

	sayComplete = "Yes, that's it."
	sayProgress = "Good."
	sayNoNews   = "That's on the right lines."
	sayNeutral  = "Hmm. Let's look closer."
	sayWrong    = "No, that's not right."
	sayEcho     = "Those are my words. Try your own."
	sayUnsure   = "That's all right."
	sayThanks   = "Thank you."
	sayNoAnswer = "I have no answer to that one."
	sayTooLong  = "That is more than I can take in at once. Try a few sentences."
	sayPump     = "What else can you say?"
	sayTry      = "Have a try: what do you think?"
)

// What a student may say that is no answer.
var (
	quitting = wholeReply(`quit|exit|bye|goodbye`)
	skipping = wholeReply(`skip|next`)
	unsure   = wholeReply(`((sorry|um+|hm+)\W+)?(i\W?m |i am |i (really |still )?(have )?)?` +
		`(do(n\W?t| not) (know|understand|get it|remember)|dunno|idk|no (idea|clue)|not sure|stuck)(\W+sorry)?|` +
		`(a |give me a )?(hint|help)(\W+please)?|pass|\?`)

	asking = regexp.MustCompile(`(?i)^(what\W?s|(what|why|how|which|who|where) (is|are|does|do|did|can|would)|` +
		`(can|could) you)\b|^(what|why|how|which|who|where)\b.*\?$`)
	// frame is the words that make a question of any subject, and so tell none from another.
	frame = regexp.MustCompile(`(?i)\b(what\W?s|what|is|are|does|do|did|can|could|you|` +
		`please|explain|tell|me|means?|meant|by|an?|the)\b`)
)

func wholeReply(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)^["/:]?(` + pattern + `)[\s".!?]*$`)
}
