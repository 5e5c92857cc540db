package job

import "runtime/debug"

// GoMemory is Go's share of memory_limit, in bytes. DuckDB's share is the database's MemoryLimit.
func GoMemory() int64 { return debug.SetMemoryLimit(-1) } // a negative limit only reads it
