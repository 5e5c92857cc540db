// Package version tells which build of Tracebook this is.
package version

import (
	"cmp"
	"fmt"
	"os"
	"runtime/debug"
	"sync"
)

// scripts/release sets these through the linker, since Go's own stamps may be turned off.
var name, commit string

type build struct {
	name, commit string // each empty if unknown
	isModified   bool
}

// String names the version and the commit, as far as they are known.
func String() string {
	return thisBuild().String()
}

// Identity differs between any two builds whose code may differ.
var Identity = sync.OnceValue(func() string {
	program, _ := os.Executable() // identity copes without it
	return thisBuild().identity(program)
})

func thisBuild() build {
	if info, ok := debug.ReadBuildInfo(); ok && commit == "" {
		return stampedByGo(info)
	}
	return build{name: name, commit: commit}
}

func stampedByGo(info *debug.BuildInfo) (b build) {
	if info.Main.Version != "(devel)" {
		b.name = info.Main.Version
	}
	for _, setting := range info.Settings {
		switch setting.Key {
		case "vcs.revision":
			b.commit = setting.Value
		case "vcs.modified":
			b.isModified = setting.Value == "true"
		}
	}
	return b
}

func (b build) String() string {
	text := cmp.Or(b.name, "development") + ", commit " + cmp.Or(b.commit, "unknown (built without version control stamps)")
	if b.isModified {
		text += " with local changes"
	}
	return text
}

// identity goes by the program's file where no commit says what the code is.
func (b build) identity(program string) string {
	if b.commit != "" && !b.isModified {
		return b.commit
	}
	file, err := os.Stat(program)
	if err != nil {
		return b.String()
	}
	return fmt.Sprint(file.Size(), file.ModTime().UnixNano())
}
