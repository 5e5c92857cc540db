package config

// The places in a project folder, relative to it.
const (
	SettingsFile = "tracebook.yaml"
	DataDir      = "data"
	SQLDir       = "sql"

	PrivateDir  = ".tracebook"
	StoreFile   = PrivateDir + "/store.duckdb"
	SetAsideDir = PrivateDir + "/set-aside"
	LockFile    = PrivateDir + "/lock"

	StatusFile   = PrivateDir + "/status.json"
	ScheduleFile = PrivateDir + "/schedule.json"

	PublishedDir = "published"
	CurrentLink  = PublishedDir + "/current"
)

// The places in a publication.
const (
	SnapshotFile = "tracebook.duckdb"
	ParquetDir   = "parquet"
	BasisFile    = "basis.parquet"
	CourseFile   = "tutor.gob"
	ReportFile   = "report.html"
)
