package main

import (
	"fmt"
	"strings"
	"syscall"
)

// explainFullDisk adds what to do about an error that comes from a lack of space. DuckDB's
// errors are only text, so it goes by the system's wording.
func explainFullDisk(err error) error {
	for _, cause := range []syscall.Errno{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG} {
		if strings.Contains(strings.ToLower(err.Error()), cause.Error()) {
			return fmt.Errorf("%w\nTracebook is out of disk space, or over a quota. The last publication is whole; "+
				"free some space and run again", err)
		}
	}
	return err
}
