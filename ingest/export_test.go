package ingest

const MinStampedBytes = minStampedBytes

var (
	RunOn        = run
	SettledAfter = &settledAfter
)
